"""What a fight asks or offers is answered once, and only while it stands."""

import pytest

from sheets.genesys.models import Attack
from tests.sheets.genesys.attacks.arena import Arena, key, state
from tests.sheets.genesys.encounters.table import (
    actor,
    add,
    begin,
    current,
    maneuver,
    move_on,
    no_maneuver,
    prepare,
    this_turn,
    told,
)
from tests.sheets.genesys.play.taps import balance, injure, passes, post, refused, tap, vitals
from tests.sheets.scum.play import fresh


@pytest.fixture
def arena(gm, sam, tamsin):
    return Arena(gm, sam, tamsin)


def next_fight(gm, *party):
    encounter = prepare(gm, "Later")
    return begin(gm, encounter, *party, add(gm, encounter, "Lurker"))


def test_the_end_is_nigh_is_put_to_the_gm_when_its_encounter_ends(gm, sam, fight, tamsin):
    injure(gm, tamsin, "the-end-is-nigh")
    passes(gm, "encounter")
    assert "The End is Nigh was still running for Tamsin" in told(gm)
    assert "Was Tamsin treated in time?" in gm.sees("dashboard")
    assert "Was Tamsin treated in time?" not in sam.sees("party")


def test_an_unsettled_doom_does_not_kill_in_the_next_fight(gm, fight, tamsin, idris):
    injure(gm, tamsin, "the-end-is-nigh")
    passes(gm, "encounter", "week")
    next_fight(gm, tamsin, idris)
    move_on(gm, 9)
    assert (fresh(tamsin).character.in_play, "treated in time?" in gm.sees("dashboard")) == (True, True)


@pytest.mark.parametrize("older", [False, True])
def test_a_doom_suffered_outside_a_fight_does_not_kill_in_the_next(gm, tamsin, idris, older):
    injure(gm, tamsin, "the-end-is-nigh")
    assert "treated in time?" in gm.sees("dashboard")
    if older:  # from before the GM was asked
        tamsin.injuries.update(unsettled=False)
    next_fight(gm, tamsin, idris)
    move_on(gm, 9)
    assert (fresh(tamsin).character.in_play, "treated in time?" in gm.sees("dashboard")) == (True, True)


@pytest.mark.parametrize(("answer", "lives"), [("lives", True), ("dies", False)])
def test_the_gm_settles_a_doom_once(gm, sam, fight, tamsin, answer, lives):
    doom = injure(gm, tamsin, "the-end-is-nigh")
    assert "rounds are counting" in refused(gm, "doom", tamsin.pk, doom.id, value=answer)
    passes(gm, "encounter")
    refused(sam, "doom", tamsin.pk, doom.id, value="lives")
    tap(gm, "doom", tamsin.pk, doom.id, value=answer)
    assert (fresh(tamsin).character.in_play, fresh(doom).healed) == (lives, False)
    for again in ("lives", "dies"):
        assert "already been settled" in refused(gm, "doom", tamsin.pk, doom.id, value=again)
    assert "treated in time?" not in gm.sees("dashboard")


def test_the_sheet_says_when_a_doom_is_in_its_last_round(gm, sam, fight, tamsin):
    injure(gm, tamsin, "the-end-is-nigh")
    assert "Tamsin dies as the next round ends" in sam.sees("sheet", tamsin.pk)
    move_on(gm, 3)
    assert "Tamsin dies as this round ends" in sam.sees("sheet", tamsin.pk)


def test_a_claim_meant_for_an_earlier_slot_is_refused(gm, sam, fight, tamsin):
    first = this_turn()
    move_on(gm, 2)
    assert "moved on" in refused(sam, "claim", tamsin.pk, turn=first)
    assert actor() is None


def test_a_slot_is_claimed_once_from_two_seats(gm, sam, fight, tamsin):
    tap(sam, "claim", tamsin.pk, turn=this_turn())
    assert "already claimed" in refused(gm, "claim", tamsin.pk, turn=this_turn())


def test_one_maneuver_tapped_from_two_seats_is_not_a_second_for_strain(gm, sam, fight, tamsin):
    seen = {"turn": this_turn(), "made": 0}
    maneuver(sam, tamsin, "aim", **seen)
    assert "has just been made" in no_maneuver(gm, tamsin, "aim", **seen)
    assert (vitals(tamsin), current().maneuvers) == ((0, 0), 1)


@pytest.mark.parametrize(
    ("route", "form"), [("initiative", {"skill": "cool", "everyone": 1}), ("next", {"turn": "0-None"})]
)
def test_a_tap_meant_for_the_last_fight_does_nothing_to_this_one(
    gm, ambush, brute, tamsin, idris, route, form
):
    begin(gm, ambush)
    passes(gm, "encounter")
    begin(gm, prepare(gm, "Later"), tamsin)
    assert "has ended" in refused(gm, route, encounter=ambush, **form)


def test_guided_lapses_with_the_round(arena):
    foe = arena.foe()
    arena.begin()
    check = arena.rolls(arena.gun("Guided 2"), foe, "aa a")
    arena.next_round()
    assert "lapsed" in refused(arena.sam, "again", check.entry_id, value="guided")


def test_guided_is_not_rolled_a_fight_later(arena, gm):
    check = arena.rolls(arena.gun("Guided 2"), arena.foe(), "aa a")
    draft = arena.again(check, "guided")
    passes(gm, "encounter")
    assert "lapsed" in refused(arena.sam, "again", check.entry_id, value="guided")
    assert "lapsed" in arena.cannot_roll(draft)


def test_an_adversarys_overpowered_gives_no_free_attack_a_fight_later(arena, gm):
    check = arena.attack(arena.gun(crit=2), arena.foe(), "s aa", "critical", d100="78")
    passes(gm, "encounter")
    assert "lapsed" in refused(arena.sam, "again", check.entry_id, value="overpowered")


def test_a_purchase_put_back_from_two_seats_goes_back_once(arena, gm, sam):
    check = arena.rolls(arena.gun(crit=1), arena.foe(), "s aa")
    for _ in range(2):
        arena.buy(check, "critical")
    tap(sam, "put-back", check.entry_id, key=key(check, "critical"), seen=2)
    assert "Look again" in post(gm, "put-back", check.entry_id, key=key(check, "critical"), seen=2).text
    assert balance(check) == "a"


def test_quick_taps_on_the_damage_all_count(arena, gm, tamsin):
    check = arena.rolls(arena.gun(owner=arena.foe()), tamsin, "s")
    for _ in range(3):
        tap(gm, "attack-damage", check.entry_id, value=8, by=1)
    arena.apply(check)
    assert (state(check), vitals(tamsin)) == (Attack.State.APPLIED, (7 + 3 - 3, 0))
