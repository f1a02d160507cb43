import gzip
from itertools import chain

import pytest

from campaign.live.subscribers import Subscriber, next_events
from campaign.people.models import GAMES
from tests.campaign.archive.files import exported, imported
from tests.campaign.helpers import fresh
from tests.cast import words

both_games = pytest.mark.parametrize("game_id", GAMES)


def card(person):
    return person.last_entry().payload["card"]


def test_a_message_keeps_its_lines_and_its_markdown_but_no_html(gm, sam):
    sam.does("chat", text="I *run*.\r\nThen <b>hide</b>.\n\n> [Go](javascript:alert(1))\n")
    html = gm.get("dashboard").text
    assert "I <em>run</em>.<br>\nThen &lt;b&gt;hide&lt;/b&gt;." in html
    assert "<blockquote>" in html
    assert 'href="javascript' not in html


def test_a_message_from_before_markdown_reads_as_it_was_typed(gm, sam):
    sam.does("chat", text="x")
    entry = sam.last_entry()
    entry.payload["card"] = {"title": "Sam said something", "text": "2 *3* 4"}
    entry.save()
    assert "Sam 2 *3* 4" in gm.sees("history")


def test_a_message_has_a_limit_and_cannot_be_blank(sam):
    assert "4000 characters" in sam.is_refused("chat", text="x" * 4001)
    assert "cannot be empty" in sam.is_refused("chat", text=" \n ")


def test_a_player_speaks_as_their_own_character_and_a_gm_as_anyone(gm, sam, juno, oke):
    sam.does("chat", text="Hold on!", speaker="Juno")
    gm.does("chat", text="Halt.", speaker="A guard")
    assert "A guard (Morgan) Halt. Juno (Sam) Hold on!" in sam.sees("party").replace("✎ ", "")
    assert "Oke is not one" in sam.is_refused("chat", text="I confess", speaker="Oke")


def test_a_gm_is_offered_the_people_in_the_notes_and_a_player_is_not(gm, sam, add_note):
    add_note("The informer")
    assert '<option value="The informer">' in gm.get("party").text
    assert "The informer" not in sam.get("party").text


@both_games
@pytest.mark.parametrize("from_gm", [False, True])
def test_a_whisper_reaches_the_gms_and_one_player_and_nothing_else(gm, sam, priya, discord, from_gm):
    gm.does("session-start")
    gm.does("display-link")
    stream = Subscriber(seat=priya.seat, browser="", page="party", since=gm.version())
    sender, to = (gm, sam.seat.id) if from_gm else (sam, "gm")
    sender.does("chat", text="The zebra is lying", to=to)
    whisper = gm.last_entry()
    sender.does("chat-correct", whisper.id, text="The zebra is not lying")
    sender.does("chat", text="/roll d100 about the zebra", to=to)
    gm.does("discord-recap", 1)

    def everything(person):
        pages = ("party", "history", "sessions", "news", "chat-dice")
        found = person.get("search-results", q="lying").text
        return [found, gzip.decompress(person.get("campaign-export").getvalue()).decode()], [
            person.get(each).text for each in pages
        ]

    for person in (gm, sam):
        taken, pages = everything(person)
        assert all("zebra is not lying" in each for each in (*taken, *pages[:2]))
    discord.send()
    screen = gm.client.get(f"/screen/{fresh(gm.campaign).screen_key}/").text
    pushed = next_events(gm.campaign.id, [stream], ())[0].decode()
    for text in (
        *chain(*everything(priya)),
        pushed,
        screen,
        discord.ever_sent,
        gm.sees("sessions").partition("Table")[0],
    ):
        assert "zebra" not in text
    assert priya.get("news").json()["count"] == 2  # the session's start, and that Discord is connected
    assert priya.get("chat-correcting", whisper.id).status_code == 404


def test_players_cannot_whisper_to_each_other_nor_a_gm_to_someone_who_has_gone(gm, sam, priya):
    assert "Only a GM" in sam.is_refused("chat", text="Psst", to=priya.seat.id)
    gm.does("seat-removed", sam.seat.id, value=1)
    assert "no longer at this table" in gm.is_refused("chat", text="Psst", to=sam.seat.id)
    assert "To whisper" in priya.is_refused("chat", text="/w Morgan a secret")


def test_a_whisper_stays_with_its_player_through_an_export(gm, sam, priya):
    gm.does("chat", text="Psst", to=priya.seat.id)
    copy = imported(exported(gm.campaign), gm.seat.user)
    assert copy.entries.get(kind="chat").audience == f"seat:{copy.seats.get(name='Priya').id}"


def test_only_its_writer_corrects_a_message_and_only_their_last(gm, sam, priya):
    sam.does("chat", text="Teh door")
    first = sam.last_entry()
    priya.does("chat", text="What?")
    assert "your own" in gm.is_refused("chat-correct", first.id, text="I am a fool")
    assert "Sam corrected The door" in words(sam.does("chat-correct", first.id, text="The door"))
    assert "Teh" not in priya.sees("history")
    sam.does("chat", text="Open it")
    assert "only your last" in sam.is_refused("chat-correct", first.id, text="A window")


@both_games
def test_any_dice_can_be_added_up(gm, sam, dice):
    dice += [57, 4, 2]
    sam.does("chat", text="/roll 1d100")
    sam.does("chat", text="/r 2d6+1 for the guards")
    gm.does("display-link")
    assert "Sam rolls 2d6 + 1 “for the guards” [4, 2] + 1 = 7" in gm.sees("dashboard")
    assert "Sam rolls 1d100 [57] = 57" in gm.sees("dashboard")
    assert "[4, 2] + 1 = 7" in words(gm.client.get(f"/screen/{fresh(gm.campaign).screen_key}/"))
    sam.undoes()
    assert "cannot be redone" in gm.is_refused("redo", gm.campaign.entries.get(undone=True).id)


@pytest.mark.parametrize(
    ("game_id", "typed", "faces", "kind", "goal"),
    [
        ("scum", "3d6", 3, "scum-roll", ""),
        ("scum", "2d6 +1", 2, "scum-roll", "+1"),
        ("scum", "2 d20 rats", 2, "scum-roll", "d20 rats"),
        ("genesys", "2d", 2, "genesys-check", ""),
        ("genesys", "1d2a", 3, "genesys-check", ""),
        ("genesys", "2d+1a: why", 3, "genesys-check", "why"),
        ("genesys", "1d2 a", 3, "genesys-check", ""),
    ],
)
def test_what_a_game_reads_as_its_own_pool_still_is_one(sam, dice, typed, faces, kind, goal):
    dice += [1] * faces
    sam.does("chat", text=f"/roll {typed}")
    assert (sam.last_entry().kind, len(card(sam)["faces"]), card(sam)["goal"]) == (kind, faces, goal)


@both_games
def test_a_roll_goes_to_whoever_a_message_would(gm, sam, priya):
    gm.does("chat", text=f"/roll {gm.campaign.game.example_pool}", to=sam.seat.id)
    assert gm.last_entry().audience == f"seat:{sam.seat.id}"
    priya.does("chat", text="/secret d20")
    assert gm.last_entry().audience == f"seat:{priya.seat.id}"


def test_an_address_reads_as_it_was_typed(gm, sam):
    sam.does("chat", text="<http://xn--ib9b.example>")
    assert "http://xn--ib9b.example" in gm.sees("dashboard")


def test_a_gms_secret_roll_stays_secret_while_they_whisper(gm, sam, dice):
    dice.append(9)
    gm.does("chat", text="/secret d100 zebra", to=sam.seat.id)
    assert ("zebra" in gm.sees("history"), "zebra" in sam.sees("history")) == (True, False)


@pytest.mark.parametrize("game_id", ["genesys"])
def test_a_word_after_a_sum_is_not_read_as_dice(gm, dice):
    dice.append(4)
    gm.does("chat", text="/roll 1d6 days")
    assert (card(gm)["total"], card(gm)["goal"]) == (4, "days")
