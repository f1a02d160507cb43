import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.urls import reverse

from tests.campaign.live.remote import Browser
from tests.campaign.live.test_crashes import Writer, stored
from tests.campaign.live.test_hammering import one, together
from tests.postgres import databases
from tests.postgres.hosts import at

pytestmark = pytest.mark.postgres


def test_a_roll_on_one_reaches_a_stream_on_the_other(gm, hosts):
    sam = gm.invites("Samira")
    gm.does("scum-start", character=gm.newest("characters_character"), what="helm")
    draft = one(gm, "SELECT max(id) FROM scum_sheets_draft")
    gm.does("scum-choose", draft, "gambit", value=1)
    stream = at(hosts[1], sam).watches()
    gm.does("scum-roll", draft, faces="6 6")
    assert stream.until("Critical").version == gm.version()


def test_a_change_is_announced_when_it_commits_and_never_if_it_is_refused(gm, hosts):
    with databases.connect(hosts[0].postgres) as listener:
        listener.execute("LISTEN tableside")
        assert gm.tries("chat", text="").status_code == 422
        gm.does("chat", text="Kept")
        hosts[0].query("NOTIFY tableside, 'the end'")
        heard = []
        for notice in listener.notifies(timeout=60):
            if notice.payload == "the end":
                break
            heard.append(notice.payload)
    assert sum(f'"changed", {gm.campaign_id},' in each for each in heard) == 1


def test_writes_through_both_at_once_give_exact_totals_and_count_each_key_once(gm, hosts):
    sheet = gm.newest("characters_character")
    gm.submit(gm.url("scum-number", sheet, "stress_adjustment"), {"X-Page": f"edit:{sheet}"}, value=11)
    gm.does("scum-number", sheet, "stress", value=0)
    start, streams = gm.version(), [at(each, gm).watches() for each in hosts]
    tabs = [at(each, gm) for each in hosts for _ in range(3)]

    def pay(tab):
        keys = [f"{tabs.index(tab)}.{number}" for number in range(3)]
        return [
            tab.tries("scum-flashback-pay", sheet, key=key, story=f"<{key}>", price=1)
            for key in [*keys, "all"]
        ]

    assert together(tabs, pay) == [200] * 24
    assert one(gm, "SELECT stress FROM scum_sheets_sheet WHERE character_id = ?", sheet) == 19
    written = "SELECT count(*) FROM journal_entry WHERE campaign_id = ? AND version > ?"
    assert one(gm, written, gm.campaign_id, start) == 19
    gm.does("chat", text="That is all")
    for stream in streams:
        stream.until("That is all")
        assert all(f"&lt;{tab}.{number}&gt;" in stream.received for tab in range(6) for number in range(3))


def test_people_come_and_go_on_the_other_hosts_screens_and_pages(gm, hosts):
    sam, stream = gm.invites("Samira"), gm.watches("settings")
    assert "Samira" not in stream.received
    tab = at(hosts[1], sam).watches()
    assert 'id="online"' in stream.until("Samira").data
    tab.close()
    stream.until('id="online"', without="Samira")


@pytest.mark.parametrize(
    ("route", "last_word"), [("seat-removed", "gone"), ("seat-link", "gone"), ("seat-role", "reload")]
)
def test_removal_reissue_or_a_change_of_role_ends_a_stream_on_the_other(gm, hosts, route, last_word):
    sam = gm.invites("Samira")
    stream = at(hosts[1], sam).watches()
    gm.does(route, sam.seat_id, value=1)
    gm.does("chat", text="Afterwards")
    assert stream.last_word() == last_word
    assert "Afterwards" not in stream.received


def test_signing_out_ends_that_browsers_stream_on_the_other_and_no_one_elses(gm, hosts):
    sam = gm.invites("Samira")
    ending, staying = at(hosts[1], sam).watches(), at(hosts[1], gm).watches()
    sam.submit(reverse("sign-out"))
    assert ending.last_word() == "gone"
    gm.does("chat", text="Afterwards")
    staying.until("Afterwards")


def test_wrong_passwords_count_across_hosts(gm, hosts, closing):
    browsers = [Browser(each, closing) for each in hosts]
    guesses = [
        browsers[n % 2].post(reverse("sign-in"), username="Morgan", password="wrong") for n in range(12)
    ]
    assert [each.status_code for each in guesses] == [200] * 10 + [429] * 2


def test_a_notice_that_makes_no_sense_is_ignored(gm, hosts):
    stream = at(hosts[1], gm).watches()
    for nonsense in ("", "7", "[]", '["x", "changed", "y"]', '["x", "new-in-a-later-release", 1]'):
        hosts[0].query("SELECT pg_notify('tableside', ?)", nonsense)
    gm.does("chat", text="Still here")
    stream.until("Still here")
    assert "lost PostgreSQL" not in hosts[1].log.read_text()


def test_a_stalled_hosts_people_go_offline_and_come_back_with_it(gm, hosts):
    sam, stream = gm.invites("Samira"), gm.watches("settings")
    at(hosts[1], sam).watches()
    stream.until("Samira")
    hosts[1].process.send_signal(signal.SIGSTOP)
    try:
        stream.until('id="online"', without="Samira")
    finally:
        hosts[1].process.send_signal(signal.SIGCONT)
    assert 'id="online"' in stream.until("Samira").data


def test_killing_one_amid_writes_loses_nothing_and_its_people_go_offline(gm, hosts):
    sam, stream = gm.invites("Samira"), gm.watches("settings")
    at(hosts[1], sam).watches()
    stream.until("Samira")
    writers, answers = [Writer(at(hosts[1], gm), number) for number in range(4)], threading.Semaphore(0)
    with ThreadPoolExecutor(len(writers)) as pool:
        for writer in writers:
            pool.submit(writer.write_until_cut_off, answers)
        try:
            assert all(answers.acquire(timeout=60) for _ in range(8))
        finally:
            hosts[1].kill()
    for writer in writers:
        writer.browser = gm
        writer.write()  # the one that got no answer, with the same key
    names = sorted(name for writer in writers for name in writer.acknowledged)
    assert sorted(stored(hosts[0])) == names
    stream.until('id="online"', without="Samira")
    assert all(name in stream.received for name in names)

    priya = gm.invites("Priyanka")
    priya.watches()
    hosts[1].start()  # and learns who was online before it
    assert 'id="online"' in at(hosts[1], sam).opens("settings", since=gm.version()).until("Priyanka").data


def test_writes_through_each_in_turn_build_on_each_other_and_reach_both_screens(gm, hosts):
    sheet, tabs = gm.newest("characters_character"), [at(each, gm) for each in hosts]
    gm.does("scum-number", sheet, "stress", value=0)
    streams = [tab.watches(f"sheet:{sheet}") for tab in tabs]
    for paid in range(6):
        tabs[paid % 2].does("scum-flashback-pay", sheet, story="Earlier", price=1)
        for stream in streams:
            stream.until(f"tress {paid} → {paid + 1}")
    assert one(gm, "SELECT stress FROM scum_sheets_sheet WHERE character_id = ?", sheet) == 6


def test_a_host_notices_that_the_database_was_put_back_though_the_version_is_the_same(gm, hosts):
    """As after `pg_restore`, or a standby that had not caught up."""
    sheet, table = gm.newest("characters_character"), gm.campaign_id
    gm.does("scum-number", sheet, "stress", value=0)
    ((version, key),) = hosts[0].query("SELECT version, version_key FROM people_campaign WHERE id = ?", table)
    gm.does("pause", value=1)
    put_back = "UPDATE people_campaign SET paused = false, version = ?, version_key = ? WHERE id = ?"
    hosts[0].query(put_back, version, key, table)
    at(hosts[1], gm).does("scum-number", sheet, "stress", value=3)
    assert gm.version() == version + 1
    assert "data-pause=" not in gm.http.get(gm.url("party")).text
    assert "stress 3 → 1" in gm.does("scum-number", sheet, "stress", value=1).text
