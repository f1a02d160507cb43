"""When an attack lands, that it lands once, and what its symbols can be spent on meanwhile."""

import pytest

from tests.sheets.genesys.attacks.arena import injuries, key, state, statuses, wounds
from tests.sheets.genesys.play.taps import amend, balance, refused, spend, tap, vitals
from tests.sheets.scum.play import fresh


def test_a_players_hit_with_nothing_to_decide_lands_with_the_roll(arena, foe):
    check = arena.rolls(arena.gun(), foe, "s")
    assert (state(check), wounds(foe)) == ("applied", [5])


def test_the_gms_hit_waits_for_a_tap_that_is_not_the_defenders(arena, foe):
    check = arena.rolls(arena.gun(owner=foe), arena.tamsin, "s")
    refused(arena.sam, "apply", check.entry_id)
    assert wounds(arena.tamsin) == [0]
    arena.apply(check)
    assert wounds(arena.tamsin) == [4]


def test_the_gm_can_make_players_attacks_wait(arena, foe):
    tap(arena.gm, "attacks-wait", value=1)
    check = arena.attack(arena.gun(), foe, "s")
    assert (wounds(foe), fresh(check).plan.ready) == ([0], True)
    tap(arena.gm, "apply", check.entry_id)
    assert wounds(foe) == [5]


def test_with_no_target_the_damage_and_injury_are_only_told(arena):
    arena.attack(arena.gun("Vicious 2"), None, "ss aa a", "critical", d100="27")
    told = str(arena.sam.last_entry().payload)
    assert "8 damage" in told
    assert "Head Ringer" in told
    assert vitals(arena.tamsin) == (0, 0)


def test_one_undo_takes_back_all_that_apply_did_and_leaves_the_choices(arena, foe):
    gun = arena.gun("Burn 2, Stun 3")
    check = arena.attack(gun, foe, "T aa aa", "burn", "stun", "critical", d100="43")
    landed = (vitals(foe), statuses(foe), injuries(foe))
    assert landed == ((5, 3 + 1), {"burning": 2, "prone": 0}, ["Bowled Over"])
    arena.sam.undoes()
    assert (vitals(foe), statuses(foe), injuries(foe), state(check)) == ((0, 0), {}, [], "open")
    arena.apply(check, "43")
    assert (vitals(foe), statuses(foe), injuries(foe)) == landed


def test_an_attack_is_applied_only_once(arena, foe):
    check = arena.attack(arena.gun(), foe, "sa aa")
    assert "already been applied" in refused(arena.gm, "apply", check.entry_id)
    assert "already been applied" in arena.cannot_buy(check, "critical")
    assert wounds(foe) == [5]


@pytest.mark.parametrize("how", ["left", "defeated"])
def test_a_target_that_is_gone_is_neither_rolled_against_nor_hit(arena, how):
    rival, gun = arena.foe(kind="rival", wounds=4), arena.gun()
    check = arena.rolls(gun, rival, "sa aa")
    draft = arena.aim(gun)
    if how == "left":
        tap(arena.gm, "present", arena.encounter.id, rival.pk, value=0)
    else:
        tap(arena.gm, "damage-take", rival.pk, amount=8, track="wounds")
    assert "no longer in the fight" in arena.cannot_roll(draft)
    assert "no longer in the fight" in refused(arena.sam, "apply", check.entry_id)
    tap(arena.sam, "attack-drop", check.entry_id)
    assert state(check) == "dropped"


def test_the_same_tap_from_two_screens_buys_once(arena, foe):
    check = arena.rolls(arena.gun("Linked 3"), foe, "s aa aa")
    tap(arena.gm, "buy-effect", check.entry_id, key=key(check, "linked"), seen=0)
    assert "Someone else" in arena.cannot_buy(check, "linked", seen=0)
    assert balance(check) == "aa"


def test_general_options_and_purchases_draw_on_the_same_symbols(arena, foe):
    check = arena.rolls(arena.gun("Stun 3"), foe, "s aa")
    arena.buy(check, "stun")
    assert "left" in refused(arena.sam, "spend", check.entry_id, "boost-ally")
    tap(arena.sam, "put-back", check.entry_id, key=key(check, "stun"))
    spend(arena.sam, check, "boost-ally")
    assert "left" in arena.cannot_buy(check, "stun")
    arena.apply(check)
    assert (vitals(foe), balance(check)) == ((5, 0), "")


def test_undoing_a_dismissal_does_not_let_symbols_be_spent_twice(arena, foe):
    check = arena.rolls(arena.gun("Stun 3"), foe, "s aa")
    arena.buy(check, "stun")
    tap(arena.sam, "attack-drop", check.entry_id)
    dismissal = arena.sam.last_entry()
    spend(arena.sam, check, "boost-ally")
    assert "since been spent. Undo “2 advantages spent" in arena.sam.is_refused("undo", dismissal.id)
    arena.sam.undoes()
    arena.sam.undoes(dismissal)
    arena.apply(check)
    assert vitals(foe) == (5, 3)


def test_amending_an_attack_clears_its_choices_and_changes_its_damage(arena, foe):
    check = arena.rolls(arena.gun("Stun 3"), foe, "s aa")
    arena.buy(check, "stun")
    arena.apply(amend(arena.sam, check, "ggbp", "s"))
    assert (vitals(foe), balance(check)) == ((6, 0), "aa")


def test_an_attack_that_leaves_its_target_overpowered_can_be_undone(arena, foe):
    check = arena.attack(arena.gun(crit=2), foe, "s aa", "critical", d100="78")
    assert injuries(foe) == ["Overpowered"]
    arena.gm.undoes()
    assert (injuries(foe), wounds(foe), state(check)) == ([], [0], "open")
