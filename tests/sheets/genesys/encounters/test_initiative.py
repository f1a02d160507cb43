import pytest

from sheets.genesys.models import Slot
from tests.sheets.genesys.encounters.table import (
    actor,
    add,
    current,
    moment,
    move_on,
    sides,
    take_turns,
    this_turn,
)
from tests.sheets.genesys.play.taps import finish, pool, refused, roll, start, tap


def initiative(person, sheet, faces):
    """With Cool, for which everyone here has two dice."""
    return roll(person, sheet, "cool", faces, purpose="initiative")


@pytest.fixture
def opened(gm, ambush, tamsin, brute):
    tap(gm, "open", ambush.id)


def test_initiative_is_a_simple_cool_or_vigilance_check(opened, sam, tamsin):
    assert [pool(sam, tamsin, skill, purpose="initiative") for skill in ("cool", "vigilance")] == ["gg", "y"]
    refused(sam, "start", character=tamsin, skill="athletics", purpose="initiative")


@pytest.mark.parametrize(
    ("gms", "players", "order"),
    [
        pytest.param("ss -", "sa aa", ["GM", "PC"], id="successes first"),
        pytest.param("s aa", "s a", ["GM", "PC"], id="then advantage"),
        pytest.param("s a", "sa -", ["PC", "GM"], id="then the players"),
    ],
)
def test_slots_are_ordered(opened, gm, sam, tamsin, brute, gms, players, order):
    initiative(gm, brute, gms)
    assert current().round == 0
    initiative(sam, tamsin, players)
    assert (sides(), moment()) == (order, (1, 1))


def test_the_gm_rolls_for_the_adversaries_or_for_everyone_left(opened, gm):
    tap(gm, "initiative", skill="cool")
    assert (sides(), current().round) == (["GM"], 0)
    assert "all rolled" in refused(gm, "initiative", skill="cool")
    tap(gm, "initiative", skill="vigilance", everyone=1)
    assert (sides(), moment()) == (["PC", "GM"], (1, 1))


def test_nobody_gets_two_slots_when_the_gm_rolls_for_them_meanwhile(opened, gm, sam, tamsin):
    draft = start(sam, tamsin, "cool", purpose="initiative")
    tap(gm, "initiative", skill="cool", everyone=1)
    assert "already been made" in refused(sam, "roll", draft.id)


def test_undoing_the_last_roll_takes_back_its_slot_and_the_round(opened, gm, sam, tamsin, brute):
    initiative(gm, brute, "s -")
    initiative(sam, tamsin, "ss -")
    sam.undoes()
    assert (sides(), current().round) == (["GM"], 0)


def test_the_gm_can_begin_without_a_straggler_who_must_then_roll(opened, gm, sam, tamsin, brute):
    assert "Nobody has rolled" in refused(gm, "next", turn=this_turn())
    initiative(gm, brute, "s -")
    move_on(gm)
    finish(sam, start(sam, tamsin, "cool", purpose="initiative"), "- -")
    move_on(gm)
    assert (sides(), moment()) == (["GM", "PC"], (1, 2))


def test_a_late_arrival_adds_a_slot_without_moving_the_turn(fight, gm, tamsin, brute):
    take_turns(gm, tamsin)
    slot, late = current().slot, add(gm, fight, "Latecomer")
    assert "roll initiative first" in refused(gm, "claim", late.pk)
    initiative(gm, late, "ss ss")
    assert (sides(), current().slot) == (["GM", "PC", "GM", "PC"], slot)
    tap(gm, "claim", late.pk)
    assert actor() == late


def test_someone_who_leaves_and_returns_keeps_their_one_slot(fight, gm, priya, idris):
    tap(gm, "present", fight.id, idris.pk, value=0)
    assert "not in this encounter" in refused(priya, "claim", idris.pk)
    tap(gm, "present", fight.id, idris.pk, value=1)
    tap(priya, "claim", idris.pk)
    assert (actor(), Slot.objects.count()) == (idris, 3)


def test_an_encounters_start_cannot_be_undone_from_under_its_rounds(gm, ambush, tamsin, brute):
    tap(gm, "open", ambush.id)
    opened = gm.last_entry()
    tap(gm, "initiative", skill="cool", everyone=1)
    rolled = gm.last_entry()
    assert current().round == 1
    assert "A later change builds on this" in gm.is_refused("undo", opened.id)
    gm.undoes(rolled)
    gm.undoes(opened)
    ambush.refresh_from_db()
    assert ambush.state == "prepared"
