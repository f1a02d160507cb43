from concurrent.futures import ThreadPoolExecutor

import pytest
from django.urls import reverse

from campaign.history.feed import PAGE_SIZE
from campaign.inputs import limits
from tests.campaign.helpers import link_in
from tests.campaign.live.remote import Browser, sample_gm
from tests.server import wait_until


def test_a_write_reaches_every_other_screen(gm, sam, priya):
    streams = [gm.watches("dashboard"), priya.watches()]
    sam.does("chat", text="Hello, all")
    assert [stream.until("Hello, all").version for stream in streams] == [gm.version()] * 2


def test_a_stream_is_neither_cached_nor_compressed(sam):
    headers = sam.watches().response.headers
    assert (headers["Content-Type"], headers["Cache-Control"]) == ("text/event-stream", "no-store")
    assert "Content-Encoding" not in headers


def test_a_write_never_reaches_another_table(gm, server, closing):
    stranger = sample_gm(server, closing)
    stream = stranger.watches()
    gm.does("chat", text="Our plan")
    stranger.does("chat", text="Over here")
    stream.until("Over here")
    assert "Our plan" not in stream.received


def test_no_byte_of_a_secret_reaches_another_player(gm, sam, priya):
    sheet = gm.newest("characters_character")
    start = gm.version()
    gms, sams = gm.watches(f"sheet:{sheet}"), sam.watches()
    priyas = [priya.watches(page) for page in ("party", "history", f"sheet:{sheet}")]
    gm.does("clock-add", name="Hush clock", segments=4, kind="danger", secret=1)
    gm.does("clock-fill", gm.newest("clocks_clock"), value=2)
    gm.does("chat", text="/secret 2d Hush ambush")
    sam.does("chat", text="/secret 2d Hush theft")
    notes = gm.server.query("SELECT notes FROM characters_character WHERE id = ?", sheet)[0][0]
    gm.does("character-notes", sheet, value="Hush notes", base=notes)
    gm.does("chat", text="That is all")
    priyas += [priya.opens(since=start), priya.opens(f"sheet:{sheet}", since=start, redraw=1)]
    for stream in (gms, sams, *priyas):
        stream.until("That is all")

    def heard(stream):
        return {each for each in ("clock", "ambush", "theft", "notes") if f"Hush {each}" in stream.received}

    assert heard(gms) == {"clock", "ambush", "theft", "notes"}
    assert heard(sams) == {"theft"}
    assert not any(map(heard, priyas))


@pytest.mark.parametrize("query", [{"page": "dashboard"}, {"role": "gm"}, {"page": "nonsense"}])
def test_a_player_who_asks_for_a_gms_stream_is_only_told_to_reload(sam, query):
    stream = sam.opens(**query)
    assert stream.last_word() == "reload"
    assert "hx-partial" not in stream.received


def test_typed_text_cannot_forge_an_event(gm):
    sheet = gm.newest("characters_character")
    notes = gm.server.query("SELECT notes FROM characters_character WHERE id = ?", sheet)[0][0]
    stream = gm.watches(f"sheet:{sheet}")
    gm.does("character-notes", sheet, value="First\r\revent: reload\n\nLast", base=notes)
    assert "event: reload\n\nLast" in stream.until("First").data
    assert "\r" not in stream.received


def test_a_stream_catches_up_on_just_what_it_missed(gm, sam):
    gm.does("chat", text="Seen already")
    since = gm.version()
    gm.does("chat", text="Missed this")
    first = sam.opens(since=since).next()
    assert "Missed this" in first.data
    assert "Seen already" not in first.data
    assert first.version == gm.version()


def test_a_tab_that_reconnects_or_is_far_behind_gets_all_its_panels(gm, sam):
    since = gm.version()
    for number in range(PAGE_SIZE + 1):
        gm.does("chat", text=f"Remark {number}")
    for query in ({"since": since}, {"since": gm.version(), "redraw": 1}, {"since": "nonsense"}):
        data = sam.opens(**query).next().data
        assert all(f'<hx-partial id="{panel}"' in data for panel in ("feed", "roster", "clocks"))


def test_a_tab_that_is_ahead_is_told_to_reload(sam):
    assert sam.opens(since=sam.version() + 1).last_word() == "reload"


@pytest.mark.parametrize(
    ("route", "last_word"), [("seat-removed", "gone"), ("seat-link", "gone"), ("seat-role", "reload")]
)
def test_a_stream_ends_on_removal_reissue_or_a_change_of_role(gm, sam, priya, route, last_word):
    ending, staying = sam.watches(), priya.watches()
    gm.does(route, sam.seat_id, value=1)
    gm.does("chat", text="Afterwards")
    assert ending.last_word() == last_word
    assert "Afterwards" not in ending.received
    staying.until("Afterwards")


def test_signing_out_ends_that_browsers_streams_and_no_others(gm, sam, server, closing):
    phone = Browser(server, closing).arrives(link_in(sam.does("my-link")))
    tabs, on_phone = [sam.watches(), sam.watches("people")], phone.watches()
    sam.submit(reverse("sign-out"))
    assert [tab.last_word() for tab in tabs] == ["gone", "gone"]
    assert sam.opens().status == 403
    gm.does("chat", text="Afterwards")
    on_phone.until("Afterwards")


def test_the_table_sees_who_comes_and_goes(gm, sam):
    stream = gm.watches("settings")
    assert "Samira" not in stream.received
    tab = sam.watches()
    assert 'id="online"' in stream.until("Samira").data
    tab.close()
    stream.until('id="online"', without="Samira")


def test_a_seat_has_twenty_streams_and_closing_one_makes_room(sam, priya):
    tabs = [sam.watches() for _ in range(limits.STREAMS_PER_SEAT)]
    refused = sam.opens()
    assert refused.status == 422
    assert b"20 live screens" in refused.response.read()
    assert priya.opens().status == 200
    tabs[0].close()
    wait_until(lambda: sam.opens().status == 200)


def test_streams_opened_all_at_once_keep_to_the_limit_too(sam):
    since, count = sam.version(), 2 * limits.STREAMS_PER_SEAT
    with ThreadPoolExecutor(count) as pool:
        streams = list(pool.map(lambda _: sam.opens(since=since), range(count)))
    assert sum(bool(stream.status == 200 and stream.next()) for stream in streams) == limits.STREAMS_PER_SEAT
