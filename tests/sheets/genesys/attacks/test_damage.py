"""What a hit does to each kind of target, and what a defender or the GM can do about it."""

import pytest

from campaign.genesys.models import Party
from sheets.genesys.models import TalentRank
from tests.sheets.genesys.attacks.arena import injuries, wounds
from tests.sheets.genesys.play import taps
from tests.sheets.genesys.play.taps import balance, hero, letters, refused, tap, vitals, waiting
from tests.sheets.scum.play import fresh


def knows(sheet, talent, ranks):
    TalentRank.objects.bulk_create(TalentRank(sheet=sheet, key=talent) for _ in range(ranks))


def test_damage_is_base_and_brawn_and_every_net_success_less_soak(arena, foe):
    arena.attack(arena.blade(), foe, "ss ss f")
    assert vitals(foe) == (2 + 3 + 3 - 2, 0)


def test_a_miss_has_nothing_to_apply_and_buys_no_active_quality(arena, foe):
    check = arena.rolls(arena.gun("Stun 2"), foe, "s aa f")
    arena.cannot_buy(check, "stun")
    assert "missed" in refused(arena.sam, "apply", check.entry_id)


def test_minions_fall_one_by_one_and_a_critical_injury_fells_one_unrolled(arena, dice):
    mob = arena.foe(kind="minion", size=3, wounds=4, soak=3)
    arena.attack(arena.gun("Stun Damage"), mob, "s")
    assert (vitals(mob), hero(mob).standing) == ((4, 0), 3)
    arena.attack(arena.gun(damage=3), mob, "sa aa", "critical")
    assert (wounds(mob), hero(mob).standing, injuries(mob)) == ([4 + 1 + 5], 1, [])


@pytest.mark.parametrize(("kind", "after"), [("rival", ((7, 0), True, 0)), ("nemesis", ((5, 2), False, 1))])
def test_past_the_threshold_a_rival_is_defeated_and_a_nemesis_owes_an_injury(arena, kind, after):
    foe = arena.foe(kind=kind, wounds=4)
    arena.attack(arena.gun("Stun 2"), foe, "s aa", "stun")
    assert (vitals(foe), hero(foe).defeated, fresh(foe).injuries_due) == after


def test_a_point_at_a_vehicles_scale_is_ten_at_a_persons(arena, foe):
    truck = arena.foe("Truck", kind="vehicle", soak=1)
    arena.attack(arena.gun(damage=28), truck, "s")
    arena.attack(arena.gun(owner=truck, damage=2), foe, "s")
    assert wounds(truck, foe) == [(29 - 10) // 10, 30 - 2]


def test_a_critical_injury_needs_damage_past_soak(arena):
    golem = arena.foe(soak=7)
    check = arena.rolls(arena.gun(), golem, "sa aa")
    arena.cannot_buy(check, "critical")
    arena.apply(check)
    assert wounds(golem) == [0]


def test_each_extra_activation_adds_ten_to_one_injury_that_the_server_rolls(arena, foe, dice):
    dice.append(27)
    check = arena.attack(arena.gun(crit=2), foe, "T aa aa", "critical", "critical", "critical")
    assert (injuries(foe), balance(check)) == (["Head Ringer"], "")


def test_overpowered_gives_one_free_attack_with_the_same_pool(arena, foe):
    arena.begin()
    spare = arena.gun(damage=3)
    first = arena.attack(arena.gun("Superior"), foe, "s aa", "critical", d100="78", second=spare.id)
    second = arena.roll(arena.again(first, "overpowered"), "sa")
    arena.buy(second, "second")
    arena.apply(second)
    assert (second.pool, wounds(foe)) == ("ggpp", [5 + 5 + 2])
    assert "no free attack" in refused(arena.sam, "again", first.entry_id, value="overpowered")


def test_a_repeated_attack_cannot_change_target_or_declare_auto_fire(arena, foe):
    first = arena.attack(arena.gun("Auto-Fire"), foe, "sa aa", "critical", d100="78")
    draft = arena.again(first, "overpowered")
    assert "repeats" in refused(arena.sam, "target", draft.id, value=arena.foe("Hard", adversary=3))
    assert "repeats" in refused(arena.sam, "choose", draft.id, "auto_fire", value=1)


def test_dodge_is_the_defenders_and_upgrades_the_attack_for_strain(arena, foe, priya):
    knows(arena.tamsin, "dodge", 2)
    draft = arena.aim(arena.gun(owner=foe), secret=0)
    refused(arena.sam, "dodge", draft.id, value=3)
    refused(priya, "dodge", draft.id, value=1)
    tap(arena.sam, "dodge", draft.id, value=2)
    assert (letters(draft), vitals(arena.tamsin)) == ("ggrp", (0, 0))
    arena.roll(draft)
    assert vitals(arena.tamsin) == (0, 2)


def test_parry_takes_damage_off_before_soak_and_can_forestall_an_injury(arena, foe, tamsin):
    knows(tamsin, "parry", 2)
    arena.blade()
    check = arena.rolls(arena.blade(owner=foe, damage=4), tamsin, "sa aa")
    arena.buy(check, "critical")
    tap(arena.sam, "react", check.entry_id, tamsin.pk, how="parrying", value=1)
    arena.apply(check)
    assert (vitals(tamsin), injuries(tamsin), balance(check)) == ((0, 3), [], "aaa")


@pytest.mark.parametrize("because", ["shot", "empty-handed", "winded"])
def test_parry_needs_melee_a_weapon_in_hand_and_strain_to_spend(arena, foe, tamsin, because):
    knows(tamsin, "parry", 1)
    arena.blade(carry="carried" if because == "empty-handed" else "worn")
    if because == "winded":
        taps.injure(arena.sam, tamsin, "winded")
    check = arena.rolls((arena.gun if because == "shot" else arena.blade)(owner=foe), tamsin, "s")
    assert "cannot" in refused(arena.sam, "react", check.entry_id, tamsin.pk, how="parrying", value=1)


def test_tough_as_nails_makes_the_injury_roll_one_for_a_story_point(arena, foe, tamsin):
    check = arena.rolls(arena.gun("Vicious 5", foe), tamsin, "sa aa")
    arena.buy(check, "critical")
    Party.objects.update(player_points=0, gm_points=0)
    assert "no story points" in refused(arena.sam, "react", check.entry_id, tamsin.pk, how="tough", value=1)
    Party.objects.update(player_points=1)
    tap(arena.sam, "react", check.entry_id, tamsin.pk, how="tough", value=1)
    arena.apply(check)
    assert (injuries(tamsin), vitals(tamsin), taps.points()) == (["Minor Nick"], (4, 1), (0, 1))


def test_only_the_gm_edits_the_damage(arena, foe):
    check = arena.rolls(arena.gun(), foe, "sa aa")
    refused(arena.sam, "attack-damage", check.entry_id, value=11)
    tap(arena.gm, "attack-damage", check.entry_id, value=11)
    arena.apply(check)
    assert wounds(foe) == [9]


def test_only_the_gm_changes_who_is_caught_and_may_add_the_target(arena, foe):
    near, far = arena.foe("Near"), arena.foe("Far")
    arena.engage(arena.tamsin, near)
    check = arena.rolls(arena.gun("Blast 4"), foe, "s aa")
    arena.buy(check, "blast")
    refused(arena.sam, "caught", check.entry_id, far.pk, value=1)
    for sheet, caught in ((near, 0), (far, 1), (foe, 1)):
        tap(arena.gm, "caught", check.entry_id, sheet.pk, value=caught)
    arena.apply(check)
    assert wounds(foe, near, far) == [5 + 3, 0, 3]


def test_disabling_replaces_the_damage(arena, foe):
    check = arena.attack(arena.gun(), foe, "sa aa", "disable")
    assert (wounds(foe), waiting(foe), balance(check)) == ([0], ["Disabled by Tamsin"], "")
