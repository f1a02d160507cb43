"""Fortune and engagement rolls."""

from typing import Annotated

from pydantic import Field

from rules.dice import MAX_POOL
from rules.reasons import Total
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


class _Luck(Frozen):
    goal: str = ""
    advantages: Count = 0
    disadvantages: Count = 0

    def _pool(self, source: str, dice: int) -> Total:
        return Total.of(
            (source, dice), ("advantages", self.advantages), ("disadvantages", -self.disadvantages)
        )


class FortuneChoices(_Luck):
    trait: str = ""
    rating: Count = 1
    gather: bool = False

    @property
    def pool(self) -> Total:
        return self._pool(self.trait or "Trait", self.rating)


class EngagementChoices(_Luck):
    @property
    def pool(self) -> Total:
        return self._pool("Sheer luck", 1)
