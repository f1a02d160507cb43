"""Vehicles: speed, components, critical hits, and the difficulty of what a crew does."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, NamedTuple

from rules.genesys.effects import Effect
from rules.genesys.entries import Ability
from rules.genesys.injuries import WORSE_BY
from rules.genesys.words import Checks, Does, Lasts, When
from rules.reasons import Total, counted
from rules.refusal import Refused
from rules.values import Frozen, read_data

FASTEST = 5
MOST_TERRAIN = 3
BLIND_HANDLING = -3  # at best, with navigation compromised
HULL_PRICE = 100
SECOND_MANEUVER_STRAIN = 2
BRACED_CRITICAL = 10  # off the roll, for each point of system strain
RATTLED_STRAIN = 3
COLLISIONS = {"glancing": 10, "head-on": 5}  # off the roll, for each point of defense


class Component(StrEnum):
    BRAKES = "brakes"
    DEFENSES = "defenses"
    HULL = "hull"
    NAVIGATION = "navigation"
    PROPULSION = "propulsion"
    WEAPONS = "weapons"

    @property
    def meaning(self) -> str:
        return {
            Component.BRAKES: "it cannot slow down",
            Component.DEFENSES: "its defense is 0",
            Component.HULL: "its armor is 0",
            Component.NAVIGATION: "its handling is −3 at best",
            Component.PROPULSION: "it cannot speed up, and loses 1 speed a round",
            Component.WEAPONS: "none can be fired",
        }[self]


LEFT_BY_A_PATCH = (Component.DEFENSES, Component.HULL, Component.NAVIGATION, Component.WEAPONS)


class Station(StrEnum):
    PILOT = "pilot"
    CREW = "crew"
    PASSENGER = "passenger"


class Pace(NamedTuple):
    """What a speed does."""

    bands: int  # that it must move in a round
    upgrades: int  # of its control checks' difficulty
    collision: int


PACES = (Pace(0, 0, 0), Pace(1, 0, 0), Pace(2, 0, 0), Pace(3, 1, 20), Pace(3, 1, 20), Pace(4, 2, 40))


class CriticalHit(Frozen):
    id: str
    name: str
    summary: str
    lowest: int
    severity: int
    compromises: tuple[Component, ...] = ()
    does: Literal["", "rattles", "shrapnel", "weapon", "fire", "breaks-up", "vaporizes"] = ""


CRITICAL_HITS = {
    each["id"]: CriticalHit.model_validate(each)
    for each in read_data("rules.genesys", "critical_hits")["critical_hit"]
}


def critical_hit_for(total: int) -> CriticalHit | None:
    """A roll that has been brought to 0 or less does nothing."""
    reached = (each for each in CRITICAL_HITS.values() if each.lowest <= total)
    return max(reached, key=lambda each: each.lowest, default=None)


def critical_hit_named(key: str) -> CriticalHit:
    if key not in CRITICAL_HITS:
        raise Refused(f"There is no critical hit called “{key[:40]}”.")
    return CRITICAL_HITS[key]


@dataclass(frozen=True)
class Craft:
    """What a vehicle has besides the tracks, armor and weapons of any sheet."""

    top_speed: int = 3
    handling: int = 0
    control_skill: str = "operating"
    cargo: int = 0
    speed: int = 0
    terrain: int = 0
    minions: bool = False
    patched: bool = False
    destroyed: bool = False
    hits: tuple[CriticalHit, ...] = ()  # unrepaired
    jammed: frozenset[int] = frozenset()  # the weapons that those have compromised

    def compromised(self, *, disabled: bool) -> dict[Component, str]:
        """Each component that is, and by what. Past a threshold a vehicle is `disabled`."""
        found = dict.fromkeys(LEFT_BY_A_PATCH, "Emergency Repairs") if self.patched else {}
        found |= {component: hit.name for hit in self.hits for component in hit.compromises}
        if disabled:
            found = dict.fromkeys(Component, "past a threshold") | found
        return {each: found[each] for each in Component if each in found}

    def critical_roll(self, d100: int, *more: tuple[str, int]) -> Total:
        unrepaired = counted(len(self.hits), "unrepaired critical hit")
        return Total.of(("d100", d100), (unrepaired, WORSE_BY * len(self.hits)), *more)


def strain_of_changing_speed(was: int, now: int) -> int:
    return max(abs(now - was) - 1, 0)


def advantage_difficulty(own_speed: int, their_speed: int, *, taking_back: bool) -> tuple[int, str]:
    behind = min(max(their_speed - own_speed, -1), 2)
    why = ("faster", "as fast", "1 slower", "slower still")[behind + 1]
    return behind + 2 + taking_back, why + (", and taking it back" if taking_back else "")


def damage_control_difficulty(damage: int, threshold: int) -> tuple[int, str]:
    if damage > threshold:
        return 3, "past the threshold"
    return (2, "half the threshold or more") if 2 * damage >= threshold else (1, "under half the threshold")


def _until_the_next_turn(key: str, name: str, *effects: Effect) -> Ability:
    return Ability(id=key, name=name, lasts=Lasts.NEXT_TURN, effects=effects)


def _note(story: str) -> Effect:
    return Effect(does=Does.NOTE, when=When.USED, story=story)


EVADING = _until_the_next_turn(
    "evade",
    "Evade",
    Effect(does=Does.UPGRADE_DIFFICULTY, when=When.USED, checks=Checks.ATTACK),
    Effect(does=Does.UPGRADE_DIFFICULTY, when=When.USED, checks=Checks.ATTACK, against=True),
)
BRACED = _until_the_next_turn("brace", "Brace for Impact", _note("system strain can lessen a hit"))
STRAINING_FIRE = _until_the_next_turn(
    "fire-discipline", "Fire Discipline", _note("its hits also deal 1 system strain")
)


def boosted_defenses(rounds: int) -> Ability:
    more = Effect(does=Does.DEFENSE, when=When.USED)
    return Ability(
        id="boost-defenses", name="Boost Defenses", lasts=Lasts.TURNS, turns=min(rounds, 20), effects=(more,)
    )
