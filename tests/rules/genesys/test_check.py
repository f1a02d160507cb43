import pytest

from rules.genesys.check import Aptitude, Check, CheckChoices, helped
from rules.genesys.effects import Effect
from rules.genesys.injuries import INJURIES
from rules.genesys.modifiers import Modifier
from rules.refusal import Refused


def modifier(does, amount=1, **more):
    return Modifier(does, "Rain", (Effect(does=does, amount=amount),), **more)


def check(*offered, difficulty=2, opponent=None, **choices):
    """With a characteristic of 3 and 1 rank: ygg."""
    return Check(CheckChoices(**choices), Aptitude(3, 1, "Brawn 3"), difficulty, "", opponent, offered)


@pytest.mark.parametrize(
    ("choices", "letters"),
    [
        pytest.param({}, "yggpp", id="nothing chosen"),
        pytest.param({"boost": 2, "setback": 1}, "yggbbppk", id="dice are added"),
        pytest.param({"ability_dice": 1, "upgrades": 3}, "yyyypp", id="add before upgrade"),
        pytest.param({"difficulty_dice": 1, "difficulty_upgrades": 3}, "yggrrr", id="add before upgrading p"),
        pytest.param({"upgrades": 3, "downgrades": 1}, "yyggpp", id="upgrade before downgrade"),
        pytest.param({"difficulty_upgrades": 3, "difficulty_downgrades": 3}, "yggppp", id="they do not net"),
        pytest.param({"downgrades": 1, "proficiency_dice": -1}, "gggpp", id="downgrade before remove"),
        pytest.param({"upgrades": 2, "ability_dice": -1}, "yyypp", id="upgrade before remove"),
        pytest.param({"setback": -2}, "yggpp", id="what is not there is not removed"),
        pytest.param({"own_point": True, "rival_point": True}, "yygrp", id="each story point upgrades once"),
    ],
)
def test_a_pool_is_built_in_the_order_add_upgrade_downgrade_remove(choices, letters):
    assert check(**choices).pool.letters == letters


def test_difficulty_is_raised_before_it_is_upgraded():
    assert check(modifier("difficulty"), difficulty=0, difficulty_upgrades=1).pool.letters == "yggr"


def test_difficulty_is_lowered_first_and_never_below_simple():
    easier = check(modifier("difficulty", -3), difficulty_dice=1)
    assert (easier.pool.letters, easier.difficulty_label) == ("yggp", "Simple")


def test_a_difficulty_above_five_is_rolled_as_it_stands_with_a_note():
    beyond = check(modifier("difficulty"), difficulty=5)
    assert beyond.pool.letters == "ygg" + "p" * 6
    assert "Impossible" in beyond.reasons[-1]
    assert "Impossible" not in " ".join(check(difficulty=5).reasons)


def test_removing_a_die_reaches_one_that_something_else_added():
    assert check(modifier("setback", -1), setback=2).pool.letters == "yggppk"
    assert check(modifier("setback", 2), setback=-1).pool.letters == "yggppk"


def test_an_opponents_pool_becomes_the_difficulty():
    opposed = check(difficulty=5, opponent=Aptitude(3, 2))
    assert (opposed.pool.letters, opposed.difficulty_label) == ("yggrrp", "Opposed")
    assert check(modifier("difficulty"), opponent=Aptitude(2, 2)).pool.letters == "yggrrp"


def test_a_modifier_is_named_and_paid_for_only_while_it_is_on():
    on, off = (check(modifier("boost", strain=2), switches={"boost": each}) for each in (True, False))
    assert (on.pool.letters, on.strain, on.reasons[2:]) == ("yggbpp", 2, ["Rain: +1 Boost, 2 strain"])
    assert (off.pool.letters, off.strain, off.reasons[2:]) == ("yggpp", 0, [])


def test_automatic_symbols_add_no_dice():
    added = check(modifier("success", 2), modifier("advantage"), modifier("threat"))
    assert (added.automatic, added.pool.letters) == ("ssah", "yggpp")


@pytest.mark.parametrize(
    ("helper", "letters"),
    [((4, 0), "yggg"), ((2, 2), "yyg"), ((5, 2), "ygggg"), ((3, 1), None), ((1, 0), None)],
)
def test_a_helper_lends_one_higher_characteristic_or_rank_or_else_nothing(helper, letters):
    lent = helped(Aptitude(3, 1), Aptitude(*helper), "Idris")
    assert (lent.pool.letters if lent else None) == letters


@pytest.mark.parametrize(("field", "value"), [("difficulty", -1), ("boost", "many"), ("luck", 1)])
def test_a_choice_that_makes_no_sense_is_refused(field, value):
    with pytest.raises(Refused, match=f"(?i){field}"):
        CheckChoices().choose(field, value)


def test_a_modifier_adds_up_its_effects_of_one_kind():
    blinded = Modifier("", "Blinded", INJURIES["blinded"].effects)
    assert str(blinded) == "Blinded: +3 difficulty upgrade"
