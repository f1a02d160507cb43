"""Undoing an old entry of a fight leaves a table that play could have reached."""

import pytest

from sheets.genesys.models import Encounter
from tests.sheets.genesys.attacks.arena import Arena, state
from tests.sheets.genesys.encounters.table import (
    add,
    afflict,
    attack,
    current,
    maneuver,
    move_on,
    statuses,
    this_turn,
)
from tests.sheets.genesys.play.taps import give, passes, refused, roll, tap
from tests.sheets.scum.play import fresh


@pytest.fixture
def arena(gm, sam, tamsin):
    return Arena(gm, sam, tamsin)


def blocked(gm, entry):
    return gm.is_refused("undo", entry.id)


@pytest.mark.parametrize("later", ["initiative", "reveal", "attack"])
def test_a_start_is_not_undone_from_under_what_happened_in_the_fight(gm, sam, ambush, brute, tamsin, later):
    tap(gm, "open", ambush.id)
    start = gm.last_entry()
    if later == "initiative":
        tap(gm, "initiative", skill="cool")
    elif later == "reveal":
        tap(gm, "reveal", brute.pk, value=1)
    else:
        attack(sam, tamsin, brute)
    assert "first" in blocked(gm, start)
    gm.undoes()
    gm.undoes(start)
    assert fresh(ambush).state == Encounter.State.PREPARED


@pytest.mark.parametrize("later", ["initiative", "attack", "engage"])
def test_an_arrival_is_not_undone_once_it_has_been_built_on(gm, sam, ambush, tamsin, later):
    tap(gm, "open", ambush.id)
    late, arrival = add(gm, ambush, "Late"), gm.last_entry()
    if later == "initiative":
        tap(gm, "initiative", skill="cool")
    elif later == "attack":
        attack(sam, tamsin, late, item=give(sam, tamsin, "bow"))
    else:
        tap(sam, "engage", tamsin.pk, value=late)
    assert "first" in blocked(gm, arrival)


def test_next_is_not_undone_from_under_the_turn_that_it_began(gm, fight, brute):
    move_on(gm)
    moved = gm.last_entry()
    tap(gm, "claim", brute.pk)
    assert "takes the turn" in blocked(gm, moved)


@pytest.mark.parametrize("later", ["maneuver", "action"])
def test_a_claim_is_not_undone_from_under_its_turn(gm, sam, fight, tamsin, brute, later):
    tap(sam, "claim", tamsin.pk)
    claim = sam.last_entry()
    if later == "maneuver":
        maneuver(sam, tamsin)
    else:
        attack(sam, tamsin, brute)
    assert "first" in blocked(gm, claim)


def test_the_initiative_of_someone_who_has_acted_stands(gm, sam, priya, ambush, brute, tamsin, idris):
    tap(gm, "open", ambush.id)
    roll(sam, tamsin, "cool", purpose="initiative")
    roll(priya, idris, "cool", purpose="initiative")
    his = priya.last_entry()
    tap(gm, "initiative", skill="cool")
    tap(priya, "claim", idris.pk)
    assert "takes the turn" in blocked(gm, his)


def test_a_turn_is_not_undone_after_its_encounter_has_ended(gm, fight, tamsin):
    afflict(gm, tamsin, "disoriented")
    tap(gm, "claim", tamsin.pk)
    move_on(gm)
    moved = gm.last_entry()
    passes(gm, "encounter")
    assert "The encounter ends" in blocked(gm, moved)
    assert statuses(tamsin) == []


def test_an_attack_is_not_reopened_after_its_encounter_has_ended(arena, gm, tamsin):
    check = arena.attack(arena.gun(owner=arena.foe()), tamsin, "s")
    applied = gm.last_entry()
    passes(gm, "encounter")
    assert "The encounter ends" in blocked(gm, applied)
    gm.undoes()
    gm.undoes(applied)
    assert state(check) == "open"


def test_putting_a_weapon_away_is_not_undone_into_full_hands(gm, sam, tamsin):
    halberd = give(sam, tamsin, "halberd", carry="worn")
    tap(sam, "item-carry", tamsin.pk, halberd.id, value="stowed")
    stowed = sam.last_entry()
    give(sam, tamsin, "sword", carry="worn")
    assert "draws Sword" in blocked(gm, stowed)


def test_a_weapon_that_has_been_used_is_not_undone_off_the_sheet(arena, gm, sam, tamsin):
    sword = give(sam, tamsin, "sword", carry="worn")
    drawn = sam.last_entry()
    arena.attack(sword, arena.foe(), "")
    assert "first" in blocked(gm, drawn)


def test_a_miss_is_not_amended_into_a_hit_after_its_guided_roll(arena, sam):
    check = arena.rolls(arena.gun("Guided 1"), arena.foe(), "aa a")
    arena.roll(arena.again(check, "guided"))
    assert "first" in refused(sam, "amend", check.entry_id, g=2, b=1, p=1, faces="s")


def test_what_someone_else_does_in_the_fight_blocks_no_undo(gm, sam, priya, fight, tamsin, idris, brute):
    afflict(gm, brute, "prone")
    prone = gm.last_entry()
    give(priya, idris, "sword", carry="worn")
    drawn = priya.last_entry()
    late, arrival = add(gm, fight, "Late"), gm.last_entry()
    maneuver(sam, tamsin)
    tap(sam, "next", turn=this_turn())
    for entry in (prone, drawn, arrival):
        gm.undoes(entry)
    assert not current().fighters.get(sheet=late).present


def test_a_night_is_not_undone_from_under_an_attack_rolled_since(arena, gm, sam):
    passes(gm, "encounter", "night")
    night = gm.last_entry()
    arena.roll(arena.aim(arena.gun()), "s")
    assert "Undo “Tamsin's" in gm.is_refused("undo", night.id)


@pytest.mark.parametrize("route", ["undo", "redo"])
def test_no_night_comes_or_goes_under_a_fight_that_began_since(gm, tamsin, ambush, route):
    passes(gm, "night")
    night = gm.last_entry()
    if route == "redo":
        gm.undoes()
    tap(gm, "open", ambush.id)
    assert "Undo “Ambush begins" in gm.is_refused(route, night.id)
