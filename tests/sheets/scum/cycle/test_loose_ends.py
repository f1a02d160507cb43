"""What a job or a session leaves open stays in view, and what the GM hides stays hidden."""

from campaign.scum.models import Crew, Job
from tests.cast import words
from tests.sheets.scum.crew.aboard import launch
from tests.sheets.scum.cycle.job_taps import (
    gain,
    home,
    new_job,
    purses,
    put,
    read,
    reckon,
    refusal,
    star,
    step,
    step_refusal,
    tap,
    work,
)
from tests.sheets.scum.play import lines

ANSWERS = {"answer0": 1, "answer1": 0, "answer2": 0, "answer3": 0}


def test_a_hidden_star_system_is_marked_in_the_jobs_list_and_picking_it_reveals_nothing(gm, sam, job):
    hidden = star("The Maw", secret=True)
    assert "The Maw (GM only): reveal it under Factions" in gm.sees("jobs")
    assert "is GM only" in step_refusal(gm, "plan", "system", value=hidden)
    assert "is GM only" in refusal(gm, "scum-travel", value=hidden)
    assert "Maw" not in sam.sees("jobs")
    tap(gm, "chart-reveal", "system", hidden.id)
    step(gm, "plan", "system", value=hidden)
    assert "The Maw" in sam.sees("jobs")


def test_new_job_first_lists_what_is_outstanding(gm, sam, juno, job, dice):
    step(gm, "payoff")
    dice += [1]
    step(gm, "entangle")
    step(gm, "downtime-start")
    put(juno, stress=1)
    work(sam, juno, "vice", "5")
    left = ("4 cred of the payoff is not shared", "is not settled", "Juno has still to choose what")
    asked = words(gm.does("scum-new-job", number=2, ask=1))
    for shown in (gm.sees("jobs"), asked):
        assert [each for each in left if each not in shown] == []
    assert Job.objects.count() == 1
    tap(gm, "scum-new-job", number=2)
    assert sum(each.startswith("Dropped unanswered") for each in lines(gm)) == 2
    assert sum(purses()) == 2 + 4


def test_new_job_tapped_by_two_gms_starts_one(gm, job):
    tap(gm, "scum-new-job", number=2, ask=1)
    assert "Job 2 has already been started" in refusal(gm, "scum-new-job", number=2, ask=1)


def test_a_player_can_take_unshared_cred_after_the_gm_has_moved_on(gm, sam, juno, job):
    step(gm, "payoff")
    step(gm, "step", value="heat")
    assert "4 cred to share" in sam.sees("sheet", juno.pk)


def test_sharing_evenly_counts_what_was_taken_already(gm, sam, juno, oke, job):
    put(Crew.objects.get(), cred=0)
    reckon(gm, payoff=5)
    step(gm, "payoff")
    for _ in range(2):
        step(sam, "share", character=juno.pk, into="cred")
    step(gm, "share-evenly")
    assert sorted(purses()) == [1, 2, 2]
    assert read(juno, "cred") == 2


def test_heat_that_fills_the_track_is_not_previewed_as_none(gm, job):
    put(home(), heat=6)
    step(gm, "step", value="heat")
    assert "heat 6 → 8, and clears to 0" in gm.sees("jobs")


def test_a_ship_made_during_a_job_brings_its_gambits(gm, sam, juno):
    gain(juno, "Serendipitous")
    new_job(gm)
    launch(sam, name="The Bad Penny")
    assert lines(sam)[0] == "The crew has a ship: The Bad Penny (Stardancer)"
    mid_job = Crew.objects.get().gambits
    new_job(gm)
    assert mid_job == Crew.objects.get().gambits == 2 + 1  # the Stardancer's, and Serendipitous's


def test_the_questions_return_when_an_answer_is_undone_after_all_have_answered(gm, sam, priya, juno, oke):
    tap(gm, "scum-end-session")
    tap(sam, "scum-answer", juno.pk, **ANSWERS)
    first = sam.last_entry()
    tap(priya, "scum-answer", oke.pk, **ANSWERS)
    tap(priya, "ship-answer", **ANSWERS)
    assert "Answer for" not in gm.sees("jobs")
    sam.undoes(first)
    assert "Answer for xp" in sam.sees("sheet", juno.pk)
    tap(sam, "scum-answer", juno.pk, **ANSWERS | {"answer1": 2})
    assert read(juno, "unplaced_xp") == 3
    tap(gm, "scum-end-session")


def test_an_answer_cannot_be_undone_once_the_gm_has_closed_the_questions(gm, sam, juno):
    tap(gm, "scum-end-session")
    tap(sam, "scum-answer", juno.pk, **ANSWERS)
    answered = sam.last_entry()
    tap(gm, "scum-close-session")
    assert "Undo “The xp questions are closed” first" in refusal(sam, "undo", answered.id)


def test_someone_who_left_during_the_session_is_asked_but_not_after_the_next(gm, sam, juno):
    tap(gm, "session-start")
    tap(gm, "scum-away", juno.pk, value=1)
    tap(gm, "scum-end-session")
    assert "Answer for xp" in sam.sees("sheet", juno.pk)
    tap(gm, "scum-close-session")
    tap(gm, "session-start")
    tap(gm, "scum-end-session")
    assert "Answer for xp" not in sam.sees("sheet", juno.pk)


def test_a_character_made_after_everyone_answered_does_not_bring_the_questions_back(gm, sam, juno, request):
    tap(gm, "scum-end-session")
    tap(sam, "scum-answer", juno.pk, **ANSWERS)
    tap(sam, "ship-answer", **ANSWERS)
    request.getfixturevalue("oke")
    assert "Answer for" not in gm.sees("jobs")
