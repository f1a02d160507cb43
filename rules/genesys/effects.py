"""The vocabulary in which talents, injuries, qualities and spent symbols say what they do."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from rules.reasons import signed
from rules.values import Frozen


class Characteristic(StrEnum):
    BRAWN = "brawn"
    AGILITY = "agility"
    INTELLECT = "intellect"
    CUNNING = "cunning"
    WILLPOWER = "willpower"
    PRESENCE = "presence"


class Status(StrEnum):
    STAGGERED = "staggered"
    IMMOBILIZED = "immobilized"
    DISORIENTED = "disoriented"
    PRONE = "prone"
    BURNING = "burning"
    COVER = "in cover"
    GUARDED = "guarded"

    @property
    def meaning(self) -> str:
        return {
            Status.STAGGERED: "no actions",
            Status.IMMOBILIZED: "no maneuvers",
            Status.DISORIENTED: "+1 Setback on every check",
            Status.PRONE: "easier to hit in melee, harder to shoot",
            Status.BURNING: "damage every round",
            Status.COVER: "ranged defense 1",
            Status.GUARDED: "melee defense 1, and +1 Setback on own attacks",
        }[self]

    @property
    def timed(self) -> bool:
        """Prone and cover last until the character leaves them."""
        return self not in (Status.PRONE, Status.COVER)


# Burning comes only from a weapon, which says how much it hurts.
GIVEN_BY_HAND = tuple(status for status in Status if status is not Status.BURNING)


class Does(StrEnum):
    # To a check. A negative amount removes dice, or downgrades.
    BOOST = "boost"
    SETBACK = "setback"
    DIFFICULTY = "difficulty"
    UPGRADE = "upgrade"
    UPGRADE_DIFFICULTY = "upgrade_difficulty"
    SUCCESS = "success"
    ADVANTAGE = "advantage"
    THREAT = "threat"
    LOSE_BOOSTS = "lose_boosts"
    IGNORE_ENVIRONMENT = "ignore_environment"
    STRAIN_PER_ACTION = "strain_per_action"
    # To a sheet.
    WOUND_THRESHOLD = "wound_threshold"
    STRAIN_THRESHOLD = "strain_threshold"
    SOAK = "soak"
    DEFENSE = "defense"
    MELEE_DEFENSE = "melee_defense"
    RANGED_DEFENSE = "ranged_defense"
    NO_DEFENSE = "no_defense"
    ENCUMBRANCE_THRESHOLD = "encumbrance_threshold"
    INJURY_ROLL = "injury_roll"
    CHARACTERISTIC = "characteristic"  # the one chosen with the talent or the injury
    HEAL_STRAIN = "heal_strain"  # when the talent is used
    NO_FREE_MANEUVER = "no_free_maneuver"
    NO_STRAIN_BY_CHOICE = "no_strain_by_choice"
    BLEEDS = "bleeds"
    ACTS_LAST = "acts_last"
    FREE_MANEUVER = "free_maneuver"
    PARRY = "parry"
    DODGE = "dodge"
    NOTE = "note"  # waits on a sheet until the story uses it


ON_CHECKS = frozenset(list(Does)[: list(Does).index(Does.WOUND_THRESHOLD)])

# What a person may pick when writing a talent, an injury or a modifier of their own.
LABELS = {
    Does.BOOST: "Boost",
    Does.SETBACK: "Setback",
    Does.DIFFICULTY: "difficulty",
    Does.UPGRADE: "ability upgrade",
    Does.UPGRADE_DIFFICULTY: "difficulty upgrade",
    Does.SUCCESS: "automatic success",
    Does.ADVANTAGE: "automatic advantage",
    Does.THREAT: "automatic threat",
    Does.WOUND_THRESHOLD: "wound threshold",
    Does.STRAIN_THRESHOLD: "strain threshold",
    Does.SOAK: "soak",
    Does.DEFENSE: "defense",
    Does.MELEE_DEFENSE: "melee defense",
    Does.RANGED_DEFENSE: "ranged defense",
    Does.ENCUMBRANCE_THRESHOLD: "encumbrance threshold",
    Does.INJURY_ROLL: "to injury rolls suffered",
    Does.CHARACTERISTIC: "to a chosen characteristic",
    Does.HEAL_STRAIN: "strain healed when used",
    Does.PARRY: "rank of parrying",
    Does.DODGE: "rank of dodging",
}
_PHRASES = {
    Does.LOSE_BOOSTS: "no Boost dice",
    Does.IGNORE_ENVIRONMENT: "no Setback from the surroundings",
    Does.NO_DEFENSE: "no defense",
}


class Effect(Frozen):
    """On a check, it can be narrowed to some characteristics or skills."""

    does: Does
    amount: Annotated[int, Field(ge=-100, le=100)] = 1
    characteristics: tuple[Characteristic, ...] = ()
    skills: tuple[str, ...] = ()

    def times(self, ranks: int) -> "Effect":
        return self.model_copy(update={"amount": self.amount * ranks})

    def touches(self, skill: str, characteristic: Characteristic) -> bool:
        fits_skill = not self.skills or skill in self.skills
        fits_characteristic = not self.characteristics or characteristic in self.characteristics
        return self.does in ON_CHECKS and fits_skill and fits_characteristic

    def __str__(self) -> str:
        return (
            f"{signed(self.amount)} {LABELS[self.does]}"
            if self.does in LABELS
            else _PHRASES.get(self.does, "")
        )
