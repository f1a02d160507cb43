"""The job cycle's content, its payoff and heat, and the entanglement table."""

from collections import Counter
from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated, Literal, Self, TypeVar

from pydantic import Field, model_validator

from rules.dice import Dice
from rules.reasons import Total
from rules.scum.content import Option, find, require_unique_ids
from rules.scum.perks import Does, Perks
from rules.values import Frozen, read_data

PAYOFFS = (2, 4, 6, 8, 10)
MAX_PAYOFF = 99
HEAT = 8
CALM = 4
MAX_WANTED = 4

Key = TypeVar("Key")


class Step(StrEnum):
    PLAN = "plan"
    LOAD = "load"
    ENGAGEMENT = "engagement"
    ACTION = "action"
    PAYOFF = "payoff"
    UPKEEP = "upkeep"
    HEAT = "heat"
    ENTANGLEMENT = "entanglement"
    DOWNTIME = "downtime"

    @property
    def next(self) -> "Step | None":
        return dict(zip(Step, list(Step)[1:], strict=False)).get(self)


class Plan(Option):
    covert: bool = False


class Exposure(Option):
    heat: int


class Activity(Option):
    rolled: bool = False
    locked: bool = False  # until an ability allows it
    needs: str = ""  # something fitted to the ship


class Settlement(Frozen):
    """One way to settle an entanglement."""

    does: Literal[
        "story", "pay", "status", "damage", "stall", "module", "beating", "field", "surrender", "survive"
    ]
    label: str
    cred: int = 0
    per_wanted: int = 0
    per_tier: int = 0
    least_status: int = -3

    def price(self, wanted: int, tier: int) -> int:
        return self.cred + self.per_wanted * wanted + self.per_tier * tier


class Entanglement(Option):
    ways: tuple[Settlement, ...] = ()


class Cycle(Frozen):
    plans: tuple[Plan, ...]
    exposures: tuple[Exposure, ...]
    aggravations: tuple[Exposure, ...]
    activities: tuple[Activity, ...]
    entanglements: tuple[Entanglement, ...]
    columns: tuple[tuple[str, str, str, str], ...]
    worst: str

    @model_validator(mode="after")
    def _check_references(self) -> Self:
        require_unique_ids(self.plans, self.activities, self.entanglements)
        listed = {self.worst, *(each for column in self.columns for each in column)}
        if listed != {each.id for each in self.entanglements}:
            raise ValueError("the entanglement table and the list of entanglements differ")
        return self

    def activity(self, wanted: str) -> Activity:
        return find(self.activities, wanted, "downtime activity")

    def entanglement(self, wanted: str) -> Entanglement:
        return find(self.entanglements, wanted, "entanglement")


CYCLE = Cycle.model_validate(read_data("rules.scum", "job"))


class Reckoning(Frozen):
    """What the GM has picked for the steps after the action. Each counts only once it is applied."""

    payoff: Annotated[int, Field(ge=0, le=MAX_PAYOFF)] = 4
    exposure: str = "contained"
    aggravations: tuple[str, ...] = ()
    perks: tuple[str, ...] = ()

    def aggravated(self, wanted: str, on: bool | None) -> list[str]:
        """The causes of heat, with one switched on or off. None means the other way from now."""
        cause = find(CYCLE.aggravations, wanted, "cause of heat").id
        on = cause not in self.aggravations if on is None else on
        return sorted({*self.aggravations, cause} if on else {*self.aggravations} - {cause})

    def cred(self, perks: Perks) -> Total:
        return Total.of(("The job", self.payoff), *perks.at(chosen=self.perks).reasons(Does.PAYOFF))

    def heat(self, perks: Perks) -> Total:
        exposure = find(CYCLE.exposures, self.exposure, "exposure")
        worse = [each for each in CYCLE.aggravations if each.id in self.aggravations]
        return Total.of(
            (exposure.name, exposure.heat),
            *((each.name[0].lower() + each.name[1:], each.heat) for each in worse),
            ("at war", int("war" in perks.tags)),
            *perks.at(chosen=self.perks).reasons(Does.HEAT),
        )


def heated(heat: int, wanted: int, amount: int, *, carry: bool) -> tuple[int, int]:
    """A system's heat and wanted level after `amount` more heat, or less."""
    rises, spare = divmod(max(heat + amount, 0), HEAT)
    if rises and not carry:
        rises, spare = 1, 0
    return spare, min(wanted + rises, MAX_WANTED)


def heat_in_words(was: int, amount: int, now: int) -> str:
    full = was + amount >= HEAT
    return f"heat {was} → " + (f"{was + amount}, and clears to {now}" if full else str(now))


def roll_entanglement(wanted: int, dice: Dice) -> tuple[Entanglement, list[int]]:
    """The entanglement, and each die rolled on the way to it."""
    faces: list[int] = []
    for column in CYCLE.columns[wanted:]:
        faces.append(dice.roll(6))
        if faces[-1] < 6:
            return CYCLE.entanglement(column[min(faces[-1], 4) - 1]), faces
    return CYCLE.entanglement(CYCLE.worst), faces


def deal(cred: int, room: Mapping[Key, int], taken: Mapping[Key, int]) -> Counter[Key]:
    """Hand each cred to whoever has had the least and has room, until either runs out."""
    dealt = Counter[Key]()
    for _ in range(cred):
        takers = [key for key in room if dealt[key] < room[key]]
        if takers:
            dealt[min(takers, key=lambda key: taken.get(key, 0) + dealt[key])] += 1
    return dealt
