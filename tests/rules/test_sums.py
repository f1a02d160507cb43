import pytest

from rules.dice import ScriptedDice
from rules.refusal import Refused
from rules.sums import read_sum


@pytest.mark.parametrize(
    ("typed", "faces", "read", "total", "working", "goal"),
    [
        ("1d100", [57], "1d100", 57, "[57]", ""),
        ("D%", [100], "1d100", 100, "[100]", ""),
        ("2d6+1", [4, 2], "2d6 + 1", 7, "[4, 2] + 1", ""),
        ("2d6+0", [4, 2], "2d6 + 0", 6, "[4, 2] + 0", ""),
        ("d20 − 1d4 + 3 to climb", [11, 4], "1d20 − 1d4 + 3", 10, "[11] − [4] + 3", "to climb"),
        ("d8-9: how far?", [2], "1d8 − 9", -7, "[2] − 9", "how far?"),
    ],
)
def test_dice_are_added_up(typed, faces, read, total, working, goal):
    dice = read_sum(typed)
    assert (str(dice), dice.roll(ScriptedDice(faces)), dice.goal) == (read, (total, working), goal)


@pytest.mark.parametrize(
    "typed", ["", "7", "3d", "yygpp", "2d6+", "2d6 * 2", "2d6 + x", "4d6kh3", "d٦", "d1234567"]
)
def test_anything_else_is_no_sum(typed):
    assert read_sum(typed) is None


@pytest.mark.parametrize(
    ("typed", "why"), [("0d8", "at least one"), ("d1", "2 to"), ("d1001", "1,000"), ("41d8", "40")]
)
def test_dice_that_cannot_be_rolled_are_refused(typed, why):
    with pytest.raises(Refused, match=why):
        read_sum(typed).roll(ScriptedDice([]))
