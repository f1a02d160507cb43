from datetime import timedelta

import pytest
from django.db.models import F

from campaign.games import GAMES
from campaign.sessions.lookup import all_sessions
from campaign.sessions.recaps import draw_recap
from sheets.scum.models import Consequence
from tests.cast import Person


def recaps(gm):
    return [draw_recap(gm.campaign, each) for each in all_sessions(gm.campaign.id)]


def hurt(gm, sheet, text):
    gm.does("scum-consequence-give", sheet.pk, kind="harm", level=1, text=text)
    gm.does("scum-take", Consequence.objects.latest("id").id)


def test_each_recap_tells_what_happened_in_its_own_session(gm, sam, juno, add_clock, add_note):
    alarm = add_clock("Alarm", segments=4)
    gm.does("session-start")
    gm.does("scum-new-job")
    hurt(gm, juno, "*Bruised*")
    gm.does("clock-fill", alarm.id, value=4)
    add_note("The map", revealed=True)
    sam.does("scum-number", juno.pk, "insight_xp", value=2)
    gm.does("scum-end-session")
    sam.does("scum-answer", juno.pk, answer0=1, answer1=2, answer2=0)
    sam.does("scum-place-xp", juno.pk, value="playbook")
    gm.does("session-start")
    hurt(gm, juno, "Winded")
    assert recaps(gm) == [
        "## Jobs\n- Job 1\n\n## Harm and injuries\n- Juno takes level 1 harm: \\*Bruised\\*\n\n"
        "## Clocks filled\n- Alarm\n\n## Revealed\n- The map\n\n## XP earned\n- Juno: 5",
        "## Harm and injuries\n- Juno takes level 1 harm: Winded",
    ]
    assert "Juno takes level 1 harm: *Bruised*" in sam.sees("session", 1)


def test_a_jobs_steps_are_listed_under_it(db):
    sample = GAMES["scum"].make_sample()
    first = recaps(Person(sample.seats.get(is_creator=True)))[0]
    assert first.startswith(
        "## Jobs\n- Job 1: Cold Freight\n  - Plan: Transport. Under the ice haulers, with the beacon off\n"
        "  - Engagement: Started controlled\n  - Payoff: 6 cred\n"
    )


def test_a_recap_leaves_out_secrets_and_what_was_taken_back(gm, juno, add_clock):
    plot, alarm = add_clock("The plot", segments=4, secret=True), add_clock("Alarm", segments=4)
    gm.does("session-start")
    gm.does("clock-fill", plot.id, value=4)
    gm.does("clock-fill", alarm.id, value=4)
    gm.does("clock-fill", alarm.id, value=3)
    hurt(gm, juno, "Bruised")
    gm.undoes()
    assert recaps(gm) == [""]


def test_a_gm_edits_the_recap_and_later_play_is_offered_for_it(gm, sam, juno):
    gm.does("session-start")
    hurt(gm, juno, "Bruised")
    gm.does("recap-take-over", 1)
    drawn = gm.campaign.game_sessions.get().recap
    gm.does("recap", 1, value=f"A rough night.\n\n{drawn}", base=drawn)
    gm.does("session-name", 1, value="The ambush")
    hurt(gm, juno, "Winded")
    page = sam.sees("sessions")
    assert "Session 1: The ambush" in page
    assert "A rough night. Harm and injuries Juno takes level 1 harm: Bruised Since it was edited" in page

    gm.does("recap-take-over", 1)
    kept = gm.campaign.game_sessions.get().recap
    assert [kept.count(each) for each in ("Bruised", "Winded", "## Harm")] == [1, 1, 1]
    gm.does("recap-redraw", 1)
    assert "A rough night" not in sam.sees("sessions")
    gm.undoes()
    assert gm.campaign.game_sessions.get().recap == kept


def test_a_session_that_nobody_started_begins_after_the_longest_lull(gm, sam, juno):
    hurt(gm, juno, "Bruised")
    gm.does("scum-end-session")
    sam.does("scum-answer", juno.pk, answer0=1, answer1=0, answer2=0)
    gm.does("scum-close-session")
    gm.campaign.entries.update(created=F("created") - timedelta(days=7))
    hurt(gm, juno, "Winded")
    gm.does("scum-end-session")
    first, second = recaps(gm)
    assert ("Bruised" in first, "Juno: 1" in first, "Winded" in first) == (True, True, False)
    assert second == "## Harm and injuries\n- Juno takes level 1 harm: Winded"


def test_undoing_a_start_joins_its_play_to_the_session_before(gm, juno):
    gm.does("session-start")
    first = gm.last_entry()
    gm.does("session-start")
    second = gm.last_entry()
    hurt(gm, juno, "Bruised")
    assert "Session 2 begins" in gm.is_refused("undo", first.id)
    gm.undoes(second)
    assert ["Bruised" in each for each in recaps(gm)] == [True]


@pytest.mark.parametrize("game_id", ["genesys"])
def test_a_genesys_session_deals_story_points_and_recaps_injuries_and_xp(db, game_id):
    sample = GAMES[game_id].make_sample()
    gm = Person(sample.seats.get(is_creator=True))
    (recap,) = recaps(gm)
    assert "- Tamsin Ash suffers Slightly Dazed" in recap
    assert "- Tamsin Ash: 15" in recap
    gm.does("genesys-points", "players", value=0)
    gm.does("session-start")
    assert "Session 2 begins. Story points: players 3, GM 1" in gm.sees("history", session=2)
