"""Calling for a check, and the clocks that a check ticks."""

import pytest

from campaign.clocks.models import Clock
from sheets.characters.models import Call, Called
from sheets.genesys.models import Check, Draft
from tests.sheets.genesys.play.taps import amend, choose, refused, tap
from tests.sheets.scum.play import fresh


def call(t, **form):
    everyone = [t.tamsin.pk, t.idris.pk]
    tap(
        t.gm,
        "call",
        what="check",
        skill="cool",
        other_skill="vigilance",
        difficulty=1,
        character=everyone,
        **form,
    )
    return Called.objects.all()


def clock(gm, name="The chase", secret=0):
    gm.does("clock-add", name=name, segments=6, kind="danger", secret=secret)
    return Clock.objects.latest("id")


def test_each_answers_with_one_tap_or_the_gm_does_and_one_card_gathers_the_results(stage, dice):
    tamsins, idriss = call(stage, goal="A noise")
    assert "Roll Vigilance" in stage.sam.sees("sheet", stage.tamsin.pk)
    assert stage.priya.is_refused("call-answer", tamsins.id)
    dice += [4, 1]  # two successes, and a blank
    stage.sam.does("call-answer", tamsins.id, way="vigilance")
    dice += [1, 1, 2]
    stage.gm.does("call-answer", idriss.id)
    assert [each.pool for each in Check.objects.order_by("id")] == ["yp", "ygp"]
    assert [each.tone for each in Called.objects.all()] == ["good", "bad"]
    card = stage.priya.sees("sheet", stage.idris.pk).partition("A noise: Easy Cool or Vigilance")[2]
    assert all(each.result in card for each in Called.objects.all())


def test_a_call_is_answered_once_and_again_after_undo(stage):
    tamsins, _ = call(stage)
    stage.gm.does("call-answer", tamsins.id, build=1)
    stage.dice += [1, 1, 1]
    stage.sam.does("call-answer", tamsins.id)
    rolled = stage.sam.last_entry()
    assert not Draft.objects.exists()
    assert "already rolled" in stage.gm.is_refused("call-answer", tamsins.id)
    stage.gm.undoes(rolled)
    assert fresh(tamsins).waiting


def test_a_closed_call_cannot_be_rolled_from_an_open_builder(stage):
    tamsins, _ = call(stage)
    stage.sam.does("call-answer", tamsins.id, build=1)
    stage.gm.does("call-close", Call.objects.get().id)
    assert "closed" in stage.cannot_roll(Draft.objects.get())


def test_a_call_cannot_be_undone_from_under_its_rolls(stage):
    tamsins, _ = call(stage)
    made = stage.gm.last_entry()
    stage.dice += [1, 1, 1]
    stage.sam.does("call-answer", tamsins.id)
    assert stage.gm.is_refused("undo", made.id)


def test_a_called_check_ticks_its_clock(stage, dice):
    chase = clock(stage.gm)
    tamsins, _ = call(stage, clock=chase)
    dice += [4, 1]
    stage.sam.does("call-answer", tamsins.id, way="vigilance")
    assert fresh(chase).filled == 2


@pytest.mark.parametrize(("faces", "filled"), [("ss s", (3, 0)), ("", (0, 1)), ("ff", (0, 2))])
def test_successes_tick_one_clock_and_failures_another(stage, faces, filled):
    clocks = clock(stage.gm), clock(stage.gm, "Caught")
    stage.roll(stage.start("athletics", clock=clocks[0], failure_clock=clocks[1]), faces)
    assert tuple(fresh(each).filled for each in clocks) == filled
    stage.sam.undoes()
    assert [fresh(each).filled for each in clocks] == [0, 0]


def test_the_next_check_with_that_skill_keeps_the_clock_until_it_is_full(stage):
    chase = clock(stage.gm)
    stage.roll(stage.start("athletics", clock=chase), "ss s")
    assert stage.start("cool").clock is None
    stage.roll(stage.start("athletics"), "ss ss")
    assert (fresh(chase).filled, stage.start("athletics").clock) == (6, None)


def test_an_amended_check_corrects_its_clock(stage):
    chase = clock(stage.gm)
    check = stage.roll(stage.start("athletics", clock=chase), "ss s")
    amend(stage.gm, check, check.pool + "p", "ff")
    assert fresh(chase).filled == 1


def test_a_clock_can_be_named_after_the_roll_but_once(stage):
    chase, check = clock(stage.gm), stage.roll(stage.start("athletics"), "ss")
    tap(stage.sam, "tick", check.entry_id, clock=chase)
    assert "already ticked" in refused(stage.gm, "tick", check.entry_id, clock=chase)
    assert fresh(chase).filled == 2


def test_a_secret_clock_that_the_gm_links_stays_secret(stage):
    ambush, draft = clock(stage.gm, "Zealots close in", secret=1), stage.start("athletics")
    assert refused(stage.sam, "choose", draft.id, "clock", value=ambush)
    choose(stage.gm, draft, failure_clock=ambush)
    seen = stage.sam.get("sheet", stage.tamsin.pk).text
    stage.roll(draft, "")
    stage.start("athletics")
    seen += stage.sam.get("sheet", stage.tamsin.pk).text + stage.sam.get("history").text
    assert (fresh(ambush).filled, "Zealots" in seen) == (1, False)


def test_a_player_neither_takes_off_nor_keeps_a_clock_that_is_the_gms(stage):
    ambush, chase = clock(stage.gm, "Ambush", secret=1), clock(stage.gm)
    draft = choose(stage.gm, stage.start("athletics"), clock=ambush)
    assert "Only a GM" in refused(stage.sam, "choose", draft.id, "clock", value="")
    stage.roll(draft, "s")
    assert stage.start("athletics").clock is None
    stage.sam.does("call-answer", call(stage, clock=chase)[0].id, build=1)
    assert "Only a GM" in refused(stage.sam, "choose", Draft.objects.get().id, "clock", value="")


def test_a_roll_that_is_undone_after_the_next_call_is_asked_for_again(stage):
    tap(stage.gm, "call", what="check", skill="cool", difficulty=0, character=stage.tamsin, goal="A noise")
    stage.dice += [1, 1]
    stage.sam.does("call-answer", Called.objects.get().id)
    rolled = stage.sam.last_entry()
    call(stage)
    assert "A noise: Simple Cool 1 of 1" not in stage.sam.sees("party")
    stage.sam.undoes(rolled)
    assert "A noise: Simple Cool 0 of 1" in stage.sam.sees("party")
