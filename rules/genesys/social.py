"""Social encounters: strain from talk, and motivations."""

from enum import StrEnum

from rules.genesys.effects import Effect
from rules.genesys.hero import Hero
from rules.genesys.symbols import NetSymbols
from rules.genesys.words import Does

TALK = "talk"
FAILURE_STRAIN = 2
MOTIVE_DICE = {"desire": 2, "fear": 2, "strength": 1, "flaw": 1}
GOAL = "goal"
SECRETS = {**{each: each.capitalize() for each in MOTIVE_DICE}, GOAL: "true goal"}
CROWDS = {2: "2–5 people", 3: "6–15 people", 4: "16–50 people", 5: "more than 50 people"}


class Stance(StrEnum):
    FIRM = "holds firm"
    WAVERING = "will compromise"
    GIVEN_IN = "gives in"
    THWARTED = "fails in their goal"  # a player's character is never made to give in

    @property
    def finished(self) -> bool:
        return self in (Stance.GIVEN_IN, Stance.THWARTED)


def strain_dealt(net: NetSymbols) -> int:
    return 1 + net.successes if net.passed else 0


def resolve(hero: Hero, pressure: int) -> tuple[int, int]:
    """What they have taken, and their threshold. `pressure` is the strain from talk that no track holds."""
    if hero.has_strain:
        return hero.strain + pressure, hero.strain_threshold.value
    return hero.wounds + pressure, hero.wound_threshold.value


def stance(hero: Hero, pressure: int) -> Stance:
    taken, threshold = resolve(hero, pressure)
    if taken > threshold:
        return Stance.GIVEN_IN if hero.kind else Stance.THWARTED
    return Stance.WAVERING if 2 * taken > threshold and hero.kind else Stance.FIRM


def room_for_strain(hero: Hero) -> int:
    """How much their own track can take without their being incapacitated."""
    return max(hero.strain_threshold.value - hero.strain, 0) if hero.has_strain else 0


def motive_effect(which: str, way: int) -> Effect:
    """`way` is 1 for playing on it, and −1 for going against it."""
    return Effect(does=Does.BOOST if way > 0 else Does.SETBACK).times(MOTIVE_DICE[which])
