import gzip
import io
import random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaign.inputs import limits
from campaign.live.subscribers import RELOAD, Subscriber, next_events
from campaign.scum.models import Faction
from tests.campaign.archive.files import exported, imported
from tests.campaign.helpers import everything_sent_to, fresh
from tests.cast import Person


def picture(size=(3200, 1600), noisy=False):
    saved, exif = io.BytesIO(), Image.Exif()
    exif[0x010F] = "A camera"
    pixels = random.Random(1).randbytes(3 * size[0] * size[1]) if noisy else bytes(3 * size[0] * size[1])
    Image.frombytes("RGB", size, pixels).save(saved, "JPEG", exif=exif, quality=90)
    return SimpleUploadedFile("map.jpg", saved.getvalue())


def all_of(person, *more):
    export = gzip.decompress(person.get("campaign-export").getvalue()).decode()
    return everything_sent_to(person, *more) + export + person.get("search-results", q="a").text


def test_a_gms_note_reaches_nobody_until_it_is_revealed(gm, sam, add_note):
    note = add_note("Auntie Sen", "A **smuggler** all along")
    gm.does("note-picture-set", note.id, picture=picture((8, 8)))
    picture_id = fresh(note).picture_id
    assert not any(secret in all_of(sam) for secret in ("Auntie Sen", "smuggler"))
    assert {
        sam.get("note", note.id).status_code,
        sam.get("note-picture", note.id, picture_id).status_code,
    } == {404}

    gm.does("note-revealed", note.id, value=1)
    assert "Morgan reveals a person Auntie Sen Read it" in sam.sees("party")
    assert "<strong>smuggler</strong>" in sam.get("note", note.id).text
    assert sam.get("note-picture", note.id, picture_id).status_code == 200

    gm.undoes()
    assert sam.get("note", note.id).status_code == 404
    assert "smuggler" not in all_of(sam)


def test_secrets_stay_with_the_gms_even_from_a_notes_author(gm, sam, add_note):
    for author in (gm, sam):
        note = add_note(by=author, revealed=True)
        gm.does("note-secrets", note.id, value="A changeling", base="")
        assert "A changeling" in gm.sees("note", note.id)
        assert "changeling" not in all_of(sam, ("note", note.id))


def test_a_players_note_is_theirs_and_the_gms_until_they_reveal_it(gm, sam, priya, add_note):
    note = add_note("My hunch", by=sam)
    assert "My hunch Sam and the GMs" in gm.sees("notes")
    assert "My hunch" not in all_of(priya)
    sam.does("note-revealed", note.id, value=1)
    assert "My hunch" in priya.sees("notes")
    assert "Only whoever wrote My hunch" in priya.is_refused("note-text", note.id, value="No", base="")
    gm.does("note-revealed", note.id, value=0)
    assert [each.get("note", note.id).status_code for each in (sam, priya)] == [200, 404]


def test_a_page_that_shows_a_note_is_closed_when_it_is_hidden(gm, sam, add_note):
    note = add_note(revealed=True)
    subscriber = Subscriber(sam.seat, "a tab", f"note:{note.id}", since=gm.version())
    gm.does("note-revealed", note.id, value=0)
    assert next_events(gm.campaign.id, [subscriber], ()) == [RELOAD]


def test_two_editors_lose_nothing(gm, add_note):
    note = add_note(text="First")
    clash = gm.post("note-text", note.id, value="Mine", base="")
    assert (clash.status_code, clash.json()["theirs"], fresh(note).text) == (409, "First", "First")


def test_deleting_or_undoing_a_note_keeps_it_whole(gm, sam, add_note):
    note = add_note(text="Hours of work", revealed=True)
    gm.undoes(gm.campaign.entries.get(payload__lines__0__text="New note: The harbour master"))
    assert "Deleted (1) The harbour master" in gm.sees("notes")
    assert sam.get("note", note.id).status_code == 404
    gm.does("note-deleted", note.id, value=0)
    assert "Hours of work" in sam.sees("note", note.id)


def test_a_picture_keeps_its_shape_and_loses_its_metadata(gm, add_note):
    note = add_note()
    gm.does("note-picture-set", note.id, picture=picture())
    whole, small = (
        Image.open(io.BytesIO(gm.get("note-picture", note.id, fresh(note).picture_id, **query).content))
        for query in ({}, {"small": ""})
    )
    assert (whole.size, small.size, dict(whole.getexif())) == ((1600, 800), (128, 128), {})
    assert "not a picture" in gm.is_refused(
        "note-picture-set", note.id, picture=SimpleUploadedFile("a", b"Hi")
    )
    gm.does("note-picture-set", note.id, remove=1)
    gm.undoes()
    assert fresh(note).picture_id


def test_notes_travel_in_an_export_with_the_largest_picture_and_their_cards(gm, add_note):
    add_note("Another")
    note = add_note("The map", kind="handout", revealed=True)
    gm.does("note-picture-set", note.id, picture=picture((1600, 1600), noisy=True))
    copy = imported(exported(gm.campaign), gm.seat.user)
    there = copy.notes.get(name="The map")
    assert bytes(there.picture.webp) == bytes(fresh(note).picture.webp)
    assert f'href="{copy.url("note", there.id)}"' in Person(copy.seats.get()).get("party").text


def test_links_show_at_both_ends_and_only_between_things_that_the_seat_knows(gm, sam, add_note, add_clock):
    known, hidden = add_note("The inspector", revealed=True), add_note("Her paymaster")
    alarm, plot = add_clock("Alarm"), add_clock("The plot", secret=True)
    guard, choir = (
        Faction.objects.create(campaign=gm.campaign, name=name, audience=audience)
        for name, audience in (("Customs Guard", "all"), ("Pale Choir", "gm"))
    )
    for note in (known, hidden):
        for noun, target in (("clock", alarm), ("clock", plot), ("faction", guard), ("faction", choir)):
            gm.does("note-link", note.id, noun, value=target.id)

    assert "Linked to Customs Guard Faction Alarm Clock" in sam.sees("note", known.id)
    assert "Alarm The inspector 0 of 6" in sam.sees("party")
    assert f'href="{sam.url("note", known.id)}"' in sam.get("factions").text.partition("<aside")[0]
    assert gm.sees("dashboard").count("The inspector Her paymaster") == 2
    sent = all_of(sam, ("note", known.id), ("factions",))
    assert not any(secret in sent for secret in ("paymaster", "The plot", "Pale Choir"))
    assert sent.count('["clock_links"') == sent.count('["faction_links"') == 1

    gm.does("note-link", known.id, "clock", value=alarm.id, remove=1)
    assert "Alarm The inspector" not in sam.sees("party")


def test_the_rail_counts_and_names_a_clocks_notes_as_each_seat_knows_them(gm, sam, add_note, add_clock):
    alarm = add_clock("Alarm")
    for name, revealed in (("The inspector", True), ("Her paymaster", False), ("The rota", True)):
        gm.does("note-link", add_note(name, revealed=revealed).id, "clock", value=alarm.id)
    assert "0 of 6 · danger 3 notes The inspector Her paymaster (hidden) The rota" in gm.sees("party")
    assert "0 of 6 · danger 2 notes The inspector The rota" in sam.sees("party")
    assert "paymaster" not in sam.get("party").text


@pytest.mark.parametrize("game_id", ["genesys"])
def test_a_game_without_factions_links_only_clocks(gm, add_note):
    assert "cannot be linked" in gm.is_refused("note-link", add_note().id, "faction", value=1)


def test_the_limit_on_notes_is_named(gm, add_note, monkeypatch):
    monkeypatch.setattr(limits, "NOTES", 1)
    add_note()
    assert "at most 1 notes" in gm.is_refused("note-add", name="One more", kind="place")


def test_typing_in_one_note_sends_the_lists_readers_only_its_card(gm, sam, add_note):
    note, hidden = add_note(revealed=True), add_note("The mole")
    add_note("The old pier", revealed=True)
    subscriber = Subscriber(sam.seat, "a tab", "notes", since=sam.version(), greeted=True)

    def sent_after_typing_in(which):
        gm.does("note-text", which.id, value="Owes **Vorex**", base="")
        return next_events(gm.campaign.id, [subscriber], ())[0].decode()

    sent = sent_after_typing_in(note)
    assert (f'<hx-partial id="note-{note.id}"' in sent, "Owes Vorex" in sent, "pier" in sent) == (
        True,
        True,
        False,
    )
    assert sent_after_typing_in(hidden) == ""


def test_the_table_screen_follows_an_edit_to_the_note_that_it_shows(gm, add_note):
    note = add_note(text="He did it", revealed=True)
    gm.does("note-on-screen", note.id, value=1)
    since = gm.version()
    subscriber = Subscriber(gm.campaign.table_screen_seat(), "", "display", since=since, greeted=True)
    gm.does("note-text", note.id, value="Nobody knows", base="He did it")
    assert b"Nobody knows" in next_events(gm.campaign.id, [subscriber], ())[0]


def test_redrawing_the_list_reads_no_note_by_itself(gm, add_note, django_assert_max_num_queries):
    def redraw():
        next_events(gm.campaign.id, [Subscriber(gm.seat, "", "notes", since=None)], ())

    add_note()
    with django_assert_max_num_queries(100) as few:
        redraw()
    count = len(few)
    add_note("Second"), add_note("Third")
    with django_assert_max_num_queries(count):
        redraw()
