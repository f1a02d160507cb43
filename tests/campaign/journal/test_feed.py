import re

import pytest

from campaign.chat.actions import chat
from campaign.history.feed import PAGE_SIZE
from campaign.journal.change import changing
from campaign.people import access
from tests.campaign.helpers import everything_sent_to


def say_many(person, count):
    for number in range(count):
        with changing(person.seat) as change:
            chat(change, f"Remark {number}.")
        with changing(person.seat) as change:
            change.say(f"Aside {number}.", audience=access.GMS)


def remarks(response):
    return [int(number) for number in re.findall(r"Remark (\d+)\.", response.text)]


def test_chat_reaches_everyone_as_text_and_never_as_markup(sam, priya):
    sam.does("chat", text="<script>alert(1)</script>")
    assert "&lt;script&gt;alert(1)" in priya.get("party").text
    assert "<script>alert" not in everything_sent_to(priya)


@pytest.mark.parametrize("command", ["/roll", "/r", "/ROLL"])
def test_a_typed_roll_uses_the_servers_dice_and_is_public(sam, dice, command):
    dice += [6, 2, 3]
    sam.does("chat", text=f"{command} 3d")
    entry = sam.last_entry()
    assert (entry.payload["card"]["faces"], entry.audience) == ([6, 2, 3], access.EVERYONE)


@pytest.mark.parametrize("text", ["/roll", "/secret", "/roll many", "/roll 41d", "/secrte 2d the plan"])
def test_a_mistyped_command_is_refused_and_not_said_aloud(sam, text):
    assert sam.is_refused("chat", text=text)


def test_a_slash_that_starts_no_command_is_chat(sam):
    sam.does("chat", text="/2 of the loot")
    assert sam.last_entry().kind == "chat"


def test_a_players_secret_roll_is_for_them_and_the_gm(gm, sam, priya):
    sam.does("chat", text="/secret 2d pocket the gem")
    assert "pocket the gem" in sam.sees("party")
    assert "pocket the gem" in gm.sees("party")
    assert "pocket the gem" not in everything_sent_to(priya)


def test_a_gms_secret_roll_and_its_undo_are_the_gms_alone(gm, sam):
    since = {"X-Since": str(gm.version())}
    gm.does("chat", text="/secret 2d the ambush")
    roll = gm.last_entry()
    gm.undoes()
    undo = gm.last_entry()
    sent = everything_sent_to(sam) + sam.does("chat", text="Hello", headers=since).text
    for trace in ("the ambush", f'id="entry-{roll.id}"', f'id="entry-{undo.id}"'):
        assert trace in gm.get("history").text
        assert trace not in sent


def test_older_history_comes_a_page_at_a_time_with_no_gap_repeat_or_secret(gm, sam):
    count = 2 * PAGE_SIZE + 5
    say_many(gm, count)
    pages = [sam.get("party")]
    while older := re.search(r"/t/\d+/history/before/\d+/", pages[-1].text):
        pages.append(sam.client.get(older[0]))
    assert [len(remarks(page)) for page in pages] == [PAGE_SIZE, PAGE_SIZE, 5]
    assert [number for page in pages for number in remarks(page)] == list(reversed(range(count)))
    assert not any("Aside" in page.text for page in pages)


def test_a_writer_who_is_far_behind_gets_the_whole_feed(gm, sam):
    since = {"X-Since": str(gm.version())}
    say_many(gm, PAGE_SIZE)
    assert '<hx-partial id="feed"' in sam.does("chat", text="Back", headers=since).text
