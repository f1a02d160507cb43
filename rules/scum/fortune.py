"""Fortune and engagement rolls."""

from typing import Annotated

from pydantic import Field

from rules.dice import MAX_POOL
from rules.reasons import Total
from rules.scum.perks import NO_PERKS, Does, Perks
from rules.scum.pool import Outcome
from rules.scum.position import Effect, Position
from rules.values import Frozen

Count = Annotated[int, Field(ge=0, le=MAX_POOL)]

FORTUNE_RESULT = {
    Outcome.BAD: "poor",
    Outcome.PARTIAL: "partial",
    Outcome.FULL: "full effect",
    Outcome.CRITICAL: "exceptional",
}
FORTUNE_EFFECT = {
    Outcome.BAD: Effect.ZERO,
    Outcome.PARTIAL: Effect.LIMITED,
    Outcome.FULL: Effect.STANDARD,
    Outcome.CRITICAL: Effect.GREAT,
}
OPENING_POSITION = {
    Outcome.BAD: Position.DESPERATE,
    Outcome.PARTIAL: Position.RISKY,
    Outcome.FULL: Position.CONTROLLED,
    Outcome.CRITICAL: Position.CONTROLLED,
}


class _BaseChoices(Frozen):
    goal: str = ""
    advantages: Count = 0
    disadvantages: Count = 0
    perks: tuple[str, ...] = ()

    def _pool(self, source: str, dice: int, perks: Perks) -> Total:
        return Total.of(
            (source, dice),
            *perks.reasons(Does.DICE),
            ("advantages", self.advantages),
            ("disadvantages", -self.disadvantages),
        )


class FortuneChoices(_BaseChoices):
    trait: str = ""
    rating: Count = 1
    gather: bool = False

    def reading(self, perks: Perks) -> Perks:
        occasions = ["fortune", "gather"] if self.gather else ["fortune"]
        return perks.at(*occasions, chosen=self.perks)

    def pool(self, perks: Perks = NO_PERKS) -> Total:
        return self._pool(self.trait or "Trait", self.rating, self.reading(perks))


class EngagementChoices(_BaseChoices):
    def reading(self, perks: Perks) -> Perks:
        return perks.at("engagement", chosen=self.perks)

    def pool(self, perks: Perks = NO_PERKS) -> Total:
        return self._pool("Sheer luck", 1, self.reading(perks))


def floored(outcome: Outcome, perks: Perks) -> Outcome:
    """Some abilities make a 1–3 count as a 4–5."""
    return Outcome.PARTIAL if outcome is Outcome.BAD and perks.active(Does.FLOOR) else outcome
