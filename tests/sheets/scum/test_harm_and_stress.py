import pytest

from tests.sheets.scum.play import (
    fresh,
    give,
    harms,
    hurt,
    mark,
    resist,
    roll,
)


@pytest.fixture
def overflowing(gm, juno):
    hurt(gm, juno, 3, "Shot")
    return hurt(gm, juno, 3, "Crushed")


def status(sheet):
    return fresh(sheet).character.status


def test_harm_for_a_full_row_moves_up_repeatedly(sam, juno):
    for level, name in ((2, "A"), (2, "B"), (1, "C"), (1, "D"), (1, "E")):
        hurt(sam, juno, level, name)
    assert harms(juno) == [(1, "C"), (1, "D"), (2, "A"), (2, "B"), (3, "E")]


def test_harm_above_a_full_level_three_waits_for_the_gm_alone(gm, sam, juno, overflowing):
    assert "Only a GM" in sam.is_refused("scum-overflow-settle", overflowing.id, name="A scratch")
    assert "Only a GM" in sam.is_refused("scum-dismiss", overflowing.id)
    gm.does("scum-new-job")
    assert (fresh(overflowing).state, status(juno), harms(juno)) == ("overflowing", "active", [(3, "Shot")])


def test_the_gm_may_choose_a_catastrophe_and_must_name_it(gm, juno, overflowing):
    assert "cannot be empty" in gm.is_refused("scum-overflow-settle", overflowing.id)
    gm.does("scum-overflow-settle", overflowing.id, name="Loses an arm")
    assert (juno.catastrophes.get().name, status(juno)) == ("Loses an arm", "active")
    assert "already been settled" in gm.is_refused("scum-overflow-settle", overflowing.id, death=1)


def test_the_gm_may_choose_death_and_the_dead_roll_no_more(gm, sam, juno, overflowing):
    gm.does("scum-overflow-settle", overflowing.id, death=1)
    assert "Juno is dead" in sam.is_refused("scum-start", character=juno.pk, what="helm")


def test_level_four_harm_kills_unless_resisted(gm, sam, priya, juno, oke):
    resist(sam, give(gm, juno, "harm", 4, text="Spaced"), "6 1 1")
    priya.does("scum-take", give(gm, oke, "harm", 4).id)
    assert (status(juno), harms(juno), status(oke)) == ("active", [(3, "Spaced")], "dead")


@pytest.mark.parametrize(
    ("ticks", "left", "spare"),
    [
        (5, [(1, "A"), (2, "B"), (2, "C"), (3, "D")], 5),
        (8, [(1, "B"), (1, "C"), (2, "D")], 2),
        (12, [(1, "D")], 0),
    ],
)
def test_a_full_healing_clock_drops_each_harm_a_level_and_carries_over(sam, juno, ticks, left, spare):
    for level, name in ((1, "A"), (2, "B"), (2, "C"), (3, "D")):
        hurt(sam, juno, level, name)
    sam.does("scum-healing", juno.pk, value=ticks)
    assert (harms(juno), fresh(juno).healing) == (left, spare)


def test_new_harm_empties_the_healing_clock(sam, juno):
    sam.does("scum-healing", juno.pk, value=4)
    hurt(sam, juno, 1, "Winded")
    assert fresh(juno).healing == 0


def test_the_last_stress_box_brings_a_chosen_trauma_and_stress_returns_to_none(sam, juno):
    mark(sam, juno, stress=8)
    assert "not full" in sam.is_refused("scum-trauma-take", juno.pk, name="Cold")
    roll(sam, juno, "resolve", "1")
    assert (fresh(juno).stress, juno.traumas.count()) == (9, 0)
    assert "Pick a trauma" in sam.is_refused("scum-start", character=juno.pk, what="resolve")
    sam.does("scum-trauma-take", juno.pk, name="Cold")
    assert (fresh(juno).stress, juno.traumas.get().name) == (0, "Cold")


def test_each_trauma_is_different_and_the_fourth_retires_the_character(sam, juno):
    for name in ("Cold", "Haunted", "Soft"):
        mark(sam, juno, stress=9)
        sam.does("scum-trauma-take", juno.pk, name=name)
    mark(sam, juno, stress=9)
    assert "already" in sam.is_refused("scum-trauma-take", juno.pk, name="cold")
    assert status(juno) == "active"
    sam.does("scum-trauma-take", juno.pk, name="Afraid of the dark")
    assert status(juno) == "retired"
