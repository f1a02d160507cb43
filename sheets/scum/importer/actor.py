"""One Foundry actor as it is read, with the warnings that the reading gives."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from campaign.inputs import limits
from campaign.inputs.foundry import body_of
from campaign.inputs.loose import LooseJson, folded
from campaign.inputs.remarks import Remarks
from rules.scum.catalogue import Catalogue
from rules.scum.content import Entry
from sheets.scum.importer import matching

_LISTED = 12


def listed(names: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(names))
    more = len(distinct) - _LISTED
    return ", ".join(distinct[:_LISTED]) + (f" and {more} more" if more > 0 else "")


class ActorItem(NamedTuple):
    """One of an actor's `items`."""

    name: str
    body: LooseJson

    @property
    def summary(self) -> str:
        return " ".join(self.body["description"].prose(limits.LINE).split())


class Actor(Remarks):
    def __init__(self, document: LooseJson, catalogue: Catalogue) -> None:
        self.document, self.body, self.catalogue = document, body_of(document), catalogue
        super().__init__()
        self._unread: dict[str, list[LooseJson]] = defaultdict(list)
        for item in filter(LooseJson.items, document["items"]):
            self._unread[folded(item["type"].line())].append(item)

    def warn_of(self, what: str, names: Sequence[str]) -> None:
        if names:
            self.warn(f"{what}: {listed(names)}.")

    def name(self, otherwise: str) -> str:
        name = self.document["name"].line() or self.body["name"].line()
        if not name:
            self.warn(f"The file gives no name, so it is “{otherwise}”.")
        return name or otherwise

    def count(self, stored: LooseJson, label: str, high: int, *, low: int = 0, usual: int = 0) -> int:
        """Foundry keeps a number bare, as a `value`, or alone in a list."""
        stored = stored["value"] if stored.items() else stored
        if isinstance(stored.value, list):
            stored = next(iter(stored), LooseJson())
        return self.number(stored, label, low, high, usual)

    def take(self, kind: str, room: int = limits.LIST) -> list[ActorItem]:
        """The items of one type, as many as there is room for."""
        items, noun = self._unread.pop(folded(kind), []), kind.replace("_", " ")
        if len(items) > room:
            names = [_name_of(each) or "one with no name" for each in items[room : room + limits.LIST]]
            self.warn_of(f"There is room for {room} of the type “{noun}”. Left out", names)
        owned = [ActorItem(_name_of(each), body_of(each)) for each in items[:room]]
        if not all(each.name for each in owned):
            self.warn(f"An entry of the type “{noun}” has no name, and is left out.")
        return [each for each in owned if each.name]

    def take_one(self, kind: str) -> ActorItem:
        return next(iter(self.take(kind, 1)), ActorItem("", LooseJson()))

    def match(self, name: str, options: Sequence[Entry], *, loosely: bool = False) -> Entry | None:
        if found := matching.same(name, options):
            return found
        if found := matching.alike(name, options, telling_words=2 if loosely else 3):
            self.warn(f"“{name}” is taken to be {found.name}.")
        return found

    def finish(self) -> list[str]:
        """The warnings, with one for whatever was never taken."""
        names = (_name_of(each) for items in self._unread.values() for each in items)
        self.warn_of("Left out, having no place on the sheet", list(filter(None, names)))
        return self.warnings


def _name_of(item: LooseJson) -> str:
    return matching.untagged(item["name"].line())
