"""A prompt says what will happen, is answered once, and lapses when play moves on."""

import pytest

from sheets.scum.models import Consequence
from tests.sheets.scum.crew.aboard import put, refusal, tap
from tests.sheets.scum.play import (
    add_clock,
    card,
    choose,
    finish,
    fresh,
    give,
    harms,
    hurt,
    item,
    lines,
    own_draft,
    resist,
    roll,
    start,
)


def test_the_builder_captions_the_gms_ruling_and_the_card_tells_when_a_player_changed_it(gm, sam, juno):
    fatal = give(gm, juno, "harm", 4, text="Spaced")
    tap(sam, "scum-resist", fatal.id)
    assert "The GM's ruling Down to level 3 harm Avoided" in sam.sees("sheet", juno.pk)
    finish(sam, choose(sam, own_draft(sam), avoids=1), "6 6 6")
    assert card(sam)["notes"] == ["The player changed the GM's ruling from reduced to avoided."]
    assert harms(juno) == []


def test_a_ruling_that_stands_or_that_the_gm_changes_is_not_remarked_on(gm, sam, juno):
    resist(sam, give(gm, juno, "harm", 2, text="Shot"), "6 1 1")
    assert card(sam)["notes"] == []
    tap(sam, "scum-resist", give(gm, juno, "harm", 2, text="Cut").id)
    finish(sam, choose(gm, own_draft(sam), avoids=1), "6 1 1")
    assert card(sam)["notes"] == []
    assert harms(juno) == [(1, "Shot")]


def test_the_sheets_resist_answers_the_one_consequence_that_waits(gm, sam, juno):
    shot = give(gm, juno, "harm", 2, text="Shot")
    roll(sam, juno, "prowess", "4 1 1")
    assert (fresh(juno).stress, harms(juno)) == (2, [(1, "Shot")])
    assert fresh(shot).state != Consequence.State.WAITING


def test_the_sheets_resist_asks_which_of_several(gm, sam, juno):
    shot, cut = (give(gm, juno, "harm", 2, text=text) for text in ("Shot", "Cut"))
    draft = start(sam, juno, "prowess")
    assert "Choose what Juno is resisting" in refusal(sam, "scum-roll", draft.id, faces="4 1 1")
    finish(sam, choose(sam, draft, consequence=cut), "4 1 1")
    assert harms(juno) == [(1, "Cut")]
    assert fresh(shot).state == Consequence.State.WAITING


def test_the_sheets_resist_can_still_answer_something_that_nobody_wrote_down(gm, sam, juno):
    shot = give(gm, juno, "harm", 2, text="Shot")
    roll(sam, juno, "prowess", "4 1 1", consequence="")
    assert (fresh(juno).stress, fresh(shot).state) == (2, Consequence.State.WAITING)


def test_harm_that_kills_waits_for_an_answer_even_when_applied_at_once(gm, sam, juno):
    fatal = hurt(gm, juno, 4, "Spaced")
    assert lines(gm)[-1] == "It would kill, so it waits for an answer"
    assert fresh(juno).character.in_play
    resist(sam, fatal, "6 1 1")
    assert harms(juno) == [(3, "Spaced")]


def test_a_harm_prompt_says_where_the_harm_lands_when_its_row_is_full(gm, sam, juno):
    for name in ("Bruised", "Winded"):
        hurt(gm, juno, 1, name)
    give(gm, juno, "harm", 1, text="Cut")
    assert "It lands at level 2, as level 1 is full." in sam.sees("sheet", juno.pk)


def test_armor_is_offered_only_with_load_to_spare(gm, sam, juno):
    give(gm, juno, "harm", 1, text="Cut")
    assert "Use armor" in sam.sees("sheet", juno.pk)
    put(juno, load="light", load_adjustment=-2)
    page = sam.sees("sheet", juno.pk)
    assert "Use armor" not in page
    assert "No load is left for armor." in page


def test_armor_that_was_used_stays_ticked(gm, sam, juno):
    tap(sam, "scum-use-armor", give(gm, juno, "harm", 1, text="Cut").id, value="armor")
    assert "Armor" in refusal(sam, "scum-item", juno.pk, item(juno, "Armor").id, value=0)


def test_an_answer_meant_for_an_ally_does_not_land_on_their_protector(gm, sam, priya, juno, oke):
    shot = give(gm, juno, "harm", 2, text="Shot")
    tap(priya, "scum-protect", shot.id, value=oke.pk, facing=juno.pk)
    assert "Oke has already protected Juno" in refusal(gm, "scum-take", shot.id, facing=juno.pk)


def test_a_trauma_that_two_seats_pick_is_taken_once_even_if_stress_fills_again(gm, sam, juno):
    put(juno, stress=9)
    tap(sam, "scum-trauma-take", juno.pk, name="Cold", number=1)
    put(juno, stress=9)
    assert "already been picked: Cold" in refusal(gm, "scum-trauma-take", juno.pk, name="Soft", number=1)


@pytest.mark.parametrize("gone", ["archived", "undone"])
def test_a_roll_ticks_no_clock_that_has_gone_and_its_card_offers_the_running_ones(gm, sam, juno, gone):
    other = add_clock(gm, "Open the vault")
    gate = add_clock(gm)
    added = gm.last_entry()
    draft = start(sam, juno, "helm", clock=gate)
    if gone == "archived":
        tap(gm, "clock-edit", gate.id, name=gate.name, segments=8, kind="progress", archive=1)
    else:
        gm.undoes(added)
    rolled = finish(sam, draft, "6 1")
    assert fresh(gate).filled == 0
    offer = sam.sees("scum-tick-clocks", rolled.entry_id)
    assert "Open the vault" in offer
    assert "Reach the gate" not in offer
    tap(sam, "scum-tick", rolled.entry_id, clock=other.id)
    assert fresh(other).filled == 2


def test_a_players_offer_of_ticks_ends_with_the_job(gm, sam, juno):
    gate = add_clock(gm)
    rolled = roll(sam, juno, "helm", "6 1")
    tap(gm, "scum-new-job")
    assert "before this job" in refusal(sam, "scum-tick", rolled.entry_id, clock=gate.id)


def test_withdraw_exists_only_at_controlled(sam, juno):
    rolled = roll(sam, juno, "helm", "5 1")
    assert "Withdraw" not in sam.sees("sheet", juno.pk)
    assert "at controlled" in refusal(sam, "scum-withdraw", rolled.entry_id)
    assert fresh(juno).next_position == "desperate"


@pytest.mark.parametrize("faces", ["5 1", "2 1"])
def test_whoever_withdraws_at_controlled_starts_their_next_roll_there(sam, juno, faces):
    rolled = roll(sam, juno, "helm", faces, position="controlled")
    tap(sam, "scum-withdraw", rolled.entry_id)
    assert start(sam, juno).choices["position"] == "controlled"
    assert "already withdrawn" in refusal(sam, "scum-withdraw", rolled.entry_id)


def test_a_slide_from_controlled_that_the_gm_dismisses_leaves_the_next_roll_controlled(gm, sam, juno):
    slide = roll(sam, juno, "helm", "5 1", position="controlled").consequences.get()
    assert "Only a GM" in refusal(sam, "scum-dismiss", slide.id)
    tap(gm, "scum-dismiss", slide.id)
    assert start(sam, juno).choices["position"] == "controlled"


def test_it_is_too_late_to_withdraw_after_the_next_roll(sam, juno):
    rolled = roll(sam, juno, "helm", "5 1", position="controlled")
    roll(sam, juno, "helm", "6 1")
    assert "too late" in refusal(sam, "scum-withdraw", rolled.entry_id)


def test_the_card_of_gathered_information_follows_the_effect_down_and_back(gm, sam, juno):
    rolled = roll(sam, juno, "study", "5", gather=1)

    def promise():
        return " ".join(fresh(rolled.entry).payload["card"]["notes"])

    assert "good detail" in promise()
    tap(sam, "scum-take", give(gm, juno, "effect", roll=rolled).id)
    assert "a partial answer" in promise()
    assert "good detail" not in promise()
    sam.undoes()
    assert "good detail" in promise()


def test_a_switch_that_is_sent_twice_stays_as_it_was_wanted(sam, juno):
    tap(sam, "scum-list-add", juno.pk, "ability", shipped="mechanics-heart")
    draft = start(sam, juno, "sway")
    for _ in range(2):
        tap(sam, "scum-choose", draft.id, "perks", value="0:Mechanic's Heart", on=1)
    assert fresh(draft).choices["perks"] == ["0:Mechanic's Heart"]


def test_taps_on_a_stepper_that_all_left_the_same_screen_all_count(sam, juno):
    draft = start(sam, juno)
    for _ in range(3):
        tap(sam, "scum-choose", draft.id, "extra", value=1, by=1)
        tap(sam, "scum-number", juno.pk, "stash", value=1, by=1)
    assert (fresh(draft).choices["extra"], fresh(juno).stash) == (3, 3)


def test_a_dialog_saves_only_the_fields_that_were_changed(gm, sam, juno):
    tap(sam, "scum-list-add", juno.pk, "item", name="Rope", load=1)
    rope = item(juno, "Rope")
    tap(gm, "scum-part-edit", juno.pk, "item", rope.id, name="Rope", load=2)
    tap(sam, "scum-part-edit", juno.pk, "item", rope.id, name="Cable", load=1, untouched=["load"])
    assert (fresh(rope).name, fresh(rope).load) == ("Cable", 2)
