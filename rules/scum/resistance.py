"""The resistance roll."""

from fractions import Fraction
from typing import Annotated, Self

from pydantic import Field

from rules.dice import MAX_POOL
from rules.reasons import Total
from rules.scum.content import CONTENT
from rules.scum.perks import NO_PERKS, Does, Perks
from rules.scum.pool import Outcome, Throw, chance_of_keeping_at_most, odds
from rules.values import Frozen


class ResistanceChoices(Frozen):
    attribute: str
    goal: str = ""
    avoids: bool = False
    extra: Annotated[int, Field(ge=-MAX_POOL, le=MAX_POOL)] = 0
    protecting: bool = False
    perks: tuple[str, ...] = ()
    unlisted: bool = False  # it is for none of the consequences that wait
    ruling: dict[str, str | bool] = {}  # the GM's `attribute` and `avoids`, where there is a consequence

    def as_ruled(self, *fields: str) -> Self:
        """These choices are now the GM's ruling."""
        return self.choose("ruling", self.ruling | {field: getattr(self, field) for field in fields})

    @property
    def departures(self) -> list[str]:
        """How a player's choices differ from the GM's ruling, in sentences."""
        found = []
        if self.ruling.get("avoids", self.avoids) != self.avoids:
            was, now = ("reduced", "avoided") if self.avoids else ("avoided", "reduced")
            found.append(f"The player changed the GM's ruling from {was} to {now}.")
        if (named := str(self.ruling.get("attribute", self.attribute))) != self.attribute:
            was, now = (CONTENT.attribute(each).name for each in (named, self.attribute))
            found.append(f"The player chose {now}, where the GM named {was}.")
        return found

    def reading(self, perks: Perks) -> Perks:
        occasions = ["resistance", self.attribute]
        if self.protecting:
            occasions.append("protecting")
        return perks.at(*occasions, chosen=self.perks)

    def pool(self, ratings: dict[str, int], perks: Perks = NO_PERKS) -> Total:
        attribute = CONTENT.attribute(self.attribute)
        return Total.of(
            (attribute.name, attribute.rating(ratings)),
            *self.reading(perks).reasons(Does.DICE),
            ("other dice", self.extra),
        )


def stress_cost(throw: Throw) -> int:
    """Six less the kept die. A critical clears one instead."""
    return -1 if throw.outcome is Outcome.CRITICAL else 6 - throw.kept


def chance_of_costing(size: int, stress: int) -> Fraction:
    """The chance that resisting with this pool costs `stress` or more."""
    if stress <= 0:
        return 1 - odds(size)[Outcome.CRITICAL]
    return chance_of_keeping_at_most(size, 6 - stress)
