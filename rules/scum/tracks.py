"""The lengths of a sheet's tracks, and its load."""

from enum import StrEnum

from rules.reasons import Total

MAX_RATING = 3
ATTRIBUTE_XP = 6
PLAYBOOK_XP = 8
CRED = 4
STASH = 40
STASH_PER_CRED = 2
HEAVY_LOAD = 6
MAX_CREW_QUALITY = 3

_BY_HAND = "set by hand"


class Load(StrEnum):
    LIGHT = "light"
    NORMAL = "normal"
    HEAVY = "heavy"

    @property
    def looks(self) -> str:
        return {"light": "You look unarmed.", "normal": "You look ready for trouble."}.get(
            self, "You are plainly armed, and slow."
        )

    def limit(self, heavy: int = HEAVY_LOAD, adjustment: int = 0) -> Total:
        slots = {"light": 3, "normal": 5, "heavy": heavy}[self]
        return Total.of((f"{self.capitalize()} load", slots), (_BY_HAND, adjustment))


class Armor(StrEnum):
    ARMOR = "armor"
    HEAVY = "heavy"
    SPECIAL = "special"

    @property
    def label(self) -> str:
        return "armor" if self is Armor.ARMOR else f"{self} armor"

    @property
    def needs(self) -> str:
        return {"armor": "the Armor item", "heavy": "the crew's Loaded for Bear"}.get(
            self, "an ability that grants it"
        )


def stress_boxes(adjustment: int = 0) -> Total:
    return Total.of(("Stress boxes", 9), (_BY_HAND, adjustment))


def trauma_boxes(adjustment: int = 0) -> Total:
    return Total.of(("Trauma boxes", 4), (_BY_HAND, adjustment))


def armor_boxes(source: str, adjustment: int = 0) -> Total:
    """`source` names the item or ability that gives a box, if the character has one."""
    return Total.of((source or "Boxes", int(bool(source))), (_BY_HAND, adjustment))
