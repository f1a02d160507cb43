"""What reaches the channel, and how it reads."""

import gzip
import logging
import random
import re

import pytest

from campaign.people.models import GAMES
from campaign.site.logs import WithoutTokens
from sheets.scum.models import Draft
from tests.discord_stand_in import ADDRESS, TOKEN


def without_link(text):
    return re.sub(
        r"\n-# (.*?)( · )?\[Open in Tableside\]\(<http://testserver/t/\d+/[^>]*>\)$", r" \1", text
    ).strip()


def channel(discord):
    return [without_link(each) for each in discord.send()]


def pushed_helm_roll(sam, juno, dice):
    sam.does("scum-start", character=juno.pk, what="helm")
    draft = Draft.objects.get().id
    sam.does("scum-choose", draft, "push_die", value=1)
    dice += [5, 3, 1]
    sam.does("scum-roll", draft)
    return sam.last_entry()


def test_a_roll_says_who_the_dice_the_result_and_what_it_changed_and_links_back(gm, sam, juno, discord, dice):
    entry = pushed_helm_roll(sam, juno, dice)
    (text,) = discord.send()
    assert without_link(text).splitlines() == [
        "**Juno** rolls Helm (Risky · Standard)",
        r"\[5\] \[3\] \[1\] **Partial success**",
        "Helm 2, push +1",
        "It works, at a price.",
        "→ Juno: stress 0 → 2 (push)",
        "→ Juno's next roll starts desperate",
    ]
    sam.does("chat", text="Later")
    linked = sam.client.get(re.search(r"<http://testserver(.*)>", text)[1]).text
    assert (f'id="entry-{entry.id}"' in linked, "Later" in linked) == (True, False)


@pytest.mark.parametrize("game_id", ["genesys"])
def test_a_check_shows_each_die_and_the_net(sam, discord, dice):
    dice += [12, 4, 4]
    sam.does("chat", text="/roll ygp: force the door")
    assert channel(discord) == [
        "**Sam** rolls dice\n🟨🟩🟪 **Success: 3 successes, 1 threat, 1 Triumph**\n“force the door”\n"
        "🟨 1 Triumph · 🟩 2 successes · 🟪 1 threat\nRead as 1 Proficiency, 1 Ability, 1 Difficulty"
    ]


def test_amend_and_undo_edit_the_one_message(gm, sam, juno, discord, dice):
    entry = pushed_helm_roll(sam, juno, dice)
    (first,) = discord.send()
    sam.does("scum-amend", entry.id)
    draft = Draft.objects.get().id
    sam.does("scum-choose", draft, "position", value="controlled")
    sam.does("scum-roll", draft)
    (amended,) = channel(discord)
    assert ("Controlled" in amended, "stress 0 → 2" in amended, amended.endswith(" Amended")) == (True,) * 3
    sam.undoes()
    assert discord.send() == [first]
    sam.undoes(entry)
    (undone,) = channel(discord)
    assert undone.startswith("~~**Juno** rolls Helm (Risky · Standard)~~\n~~")
    assert undone.endswith("~~ Undone")
    assert [each.method for each in discord.requests] == ["POST", "PATCH", "PATCH", "PATCH"]


def test_a_long_message_is_split_and_a_correction_edits_its_parts(sam, juno, discord):
    sam.does("chat", text=" ".join(f"w_{number}" for number in range(650)), speaker="Juno")
    message = sam.last_entry()
    parts = discord.send()
    assert len(parts) == 3
    assert re.findall(r"w\\_(\d+)", " ".join(parts)) == list(map(str, range(650)))
    sam.does("chat-correct", message.id, text="Never *mind*")
    assert channel(discord) == ["**Juno** (Sam)\nNever *mind* Corrected"]


def test_nobody_is_pinged_by_a_post_or_an_edit(gm, sam, discord):
    gm.does("seat-name", sam.seat.id, value="@here")
    sam.does("chat", text="@everyone <@123> <@&45>")
    discord.send()
    sam.does("chat-correct", sam.last_entry().id, text="@everyone!")
    discord.send()
    assert [each.body["allowed_mentions"] for each in discord.requests] == [{"parse": []}] * 2
    assert discord.pings == []


def test_a_thread_is_kept_for_posts_and_edits(gm, discord):
    gm.does("discord", value=f"{ADDRESS}?thread_id=77")
    gm.does("chat", text="One")
    discord.send()
    gm.does("chat-correct", gm.last_entry().id, text="Two")
    discord.send()
    assert [each.query for each in discord.requests] == [
        {"wait": "true", "thread_id": "77"},
        {"thread_id": "77"},
    ]


def test_a_handout_brings_its_text_but_no_secrets_and_takes_it_away_when_hidden(gm, discord, add_note):
    note = add_note("The letter", "Come *alone*.")
    gm.does("note-secrets", note.id, value="A forgery", base="")
    gm.does("note-revealed", note.id, value=1)
    assert channel(discord) == ["**Morgan** reveals\n**The letter**\nCome *alone*."]
    gm.does("note-revealed", note.id, value=0)
    gm.does("note-text", note.id, value="A forgery", base="Come *alone*.")
    assert channel(discord) == [
        "**Morgan** reveals\n**The letter**",
        "The letter is no longer open to the table",
    ]
    assert "forgery" not in discord.ever_sent


@pytest.mark.parametrize("topic", ["rolls", "chat", "clocks", "turns", "recaps"])
def test_only_the_chosen_topics_go(gm, juno, discord, add_clock, dice, topic):
    expected = {
        "rolls": "**Morgan** rolls 1d20",
        "chat": "**Morgan**",
        "clocks": "New clock: Alarm, 6 segments",
        "turns": "The session ends. Everyone answers their xp questions, and one of you the crew's",
        "recaps": "## Session 1",
    }
    for other in expected.keys() - {topic}:
        gm.does("discord-topic", other, value=0)
    dice.append(7)
    gm.does("chat", text="/roll d20")
    gm.does("chat", text="Hello")
    add_clock()
    gm.does("scum-end-session")
    assert [each.splitlines()[0] for each in channel(discord)] == [expected[topic]]


def test_a_topic_switched_off_holds_back_what_was_waiting(gm, discord):
    gm.does("chat", text="Hello")
    gm.does("discord-topic", "chat", value=0)
    assert discord.send() == []
    assert "Nothing is waiting" in gm.sees("discord-status")


def test_a_recap_goes_as_the_session_ends_and_follows_the_gms_text_and_an_undo(gm, juno, discord):
    gm.does("discord-topic", "turns", value=0)
    gm.does("scum-new-job")
    gm.does("scum-end-session")
    assert channel(discord) == ["## Session 1\n**Jobs**\n- Job 1"]
    gm.undoes()
    assert discord.send() == []
    gm.does("session-start")
    gm.does("recap-take-over", 1)
    for text, base in (("We won", ""), ("We *lost*", "We won")):
        gm.does("recap", 1, value=text, base=base)
        gm.does("discord-recap", 1)
        assert channel(discord) == [f"## Session 1\n{text}"]


def test_the_address_is_in_no_page_export_entry_or_log(gm, sam, discord):
    gm.does("discord-test")
    assert channel(discord) == ["**The Long Way Round** is connected to this channel."]
    shown = [gm.get(each).text for each in ("settings", "discord-status", "history")]
    shown.append(gzip.decompress(gm.get("campaign-export").getvalue()).decode())
    shown.append(WithoutTokens().format(logging.makeLogRecord({"msg": f"POST {ADDRESS} failed"})))
    assert TOKEN not in "".join(shown)
    assert "Discord is connected" in sam.sees("settings")
    assert "Send a test" not in sam.sees("settings")
    gm.does("discord", value="")
    gm.does("chat", text="Hello")
    assert len(discord.send()) == 1
    assert "not connected" in gm.is_refused("discord-test")


@pytest.mark.parametrize("game_id", GAMES)
@pytest.mark.parametrize("seed", range(2))
def test_random_play_with_secrets_sends_none_of_them(
    gm, sam, discord, add_clock, add_note, seed, monkeypatch
):
    """Every secret has a zebra in it. The evenings check their rolls' hidden lines too."""
    rng, pool, campaign = random.Random(seed), gm.campaign.game.example_pool, gm.campaign
    monkeypatch.setattr("rules.dice.SystemDice.roll", lambda _, sides: rng.randint(1, sides))
    clocks, note = [add_clock("Zebra", secret=True), add_clock("Alarm")], add_note("Letter", "Hello")
    gm.does("table-add", name="Herd", parts="zebra", makes="other")
    gm.does("session-start")
    gm.does("note-secrets", note.id, value="zebra", base="")
    for _ in range(120):
        entry = rng.choice(list(campaign.entries.order_by("-version")[:8])).id
        person, route, args, data = rng.choice(
            [
                (sam, "chat", (), {"text": "zebra", "to": "gm"}),
                (gm, "chat", (), {"text": "zebra", "to": sam.seat.id, "speaker": "Zebra"}),
                (rng.choice([gm, sam]), "chat", (), {"text": f"/secret {pool} # zebra"}),
                (gm, "chat", (), {"text": rng.choice(["/table Herd", "/roll d8 zebra"]), "to": "gm"}),
                (sam, "chat", (), {"text": rng.choice(["Hello", f"/roll {pool}", "/roll d8"])}),
                (gm, "clock-fill", (rng.choice(clocks).id,), {"value": rng.randint(0, 6)}),
                (gm, "note-revealed", (note.id,), {"value": rng.randint(0, 1)}),
                (gm, "note-link", (note.id, "clock"), {"value": clocks[0].id}),
                (gm, "prepared-add", (), {"name": "Zebra"}),
                (gm, "discord-recap", (1,), {}),
                (gm, rng.choice(["undo", "undo", "redo"]), (entry,), {}),
            ]
        )
        assert person.post(route, *args, **data).status_code < 500
        if rng.random() < 0.4:
            discord.send()
    assert len(discord.send()) > 10
    assert "zebra" not in discord.ever_sent.lower()


def test_a_handout_follows_its_note_through_typing_and_undo(gm, discord, add_note):
    note = add_note("The letter", "One. Two.")
    gm.does("note-revealed", note.id, value=1)
    for text, base in (("One. Three.", "One. Two."), ("One.", "One. Three.")):
        discord.send()
        gm.does("note-text", note.id, value=text, base=base)
        assert channel(discord)[0].splitlines()[-1] == text
    gm.does("note-revealed", note.id, value=0)
    discord.send()
    gm.undoes()
    assert channel(discord)[0].splitlines()[-1] == "One."


def test_a_recap_drops_what_is_taken_back_even_if_it_was_posted_again(gm, juno, discord, add_note):
    gm.does("note-revealed", add_note("Okapi").id, value=1)
    reveal = gm.last_entry()
    gm.does("scum-end-session")
    end = gm.last_entry()
    gm.does("discord-recap", 1)
    assert "## Session 1\n**Revealed**\n- Okapi" in channel(discord)
    gm.does("undo", reveal.id)
    assert "## Session 1\nNothing was noted." in channel(discord)
    gm.does("undo", end.id)
    assert not any("## Session" in each for each in channel(discord))
