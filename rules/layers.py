"""A campaign's content, in layers: what is shipped, then its packs, then its own entries and changes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from rules.values import Named

Key = tuple[str, str]
"""An entry's kind and its id."""

E = TypeVar("E", bound=Named)


@dataclass(frozen=True)
class Amendment:
    """An entry, or a change to one that a lower layer has. `offered` overrules what the game would offer."""

    kind: str
    id: str
    entry: Any = None
    offered: bool | None = None


@dataclass(frozen=True, eq=False)
class Layer:
    name: str
    amendments: tuple[Amendment, ...]


class Packs(NamedTuple):
    """A campaign's packs, oldest first, and what is left of those that it had before."""

    active: tuple[Layer, ...] = ()
    removed: tuple[Layer, ...] = ()


NO_PACKS = Packs()


def not_offered(name: str) -> str:
    return f"This campaign does not offer {name}. The GM can change that in the catalogue."


class Layered(Generic[E]):
    """An entry that is not offered can still be looked up, since a sheet may already hold it."""

    def __init__(
        self, shipped: Mapping[str, Iterable[E]], packs: Packs, amendments: Iterable[Amendment]
    ) -> None:
        self._written = {kind: {each.id: each for each in entries} for kind, entries in shipped.items()}
        self._shipped = {kind: dict(entries) for kind, entries in self._written.items()}
        self._retired: set[Key] = set()
        self._pack_names: dict[Key, str] = {}
        self._overruled: dict[Key, bool] = {}
        self._beneath: dict[Key, E] = {}
        for each in (amendment for layer in packs.removed for amendment in layer.amendments):
            if each.id not in self._shipped[each.kind]:
                self._written[each.kind][each.id] = each.entry
                self._retired.add((each.kind, each.id))
        for layer in packs.active:
            for each in layer.amendments:
                self._retired.discard((each.kind, each.id))
                self._pack_names[each.kind, each.id] = layer.name
                self._amend(each)
        self.amendments = tuple(amendments)
        self._own = {(each.kind, each.id) for each in self.amendments if each.entry}
        self._retired -= self._own
        for each in self.amendments:
            if each.entry and each.id in self._written[each.kind]:
                self._beneath[each.kind, each.id] = self._written[each.kind][each.id]
            self._amend(each)

    def _amend(self, amendment: Amendment) -> None:
        if amendment.entry:
            self._written[amendment.kind][amendment.id] = amendment.entry
        if amendment.offered is not None:
            self._overruled[amendment.kind, amendment.id] = amendment.offered

    @property
    def size(self) -> int:
        return sum(map(len, self._written.values()))

    def _suits(self, entry: E) -> bool:
        """Whether it is offered when nobody has said."""
        return True

    def offers(self, kind: str, key: str) -> bool:
        entry = self._written[kind].get(key)
        if entry is None or (kind, key) in self._retired:
            return False
        return self._overruled.get((kind, key), self._suits(entry))

    def written(self, kind: str, key: str) -> E | None:
        """As it is stored."""
        return self._written[kind].get(key)

    def ids(self, kind: str) -> list[str]:
        """Offered or not, but without those that only a removed pack had."""
        return [key for key in self._written[kind] if (kind, key) not in self._retired]

    def name_of(self, kind: str, key: str) -> str:
        entry = self.written(kind, key)
        return entry.name if entry else key

    def is_as_shipped(self, kind: str, key: str) -> bool:
        return self._written[kind].get(key) is self._shipped[kind].get(key)

    def pack_of(self, kind: str, key: str) -> str:
        """The name of the pack that brought or changed it, if one did."""
        return self._pack_names.get((kind, key), "")

    def is_only_own(self, kind: str, key: str) -> bool:
        """Whether the campaign has it, and no lower layer does."""
        return (kind, key) in self._own and (kind, key) not in self._beneath

    def before_editing(self, kind: str, key: str) -> E | None:
        """The shipped entry, or the pack's, that the campaign has changed."""
        return self._beneath.get((kind, key))
