"""The state that a process keeps of a campaign. `tests/kept_state.py` compares it with the database."""

import json
import re
import threading
import time
from contextlib import contextmanager, suppress
from unittest import mock

import pytest
from cachetools import TTLCache
from django.db import IntegrityError, transaction

from campaign.journal.change import changing, committing
from campaign.journal.models import Entry
from campaign.people.models import Seat
from campaign.state import keeping
from campaign.state.keeping import kept_state
from campaign.state.reading import list_of
from campaign.state.steps import Step
from rules.refusal import Refused
from sheets.scum.models import Draft, Item, Sheet
from sheets.scum.sheet.lookup import own_sheet
from tests import kept_state as checks
from tests.campaign.archive.files import bring_in, exported, file_of, imported
from tests.cast import Person


@pytest.fixture(autouse=True)
def as_in_a_running_site(monkeypatch):
    """A write of the test's own does not make the process forget what it keeps."""
    monkeypatch.setattr(checks.WATCH, "forgetful", False)
    keeping._kept.clear()


def marks(person, sheet, stress):
    return person.does("scum-number", sheet.pk, "stress", value=stress, page=f"sheet:{sheet.pk}")


def test_a_second_tap_reads_only_who_is_asking(sam, juno):
    marks(sam, juno, 1)
    with checks.queries_made(cold=False) as queries:
        marks(sam, juno, 2)
    read = {
        name for each in queries for name in re.findall(r'SELECT .*?FROM "(\w+)"', each["sql"], re.DOTALL)
    }
    assert read == {"django_session", "people_seat"}


def test_a_change_by_another_process_is_seen_and_built_on(sam, juno):
    marks(sam, juno, 1)
    with changing(sam.seat) as change:
        change.update(own_sheet(change.seat, juno.pk), stress=5)
        change.say("Elsewhere")
    answer = sam.does("scum-number", juno.pk, "stress", value=2, page=f"sheet:{juno.pk}")
    assert "stress 5 → 2" in answer.text


@contextmanager
def in_another_process():
    """Requests in this block have states of their own, and this process then hears of their changes."""
    heard = []

    def hear(campaign_id, step, **_):
        heard.append((campaign_id, json.loads(json.dumps(step.as_json()))))

    committing.connect(hear)
    with mock.patch.object(keeping, "_kept", TTLCache(10, 600)):
        yield
    for campaign_id, step in heard:
        keeping.hear_of(campaign_id, Step.from_json(*step))


def test_news_of_another_processs_changes_spares_reading_the_table_again(gm, sam, juno):
    marks(sam, juno, 1)
    with in_another_process():
        marks(sam, juno, 4)
        gm.does("campaign-name", value="Another name")
        gm.does("clock-add", name="Alarm", segments=4, kind="danger")
    with checks.queries_made(cold=False) as queries:
        assert "stress 4 → 2" in marks(sam, juno, 2).text
    assert not any("scum_sheets_ability" in each["sql"] for each in queries)
    assert all(text in sam.sees("party") for text in ("Another name", "Alarm"))


def test_news_reaches_what_was_drawn_from_a_row_that_the_state_does_not_hold(sam):
    key = (Entry, 10**6)
    with kept_state(sam.campaign.id) as table:
        step = Step(table.campaign.version_key, 1, saved={key})
        table.memo.get("card", lambda: table.memo.depend_on([key]) or "old")
        table.catch_up({step.old_key: step})
        assert table.memo.get("card", lambda: "new") == "new"


def test_two_processes_that_take_turns_at_a_roll_each_see_what_the_other_did(gm, sam, juno):
    page = f"sheet:{juno.pk}"
    sam.sees("sheet", juno.pk)
    with in_another_process():
        sam.does("scum-start", character=juno.pk, what="helm")
    sam.does("scum-choose", Draft.objects.get().id, "push_die", value=1, page=page)
    with in_another_process():
        sam.does("scum-roll", Draft.objects.get().id, faces="6 6 1")
    assert "Critical" in sam.sees("sheet", juno.pk)
    with in_another_process():
        sam.undoes()
    assert "stress 0 → 1" in marks(sam, juno, 1).text


def test_a_version_that_comes_again_after_a_restore_is_not_taken_for_the_old_one(sam, juno):
    with transaction.atomic():
        marks(sam, juno, 7)
        lost = sam.version()
        transaction.set_rollback(True)
    with changing(sam.seat) as change:
        change.say("Something else")
    assert sam.version() == lost
    assert "stress 0 → 1" in marks(sam, juno, 1).text


def test_an_imported_copy_has_a_state_of_its_own(gm, sam, juno):
    marks(sam, juno, 3)
    copy = imported(exported(gm.campaign), gm.seat.user)
    there, twin = Person(copy.seats.get(is_creator=True)), Sheet.objects.get(character__campaign=copy)
    assert "stress 3 → 5" in marks(there, twin, 5).text
    assert "stress 3 → 4" in marks(sam, juno, 4).text
    assert "stress 3 → 4" not in there.sees("sheet", twin.pk)


def test_a_character_from_a_file_joins_screens_that_were_kept(gm, sam, juno):
    marks(sam, juno, 3)
    gm.sees("dashboard")
    _, land = bring_in(sam, file_of(sam, juno.pk))
    land()
    twin = Sheet.objects.latest("pk")
    assert f'id="summary-{twin.pk}"' in gm.get("dashboard").text
    assert "stress 3 → 1" in marks(sam, twin, 1).text


def test_a_refusal_takes_back_what_the_change_had_saved(sam, juno):
    with suppress(Refused), kept_state(sam.campaign.id), changing(sam.seat) as change:
        change.update(own_sheet(change.seat, juno.pk), stress=8)
        raise Refused("No.")
    assert "stress 0 → 1" in marks(sam, juno, 1).text


def test_a_savepoint_takes_back_the_states_objects_too(sam, juno):
    with changing(sam.seat) as change:
        with suppress(IntegrityError), transaction.atomic():
            change.update(own_sheet(change.seat, juno.pk), stress=8)
            raise IntegrityError
        change.say("Nothing")
        assert own_sheet(change.seat, juno.pk).stress == 0


def test_writes_that_go_round_the_journal_reach_the_state(sam, juno):
    with changing(sam.seat) as change:
        sheet = own_sheet(change.seat, juno.pk)
        items, boxes = len(list_of(sheet, "items")), sheet.stress_boxes.value
        Item.objects.bulk_create([Item(sheet=sheet, name="Rope", load=1)])
        assert len(list_of(sheet, "items")) == items + 1
        Item.objects.filter(name="Rope").delete()
        assert len(list_of(sheet, "items")) == items
        Sheet.objects.update(stress_adjustment=2)
        assert own_sheet(change.seat, juno.pk).stress_boxes.value == boxes + 2


def test_access_that_is_taken_away_with_no_change_is_gone_at_once(gm, sam, juno):
    Seat.objects.filter(id=sam.seat.id).update(is_gm=True)
    assert sam.get("dashboard").status_code == 200
    Seat.objects.filter(id=sam.seat.id).update(is_gm=False)
    assert sam.get("dashboard").status_code == 403


def test_the_suites_own_check_notices_a_row_that_was_set_and_not_saved(sam, juno):
    with kept_state(sam.campaign.id) as table:
        own_sheet(table.seats[sam.seat.id], juno.pk).stress = 4
        with pytest.raises(AssertionError, match="keeps stress as 4, not 0"):
            checks.check_rows(table)


def state_of(campaign_id, **options):
    with kept_state(campaign_id, **options) as table:
        return table


def test_a_tap_does_not_wait_for_a_slow_reader(db):
    reading, done = threading.Event(), threading.Event()

    def read():
        with kept_state(1):
            reading.set()
            done.wait(30)

    first, reader = state_of(1), threading.Thread(target=read)
    reader.start()
    assert reading.wait(30)
    second = state_of(1, patience=0.01)
    done.set()
    reader.join()
    assert second is not first
    assert state_of(1) is second


def test_only_so_many_are_kept_and_the_least_used_go_first(db):
    busy, quiet = state_of(1), state_of(2)
    for campaign_id in range(3, 2_000):
        state_of(campaign_id)
        assert state_of(1) is busy
    assert len(keeping._kept) <= 240
    assert state_of(2) is not quiet


def test_an_idle_one_is_dropped(db):
    first = state_of(1)
    keeping._kept.expire(time.monotonic() + keeping.IDLE_SECONDS + 1)
    assert state_of(1) is not first


def test_a_state_reads_its_version_before_any_row_so_that_no_row_is_older(sam):
    with checks.queries_made(cold=True) as queries, kept_state(sam.campaign.id) as table:
        assert len(table.seats) == 2
    assert [re.search(r'FROM "(\w+)"', each["sql"])[1] for each in queries] == [
        "people_campaign",
        "people_seat",
    ]


@pytest.mark.parametrize(("others", "keeps_pages"), [(10, True), (100, False)])
def test_a_crowded_process_keeps_rows_and_lets_pages_go(sam, others, keeps_pages):
    for campaign_id in range(others):
        state_of(10**6 + campaign_id)
    with kept_state(sam.campaign.id) as table:
        table.memo.get("page", lambda: table.campaign.name * 10_000)
    assert state_of(sam.campaign.id) is table
    assert (len(table.rows), bool(table.memo.characters)) == (1, keeps_pages)
