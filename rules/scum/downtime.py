"""Downtime: how many activities there are, what they roll and what comes of them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field

from rules.dice import MAX_POOL
from rules.reasons import Total
from rules.scum.content import CONTENT
from rules.scum.job import CYCLE, Activity
from rules.scum.perks import Does, HeldPerk, Perks
from rules.scum.pool import Outcome, chance_of_keeping_at_most
from rules.scum.ship import MAX_DEBT
from rules.values import Frozen

FREE, BOUGHT = "free", "cred"
"""What an activity was paid with, unless it was an ability's extra one: then it is that perk's key."""

CRAFTS = ("rig", "hack")
LAY_LOW_HEAT = 2
RASH_STASH = 4
RASH_DEBT = 2
BIG_TALK_HEAT = 2
RESULTS = ("1–3", "4–5", "6", "critical")


def ticks(step: int) -> int:
    """For a result given as `Outcome.step`."""
    return (1, 2, 3, 5)[step]


def progress(step: int, perks: Perks) -> int:
    """The same, with what abilities add."""
    return max(ticks(step) + perks.total(Does.TICKS), 0)


def assets(perks: Perks) -> int:
    """How many of a thing one activity brings."""
    return max(1 + perks.total(Does.ASSETS), 1)


def allowance(perks: Perks) -> Total:
    at_war = "war" in perks.tags
    excused = perks.source(Does.PEACE) if at_war else ""
    return Total.of(("Activities", 2), ("at war", -at_war), (excused, int(bool(excused))))


def open_activities(perks: Perks) -> list[Activity]:
    return [each for each in CYCLE.activities if not each.locked or perks.at(each.id).active(Does.UNLOCK)]


@dataclass(frozen=True)
class Slots:
    """One character's downtime so far: what they paid each activity with, and what the crew did."""

    perks: Perks
    own: Collection[str] = ()
    crews: Collection[str] = ()

    @property
    def free(self) -> int:
        return max(allowance(self.perks).value - sum(each == FREE for each in self.own), 0)

    def _unspent(self, extra: HeldPerk) -> bool:
        spent = self.crews if extra.perk.does is Does.CREW_ACTIVITY else self.own
        return sum(each == extra.key for each in spent) < extra.perk.amount

    @property
    def extras(self) -> list[HeldPerk]:
        """The extra activities that abilities still have to give."""
        any_activity = self.perks.at(*(each.id for each in CYCLE.activities))
        return list(filter(self._unspent, any_activity.fitting(Does.ACTIVITY, Does.CREW_ACTIVITY)))

    def next(self, activity: str, chosen: Collection[str] = ()) -> tuple[str, str]:
        """What would pay for this activity, and the same in words. Extra ones go first, being narrower."""
        extras = self.perks.at(activity, chosen=chosen).active(Does.ACTIVITY, Does.CREW_ACTIVITY)
        if unspent := [each for each in extras if self._unspent(each)]:
            extra = unspent[0]
            return extra.key, f"{extra.source}'s extra activity"
        return (FREE, "a free activity") if self.free else (BOUGHT, "an extra activity, for 1 cred")


class DowntimeChoices(Frozen):
    activity: str
    goal: str = ""
    action: str = ""
    segments: Annotated[int, Field(ge=2, le=24)] = 8  # of a new project's clock
    friend: bool = False
    extra: Annotated[int, Field(ge=-MAX_POOL, le=MAX_POOL)] = 0
    purse: Literal["pocket", "ship"] = "pocket"
    perks: tuple[str, ...] = ()
    turn: str = ""  # which of the character's activities the builder was opened for

    def reading(self, perks: Perks) -> Perks:
        return perks.at("downtime", self.activity, self.action, chosen=self.perks)

    @property
    def reads(self) -> tuple[Does, ...]:
        own = {
            "acquire": (Does.QUALITY, Does.ASSETS),
            "craft": (Does.QUALITY,),
            "vice": (Does.RELIEF, Does.STEER, Does.TEMPERANCE),
        }
        return (Does.DICE, Does.ACTIVITY, Does.CREW_ACTIVITY, *own.get(self.activity, (Does.TICKS,)))

    def pool(
        self,
        ratings: Mapping[str, int],
        crew_quality: int,
        perks: Perks,
        doctor: tuple[str, int] | None = None,
    ) -> Total:
        """`doctor` is the name and the Doctor rating of whoever treats them."""
        if self.activity == "vice":
            lowest = min(CONTENT.attributes, key=lambda each: each.rating(ratings))
            base = [(f"{lowest.name}, the lowest attribute,", lowest.rating(ratings))]
        elif self.activity == "recover" and doctor:
            base = [(f"{doctor[0]}'s Doctor", doctor[1])]
        elif self.activity in ("acquire", "recover"):
            base = [("Crew quality", crew_quality), ("a hired doctor", -(self.activity == "recover"))]
        else:
            base = [(CONTENT.action(self.action).name, ratings[self.action])]
        more = self.reading(perks).reasons(Does.DICE)
        return Total.of(*base, ("a friend's help", int(self.friend)), *more, ("other dice", self.extra))


def quality(crew_quality: int, outcome: Outcome, perks: Perks) -> Total:
    """Of something acquired or crafted."""
    return Total.of(
        ("Crew quality", crew_quality), ("the roll", outcome.step - 1), *perks.reasons(Does.QUALITY)
    )


def may_raise(activity: str, step: int) -> bool:
    """Cred raises a result as far as a critical. A crafted thing's quality has no such end."""
    return activity == "craft" or (activity != "vice" and step < Outcome.CRITICAL.step)


@dataclass(frozen=True)
class Indulgence:
    die: int  # after any steering
    cleared: int
    overdone: bool


def indulge(kept: int, stress: int, perks: Perks) -> Indulgence:
    """An ability that moves the roll moves it as near as it can to the stress that there is."""
    reach = max((each.perk.amount for each in perks.active(Does.STEER)), default=0)
    die = min(max(stress, kept - reach, 1), kept + max(reach, 0), 6) if reach > 0 else kept
    overdone = die > stress and not perks.active(Does.TEMPERANCE)
    return Indulgence(die, max(min(die + perks.total(Does.RELIEF), stress), 0), overdone)


def chance_of_excess(size: int, stress: int, perks: Perks) -> Fraction:
    safe = [kept for kept in range(1, 7) if not indulge(kept, stress, perks).overdone]
    return 1 - chance_of_keeping_at_most(size, len(safe))


def training_xp(track: str, perks: Perks) -> Total:
    return Total.of(("Training", 1), *perks.at(track).reasons(Does.TRAINING))


def prices_out_of_reach(stash: int, debt: int) -> dict[str, bool]:
    """For the prices of overindulging that not everyone can pay, whether this is such a case."""
    return {"stash": stash < RASH_STASH, "debt": debt + RASH_DEBT > MAX_DEBT}
