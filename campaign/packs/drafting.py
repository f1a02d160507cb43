"""A pack being pieced together from another tool's file."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import ValidationError

from campaign.inputs import limits
from campaign.inputs.remarks import Remarks
from campaign.packs.checking import check_count, problem_in, skipping
from rules.layers import Key
from rules.packs import Pack, PackEntry, PackFormat, id_for
from rules.refusal import Refused
from rules.values import Named


class PackDraft:
    def __init__(self, format_: PackFormat, remarks: Remarks) -> None:
        self.pack = Pack(format_.game)
        self._format, self._remarks = format_, remarks
        self._added: dict[Key, PackEntry] = {}
        self._namesakes = Counter[Key]()
        self._where = ""
        self._things_read = 0

    @contextmanager
    def reading(self, where: str, name: str) -> Iterator[None]:
        """One thing in the file. If it is bad it is skipped, and its warnings go to the last entry added."""
        self._things_read += 1
        check_count(max(self._things_read // 2, len(self._added)))
        self._where, self._remarks.warnings, before = where, [], len(self.pack.entries)
        try:
            yield
        except (Refused, ValidationError) as error:
            reason = problem_in(error) if isinstance(error, ValidationError) else str(error)
            self.pack.skipped.append(skipping(where, name, reason))
        else:
            if len(self.pack.entries) > before:
                self.pack.entries[-1].warnings += self._remarks.warnings[: limits.LIST]

    def add(self, kind: str, entry: Named, *, offered: bool = True) -> str:
        """Gives its id. One that differs from an earlier one of its name gets another."""
        if not entry.name:
            raise Refused("it has no name")
        data, space = self._format.written(entry), self._format.kinds[kind].shares_ids_with or kind
        if earlier := self._added.get((space, entry.id)):
            if earlier.data == data:
                raise Refused(f"it repeats an earlier one ({earlier.where})")
            self._remarks.warn("The file has another of this name. Both are kept.")
            self._namesakes[space, entry.id] += 1
            data["id"] = id_for(f"{entry.id} no {self._namesakes[space, entry.id] + 1}")
        added = self._added[space, data["id"]] = PackEntry(kind, data, offered, self._where)
        self.pack.entries.append(added)
        return added.id
