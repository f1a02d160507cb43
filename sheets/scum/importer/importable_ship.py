"""Previewing a ship, and making it the crew's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from campaign.inputs import limits
from campaign.journal.change import Change
from campaign.people import access
from campaign.scum.crew import crew_of
from campaign.scum.models import Contact, Crew
from campaign.scum.ship.features import feature_from
from rules.reasons import the
from rules.scum import ship
from rules.scum.ship import Kind
from sheets.characters.importing import Importable
from sheets.scum.importer.importable_sheet import GAME

_EARNED = ("cred", "debt", "xp")


class SystemState(NamedTuple):
    rating: int
    cap: int
    damage: int


@dataclass(kw_only=True)
class ImportableShip(Importable):
    whereabouts = "is the crew's ship"
    game = GAME

    name: str
    warnings: Sequence[str]
    model: ship.Ship
    reputation: str
    notes: str
    numbers: Mapping[str, int]  # by the crew's field names
    systems: Mapping[Kind, SystemState]
    features: Sequence[ship.Feature]
    shields_used: bool
    contacts: Mapping[str, bool]  # whether each is a favourite

    def report(self) -> Mapping[str, object]:
        ratings = {kind.value: each.rating for kind, each in self.systems.items()}
        return {"kind": "ship", "ratings": {"crew": self.numbers["quality"], **ratings}}

    def facts(self) -> Sequence[tuple[str, str]]:
        lines = {
            "Ship": [self.model.name],
            "Crew quality": [str(self.numbers["quality"])],
            "Systems": [f"{kind.capitalize()} {each.rating}" for kind, each in self.systems.items()],
            "Damage": [
                f"{kind.capitalize()} {each.damage}" for kind, each in self.systems.items() if each.damage
            ],
            "Upgrades": [each.name for each in self.features if each.kind is not Kind.ABILITY],
            "Abilities": [each.name for each in self.features if each.kind is Kind.ABILITY],
            "Contacts": list(self.contacts),
            "Money": [f"{self.numbers['cred']} cred", f"{self.numbers['debt']} debt"],
        }
        return [(label, ", ".join(parts)) for label, parts in lines.items() if parts]

    def land(self, change: Change) -> None:
        crew, model, numbers = crew_of(change.campaign), self.model, dict(self.numbers)
        if crew.ship_id:
            access.require_gm(change.seat, f"replace the crew's ship, {the(crew.name)}")
            change.say(
                f"The crew's ship is now {the(self.name)} ({model.name}), in place of {the(crew.name)}"
            )
            for row in (*crew.features.all(), *crew.contacts.all()):
                change.delete(row)
            numbers["boxes"] = 0
        else:
            change.say(f"The crew has a ship: {the(self.name)} ({model.name})", tone="good")
            # As in the wizard, a crew keeps what it gained before it had a ship.
            numbers |= {field: numbers[field] + getattr(crew, field) for field in _EARNED}
            numbers["quality"] = max(numbers["quality"], crew.quality)
        change.update(crew, ship_id=model.id, model=model.name, xp_trigger=model.xp_trigger)
        change.update(
            crew, name=self.name, reputation=self.reputation, gambits_per_job=model.gambits, **numbers
        )
        if self.notes not in crew.notes:
            change.update(crew, notes=f"{crew.notes}\n\n{self.notes}".strip()[: limits.NOTE])
        for kind, system in crew.systems.items():
            change.update(system, boost=0, dead=False, **self.systems[Kind(kind)]._asdict())
        self._fit(change, crew)
        self._introduce(change, crew)

    def _fit(self, change: Change, crew: Crew) -> None:
        fitted = [each.name.casefold() for each in crew.features.all()]
        new = (each for each in self.features if each.name.casefold() not in fitted)
        for count, each in enumerate(new, len(fitted)):
            limits.check_list(count)
            feature = feature_from(crew, each)
            feature.armor_used = int(self.shields_used and each.id == "shields")
            change.create(feature)

    def _introduce(self, change: Change, crew: Crew) -> None:
        known = [each.name for each in crew.contacts.all()]
        for count, name in enumerate((each for each in self.contacts if each not in known), len(known)):
            limits.check_list(count)
            change.create(Contact(crew=crew, name=name, favourite=self.contacts[name]))
