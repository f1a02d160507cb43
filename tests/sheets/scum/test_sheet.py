import pytest

from tests.sheets.scum.play import (
    fresh,
    harms,
    hurt,
    item,
    lines,
    mark,
    roll,
)


def tick(person, sheet, *names, **more):
    for name in names:
        person.does("scum-item", sheet.pk, item(sheet, name).id, value=1, **more)


@pytest.mark.parametrize(("field", "most"), [("stress", 9), ("cred", 4), ("stash", 40), ("helm", 3)])
def test_a_track_stops_at_its_ends(sam, juno, field, most):
    mark(sam, juno, **{field: most})
    assert f"at most {most}" in sam.is_refused("scum-number", juno.pk, field, value=most + 1)
    assert "whole number" in sam.is_refused("scum-number", juno.pk, field, value=-1)
    assert getattr(fresh(juno), field) == most


def test_edit_mode_goes_past_the_rules_and_the_journal_says_so(sam, juno):
    page = f"edit:{juno.pk}"
    for field, value in (("helm", 4), ("stress_adjustment", 1), ("stress", 10), ("cred", 7)):
        sam.does("scum-number", juno.pk, field, value=value, page=page)
    assert lines(sam) == ["Juno: cred 0 → 7 (by hand)"]
    tick(sam, juno, "Medkit", "Spacesuit", "Heavy Blaster", page=page)
    sam.does("scum-load", juno.pk, value="light", page=page)
    sam.does("scum-armor", juno.pk, "armor", value=1, page=page)
    sheet = fresh(juno)
    assert (sheet.helm, sheet.stress, sheet.carried, sheet.load, sheet.armor_used) == (4, 10, 6, "light", 1)


def test_the_next_position_and_the_texts_can_be_set_by_hand(sam, juno):
    sam.does("scum-position", juno.pk, value="controlled")
    sam.does("scum-text", juno.pk, "alias", value="Slipstream")
    assert "cannot be empty" in sam.is_refused("scum-text", juno.pk, "playbook", value="")
    assert "no such text" in sam.is_refused("scum-text", juno.pk, "stress", value="1")
    assert (fresh(juno).alias, roll(sam, juno, "helm", "6 1").position) == ("Slipstream", "controlled")


def test_two_stash_cash_out_as_one_cred_while_there_is_room(sam, juno):
    assert "takes 2 stash" in sam.is_refused("scum-cash-out", juno.pk)
    mark(sam, juno, stash=5, cred=3)
    sam.does("scum-cash-out", juno.pk)
    assert "at most 4" in sam.is_refused("scum-cash-out", juno.pk)
    assert (fresh(juno).stash, fresh(juno).cred) == (3, 4)


@pytest.mark.parametrize(
    ("load", "items"),
    [
        ("light", ("Medkit", "Detonator")),
        ("normal", ("Medkit", "Armor", "Detonator")),
        ("heavy", ("Medkit", "Armor", "Spacesuit")),
    ],
)
def test_items_are_ticked_up_to_the_load_and_weightless_ones_past_it(sam, juno, load, items):
    sam.does("scum-load", juno.pk, value=load)
    tick(sam, juno, *items, "Communicator")
    assert "has 0 of" in sam.is_refused("scum-item", juno.pk, item(juno, "Spy Gear").id, value=1)


def test_the_table_may_play_a_heavy_load_of_eight_which_cannot_then_shrink(gm, sam, juno):
    gm.does("scum-crew-number", "heavy_load", value=8)
    sam.does("scum-load", juno.pk, value="heavy")
    tick(sam, juno, "Medkit", "Armor", "Spacesuit", "Heavy Blaster")
    assert "already ticked 8" in sam.is_refused("scum-load", juno.pk, value="normal")


def test_another_players_sheet_refuses_every_change(priya, juno):
    friend = juno.friends.first().id
    taps = [
        *((route,) for route in ("healing", "load", "cash-out", "position", "trauma-take", "flashback-pay")),
        ("number", "stress"),
        ("text", "alias"),
        ("armor", "armor"),
        ("item", item(juno, "Armor").id),
        ("list-add", "friend"),
        ("part-edit", "friend", friend),
        ("part-remove", "friend", friend),
    ]
    for route, *args in taps:
        reason = priya.is_refused(f"scum-{route}", juno.pk, *args, value=1, page=f"edit:{juno.pk}")
        assert "belongs to another player" in reason


@pytest.mark.parametrize(
    ("name", "rows", "values"),
    [
        ("ability", "abilities", {"summary": "Shrugs it off", "special_armor": True}),
        ("item", "items", {"load": 2, "fine": True, "armor": True}),
        ("friend", "friends", {"bond": "contact"}),
        ("trauma", "traumas", {}),
        ("catastrophe", "catastrophes", {}),
    ],
)
def test_a_custom_entry_is_added_changed_and_removed(sam, juno, name, rows, values):
    entries = getattr(juno, rows)
    assert "<form" in sam.get("scum-list", juno.pk, name).content.decode()
    sam.does("scum-list-add", juno.pk, name, name="Homebrew", **values)
    part = entries.get(name="Homebrew", **values)
    assert "Homebrew" in sam.get("scum-part", juno.pk, name, part.id).content.decode()
    sam.does("scum-part-edit", juno.pk, name, part.id, name="Rewritten", **values)
    assert fresh(part).name == "Rewritten"
    sam.does("scum-part-remove", juno.pk, name, part.id)
    assert not entries.filter(id=part.id).exists()


def test_shipped_entries_bring_their_rules_with_them(sam, juno):
    for name, shipped in (("ability", "battleborn"), ("item", "stitch-fine-medkit"), ("trauma", "cold")):
        sam.does("scum-list-add", juno.pk, name, shipped=shipped)
    assert "already has" in sam.is_refused("scum-list-add", juno.pk, "ability", shipped="battleborn")
    medkit = item(juno, "Fine Medkit")
    assert (medkit.load, medkit.fine, juno.traumas.get().name) == (2, True, "Cold")
    assert "special" in fresh(juno).armor_left


def test_harm_is_moved_by_hand_only_to_a_row_with_room(sam, juno):
    hurt(sam, juno, 3, "Shot")
    hurt(sam, juno, 1, "Cut")
    cut = juno.harms.get(level=1).id
    assert "is full" in sam.is_refused("scum-part-edit", juno.pk, "harm", cut, name="Cut", level=3)
    sam.does("scum-part-edit", juno.pk, "harm", cut, name="Deep cut", level=2)
    assert harms(juno) == [(2, "Deep cut"), (3, "Shot")]


def test_one_sheets_address_does_not_reach_anothers_entries(sam, juno, oke):
    assert "not at this table" in sam.is_refused("scum-part-remove", juno.pk, "item", item(oke, "Armor").id)
    assert "not at this table" in sam.is_refused("scum-item", juno.pk, item(oke, "Armor").id, value=1)
