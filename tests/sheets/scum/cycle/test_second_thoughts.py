"""Undoing and amending a job's steps and its downtime, after others have built on them."""

import pytest

from campaign.scum.models import Crew
from sheets.scum.models import ShipDraft
from tests.sheets.scum.crew.aboard import launch
from tests.sheets.scum.cycle.job_taps import (
    new_job,
    purses,
    put,
    read,
    reckon,
    refusal,
    star,
    step,
    table,
    tap,
    work,
    wound,
)
from tests.sheets.scum.play import fresh, harms, hurt, start_amending


def retype(person, activity, faces):
    tap(person, "scum-roll", start_amending(person, activity.roll).id, retyped=faces)


def refusal_to_retype(person, activity, faces):
    return refusal(person, "scum-roll", start_amending(person, activity.roll).id, retyped=faces)


def project(sam, juno, faces):
    """Juno's Helm 2."""
    return work(sam, juno, "project", faces, goal="Chart a lane", action="helm", segments=8)


def test_a_project_that_a_crewmate_has_worked_on_cannot_be_undone(sam, priya, juno, oke, downtime):
    begun = project(sam, juno, "4 1")
    helped = work(priya, oke, "project", "2", clock=begun.clock, action="scramble")
    tap(priya, "scum-raise", helped.id, purse="ship")
    assert "Oke" in refusal(sam, "undo", begun.roll.entry_id)
    assert read(begun.clock, "filled", "deleted") == (4, False)


@pytest.mark.parametrize(("faces", "filled"), [("1 1", 2), ("6 1", 4), ("6 6", 6)])
def test_a_mistyped_project_die_is_amended_by_the_difference(sam, priya, juno, oke, downtime, faces, filled):
    begun = project(sam, juno, "4 1")
    work(priya, oke, "project", "2", clock=begun.clock, action="scramble")
    before = table()
    retype(sam, begun, faces)
    assert read(begun.clock, "filled") == filled
    assert downtime.activities.filter(sheet=juno).count() == 1
    sam.undoes()
    assert table() == before


def test_dice_that_the_server_rolled_cannot_be_retyped(sam, juno, downtime, dice):
    dice += [2, 1]
    assert "they stand" in refusal_to_retype(sam, project(sam, juno, ""), "6 6")


def test_a_result_that_cred_has_raised_cannot_be_amended_to_another(sam, juno, downtime):
    begun = project(sam, juno, "2 1")
    tap(sam, "scum-raise", begun.id, purse="ship")
    assert "Undo “" in refusal_to_retype(sam, begun, "6 1")


def test_a_raise_that_two_seats_tap_is_paid_for_once(gm, sam, juno, downtime):
    begun = project(sam, juno, "2 1")
    tap(sam, "scum-raise", begun.id, purse="ship", step=0)
    assert "already been raised" in refusal(gm, "scum-raise", begun.id, purse="ship", step=0)


def test_an_amended_vice_roll_goes_by_the_stress_that_there_was(sam, juno, downtime):
    put(juno, stress=4)
    indulged = work(sam, juno, "vice", "2")
    retype(sam, indulged, "5")
    assert (read(juno, "stress"), read(indulged, "overdone")) == (0, True)
    retype(sam, fresh(indulged), "3")
    assert (read(juno, "stress"), read(indulged, "overdone")) == (1, False)


def test_an_amended_acquisition_changes_the_assets_quality(sam, juno, downtime):
    got = work(sam, juno, "acquire", "4 4", goal="Hovercar")
    was = read(got.asset, "quality")
    retype(sam, got, "6 6")
    assert read(got.asset, "quality") == was + 1


def test_a_recovery_cannot_be_amended_once_new_harm_has_emptied_the_clock(gm, sam, juno, downtime):
    wound(juno, Shot=2)
    healed = work(sam, juno, "recover", "4 4")
    hurt(gm, juno, 1, "Cut")
    assert "has taken new harm since" in refusal_to_retype(sam, healed, "6 6")
    assert sorted(harms(juno)) == [(1, "Cut"), (2, "Shot")]


def test_lying_low_with_no_wanted_level_reports_no_ticks(sam, juno, downtime):
    told = work(sam, juno, "lay-low", "6 1", action="helm", star=star(heat=5)).roll.entry.payload["card"]
    assert told["verdict"] == "Lies low"
    assert "no clock to tick" in told["notes"][0]


def test_a_share_of_the_payoff_cannot_be_undone_once_the_next_job_has_begun(gm, sam, juno, job):
    reckon(gm, payoff=1)
    step(gm, "payoff")
    step(sam, "share", character=juno.pk, into="cred")
    taken = sam.last_entry()
    new_job(gm)
    assert "Undo “Job 2 begins" in refusal(sam, "undo", taken.id)
    assert purses() == (2, 1)


@pytest.mark.parametrize("closed", ["entanglement", "overindulgence", "downtime"])
def test_what_a_job_closed_is_not_reopened_once_the_next_has_begun(gm, sam, juno, job, closed):
    if closed == "entanglement":
        step(gm, "entangle", faces="1")
        step(gm, "settle", how="play")
    elif closed == "overindulgence":
        step(gm, "downtime-start")
        tap(sam, "scum-excess-pay", work(sam, juno, "vice", "6").id, value="heat")
    else:
        step(gm, "downtime-start")
        step(gm, "downtime-end")
    closing = gm.last_entry()
    new_job(gm)
    reason = refusal(gm, "undo", closing.id)
    assert (closed in reason, "Undo “Job 2 begins" in reason) == (True, True), reason


def test_a_crew_advance_whose_free_dot_was_taken_cannot_be_undone(gm, sam, juno, ship):
    put(ship, xp=8)
    tap(gm, "ship-advance-buy", gain="ability", shipped="problem-solvers")
    advance = gm.last_entry()
    tap(sam, "scum-advance-dot", juno.pk, value="rig", perk="0:Problem Solvers")
    assert "Rig 1 → 2" in refusal(gm, "undo", advance.id)
    sam.undoes()
    gm.undoes(advance)
    assert (read(juno, "rig"), read(ship, "xp")) == (1, 8)


def test_the_ship_comes_back_with_redo(gm, sam):
    launch(sam)
    made, with_a_ship = sam.last_entry(), table()
    sam.undoes(made)
    assert not Crew.objects.get().ship_id
    assert not ShipDraft.objects.exists()
    tap(sam, "redo", made.id)
    assert table() == with_a_ship
