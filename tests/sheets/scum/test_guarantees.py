"""Undo and Amend leave a sheet that play could have reached."""

import pytest

from tests.sheets.scum.play import amend, fresh, give, hurt, item, mark, roll, start_amending


def tick(person, sheet, *names, value=1):
    for name in names:
        person.does("scum-item", sheet.pk, item(sheet, name).id, value=value)
    return person.last_entry()


def traumatise(person, sheet, name="Cold"):
    person.does("scum-trauma-take", sheet.pk, name=name)
    return person.last_entry()


def test_a_push_cannot_be_amended_away_from_under_its_trauma(sam, juno):
    mark(sam, juno, stress=7)
    rolled = roll(sam, juno, "helm", "6 1", push_effect=1)
    trauma = traumatise(sam, juno)
    rolled = amend(sam, rolled, effect=1)
    draft = start_amending(sam, rolled, push_effect=0)
    assert "takes a trauma: Cold" in sam.is_refused("scum-roll", draft.id)
    sam.undoes(trauma)
    sam.does("scum-roll", draft.id)
    assert (fresh(juno).stress, juno.traumas.count()) == (7, 0)


def test_an_assist_cannot_be_undone_or_amended_away_from_under_its_trauma(gm, sam, priya, juno, oke):
    mark(priya, oke, stress=8)
    rolled = roll(sam, juno, "helm", "6 1 1", assistant=oke)
    traumatise(priya, oke)
    draft = start_amending(sam, rolled, assistant="")
    assert "takes a trauma: Cold" in sam.is_refused("scum-roll", draft.id)
    mark(priya, oke, stress=3)
    assert "takes a trauma: Cold" in gm.is_refused("undo", rolled.entry_id)


def test_a_push_made_after_a_trauma_can_be_amended_away(sam, juno):
    mark(sam, juno, stress=9)
    traumatise(sam, juno)
    amend(sam, roll(sam, juno, "helm", "6 1", push_effect=1), push_effect=0)
    assert fresh(juno).stress == 0


def test_a_load_cannot_be_undone_from_under_its_items_even_once_a_new_job_unticks_them(gm, sam, juno):
    sam.does("scum-load", juno.pk, value="heavy")
    heavy = sam.last_entry()
    tick(sam, juno, "Medkit", "Spacesuit", "Armor")
    assert "has Armor" in sam.is_refused("undo", heavy.id)
    gm.does("scum-new-job")
    assert "has Armor" in sam.is_refused("undo", heavy.id)


def test_a_load_can_be_undone_under_items_that_any_load_holds(sam, juno):
    sam.does("scum-load", juno.pk, value="heavy")
    heavy = sam.last_entry()
    tick(sam, juno, "Medkit", "Spy Gear")
    sam.undoes(heavy)
    assert fresh(juno).load == "normal"


def test_an_item_cannot_be_put_back_once_its_room_is_taken(gm, sam, juno):
    tick(sam, juno, "Medkit", "Spy Gear")
    medkit, spy_gear = (tick(sam, juno, name, value=0) for name in ("Medkit", "Spy Gear"))
    tick(sam, juno, "Spacesuit", "Armor")
    assert "has Armor" in sam.is_refused("undo", medkit.id)
    sam.undoes(spy_gear)
    gm.does("scum-new-job")
    assert "has Armor" in sam.is_refused("undo", medkit.id)


def test_two_items_that_each_fit_cannot_both_be_put_back(sam, juno):
    tick(sam, juno, "Medkit", "Armor")
    medkit, armor = (tick(sam, juno, name, value=0) for name in ("Medkit", "Armor"))
    tick(sam, juno, "Spacesuit")
    sam.undoes(medkit)
    assert "Juno would carry 6 load, with a limit of 5" in sam.is_refused("undo", armor.id)


def test_a_heavier_load_is_not_undone_from_under_an_older_item_that_was_redone(sam, juno):
    sam.does("scum-load", juno.pk, value="light")
    medkit = tick(sam, juno, "Medkit")
    sam.undoes(medkit)
    tick(sam, juno, "Armor", "Spy Gear")
    sam.does("scum-load", juno.pk, value="normal")
    heavier = sam.last_entry()
    sam.does("redo", medkit.id)
    assert "with a limit of 3. Undo “Juno has Medkit" in sam.is_refused("undo", heavier.id)


def test_adding_an_item_that_was_never_ticked_can_be_undone_under_a_full_load(sam, juno):
    sam.does("scum-list-add", juno.pk, "item", shipped="custom", name="Rope", load=2)
    added = sam.last_entry()
    tick(sam, juno, "Medkit", "Spacesuit")
    sam.undoes(added)
    assert not juno.items.filter(name="Rope").exists()


def test_armor_that_was_used_stays_ticked(gm, sam, juno):
    worn = tick(sam, juno, "Armor")
    sam.does("scum-use-armor", give(gm, juno, "harm").id, value="armor")
    assert "has been used" in sam.is_refused("scum-item", juno.pk, item(juno, "Armor").id, value=0)
    assert "marks armor" in sam.is_refused("undo", worn.id)
    sam.does("scum-armor", juno.pk, "armor", value=0)
    cleared = sam.last_entry()
    tick(sam, juno, "Armor", value=0)
    assert "no longer has Armor" in sam.is_refused("undo", cleared.id)


def test_an_ability_cannot_be_undone_once_its_special_armor_is_used(sam, juno):
    sam.does("scum-list-add", juno.pk, "ability", shipped="battleborn")
    added = sam.last_entry()
    sam.does("scum-armor", juno.pk, "special", value=1)
    assert "marks special armor" in sam.is_refused("undo", added.id)


@pytest.mark.parametrize(("level", "slots"), [(1, 2), (3, 1)])
def test_harm_cannot_be_undone_once_later_harm_found_its_row_full(gm, juno, level, slots):
    hurt(gm, juno, level, "First")
    first = gm.last_entry()
    for number in range(slots):
        hurt(gm, juno, level, f"Later {number}")
    assert f"Later {slots - 1}" in gm.is_refused("undo", first.id)
