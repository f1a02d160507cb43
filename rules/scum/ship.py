"""Ships, what can be fitted to them, and what they cost to run."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.reasons import Total, counted
from rules.refusal import Refused
from rules.scum.content import Option, find, require_unique_ids
from rules.scum.perks import Does, Perk, Perks
from rules.values import Frozen, read_data

MAX_SYSTEM = 4
STARTING_CRED = 2
MAX_DEBT = 8
CREW_XP = 8
BOXES_PER_ADVANCE = 2
QUALITY_AT_CREATION = 2
RATINGS_PER_UPKEEP = 4


class Kind(StrEnum):
    """A module's kind is the system that holds it."""

    HULL = "hull"
    ENGINES = "engines"
    COMMS = "comms"
    WEAPONS = "weapons"
    AUXILIARY = "auxiliary"
    GEAR = "gear"
    TRAINING = "training"
    UPGRADE = "upgrade"
    ABILITY = "ability"

    @property
    def is_module(self) -> bool:
        return self in SYSTEMS or self is Kind.AUXILIARY

    @property
    def label(self) -> str:
        plain = {"gear": "Gear", "training": "Training", "upgrade": "Ship upgrades", "ability": "Abilities"}
        return plain.get(self, f"{self.capitalize()} modules")


SYSTEMS = (Kind.HULL, Kind.ENGINES, Kind.COMMS, Kind.WEAPONS)


class Feature(Option):
    kind: Kind
    boxes: Annotated[int, Field(ge=1, le=4)] = 1
    perks: tuple[Perk, ...] = ()


class Ship(Option):
    xp_trigger: str
    ratings: dict[Kind, int]
    caps: dict[Kind, int]
    gambits: int
    starts_with: tuple[str, ...] = ()
    contacts: tuple[str, ...] = ()
    features: tuple[Feature, ...] = ()


class Shipyard(Frozen):
    systems: tuple[Option, ...]
    reputations: tuple[str, ...]
    names: tuple[str, ...]
    features: tuple[Feature, ...]
    ships: tuple[Ship, ...]

    @model_validator(mode="after")
    def _check_references(self) -> Self:
        require_unique_ids(self.ships, self.all_features)
        for ship in self.ships:
            kinds = [self.feature(each).kind for each in ship.starts_with]
            if any(not kinds.count(each) <= ship.ratings[each] <= ship.caps[each] for each in SYSTEMS):
                raise ValueError(f"{ship.id} starts past one of its own limits")
        return self

    @property
    def all_features(self) -> tuple[Feature, ...]:
        return (*self.features, *(each for ship in self.ships for each in ship.features))

    def feature(self, wanted: str) -> Feature:
        return find(self.all_features, wanted, "upgrade or ability")

    def open_to(self, ship_id: str) -> tuple[Feature, ...]:
        """What a ship can gain. A custom ship may take any other's upgrades and abilities."""
        own = [ship for ship in self.ships if ship.id == ship_id] or self.ships
        return (*(each for ship in own for each in ship.features), *self.features)


SHIPYARD = Shipyard.model_validate(read_data("rules.scum", "ships"))


def require_room(name: str, kind: Kind, rating: int, fitted: int) -> None:
    """A system holds as many modules as its rating."""
    if kind in SYSTEMS and fitted >= rating:
        system = kind.capitalize()
        raise Refused(
            f"There is no room for {name}: {system} {rating} holds {counted(rating, 'module')}. "
            f"Raise {system}{', or take one out' if fitted else ''} first."
        )


def system_dice(name: str, rating: int, damage: int, boost: int = 0, *, dead: bool = False) -> Total:
    working = Total.of((name, rating), ("damage", -damage), ("lifted for the job", boost))
    return Total.of(working.base, ("dead", -rating)) if dead else working


def hold(perks: Perks) -> Total:
    return Total.of(("The ship holds", 4), *perks.reasons(Does.HOLD))


def gambits(own: int, perks: Perks) -> Total:
    return Total.of(("The ship", own), *perks.reasons(Does.GAMBITS))


def upkeep(ratings: Iterable[int], crew_quality: int) -> int:
    return (sum(ratings) + crew_quality) // RATINGS_PER_UPKEEP


def quality_price(new_rating: int) -> int:
    return 4 * new_rating


def stash_from_advance(crew_quality: int) -> int:
    return crew_quality + 2
