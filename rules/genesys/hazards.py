"""Fear, falls, and the hazards that stay on a sheet."""

from typing import NamedTuple

from rules.genesys.effects import Effect
from rules.genesys.entries import Ability
from rules.genesys.symbols import NetSymbols
from rules.genesys.words import Checks, Does, If, Lasts, Per, When

FEAR_LEVELS = {1: "Startled", 2: "Afraid", 3: "Very afraid", 4: "Mortally afraid", 5: "Terrified"}
MUCH_THREAT = 3
ADRENALINE_STRAIN = 3
FALL_DIFFICULTY = 2
FALL_SKILLS = ("athletics", "coordination")
SHRAPNEL_DIFFICULTY = 3
SHRAPNEL_SKILLS = ("resilience", "vigilance")
MOST_CONCEALMENT = 3
SUFFOCATION_STRAIN = 3


class FearResult(NamedTuple):
    id: str
    when: str
    words: str
    uses: str = ""  # the symbols that it takes, all of each kind but advantage and Triumph


FEAR_RESULTS = {
    each.id: each
    for each in (
        FearResult("disoriented", "Fail", "disoriented for the encounter"),
        FearResult("flees", "Fail, with threat or a Despair", "spends the next turn fleeing", "hD"),
        FearResult(
            "frozen", "Fail, with 3 threat or 2 Despairs", "staggered and immobilized next turn", "hD"
        ),
        FearResult("adrenaline", "Pass, with threat", "3 strain, and a Boost on the next check", "h"),
        FearResult("steadies", "Pass, with advantage", "a Boost for allies who face the same", "a"),
        FearResult(
            "fearless", "Pass, with a Triumph", "never fears that again, unless it is their Fear", "T"
        ),
    )
}


def fear_results(net: NetSymbols) -> list[FearResult]:
    threat = -net.advantage
    if net.passed:
        shown = {"adrenaline": threat > 0, "steadies": threat < 0, "fearless": net.triumphs > 0}
        return [FEAR_RESULTS[key] for key, holds in shown.items() if holds]
    if threat >= MUCH_THREAT or net.despairs > 1:
        return [FEAR_RESULTS["frozen"]]
    return [FEAR_RESULTS["flees" if threat > 0 or net.despairs else "disoriented"]]


SHAKEN = Ability(
    id="fear",
    name="Fear",
    lasts=Lasts.ENCOUNTER,
    effects=(Effect(does=Does.STATUS, when=When.USED, what="disoriented"),),
)
FLEEING = Ability(
    id="fleeing",
    name="Fleeing",
    lasts=Lasts.TURNS,
    effects=(Effect(does=Does.NOTE, when=When.USED, story="spends the turn running from it"),),
)


class Fall(NamedTuple):
    """One with no `damage` takes wounds past the threshold, whatever is rolled."""

    name: str
    strain: int
    damage: int = 0
    injury: int = 0  # added to its roll

    def __str__(self) -> str:
        hurt = f"{self.damage} damage" if self.damage else f"incapacitated, an injury at +{self.injury},"
        return f"{hurt} and {self.strain} strain"

    def broken(self, net: NetSymbols) -> tuple[int, int]:
        """The damage and the strain that are left after the check."""
        return max(self.damage - max(net.successes, 0), 0), max(self.strain - max(net.advantage, 0), 0)


FALLS = {
    "short": Fall("A short fall", 10, damage=10),
    "medium": Fall("A medium fall", 20, damage=30),
    "long": Fall("A long fall", 30, injury=50),
    "extreme": Fall("An extreme fall", 40, injury=75),
}


def shrapnel(net: NetSymbols) -> tuple[int, bool]:
    """The wounds, and whether there is a critical injury too."""
    if net.passed:
        return 0, False
    return 1 - net.successes, -net.advantage >= MUCH_THREAT or net.despairs > 0


def _hazard(key: str, name: str, *effects: Effect) -> Ability:
    once = tuple(each.model_copy(update={"per": Per.ONCE.value}) for each in effects)
    return Ability(id=key, name=name, lasts=Lasts.ENCOUNTER, effects=once)


def fire(rating: int) -> Ability:
    return _hazard("fire", f"Fire {rating}", Effect(does=Does.WOUNDS, amount=rating, when=When.TURN))


def acid(rating: int) -> Ability:
    return fire(rating).model_copy(update={"id": "acid", "name": f"Acid {rating}"})


def suffocation(rating: int) -> Ability:
    return _hazard(
        "suffocation",
        "Suffocation",
        Effect(does=Does.STRAIN, amount=SUFFOCATION_STRAIN, when=When.TURN),
        Effect(does=Does.INJURY, when=When.TURN, condition=If.EXHAUSTED),
    )


def concealment(rating: int) -> Ability:
    hinders = Effect(does=Does.SETBACK, amount=rating, when=When.USED, against=True)
    return _hazard(
        "concealment",
        f"Concealment {rating}",
        hinders.model_copy(update={"checks": Checks.RANGED}),
        hinders.model_copy(update={"skills": ("perception", "vigilance")}),
        Effect(does=Does.BOOST, amount=rating, when=When.USED, skills=("stealth",)),
    )


HAZARDS = {"fire": fire, "acid": acid, "suffocation": suffocation, "concealment": concealment}
