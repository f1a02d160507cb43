"""Ships, what can be fitted to them, and what they cost to run."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.reasons import Total, counted
from rules.reference import listed
from rules.refusal import Refused
from rules.scum.content import MOST_PARTS, Contacts, Option, Trigger, require_unique_ids
from rules.scum.perks import MOST_PERKS, Does, Perk, Perks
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
    kind: Kind = Kind.UPGRADE
    boxes: Annotated[int, Field(ge=1, le=4)] = 1
    perks: Annotated[tuple[Perk, ...], Field(max_length=MOST_PERKS)] = ()


Rating = Annotated[int, Field(ge=0, le=MAX_SYSTEM)]


class Ship(Option):
    xp_trigger: Trigger = ""
    ratings: dict[Kind, Rating]
    caps: dict[Kind, Rating] = dict.fromkeys(SYSTEMS, MAX_SYSTEM)
    gambits: Annotated[int, Field(ge=0, le=20)] = 2
    starts_with: Annotated[
        tuple[str, ...], Field(max_length=MOST_PARTS)
    ] = ()  # upgrades, or its own features
    contacts: Contacts = ()
    features: Annotated[tuple[Feature, ...], Field(max_length=MOST_PARTS)] = ()

    @model_validator(mode="after")
    def _check(self) -> Self:
        require_unique_ids(self.features)
        if not set(self.ratings) == set(self.caps) == set(SYSTEMS):
            raise ValueError(f"its ratings and its caps each need {listed(SYSTEMS)}")
        if over := [each for each in SYSTEMS if self.ratings[each] > self.caps[each]]:
            raise ValueError(f"its {over[0]} starts above its cap")
        return self


class Shipyard(Frozen):
    systems: tuple[Option, ...]
    reputations: tuple[str, ...]
    names: tuple[str, ...]


SHIPYARD = Shipyard.model_validate(read_data("rules.scum", "shipyard"))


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
