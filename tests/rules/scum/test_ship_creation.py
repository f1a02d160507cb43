import random
from collections import Counter

import pytest

from rules.refusal import Refused
from rules.scum.catalogue import SHIPPED
from rules.scum.ship import SYSTEMS, Kind
from rules.scum.ship_creation import ShipChoices, ShipPlan, surprise

BLANK = ShipPlan(ShipChoices(), SHIPPED)


class SeededDice:
    def __init__(self, seed):
        self._random = random.Random(seed)

    def roll(self, sides):
        return self._random.randint(1, sides)


def plan(ship, *taps):
    """Each tap is a field and its value, as "improve hull"."""
    made = BLANK.decide("ship", ship)
    for each in taps:
        made = made.decide(*each.split())
    return made


@pytest.mark.parametrize(
    ("ship", "taps", "reason"),
    [
        ("stardancer", ["improve hull", "improve hull", "improve comms"], "Both improvements"),
        ("firedrake", ["improve hull", "improve hull"], "cannot go above 2"),
        ("stardancer", ["improve quality", "improve quality"], "costs 2 cred"),
        ("stardancer", ["upgrade vault", "upgrade brig", "upgrade armory"], "Both upgrades"),
        ("stardancer", ["upgrade shields", "upgrade shields", "upgrade vault"], "Both upgrades"),
        ("stardancer", ["upgrade vault", "upgrade vault"], "already has"),
        ("stardancer", ["upgrade landing-bay"], "no room"),
        ("cerberus", ["improve hull", "upgrade cargo-hold", "upgrade landing-bay"], "no room"),
        ("stardancer", ["upgrade galley"], "no upgrade"),
        ("stardancer", ["upgrade tracers"], "no upgrade"),
        ("stardancer", ["ability deadly"], "no ability"),
        ("stardancer", ["ability vault"], "no ability"),
        ("custom", ["custom_hull 5"], "Custom hull"),
        ("custom", ["upgrades vault"], "no choice"),
    ],
)
def test_a_choice_past_a_limit_is_refused(ship, taps, reason):
    allowed = plan(ship, *taps[:-1])
    with pytest.raises(Refused, match=reason):
        allowed.decide(*taps[-1].split())


OUTDATED = [
    (plan("stardancer", "improve hull", "improve hull", "ship firedrake"), "systems", "cannot go so high"),
    (plan("stardancer", "improve hull", "upgrade landing-bay", "unimprove hull"), "upgrades", "no room"),
    (plan("stardancer", "ability leverage", "ship cerberus"), "ability", "Choose"),
    (plan("stardancer", "upgrade brig", "upgrade vault", "ship cerberus"), "upgrades", "Choose two"),
]


@pytest.mark.parametrize(("outdated", "step", "problem"), OUTDATED)
def test_a_choice_that_a_later_one_outdates_is_named_as_a_problem(outdated, step, problem):
    assert problem in outdated.problems[step]


@pytest.mark.parametrize("begun", [BLANK, plan("custom", "custom_ship Tug"), *(each[0] for each in OUTDATED)])
def test_surprise_me_always_makes_a_legal_ship(begun):
    for seed in range(40):
        made = surprise(begun, SeededDice(seed))
        model, kinds = made.model, Counter(each.kind for each, _ in made.features)
        assert made.problems == {}
        assert all(kinds[each] <= made.ratings[each] <= model.caps[each] for each in SYSTEMS)
        assert sum(made.ratings.values()) == sum(model.ratings.values()) + 2
        assert kinds[Kind.ABILITY] == 1
        assert len({each.id for each, _ in made.features}) == len(model.starts_with) + 3


def test_surprise_me_keeps_what_was_chosen_and_can_pick_any_ship():
    made = surprise(plan("cerberus", "name Mule", "ability deadly"), SeededDice(1))
    assert (made.choices.ship, made.choices.name, made.choices.ability) == ("cerberus", "Mule", "deadly")
    picked = {surprise(BLANK, SeededDice(seed)).choices.ship for seed in range(20)}
    assert picked == {each.id for each in SHIPPED.ships}


def test_surprise_me_finishes_a_step_that_was_half_done():
    for seed in range(10):
        made = surprise(plan("stardancer", "improve weapons", "upgrade brig"), SeededDice(seed))
        assert (made.choices.improvements[0], made.choices.upgrades[0]) == ("weapons", "brig")


def test_a_custom_ship_with_every_system_at_its_limit_has_no_improvements_to_place():
    assert (
        "systems" not in plan("custom", "custom_ship Tug", *(f"custom_{each} 4" for each in SYSTEMS)).problems
    )
