import pytest

from campaign.journal.change import changing
from campaign.journal.models import RequestKey
from campaign.people import access
from rules.refusal import Refused
from tests.campaign.helpers import everything_sent_to, fresh


def test_a_change_is_one_version_and_one_entry(gm, add_clock):
    clock = add_clock()
    version, entries = gm.version(), gm.campaign.entries.count()
    gm.does("clock-fill", clock.id, value=2)
    entry = gm.last_entry()
    assert (gm.version(), gm.campaign.entries.count()) == (version + 1, entries + 1)
    assert (entry.seat, entry.version) == (gm.seat, version + 1)
    assert gm.campaign.stamps.get(topic=f"clock:{clock.id}").version == version + 1


def test_several_saves_of_a_row_record_its_first_and_last_values(gm, add_clock):
    clock = add_clock()
    with changing(gm.seat) as change:
        change.update(clock, filled=1)
        change.update(clock, filled=3, name="Siren")
        change.say("Two steps")
    record = gm.last_entry().rows.get()
    assert (record.before, record.after) == ({"filled": 0, "name": "Alarm"}, {"filled": 3, "name": "Siren"})


def test_setting_what_is_already_so_writes_no_entry(gm, add_clock):
    clock = add_clock()
    last = gm.last_entry()
    gm.does("clock-fill", clock.id, value=0)
    assert gm.last_entry() == last


def test_a_refusal_takes_back_what_was_already_saved(gm, add_clock, django_capture_on_commit_callbacks):
    clock = add_clock()
    version, last = gm.version(), gm.last_entry()

    def half_done():
        with changing(gm.seat) as change:
            change.update(clock, filled=3)
            change.say(f"Entry {change.entry.id}")
            raise Refused("No.")

    with django_capture_on_commit_callbacks() as announcements, pytest.raises(Refused):
        half_done()
    assert (fresh(clock).filled, gm.version(), gm.last_entry(), announcements) == (0, version, last, [])


def test_a_save_that_says_nothing_is_a_programming_error(gm, add_clock):
    clock = add_clock()
    with pytest.raises(RuntimeError), changing(gm.seat) as change:
        change.update(clock, filled=3)
    assert fresh(clock).filled == 0


def test_a_write_sent_twice_happens_once_and_both_answers_carry_it(sam):
    since = {"X-Since": str(sam.version())}
    answers = [sam.does("chat", text="Only once", key="k", headers=since) for _ in range(2)]
    assert sam.campaign.entries.filter(kind="chat").count() == 1
    assert all("Only once" in answer.text for answer in answers)


def test_keys_belong_to_their_seat(sam, priya):
    for person in (sam, priya):
        person.does("chat", text="Hello", key="k")
    assert sam.campaign.entries.filter(kind="chat").count() == 2


def test_a_refused_write_does_not_use_up_its_key(sam):
    sam.is_refused("chat", text="", key="k")
    assert not RequestKey.objects.exists()


def test_the_writers_answer_holds_only_the_panels_that_changed(gm, add_clock):
    ticked, other = add_clock("Ticked"), add_clock("Other")
    answer = gm.does("clock-fill", ticked.id, value=1, page="dashboard")
    assert f'id="clock-{ticked.id}" data-v="{gm.version()}"' in answer.text
    assert f'id="clock-{other.id}"' not in answer.text
    assert answer["X-Version"] == str(gm.version())


def test_naming_a_page_that_is_not_mine_draws_none_of_it(sam, juno, oke):
    for page in ("dashboard", f"edit:{oke.pk}"):
        answer = sam.does("chat", text="Hello", page=page, headers={"X-Since": "0"})
        assert 'id="roster"' not in answer.text
        assert 'id="by-hand"' not in answer.text


def test_each_line_has_its_own_audience(gm, sam, priya):
    with changing(gm.seat) as change:
        change.say("Line for all")
        change.say("Line for GMs", audience=access.GMS)
        change.say("Line for Sam", audience=access.with_gms(sam.seat.id))
    for person, expected in ((gm, {"all", "GMs", "Sam"}), (sam, {"all", "Sam"}), (priya, {"all"})):
        sent = everything_sent_to(person)
        assert {whom for whom in ("all", "GMs", "Sam") if f"Line for {whom}" in sent} == expected


def test_an_entry_with_only_secret_lines_leaves_no_trace_for_others(gm, sam):
    with changing(gm.seat) as change:
        change.say("Hush", audience=access.GMS)
    card = f'id="entry-{gm.last_entry().id}"'
    assert card in gm.get("history").text
    assert card not in everything_sent_to(sam)


def test_history_keeps_the_names_of_the_time(sam):
    sam.does("chat", text="Hello")
    said = sam.last_entry()
    sam.does("seat-name", sam.seat.id, value="Samira")
    assert fresh(said).payload["who"] == "Sam"
