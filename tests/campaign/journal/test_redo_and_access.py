"""Redo, and that both it and Undo ask who may change those rows now."""

import pytest

from tests.sheets.scum.play import finish, fresh, hurt, mark, roll, start


def hand_over(gm, sheet, person):
    gm.does("character-owner", sheet.pk, value=person.seat.id)


def test_a_player_whose_character_was_handed_on_can_undo_nothing_of_it(gm, sam, priya, juno):
    joined = sam.last_entry()
    sam.does("character-notes", juno.pk, value="The code is 1138", base="")
    written = sam.last_entry()
    hand_over(gm, juno, priya)
    for entry in (written, joined):
        assert "no longer yours" in sam.is_refused("undo", entry.id)
    gm.undoes()
    sam.undoes(written)
    hand_over(gm, juno, priya)
    assert "no longer yours" in sam.is_refused("redo", written.id)


def test_redo_brings_back_writing_and_only_once(sam, juno):
    sam.does("character-notes", juno.pk, value="Ten minutes of writing", base="")
    written = sam.last_entry()
    sam.undoes()
    sam.does("redo", written.id)
    assert fresh(juno).character.notes == "Ten minutes of writing"
    assert "nothing to redo" in sam.is_refused("redo", written.id)
    sam.undoes(written)
    assert fresh(juno).character.notes == ""


def test_redo_never_overwrites_what_was_written_since(gm, sam, juno):
    sam.does("character-notes", juno.pk, value="First", base="")
    first = sam.last_entry()
    sam.undoes()
    gm.does("character-notes", juno.pk, value="Second", base="")
    assert "Things have changed" in sam.is_refused("redo", first.id)


def test_a_roll_is_never_redone(gm, sam, juno):
    rolled = roll(sam, juno, "helm", "6 6").entry
    sam.undoes()
    assert "cannot be redone" in gm.is_refused("redo", rolled.id)


def test_a_player_redoes_only_what_they_did_themselves(gm, sam, priya, juno):
    mark(gm, juno, stash=3)
    given = gm.last_entry()
    gm.undoes()
    for person in (sam, priya):
        assert "only what you did" in person.is_refused("redo", given.id)


@pytest.mark.parametrize(
    ("visibility", "while_built", "once_rolled"),
    [(None, False, True), ("0", True, True), ("1", False, False)],
)
def test_a_gms_roll_is_private_until_it_is_rolled_or_shared(gm, sam, visibility, while_built, once_rolled):
    draft = start(
        gm,
        None,
        "fortune",
        goal="Is the buyer an informant",
        **({"secret": visibility} if visibility else {}),
    )
    assert ("informant" in sam.get("party").text) == while_built
    finish(gm, draft, "4")
    assert ("informant" in sam.get("party").text) == once_rolled


def test_a_dead_characters_builder_leaves_every_screen(gm, sam, priya, juno):
    start(sam, juno, "helm", goal="Through the wreck")
    assert "Through the wreck" in priya.sees("party")
    gm.does("scum-take", hurt(gm, juno, 4, "Spaced").id)
    assert "Through the wreck" not in priya.sees("party")
