import pytest

from rules.scum.action import ActionChoices, ActionRoll, Roller
from rules.scum.fortune import EngagementChoices, FortuneChoices
from rules.scum.pool import Outcome
from rules.scum.position import Effect
from rules.scum.readings import DIFFERENCES, Readings

RULEBOOK = ("pool", "position", "gambit")


def plan(*, harm=None, quality=0, rulebook=(), item="", gambits=1, ally="", **choices):
    readings = Readings.following(rulebook)
    roller = Roller(rating=2, harm=harm or {}, crew_quality=quality, fine_item=item, readings=readings)
    return ActionRoll(ActionChoices(action="helm", **choices), roller, gambits, ally)


def test_a_plain_roll_is_risky_standard_and_free():
    roll = plan()
    assert (str(roll.pool), roll.position, roll.effect.label, roll.stress) == (
        "Helm 2",
        "risky",
        "standard",
        0,
    )
    assert not roll.objections


@pytest.mark.parametrize(
    ("choices", "dice", "effect", "stress"),
    [
        ({"ally": "Oke"}, 3, "standard", 0),
        ({"push_die": True}, 3, "standard", 2),
        ({"push_effect": True}, 2, "great", 2),
        ({"push_die": True, "push_effect": True, "push_harm": True, "harm": {3: "Shot"}}, 3, "great", 6),
        ({"push_harm": True}, 2, "standard", 0),
        ({"bargain": True, "push_effect": True}, 3, "great", 2),
        ({"gambit": True}, 3, "standard", 0),
        ({"quality": 2}, 4, "standard", 0),
        ({"quality": 2, "rulebook": ["pool"]}, 2, "standard", 0),
        ({"extra": -3}, -1, "standard", 0),
        ({"potency": True}, 2, "great", 0),
        ({"fine": True, "item": "Fine Coat"}, 2, "great", 0),
        ({"item": "Fine Coat"}, 2, "standard", 0),
        ({"tier": -1}, 2, "limited", 0),
        ({"scale": -3}, 2, "zero", 0),
        ({"scale": 3, "potency": True}, 2, "extreme", 0),
        ({"harm": {1: "Winded and Dazed"}}, 2, "limited", 0),
        ({"harm": {2: "Burned and Cut"}}, 1, "standard", 0),
        (
            {"harm": {1: "A", 2: "B", 3: "C"}, "harm_1": False, "harm_2": False, "harm_3": False},
            2,
            "standard",
            0,
        ),
        ({"harm": {3: "Shot"}, "ally": "Oke"}, 3, "standard", 0),
    ],
)
def test_each_bonus_and_penalty_has_its_worth_and_its_price(choices, dice, effect, stress):
    roll = plan(**choices)
    assert (roll.pool.value, roll.effect.label, roll.stress, roll.objections) == (dice, effect, stress, {})


@pytest.mark.parametrize(
    ("position", "trade", "becomes", "effect"),
    [
        ("controlled", 1, "risky", "great"),
        ("risky", 1, "desperate", "great"),
        ("risky", -1, "controlled", "limited"),
        ("desperate", -1, "risky", "limited"),
    ],
)
def test_position_trades_for_effect_either_way(position, trade, becomes, effect):
    roll = plan(position=position, trade=trade)
    assert (roll.position, roll.effect.label) == (becomes, effect)
    assert roll.xp_attribute == ("prowess" if becomes == "desperate" else "")


@pytest.mark.parametrize(
    ("choices", "at_fault"),
    [
        ({"push_die": True, "bargain": True}, {"push_die", "bargain"}),
        ({"gambit": True, "gambits": 0}, {"gambit"}),
        ({"fine": True}, {"fine"}),
        ({"position": "desperate", "trade": 1}, {"trade"}),
        ({"position": "controlled", "trade": -1}, {"trade"}),
        ({"harm": {3: "Shot"}}, {"help"}),
        ({"harm": {3: "Shot"}, "push_die": True}, {"help"}),
        ({"extra": 39}, {"extra"}),
    ],
)
def test_what_the_rules_forbid_is_objected_to(choices, at_fault):
    assert set(plan(**choices).objections) == at_fault


@pytest.mark.parametrize("rulebook", [(), RULEBOOK])
@pytest.mark.parametrize(
    ("position", "outcome", "effect", "gambit", "slides_to"),
    [
        ("controlled", "critical", "great", False, None),
        ("controlled", "full", "standard", False, None),
        ("controlled", "partial", "standard", False, "risky"),
        ("controlled", "bad", "zero", False, "risky"),
        ("risky", "critical", "great", True, None),
        ("risky", "full", "standard", True, None),
        ("risky", "partial", "standard", False, "desperate"),
        ("risky", "bad", "zero", False, "desperate"),
        ("desperate", "critical", "great", False, None),
        ("desperate", "full", "standard", False, None),
        ("desperate", "partial", "standard", False, None),
        ("desperate", "bad", "zero", False, None),
    ],
)
def test_the_table_of_results(rulebook, position, outcome, effect, gambit, slides_to):
    result = plan(position=position, rulebook=rulebook).result(Outcome(outcome))
    assert (result.effect.label, result.earns_gambit) == (effect, gambit)
    assert result.next_position == (None if rulebook else slides_to)


@pytest.mark.parametrize("outcome", [Outcome.FULL, Outcome.CRITICAL])
def test_only_the_rulebook_withholds_a_gambit_from_a_roll_that_spent_one(outcome):
    assert plan(gambit=True).result(outcome).earns_gambit
    assert not plan(gambit=True, rulebook=["gambit"]).result(outcome).earns_gambit


def test_each_difference_between_the_readings_flips_its_own_switch():
    off = {
        each.id: [name for name, on in Readings.following([each.id]).model_dump().items() if not on]
        for each in DIFFERENCES
    }
    assert off == {
        "pool": ["quality_adds_dice"],
        "position": ["position_slides"],
        "gambit": ["gambit_always_earned"],
    }


def test_effect_is_worth_its_ticks_from_below_limited_to_above_great():
    assert [Effect.at(level).ticks for level in range(-1, 6)] == [0, 0, 1, 2, 3, 5, 5]


def test_fortune_and_engagement_move_a_die_for_each_advantage_or_disadvantage():
    assert FortuneChoices(rating=3, advantages=1, disadvantages=2).pool().value == 2
    assert EngagementChoices().pool().value == 1
    assert EngagementChoices(advantages=1, disadvantages=3).pool().value == -1
