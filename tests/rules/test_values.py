import pytest

from rules.dice import ScriptedDice, SystemDice, pick
from rules.reasons import Total
from rules.refusal import Refused
from rules.scum.action import ActionChoices


def test_a_total_explains_itself_and_leaves_out_what_changed_nothing():
    total = Total.of(("Helm", 2), ("push", 1), ("gambit", 0), ("cracked ribs", -1))
    assert (total.value, str(total)) == (2, "Helm 2, push +1, cracked ribs −1")


def test_the_systems_dice_show_every_face_and_no_other():
    assert {SystemDice().roll(6) for _ in range(600)} == {1, 2, 3, 4, 5, 6}


def test_scripted_dice_refuse_a_face_that_the_die_lacks():
    with pytest.raises(Refused, match="no face 7"):
        ScriptedDice([7]).roll(6)


def test_picking_reaches_the_first_and_last_option():
    dice = ScriptedDice([1, 3])
    assert [pick(dice, "abc"), pick(dice, "abc")] == ["a", "c"]


def test_choosing_reads_typed_text_into_a_copy():
    choices = ActionChoices(action="helm")
    assert (choices.choose("extra", "-2").extra, choices.extra) == (-2, 0)


@pytest.mark.parametrize(
    ("field", "value", "reason"),
    [
        ("luck", "1", "no choice called “luck”"),
        ("position", "comfy", "^Position: "),
        ("tier", "4", "^Tier: "),
    ],
)
def test_a_bad_choice_is_refused_by_name(field, value, reason):
    with pytest.raises(Refused, match=reason):
        ActionChoices(action="helm").choose(field, value)
