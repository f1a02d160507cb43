"""The GM calls for an action roll or a resistance."""

import pytest

from sheets.characters.models import Call, Called
from sheets.scum.models import Draft, Roll, Sheet
from tests.sheets.scum.play import add_clock, choose, finish, fresh, own_draft


def call(gm, *sheets, **form):
    gm.does("scum-call", character=[each.pk for each in sheets], **form)
    return Called.objects.all()


def test_each_rolls_the_action_at_its_position_and_effect_and_one_card_has_the_results(
    gm, sam, priya, juno, oke, dice
):
    junos, okes = call(gm, juno, oke, what="scramble", position="desperate", effect=1, goal="The deck tilts")
    assert "Roll Scramble" in sam.sees("sheet", juno.pk)
    assert priya.is_refused("call-answer", junos.id)
    dice += [6, 2]
    sam.does("call-answer", junos.id)
    gm.does("call-answer", okes.id)
    assert [(each.choices["position"], each.choices["effect"]) for each in Roll.objects.all()] == [
        ("desperate", 1)
    ] * 2
    assert [each.tone for each in Called.objects.all()] == ["good", "bad"]
    assert "The deck tilts: Scramble, desperate, limited effect 2 of 2 rolled" in priya.sees("sheet", oke.pk)
    assert "already rolled" in gm.is_refused("call-answer", junos.id)


def test_a_called_resistance_costs_its_stress_and_undo_asks_again(gm, sam, juno, dice):
    (junos,) = call(gm, juno, what="prowess")
    dice += [1, 4, 2]
    sam.does("call-answer", junos.id)
    assert (fresh(juno).stress, fresh(junos).waiting) == (2, False)
    sam.undoes()
    assert (fresh(juno).stress, fresh(junos).waiting) == (0, True)


def test_a_called_roll_can_be_pushed_first_and_ticks_its_clock(gm, sam, juno):
    clock = add_clock(gm)
    (junos,) = call(gm, juno, what="study", clock=clock.id)
    gm.does("call-answer", junos.id, build=1)
    sam.does("call-answer", junos.id, build=1)
    choose(sam, own_draft(sam), push_die=1)
    finish(sam, own_draft(sam), "6 1")
    assert (fresh(juno).stress, fresh(clock).filled, Draft.objects.count()) == (2, 2, 0)


def test_a_closed_call_is_not_rolled_and_a_new_session_closes_it(gm, sam, juno):
    (junos,) = call(gm, juno, what="study")
    sam.does("call-answer", junos.id, build=1)
    gm.does("session-start")
    assert not Call.objects.get().open
    assert "closed" in sam.is_refused("scum-roll", own_draft(sam).id, faces="6")


def test_the_card_says_when_a_roll_is_withdrawn(gm, sam, juno, dice):
    (junos,) = call(gm, juno, what="study", position="controlled")
    dice.append(4)
    sam.does("call-answer", junos.id)
    sam.does("scum-withdraw", sam.last_entry().id)
    assert fresh(junos).result == "withdraws"


@pytest.mark.parametrize(("called", "rolled"), [("risky", "desperate"), ("controlled", "controlled")])
def test_a_call_at_the_usual_position_keeps_the_one_that_a_character_was_to_start_at(
    gm, sam, juno, called, rolled
):
    Sheet.objects.filter(pk=juno.pk).update(next_position="desperate")
    (junos,) = call(gm, juno, what="study", position=called)
    assert ("(Juno: desperate)" in sam.sees("party")) == (called != rolled)
    sam.does("call-answer", junos.id)
    assert Roll.objects.get().choices.get("position") == rolled
