import html
import json
import re
from datetime import timedelta

import pytest
from django.db.models import F
from django.urls import resolve

from campaign.live.subscribers import Subscriber, next_events
from campaign.people.models import GAMES
from campaign.sessions.models import all_sessions
from campaign.sessions.recaps import draw_recap
from sheets.scum.models import Consequence
from tests.campaign.archive.files import exported, imported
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


@pytest.mark.parametrize(("route", "value"), [("note-revealed", 0), ("note-deleted", 1)])
def test_a_renamed_note_leaves_the_recap_when_it_leaves_the_table(gm, sam, add_note, route, value):
    gm.does("session-start")
    note = add_note("The map", revealed=True)
    gm.does("note-name", note.id, value="The chart")
    assert recaps(gm) == ["## Revealed\n- The chart"]
    gm.does("session-start")
    subscriber = Subscriber(sam.seat, "a tab", "sessions:1", since=gm.version())
    gm.does(route, note.id, value=value)
    assert recaps(gm) == ["", ""]
    assert b"Nothing to tell yet" in next_events(gm.campaign.id, [subscriber], ())[0]


def test_a_note_is_in_the_recap_of_the_session_that_last_revealed_it(gm, add_note):
    gm.does("session-start")
    note = add_note("The map", revealed=True)
    gm.does("note-revealed", note.id, value=0)
    gm.does("session-start")
    gm.does("note-revealed", note.id, value=1)
    assert recaps(gm) == ["", "## Revealed\n- The map"]


@pytest.mark.parametrize("since", [{"secret": 1}, {"filled": 3}])
def test_a_renamed_clock_leaves_the_recap_when_it_is_hidden_or_emptied(gm, add_clock, since):
    add_clock("Another", secret=True)
    clock, form = add_clock("Alarm", segments=4), {"name": "Sirens", "segments": 4, "kind": "danger"}
    gm.does("session-start")
    gm.does("clock-fill", clock.id, value=4)
    gm.does("clock-edit", clock.id, **form)
    copy = imported(exported(gm.campaign), gm.seat.user)
    assert recaps(gm) == recaps(Person(copy.seats.get())) == ["## Clocks filled\n- Sirens"]
    gm.does("clock-fill", clock.id, value=since.get("filled", 4))
    gm.does("clock-edit", clock.id, **form, secret=since.get("secret", 0))
    assert recaps(gm) == [""]


def test_an_older_entry_finds_its_clock_by_name(gm, add_clock):
    clock = add_clock("Alarm", segments=4)
    gm.does("session-start")
    gm.does("clock-fill", clock.id, value=4)
    filling = gm.last_entry()
    filling.payload["highlights"] = [["clock", "Alarm", 1]]
    filling.save()
    assert recaps(gm) == ["## Clocks filled\n- Alarm"]
    gm.does("clock-edit", clock.id, name="Alarm", segments=4, kind="danger", secret=1)
    assert recaps(gm) == [""]


def test_a_gm_is_told_when_their_own_recap_names_what_has_left_the_table(gm, sam, add_note):
    gm.does("session-start")
    note = add_note("The map", revealed=True)
    gm.does("recap-take-over", 1)
    assert "still names" not in gm.sees("sessions")
    gm.does("note-name", note.id, value="The chart")
    gm.does("note-revealed", note.id, value=0)
    assert "still names “The map”" in gm.sees("sessions")
    assert "still names" not in sam.sees("sessions")


def test_a_gm_is_told_when_their_own_recap_names_a_note_whose_reveal_was_undone(gm, add_note):
    gm.does("session-start")
    add_note("The map", revealed=True)
    reveal = gm.last_entry()
    gm.does("recap-take-over", 1)
    gm.undoes(reveal)
    assert "still names “The map”" in gm.sees("sessions")


def start_button(person, route):
    address, values = re.search(
        r'hx-post="([^"]+)"(?: hx-vals="([^"]+)")?>\s*Start session', person.get(route).text
    ).groups()
    return resolve(address).url_name, json.loads(html.unescape(values or "{}"))


@pytest.mark.parametrize("game_id", GAMES)
@pytest.mark.parametrize("page", ["dashboard", "sessions"])
def test_start_session_pressed_twice_or_by_two_gms_starts_one(gm, sam, game_id, page):
    gm.does("seat-role", sam.seat.id, value=1)
    route, values = start_button(gm, page)
    gm.does(route, key="one", **values)
    for person in (gm, sam):
        assert "Session 1 has already begun" in person.is_refused(route, key="another", **values)
    route, values = start_button(gm, "sessions")
    gm.does(route, **values)
    assert [each.number for each in all_sessions(gm.campaign.id)] == [1, 2]


def test_a_start_that_follows_an_undone_session_is_refused(gm):
    gm.does("session-start")
    gm.undoes()
    assert "Session 1 was undone" in gm.is_refused("session-start", after=1)


def test_the_recaps_buttons_do_their_work_once(gm, juno):
    gm.does("session-start")
    hurt(gm, juno, "Bruised")
    gm.does("recap-take-over", 1)
    taken, seen = gm.last_entry(), gm.campaign.game_sessions.get().recapped
    gm.does("recap-take-over", 1)
    assert gm.last_entry() == taken
    gm.does("recap-redraw", 1, recapped=seen)
    gm.does("recap-take-over", 1)
    assert "has been edited since" in gm.is_refused("recap-redraw", 1, recapped=seen)


@pytest.mark.parametrize("built", ["scum-end-session", "recap-take-over", "session-name"])
def test_a_start_is_not_undone_from_under_its_end_its_recap_or_its_name(gm, juno, built):
    gm.does("session-start")
    start = gm.last_entry()
    gm.does(built, *(() if built == "scum-end-session" else (1,)), value="The ambush")
    assert gm.last_entry().summary_for(gm.seat) in gm.is_refused("undo", start.id)
    gm.undoes()
    gm.undoes(start)


def test_a_start_is_not_undone_once_the_recap_before_it_stops_there(gm, juno):
    gm.does("session-start")
    gm.does("session-start")
    second = gm.last_entry()
    hurt(gm, juno, "Bruised")
    gm.does("recap-take-over", 1)
    assert "The recap of session 1" in gm.is_refused("undo", second.id)


def test_a_start_is_not_redone_once_that_session_has_been_started_afresh(gm):
    gm.does("session-start")
    first = gm.last_entry()
    gm.undoes()
    gm.does("session-start")
    assert "Session 1 has already begun" in gm.is_refused("redo", first.id)
    gm.undoes()
    gm.does("redo", first.id)
    assert [each.number for each in all_sessions(gm.campaign.id)] == [1]
