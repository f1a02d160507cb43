import pytest

from rules.scum.consequences import Kind, Severity, suggested
from rules.scum.harm import heal, place_for
from rules.scum.pool import Outcome
from rules.scum.position import Position
from rules.scum.tracks import Load

LESS, LOST = "less effect", "lost opportunity"


def labels(position, outcome, slides):
    return {each.label for each in suggested(Position(position), Outcome(outcome), slides=slides)}


@pytest.mark.parametrize(
    ("position", "outcome", "in_both", "quick_only", "rulebook_only"),
    [
        ("controlled", "partial", {"minor complication", LESS, "level 1 harm"}, set(), {"risky position"}),
        ("controlled", "bad", set(), set(), {"risky position"}),
        ("risky", "partial", {"complication", LESS, "level 2 harm"}, set(), {"desperate position"}),
        (
            "risky",
            "bad",
            {"level 2 harm", LOST},
            {"serious complication"},
            {"complication", "desperate position"},
        ),
        ("desperate", "partial", {"serious complication", LESS, "level 3 harm"}, set(), set()),
        ("desperate", "bad", {"level 3 harm", LOST}, {"complication"}, {"serious complication"}),
        *((each, outcome, set(), set(), set()) for each in Position for outcome in ("full", "critical")),
    ],
)
def test_each_result_suggests_the_consequences_in_its_cell(
    position, outcome, in_both, quick_only, rulebook_only
):
    assert labels(position, outcome, slides=True) == in_both | quick_only
    assert labels(position, outcome, slides=False) == in_both | rulebook_only


@pytest.mark.parametrize(
    ("kind", "level", "left"),
    [
        ("harm", 4, "level 3 harm"),
        ("harm", 2, "level 1 harm"),
        ("harm", 1, None),
        ("complication", 3, "complication"),
        ("complication", 2, "minor complication"),
        ("effect", 2, LESS),
        ("opportunity", 1, None),
        ("position", 3, None),
    ],
)
def test_resisting_reduces_a_consequence_a_step_or_avoids_it(kind, level, left):
    severity = Severity(Kind(kind), level)
    reduced = severity.resisted(avoided=False)
    assert (reduced and reduced.label) == left
    assert severity.resisted(avoided=True) is None


def test_harm_for_a_full_row_moves_up_until_it_leaves_the_table():
    taken = []
    for _ in range(6):
        taken.append(place_for(1, taken))
    assert taken == [(1, 0), (1, 1), (2, 0), (2, 1), (3, 0), None]


def test_harm_fills_a_gap_in_its_row_but_never_moves_down():
    assert place_for(2, [(2, 1)]) == (2, 0)
    assert place_for(3, [(3, 0)]) is None
    assert place_for(4, []) is None


def test_each_six_healing_ticks_drop_a_level_and_the_rest_carry_over():
    assert [heal(ticks) for ticks in (5, 6, 8, 13)] == [(0, 5), (1, 0), (1, 2), (2, 1)]


def test_loads_hold_three_five_and_six_unless_heavy_is_set_otherwise():
    assert [load.limit().value for load in Load] == [3, 5, 6]
    assert [load.limit(heavy=8).value for load in Load] == [3, 5, 8]
