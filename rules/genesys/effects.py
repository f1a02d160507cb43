"""Characteristics, statuses, and the effects that abilities, injuries and qualities are made of."""

import re
from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Annotated, Any

from pydantic import Field, model_validator

from rules.genesys.upgrading import upgraded_effect
from rules.genesys.words import Checks, Does, If, Per, When, Who
from rules.reasons import signed
from rules.values import Frozen


class Characteristic(StrEnum):
    BRAWN = "brawn"
    AGILITY = "agility"
    INTELLECT = "intellect"
    CUNNING = "cunning"
    WILLPOWER = "willpower"
    PRESENCE = "presence"

    @property
    def meaning(self) -> str:
        return {
            Characteristic.BRAWN: "Strength and toughness: melee, soak and what you can carry.",
            Characteristic.AGILITY: "Quick hands and feet: shooting, sneaking and steering.",
            Characteristic.INTELLECT: "Learning and reason: medicine, machines and lore.",
            Characteristic.CUNNING: "Craft and a sharp eye: lying, noticing and surviving.",
            Characteristic.WILLPOWER: "Nerve and self-control: strain, alertness and menace.",
            Characteristic.PRESENCE: "Force of character: charm, command and keeping cool.",
        }[self]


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


MOST = 10_000
Measure = Annotated[str, Field(pattern=rf"^({'|'.join((*Per, *Characteristic))}|skill:[a-z0-9-]{{1,60}})$")]
Symbols = Annotated[str, Field(pattern=r"^(a{0,5}|h{1,5}|T{1,2}|D{1,2})$")]
_PLURALS = ("wound", "story point", "more maneuver", "more turn", "target", "range band", "hard point")


class Effect(Frozen):
    """One thing that an ability does: what, how much, when, for whom and on what."""

    does: Does
    amount: Annotated[int, Field(ge=-MOST, le=MOST)] = 1
    per: Measure = Per.RANK.value
    bound: Annotated[int, Field(ge=0, le=99)] | None = None  # it takes no number past this
    start: Annotated[int, Field(ge=0, le=99)] = 0  # a quality's rating, on an item that lacks it
    what: Annotated[str, Field(pattern=r"^[a-z0-9-]{0,60}$")] = ""
    when: When = When.ALWAYS
    who: Who = Who.SELF
    against: bool = False  # it is about checks made against them, not their own
    checks: Checks = Checks.ANY
    characteristics: tuple[Characteristic, ...] = ()
    skills: tuple[str, ...] = ()
    condition: If = If.ANYWAY
    story: Annotated[str, Field(max_length=200)] = ""  # when it applies, if the story decides; a note's words
    price: Symbols = ""  # it is bought from the ability's own check, at most `bound` times

    @model_validator(mode="before")
    @classmethod
    def _in_todays_shape(cls, data: Any) -> Any:
        return upgraded_effect(data)

    def times(self, factor: int) -> "Effect":
        amount = min(max(self.amount * factor, -MOST), MOST)
        return self.model_copy(update={"amount": amount, "per": Per.ONCE.value})

    def measured(self, measures: Mapping[str, int]) -> "Effect":
        """With its amount worked out, if its measure is among these."""
        return self.times(measures[self.per]) if self.per in measures else self

    def moved(self, number: int) -> int:
        """A number, after this. One that is already past the bound stays where it is."""
        moved = number + self.amount
        if self.bound is None:
            return moved
        return min(moved, max(self.bound, number)) if self.amount > 0 else max(moved, min(self.bound, number))

    def worded(self, what: str) -> str:
        wording = self.does.wording
        if self.does in (Does.SUCCESS, Does.ADVANTAGE) and self.amount < 0:
            return f"{signed(-self.amount)} automatic {'failure' if self.does is Does.SUCCESS else 'threat'}"
        if abs(self.amount) != 1:
            wording = re.sub(rf"}} ({'|'.join(_PLURALS)})\b(?! threshold)", r"} \1s", wording)
        return wording.format(by=signed(self.amount), n=self.amount, what=what)

    def __str__(self) -> str:
        """Blank for those that a queue shows by their source alone."""
        return "" if self.does in (Does.NOTE, Does.FREE_MANEUVER) else self.worded(self.what)


def amount_of(does: Does, effects: Iterable[Effect]) -> int:
    return sum(each.amount for each in effects if each.does is does)


def any_that(does: Does, effects: Iterable[Effect]) -> bool:
    return any(each.does is does for each in effects)


def summed(effects: Iterable[Effect]) -> list[Effect]:
    """Those that are alike as one, for telling."""
    alike: dict[tuple[str, ...], Effect] = {}
    for effect in effects:
        key = (effect.does, effect.what, effect.per)
        amount = effect.amount + (alike[key].amount if key in alike else 0)
        alike[key] = effect.model_copy(update={"amount": amount})
    return list(alike.values())
