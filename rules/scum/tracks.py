"""The lengths of a sheet's tracks, and its load."""

from collections.abc import Collection
from enum import StrEnum

from rules.reasons import Total
from rules.scum.perks import NO_PERKS, Does, Perks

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

    def limit(self, heavy: int = HEAVY_LOAD, adjustment: int = 0, perks: Perks = NO_PERKS) -> Total:
        slots = {"light": 3, "normal": 5, "heavy": heavy}[self]
        return Total.of(
            (f"{self.capitalize()} load", slots), *perks.reasons(Does.LOAD), (_BY_HAND, adjustment)
        )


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


def stress_boxes(adjustment: int = 0, perks: Perks = NO_PERKS) -> Total:
    return Total.of(("Stress boxes", 9), *perks.reasons(Does.STRESS_BOXES), (_BY_HAND, adjustment))


def trauma_boxes(adjustment: int = 0, perks: Perks = NO_PERKS) -> Total:
    return Total.of(("Trauma boxes", 4), *perks.reasons(Does.TRAUMA_BOXES), (_BY_HAND, adjustment))


def armor_boxes(kind: Armor, source: str, adjustment: int = 0, perks: Perks = NO_PERKS) -> Total:
    """`source` names the item or ability that gives the first box, if the character has one."""
    does = {Armor.HEAVY: Does.HEAVY_ARMOR, Armor.SPECIAL: Does.SPECIAL_ARMOR}.get(kind)
    more = perks.reasons(does) if does else ()
    return Total.of((source or "Boxes", int(bool(source))), *more, (_BY_HAND, adjustment))


def carried(loads: Collection[int], perks: Perks = NO_PERKS) -> int:
    """The slots that ticked items take."""
    return sum(loads) - min(perks.total(Does.FREE_ITEM), sum(load == 1 for load in loads))
