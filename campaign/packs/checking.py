"""Every pack is checked here, whichever reader made it. A bad entry is skipped, and the rest stand."""

import re
from collections.abc import Iterator
from dataclasses import replace

from pydantic import ValidationError

from campaign.inputs import limits
from campaign.inputs.loose import LooseJson
from rules.layers import Key
from rules.packs import Data, Pack, PackEntry, PackFormat, id_for
from rules.refusal import Refused

_LONGEST = {"name": limits.NAME, "id": 60, "text": limits.ENTRY_TEXT, "wanted": 80, "choice": limits.NAME}
_DEEPEST = 12
_PROBLEMS = {
    "missing": "it is missing",
    "extra_forbidden": "there is no such field",
    "model_type": "it should be an object",
    "tuple_type": "it should be a list",
    "string_pattern_mismatch": "it is not written as the format has it",
}


def checked(pack: Pack, format_: PackFormat) -> Pack:
    check_count(len(pack.entries))
    skipped, entries = list(pack.skipped), dict[Key, PackEntry]()
    first_with: dict[Key, PackEntry] = {}
    for each in pack.entries:
        try:
            entry = replace(each, data=_read(each, format_), warnings=list(dict.fromkeys(each.warnings)))
        except Refused as refusal:
            skipped.append(_skipping(each, str(refusal)))
            continue
        first = first_with.setdefault(
            (format_.kinds[entry.kind].shares_ids_with or entry.kind, entry.id), entry
        )
        if first is entry:
            entries[entry.key] = entry
        else:
            skipped.append(_skipping(entry, f"it has the name or the id of an earlier one ({first.where})"))
    skipped += _drop_incomplete(entries, format_)
    if not entries:
        why = f" {(skipped or pack.warnings)[0]}" if skipped or pack.warnings else ""
        raise Refused(f"That file has no entry that can be read.{why}")
    order = list(format_.kinds)
    pack = replace(
        pack, entries=sorted(entries.values(), key=lambda each: order.index(each.kind)), skipped=skipped
    )
    catalogue = format_.alone(pack)
    for entry in pack.entries:
        entry.warnings += format_.faults(entry.kind, entry.id, catalogue)
    return pack


def check_count(entries: int) -> None:
    if entries > limits.PACK_ENTRIES:
        raise Refused(
            f"That file has more than {limits.PACK_ENTRIES:,} entries, the limit for a pack. Split it."
        )


def skipping(where: str, name: str, reason: str) -> str:
    return LooseJson(f"{where}{f' ({name[:40]})' if name else ''}: {reason.rstrip('.')}.").line(limits.LINE)


def _skipping(entry: PackEntry, reason: str) -> str:
    return skipping(entry.where, LooseJson(entry.data)["name"].line(), reason)


def problem_in(error: ValidationError) -> str:
    first = error.errors()[0]
    said = re.sub(r"^(Input|String|Tuple|Dictionary) ", "it ", first["msg"].removeprefix("Value error, "))
    problem = _PROBLEMS.get(first["type"], said)[:300]
    field = ".".join(str(part)[:40] for part in first["loc"])
    return f"“{field}”: {problem}" if field else problem


def _read(entry: PackEntry, format_: PackFormat) -> Data:
    name = entry.data.get("name")
    if not (isinstance(name, str) and name.strip()):
        raise Refused("it has no name")
    data = {"id": id_for(name[: limits.NAME])} | entry.data | {"name": " ".join(name.split())}
    _check_sizes(data, "", 0)
    try:
        return format_.written(format_.read(entry.kind, data))
    except ValidationError as error:
        raise Refused(problem_in(error)) from None


def _check_sizes(value: object, field: str, depth: int) -> None:
    """The models put no bounds on text and lists, since forms do."""
    if depth > _DEEPEST:
        raise Refused(f"“{field}” is nested too deeply")
    if isinstance(value, dict | list):
        if len(value) > limits.LIST:
            raise Refused(f"“{field}” has more than {limits.LIST} parts")
        for name, each in value.items() if isinstance(value, dict) else ((field, each) for each in value):
            _check_sizes(name, "a field's name", depth)
            _check_sizes(each, name[:40], depth + 1)
    elif isinstance(value, str):
        if len(value) > (longest := _LONGEST.get(field, limits.LINE)):
            raise Refused(f"“{field}” is over {longest:,} characters")
        if "\0" in value or value.encode(errors="replace").decode() != value:
            raise Refused(f"“{field}” has a character that is not text")
        if field == "name" and not value.strip():
            raise Refused("a part of it has no name")


def _drop_incomplete(entries: dict[Key, PackEntry], format_: PackFormat) -> Iterator[str]:
    """Those that name an entry which is neither shipped nor here, and then those that name them."""
    needed_by: dict[Key, list[Key]] = {}
    for key, entry in entries.items():
        for need in sorted(format_.needs(entry.kind, entry.data)):
            needed_by.setdefault(need, []).append(key)
    gone = [each for each in needed_by if each not in entries]
    for kind, missing in gone:
        for key in () if format_.is_shipped(kind, missing) else needed_by.get((kind, missing), ()):
            if key in entries:
                gone.append(key)
                yield _skipping(
                    entries.pop(key),
                    f"it needs the {kind} “{missing[:60]}”, which is neither shipped nor in the pack",
                )
