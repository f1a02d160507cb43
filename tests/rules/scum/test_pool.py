from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules.dice import ScriptedDice
from rules.refusal import Refused
from rules.scum.pool import Throw, odds, read_faces, read_pool, throw
from rules.scum.resistance import ResistanceChoices, chance_of_costing, stress_cost


def every_throw(size):
    return [Throw(size, faces) for faces in product(range(1, 7), repeat=size if size > 0 else 2)]


@pytest.mark.parametrize(
    ("size", "faces", "kept", "outcome", "counting"),
    [
        (1, (3,), 3, "bad", (0,)),
        (2, (1, 4), 4, "partial", (1,)),
        (3, (5, 5, 2), 5, "partial", (0,)),
        (3, (2, 6, 5), 6, "full", (1,)),
        (3, (6, 1, 6), 6, "critical", (0, 2)),
        (0, (6, 3), 3, "bad", (1,)),
        (0, (6, 6), 6, "full", (0,)),
        (-2, (4, 6), 4, "partial", (0,)),
    ],
)
def test_a_pool_keeps_its_highest_die_and_no_pool_the_lower_of_two(size, faces, kept, outcome, counting):
    thrown = throw(size, ScriptedDice(faces))
    assert (thrown.faces, thrown.kept, thrown.outcome, thrown.counting) == (faces, kept, outcome, counting)


def test_faces_on_the_table_are_never_rolled_again():
    assert throw(3, ScriptedDice([6]), (2, 4)).faces == (2, 4, 6)
    assert throw(1, ScriptedDice([]), (2, 4)).faces == (2,)


@pytest.mark.parametrize(("size", "out_of", "ways"), [(3, 216, (27, 98, 75, 16)), (0, 36, (27, 8, 1, 0))])
def test_the_odds_are_those_of_the_quick_reference(size, out_of, ways):
    assert tuple(odds(size)[each] * out_of for each in ("bad", "partial", "full", "critical")) == ways


@pytest.mark.parametrize("size", range(-1, 6))
def test_the_odds_match_a_count_of_every_throw(size):
    counts = Counter(each.outcome for each in every_throw(size))
    assert odds(size) == {each: Fraction(counts[each], counts.total()) for each in odds(size)}


def test_a_pool_holds_forty_dice_and_no_more():
    assert odds(40)["bad"] == Fraction(1, 2**40)
    for too_many in (lambda: odds(41), lambda: throw(41, ScriptedDice([])), lambda: read_pool("41d")):
        with pytest.raises(Refused, match="at most 40"):
            too_many()


@pytest.mark.parametrize("text", ["4 2 1", "4, 2, 1", "421", " 4-2-1 ", "4.2.1"])
def test_real_dice_can_be_typed_with_any_separator(text):
    assert read_faces(text, 3) == (4, 2, 1)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("4 7", "“7” is not a face"),
        ("0 1", "“0” is not a face"),
        ("4 x", "“x” is not a face"),
        ("4 ²", "“²” is not a face"),
        ("4", "needs 2 dice, and you typed 1"),
        ("4 4 4", "needs 2 dice, and you typed 3"),
    ],
)
def test_mistyped_dice_are_refused_with_the_reason(text, reason):
    with pytest.raises(Refused, match=reason):
        read_faces(text, 2)


@pytest.mark.parametrize(
    ("text", "size"), [("3", 3), ("3d", 3), (" 3D6 ", 3), ("2 dice", 2), ("0d", 0), ("−1", -1), ("40", 40)]
)
def test_a_pool_can_be_typed_as_people_write_it(text, size):
    assert read_pool(text) == size


@pytest.mark.parametrize("text", ["", "d", "3d8", "three", "1.5", "9" * 5000])
def test_anything_else_is_not_a_pool(text):
    with pytest.raises(Refused, match="is not a pool"):
        read_pool(text)


@pytest.mark.parametrize(
    ("size", "faces", "stress"),
    [(1, (1,), 5), (2, (3, 2), 3), (2, (6, 1), 0), (2, (6, 6), -1), (0, (6, 2), 4), (0, (6, 6), 0)],
)
def test_resisting_costs_six_less_the_kept_die_and_a_critical_clears_one(size, faces, stress):
    assert stress_cost(Throw(size, faces)) == stress


@pytest.mark.parametrize("size", range(-1, 5))
def test_the_chance_of_a_stress_cost_matches_a_count_of_every_throw(size):
    costs = [stress_cost(each) for each in every_throw(size)]
    for stress in range(8):
        assert chance_of_costing(size, stress) == Fraction(sum(cost >= stress for cost in costs), len(costs))


def test_resistance_rolls_a_die_for_each_of_the_attributes_actions_with_a_dot():
    ratings = {"helm": 3, "skulk": 1, "scrap": 0, "sway": 2}
    assert str(ResistanceChoices(attribute="prowess", extra=1).pool(ratings)) == "Prowess 2, other dice +1"
    assert ResistanceChoices(attribute="insight").pool(ratings).value == 0
