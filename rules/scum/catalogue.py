"""Playbooks, ships and the rest that a table picks from: as shipped, and as one campaign has them."""

from collections.abc import Collection, Iterable
from functools import cached_property
from typing import Any, Self

from pydantic import model_validator

from rules.layers import NO_PACKS, Amendment, Layered, Packs, not_offered
from rules.random_tables import TABLE, shipped_tables
from rules.refusal import Refused
from rules.scum.content import CONTENT, MOST_PARTS, Ability, Item, Option, Playbook, require_unique_ids
from rules.scum.factions import Faction, StarSystem
from rules.scum.occasions import check_perk
from rules.scum.ship import Feature, Kind, Ship
from rules.values import Frozen, Named, read_data

KINDS: dict[str, type[Named]] = {
    "playbook": Playbook,
    "ship": Ship,
    "upgrade": Feature,
    "heritage": Option,
    "background": Option,
    "vice": Option,
    "item": Item,
    "faction": Faction,
    "system": StarSystem,
}
GALAXY_KINDS = ("faction", "system")
"""These become rows of the campaign as they arrive, and are changed there."""


def parts_with_perks(entry: Named) -> tuple[Ability | Feature, ...]:
    if isinstance(entry, Playbook):
        return (entry.starting, *entry.abilities)
    if isinstance(entry, Ship):
        return entry.features
    return (entry,) if isinstance(entry, Feature) else ()


class _Shipped(Frozen):
    playbooks: tuple[Playbook, ...]
    ships: tuple[Ship, ...]
    features: tuple[Feature, ...]
    heritages: tuple[Option, ...]
    backgrounds: tuple[Option, ...]
    vices: tuple[Option, ...]
    items: tuple[Item, ...]

    @model_validator(mode="after")
    def _check_references(self) -> Self:
        abilities = [CONTENT.xeno, *(each for book in self.playbooks for each in parts_with_perks(book))]
        features = [*self.features, *(each for ship in self.ships for each in ship.features)]
        items = [*self.items, *(each for book in self.playbooks for each in book.items)]
        require_unique_ids(self.playbooks, self.ships, abilities, features, items)
        for perk in (perk for each in (*abilities, *features) for perk in each.perks):
            check_perk(perk)
        return self


_shipped = _Shipped.model_validate(read_data("rules.scum", "playbooks") | read_data("rules.scum", "ships"))
_SHIPPED_BY_KIND: dict[str, Iterable[Named]] = {
    kind: getattr(_shipped, "features" if kind == "upgrade" else f"{kind}s", ()) for kind in KINDS
}


_TABLES = {TABLE: shipped_tables("rules.scum")}


class Catalogue(Layered[Any]):
    def __init__(self, packs: Packs = NO_PACKS, amendments: Iterable[Amendment] = ()) -> None:
        super().__init__(_SHIPPED_BY_KIND | _TABLES, packs, amendments)

    def listed(self, kind: str, *, offered: bool = True) -> list[Any]:
        return [self.written(kind, key) for key in self.ids(kind) if self.offers(kind, key) == offered]

    def take(self, kind: str, key: str) -> Any:
        entry = self.written(kind, key)
        if entry is None:
            raise Refused(f"There is no {kind} called “{key[:40]}”.")
        if not self.offers(kind, key):
            raise Refused(not_offered(entry.name))
        return entry

    @property
    def playbooks(self) -> list[Playbook]:
        return self.listed("playbook")

    @property
    def ships(self) -> list[Ship]:
        return self.listed("ship")

    def playbooks_for(self, playbook_id: str) -> list[Playbook]:
        """A character's own comes first, and stays open to them whatever the campaign offers."""
        own = self.written("playbook", playbook_id)
        return [*filter(None, [own]), *(each for each in self.playbooks if each is not own)]

    def abilities_for(self, playbook_id: str = "") -> list[Ability]:
        books = self.playbooks_for(playbook_id)
        return [*(each for book in books for each in (*book.abilities, book.starting)), CONTENT.xeno]

    def items_for(self, playbook_id: str = "") -> list[Item]:
        books = self.playbooks_for(playbook_id)
        return [*(each for book in books for each in book.items), *self.listed("item")]

    def usual_items(self, book: Playbook | None) -> list[Item]:
        """Those that a new sheet lists. Any more can be added to it."""
        return [*(book.items if book else ()), *self.listed("item")[:MOST_PARTS]]

    def open_to(self, ship_id: str = "") -> list[Feature]:
        """What a ship can gain. A custom ship may take any other's upgrades and abilities."""
        own = self.written("ship", ship_id)
        return [
            *(each for ship in ([own] if own else self.ships) for each in ship.features),
            *self.listed("upgrade"),
        ]

    def features_to_gain(
        self, ship_id: str, held: Collection[str], only: str = ""
    ) -> list[tuple[str, list[Feature]]]:
        """Under their headings: those of one kind, or of any but abilities."""
        new = [each for each in self.open_to(ship_id) if each.id not in held]
        kinds = [Kind(only)] if only else sorted(set(Kind) - {Kind.ABILITY}, reverse=True)
        return [(kind.label, [each for each in new if each.kind is kind]) for kind in kinds]

    def starts_with(self, ship: Ship) -> list[Feature]:
        return [self.features[key] for key in ship.starts_with if key in self.features]

    @cached_property
    def abilities(self) -> dict[str, Ability]:
        """Every one that a sheet might hold, by its id. The next two are likewise."""
        books = self._written["playbook"].values()
        own = (each for book in books for each in (book.starting, *book.abilities))
        return {each.id: each for each in (CONTENT.xeno, *own)}

    @cached_property
    def items(self) -> dict[str, Item]:
        own = (each for book in self._written["playbook"].values() for each in book.items)
        return {**self._written["item"], **{each.id: each for each in own}}

    @cached_property
    def features(self) -> dict[str, Feature]:
        own = (each for ship in self._written["ship"].values() for each in ship.features)
        return {**self._written["upgrade"], **{each.id: each for each in own}}


SHIPPED = Catalogue()
