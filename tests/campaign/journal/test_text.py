from datetime import timedelta

import pytest
from django.db.models import F
from hypothesis import given
from hypothesis import strategies as st

from campaign.inputs import limits
from campaign.journal import splices
from campaign.journal.change import EDITS_MERGE_WITHIN
from tests.campaign.helpers import fresh


@pytest.fixture
def write(juno):
    def write(person, text):
        return person.does("character-notes", juno.pk, value=text, base=fresh(juno.character).notes)

    return write


def edits(person):
    return person.campaign.entries.exclude(merge_key="")


def test_a_spell_of_typing_is_one_entry_and_one_undo(sam, juno, write):
    for text in ("O", "Owes", "Owes Ansa"):
        write(sam, text)
    sam.undoes(edits(sam).get())
    assert fresh(juno.character).notes == ""


def test_text_edits_are_in_the_history_but_not_the_feed(sam, write):
    write(sam, "Owes Ansa")
    card = f'id="entry-{edits(sam).get().id}"'
    assert card in sam.get("history").text
    assert card not in sam.get("party").text


def test_each_field_and_each_writer_has_its_own_entry(gm, sam, juno, write):
    write(sam, "One")
    sam.does("character-look", juno.pk, value="Tall")
    write(sam, "One, two")
    write(gm, "One, two, three")
    write(sam, "One, two, three, four")
    assert [entry.seat.name for entry in edits(sam).order_by("id")] == ["Sam", "Sam", "Morgan", "Sam"]


def test_typing_after_a_long_pause_starts_a_new_entry(sam, write):
    write(sam, "One")
    edits(sam).update(created=F("created") - EDITS_MERGE_WITHIN - timedelta(seconds=1))
    write(sam, "One, two")
    assert edits(sam).count() == 2


def test_typing_after_an_undo_starts_a_new_entry(sam, write):
    write(sam, "One")
    sam.undoes()
    write(sam, "Two")
    assert [entry.undone for entry in edits(sam).order_by("id")] == [True, False]


def test_a_clash_keeps_the_stored_text_and_sends_it_to_the_writer(gm, sam, juno, write):
    write(gm, "The GM's words")
    response = sam.post("character-notes", juno.pk, value="Sam's words", base="")
    assert (response.status_code, response.json()["theirs"]) == (409, "The GM's words")
    assert fresh(juno.character).notes == "The GM's words"


def test_saving_the_same_text_again_is_no_clash(sam, juno):
    for _ in range(2):
        sam.does("character-notes", juno.pk, value="Same", base="")
    assert edits(sam).count() == 1


def test_a_note_keeps_its_spaces_and_either_kind_of_line_break_matches(sam, juno):
    sam.does("character-notes", juno.pk, value="  a\r\n\r\nb ", base="")
    sam.does("character-notes", juno.pk, value="  a\r\n\r\nb c ", base="  a\r\n\r\nb ")
    assert fresh(juno.character).notes == "  a\n\nb c "


def test_a_note_can_reach_its_limit_but_not_pass_it(sam, juno, write):
    longest = "🎲" * limits.NOTE
    write(sam, longest)
    assert str(limits.NOTE) in sam.is_refused("character-notes", juno.pk, value=longest + "x", base=longest)
    assert fresh(juno.character).notes == longest


LONG = "".join(f"Line {number} of what the crew owes.\n" for number in range(3000)).strip()


def test_two_editors_of_a_long_text_store_only_what_each_typed_and_undo_and_redo_it(gm, sam, juno, write):
    texts = [LONG, f"A{LONG}", f"A{LONG}é", f"A{LONG[:500]}{LONG[900:]}é", f"A{LONG[:500]}{LONG[900:]}éé"]
    entries = []
    for person, text in zip((gm, sam, gm, sam, gm), texts, strict=True):
        write(person, text)
        entries.append(person.last_entry())
    for entry in entries[1:]:
        assert len(str(entry.rows.values_list("before", "after").get())) < 1000
    assert "Undo" in gm.is_refused("undo", entries[2].id)
    for place in (4, 3, 2, 1):
        gm.undoes(entries[place])
        assert fresh(juno.character).notes == texts[place - 1]
    assert "Redo" in gm.is_refused("redo", entries[2].id)
    for place in (1, 2, 3, 4):
        gm.does("redo", entries[place].id)
        assert fresh(juno.character).notes == texts[place]


def test_a_spell_of_typing_all_over_a_long_text_is_one_undo(gm, sam, juno, write):
    write(gm, LONG)
    for text in (f"A{LONG}", f"A{LONG}Z", "short", f"{LONG[:5000]}M{LONG[5000:]}"):
        write(sam, text)
    sam.undoes(edits(sam).get(seat=sam.seat))
    assert fresh(juno.character).notes == LONG


@given(st.text("ab", max_size=6), st.text("ab", max_size=6), st.sampled_from([0, 1500, 3000]))
def test_a_splice_gives_back_both_texts(one, other, place):
    before, after = ("a" * place + each + "a" * (3000 - place) for each in (one, other))
    old, new = splices.shortened(before, after)
    assert (splices.whole(after, new, old), splices.whole(before, old, new)) == (before, after)
    assert (old == new) == splices.same(before, new) == (before == after)
