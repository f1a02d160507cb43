"""Whose a note is, and what of it reaches a player, as it is hidden, rewritten, deleted and undone."""

import gzip
from importlib import import_module

import pytest
from django.apps import apps

from campaign.journal.models import RowChange
from campaign.notes.models import Note
from tests.campaign.archive.files import exported, imported, lines_of, packed_from
from tests.campaign.helpers import fresh, link_in
from tests.campaign.test_notes import all_of, picture
from tests.cast import Person


def set_role(gm, person, *, is_gm):
    gm.does("seat-role", person.seat.id, value=int(is_gm))


def rewrite(person, note, text):
    person.does("note-text", note.id, value=text, base=fresh(note).text)
    return person.last_entry()


@pytest.fixture
def gms_note(gm, sam, add_note):
    """Sam wrote and revealed it as a GM, and is a player again."""
    set_role(gm, sam, is_gm=True)
    note = add_note("The informer", "Tall", by=sam, revealed=True)
    set_role(gm, sam, is_gm=False)
    return note


def test_a_note_written_as_a_gm_stays_the_gms_when_its_writer_is_made_a_player(gm, sam, gms_note, add_clock):
    for route in ("note-revealed", "note-deleted", "note-name"):
        assert "Only a GM can change The informer" in sam.is_refused(route, gms_note.id, value=1)
    assert "Hide again" not in sam.sees("note", gms_note.id)

    gm.does("note-revealed", gms_note.id, value=0)
    rewrite(gm, gms_note, "A changeling")
    gm.does("note-name", gms_note.id, value="Aunt Mole")
    gm.does("note-picture-set", gms_note.id, picture=picture((8, 8)))
    gm.does("note-link", gms_note.id, "clock", value=add_clock().id)
    sent = all_of(sam)
    assert [
        each for each in ("changeling", "Aunt Mole", '["pictures"', '["clock_links"') if each in sent
    ] == []
    assert sam.get("note", gms_note.id).status_code == 404
    assert sam.get("note-picture", gms_note.id, fresh(gms_note).picture_id).status_code == 404


def test_a_gms_deleted_note_is_not_kept_for_its_writer(gm, sam, gms_note):
    gm.does("note-deleted", gms_note.id, value=1)
    assert sam.get("note", gms_note.id).status_code == 404
    assert "Deleted (1)" not in sam.sees("notes")
    assert b'["notes"' not in gzip.decompress(sam.get("campaign-export").getvalue())


def test_a_players_note_stays_theirs_through_a_spell_as_a_gm(gm, sam, add_note):
    note = add_note("My hunch", by=sam, revealed=True)
    set_role(gm, sam, is_gm=True)
    sam.does("note-revealed", note.id, value=0)
    set_role(gm, sam, is_gm=False)
    assert "You and the GMs" in sam.sees("note", note.id)


@pytest.fixture
def older_notes(gm, sam, priya, gms_note, add_note):
    """As they were stored when a note did not say whose it was, and hiding one gave it to its writer."""
    add_note("My hunch", by=sam)
    add_note("Her diary", by=priya, revealed=True)
    set_role(gm, priya, is_gm=True)
    add_note("The map", revealed=True)
    Note.objects.filter(id=gms_note.id).update(audience=f"seat:{sam.seat.id}")
    return [("The informer", True), ("My hunch", False), ("Her diary", False), ("The map", True)]


def test_an_upgrade_gives_the_gms_their_notes_and_no_undo_gives_one_away(gm, sam, gms_note, older_notes):
    gm.does("note-revealed", gms_note.id, value=1)
    reveal = gm.last_entry()
    assert RowChange.objects.get(entry=reveal).before["audience"] == f"seat:{sam.seat.id}"
    Note.objects.update(by_gm=False)
    import_module("campaign.notes.migrations.0003_find_the_gms_notes").find_the_gms_notes(apps, None)
    assert list(Note.objects.values_list("name", "by_gm")) == older_notes
    gm.undoes(reveal)
    assert sam.get("note", gms_note.id).status_code == 404


def test_an_older_export_gives_the_gms_their_notes(gm, older_notes):
    lines = lines_of(exported(gm.campaign))
    for _, row in lines[1:-1]:
        row.pop("by_gm", None)
    copy = imported(packed_from(lines), gm.seat.user)
    listed = Person(copy.seats.get(name="Sam")).get("notes").text.partition("<aside")[0]
    assert ("The informer" in listed, "My hunch" in listed) == (False, True)
    assert list(copy.notes.values_list("name", "by_gm")) == older_notes


def test_what_is_done_to_a_deleted_note_is_told_to_nobody_else(gm, sam, add_note, add_clock):
    note = add_note(revealed=True)
    gm.does("note-deleted", note.id, value=1)
    gm.does("note-name", note.id, value="Aunt Mole")
    gm.does("note-kind", note.id, value="place")
    gm.does("note-link", note.id, "clock", value=add_clock().id)
    gm.does("note-revealed", note.id, value=0)
    assert "Bring back Aunt Mole first" in gm.is_refused("note-revealed", note.id, value=1)
    assert "Aunt Mole" not in all_of(sam)


def test_a_note_rewritten_while_deleted_comes_back_hidden(gm, sam, add_note):
    note = add_note(revealed=True)
    gm.does("note-deleted", note.id, value=1)
    rewrite(gm, note, "A changeling")
    gm.does("note-deleted", note.id, value=0)
    assert "changeling" not in all_of(sam)


@pytest.mark.parametrize(("route", "value"), [("note-revealed", 0), ("note-deleted", 1)])
@pytest.mark.parametrize("part", ["text", "name", "picture"])
def test_undo_does_not_show_what_was_put_in_a_note_out_of_sight(gm, sam, add_note, route, value, part):
    note = add_note(text="Tall", revealed=True)
    gm.does(route, note.id, value=value)
    withdrawal = gm.last_entry()
    if part == "picture":
        gm.does("note-picture-set", note.id, picture=picture((8, 8)))
    else:
        gm.does(f"note-{part}", note.id, value="A changeling", base="Tall")
    assert gm.last_entry().summary_for(gm.seat) in gm.is_refused("undo", withdrawal.id)
    gm.undoes()
    gm.undoes(withdrawal)
    assert "Tall" in sam.sees("note", note.id)


def test_undo_does_not_bring_a_hidden_draft_into_a_revealed_note(gm, add_note):
    note = add_note("Aunt Mole")
    gm.does("note-name", note.id, value="Auntie Sen")
    disguise = gm.last_entry()
    gm.does("note-revealed", note.id, value=1)
    assert "Auntie Sen is revealed" in gm.is_refused("undo", disguise.id)


def test_a_hidden_edit_is_not_merged_into_one_that_the_table_saw(gm, sam, add_note):
    note = add_note(revealed=True)
    gm.does("note-name", note.id, value="Auntie Sen")
    gm.does("note-revealed", note.id, value=0)
    gm.does("note-name", note.id, value="Aunt Mole")
    assert "A note is now called Auntie Sen" in sam.sees("history")


def test_the_feed_does_not_tell_players_whether_a_note_was_hidden_or_deleted(gm, sam, add_note):
    told = []
    for route, value in (("note-revealed", 0), ("note-deleted", 1)):
        gm.does(route, add_note(revealed=True).id, value=value)
        told.append(gm.last_entry().lines_for(sam.seat))
    assert told[0] == told[1] != []


def test_hidden_things_are_marked_wherever_a_gm_picks_or_lists_them(gm, add_note, add_clock):
    alarm, plot = add_clock("Alarm"), add_clock("The plot", secret=True)
    note, gone = add_note("Her paymaster"), add_note("A first draft")
    gm.does("note-link", note.id, "clock", value=alarm.id)
    gm.does("note-deleted", gone.id, value=1)
    assert "Choose… The plot (GM only)" in gm.sees("note", note.id)
    assert "Her paymaster (hidden)" in gm.sees("dashboard")
    assert "Alarm Her paymaster (hidden)" in gm.sees("party")
    assert "Deleted (1) A first draft GM only" in gm.sees("notes")
    gm.does("clock-archived", plot.id, value=1)
    assert "The plot 0 of 6 GM only" in gm.sees("clock-archive")


def test_a_note_brought_back_does_not_return_to_the_table_screen(gm, visitor, add_note):
    link, note = link_in(gm.does("display-link"), "screen"), add_note(text="Tall", revealed=True)
    gm.does("note-on-screen", note.id, value=1)
    for deleted in (1, 0):
        gm.does("note-deleted", note.id, value=deleted)
    assert "Tall" not in visitor.get(link).text


def test_undo_leaves_one_note_on_the_table_screen_and_never_a_hidden_one(gm, add_note):
    first, second = add_note("First", revealed=True), add_note("Second", revealed=True)
    reveal = gm.last_entry()
    for shown in (1, 0):
        gm.does("note-on-screen", first.id, value=shown)
    taken_off = gm.last_entry()
    gm.does("note-on-screen", second.id, value=1)
    assert "Second is on the table screen" in gm.is_refused("undo", taken_off.id)
    assert "Second is on the table screen" in gm.is_refused("undo", reveal.id)


def test_a_late_remove_leaves_a_newer_picture(gm, add_note):
    note = add_note()
    gm.does("note-picture-set", note.id, picture=picture((8, 8)))
    seen = fresh(note).picture_id
    gm.does("note-picture-set", note.id, picture=picture((9, 9)))
    assert "has a newer picture" in gm.is_refused("note-picture-set", note.id, remove=1, shown=seen)
    gm.does("note-picture-set", note.id, remove=1, shown=fresh(note).picture_id)
    assert fresh(note).picture_id is None


def test_a_former_gm_neither_undoes_nor_redoes_their_work_on_a_gms_note(gm, sam, gms_note):
    set_role(gm, sam, is_gm=True)
    standing = rewrite(sam, gms_note, "Short")
    sam.does("note-kind", gms_note.id, value="place")
    undone = sam.last_entry()
    sam.undoes()
    set_role(gm, sam, is_gm=False)
    sam.is_refused("undo", standing.id)
    sam.is_refused("redo", undone.id)
    assert (fresh(gms_note).text, fresh(gms_note).kind) == ("Short", "person")


def test_redo_does_not_put_a_hidden_draft_in_a_note_revealed_since(gm, add_note):
    note = add_note(text="Tall")
    gm.does("note-name", note.id, value="Aunt Mole")
    draft = gm.last_entry()
    gm.undoes()
    gm.does("note-revealed", note.id, value=1)
    assert "The harbour master is revealed" in gm.is_refused("redo", draft.id)


def test_redo_does_not_reveal_what_was_written_since_the_reveal_was_undone(gm, add_note):
    note = add_note(text="Tall", revealed=True)
    reveal = gm.last_entry()
    gm.undoes()
    gm.does("note-name", note.id, value="Aunt Mole")
    assert "Aunt Mole" in gm.is_refused("redo", reveal.id)


def test_redo_does_not_put_a_hidden_edit_in_a_note_whose_hiding_was_undone(gm, sam, add_note):
    note = add_note(revealed=True)
    gm.does("note-revealed", note.id, value=0)
    hiding = gm.last_entry()
    gm.does("note-name", note.id, value="Aunt Mole")
    draft = gm.last_entry()
    gm.undoes()
    gm.undoes(hiding)
    gm.is_refused("redo", draft.id)
    assert "Aunt Mole" not in all_of(sam)
