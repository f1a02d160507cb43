"""Each test's name begins with its quality's. One success with the usual gun deals 7, and so 5 wounds."""

import pytest

from rules.genesys.qualities import QUALITIES
from tests.sheets.genesys.attacks.arena import holds, injuries, statuses, wounds
from tests.sheets.genesys.play import taps
from tests.sheets.genesys.play.taps import balance, letters, refused, tap, vitals
from tests.sheets.scum.play import fresh


def test_all_28_qualities_have_a_test():
    prefixes = [f"test_{each.replace('-', '_')}__" for each in QUALITIES]
    assert len(prefixes) == 28
    assert [each for each in prefixes if not any(name.startswith(each) for name in globals())] == []


def test_accurate__adds_boost(arena, foe):
    assert arena.attack(arena.gun("Accurate 2"), foe, "s").pool == "ggbbp"


def test_inaccurate__adds_setback(arena, foe):
    assert arena.attack(arena.gun("Inaccurate 2"), foe, "s").pool == "ggpkk"


def test_superior__adds_an_advantage(arena, foe):
    assert balance(arena.attack(arena.gun("Superior"), foe, "s")) == "a"


def test_inferior__adds_a_threat(arena, foe):
    assert balance(arena.attack(arena.gun("Inferior"), foe, "s")) == "h"


def test_auto_fire__hits_any_named_target_again_with_the_pool_of_the_hardest(arena, foe):
    hard, unnamed = arena.foe("Hard", ranged_defense=1, soak=4), arena.foe("Unnamed")
    draft = arena.aim(arena.gun("Auto-Fire"), foe, auto_fire=1)
    tap(arena.sam, "name-target", draft.id, hard.pk, value=1)
    check = arena.roll(draft, "ss aa aa aa T")
    arena.cannot_buy(check, "auto-fire", on=unnamed)
    for target in (hard, foe, foe):
        arena.buy(check, "auto-fire", on=target)
    arena.buy(check, "critical", on=hard, hit=1)
    arena.apply(check, "47")
    assert check.pool.endswith("gppk")
    assert wounds(foe, hard, unnamed) == [3 * (9 - 2), 9 - 4, 0]
    assert (injuries(foe), injuries(hard), balance(check)) == ([], ["Head Ringer"], "")


def test_auto_fire__must_be_declared_and_on_the_weapon(arena, foe):
    check = arena.rolls(arena.gun("Auto-Fire"), foe, "sa aa")
    assert check.pool == "ggp"
    arena.cannot_buy(check, "auto-fire")
    assert "no Auto-Fire" in refused(arena.sam, "choose", arena.aim(arena.gun()).id, "auto_fire", value=1)


@pytest.mark.parametrize(
    ("faces", "taken"), [("ss aa", [6, 5 + 2 - 2, 3 * (5 + 2 - 3)]), ("aa a", [0, 3, 6])]
)
def test_blast__hurts_everyone_caught_and_each_minion_apart(arena, foe, faces, taken):
    near, mob = arena.foe("Near"), arena.foe("Mob", kind="minion", size=3, wounds=5, soak=3)
    arena.engage(arena.tamsin, near, mob)
    check = arena.attack(arena.gun("Blast 5"), foe, faces, "blast")
    assert (wounds(foe, near, mob), balance(check)) == (taken, "")


def test_blast__on_a_miss_is_not_had_for_two_advantages(arena, foe):
    assert "3 advantages" in arena.cannot_buy(arena.rolls(arena.gun("Blast 5"), foe, "aa"), "blast")


def test_breach__ignores_ten_soak_a_point(arena):
    golem = arena.foe(soak=12)
    arena.attack(arena.gun("Breach 1"), golem, "s")
    assert wounds(golem) == [5]


def test_pierce__ignores_soak_but_never_adds_damage(arena, foe):
    golem, gun = arena.foe("Golem", soak=5), arena.gun("Pierce 3")
    for target in (golem, foe):
        arena.attack(gun, target, "s")
    assert wounds(golem, foe) == [5, 7]
    assert "7 damage − 2 soak (5, with 3 pierced)" in arena.gm.sees("history")


def test_burn__deals_base_damage_less_soak_for_its_rounds_and_is_bought_once(arena, foe):
    arena.begin()
    check = arena.rolls(arena.gun("Burn 2"), foe, "ss aa aa")
    arena.buy(check, "burn")
    arena.cannot_buy(check, "burn")
    arena.apply(check)
    for total in (6 + 4, 6 + 8, 6 + 8):
        arena.next_round()
        assert wounds(foe) == [total]


@pytest.mark.parametrize("difficulty", [1, 2])
def test_burn__is_ended_by_an_action_and_coordination(arena, foe, difficulty):
    arena.begin()
    arena.attack(arena.gun("Burn 2"), foe, "s aa", "burn")
    arena.next_turn()
    check = arena.roll(taps.choose(arena.gm, arena.escape(foe), difficulty=difficulty), "s")
    assert (check.choices["skill"], check.pool) == ("coordination", "gg" + "p" * difficulty)
    assert (statuses(foe), fresh(arena.encounter).acted) == ({}, True)


def test_concussive__staggers_so_that_the_target_cannot_attack(arena, foe):
    arena.begin()
    arena.attack(arena.gun("Concussive 2"), foe, "s aa", "concussive")
    assert statuses(foe) == {"staggered": 2}
    arena.next_turn()
    assert "staggered" in arena.cannot_roll(arena.aim(arena.gun(owner=foe)))


def test_disorient__adds_setback_to_the_targets_checks(arena, foe):
    arena.attack(arena.gun("Disorient 3"), foe, "s aa", "disorient")
    assert (statuses(foe), arena.pool(arena.gun(owner=foe))) == ({"disoriented": 3}, "ggpk")


def test_ensnare__immobilizes_until_hard_athletics_is_passed(arena, foe):
    check = arena.rolls(arena.gun("Ensnare 3"), foe, "s aa aa")
    arena.buy(check, "ensnare")
    arena.cannot_buy(check, "ensnare")
    arena.apply(check)
    failed = arena.roll(arena.escape(foe))
    assert (failed.choices["skill"], failed.pool, statuses(foe)) == ("athletics", "ggppp", {"immobilized": 3})
    arena.roll(arena.escape(foe), "s")
    assert statuses(foe) == {}


def test_cumbersome__needs_brawn(arena, foe):
    assert "Brawn" in arena.cannot_roll(arena.aim(arena.gun("Cumbersome 4")))
    assert arena.attack(arena.gun("Cumbersome 3"), foe, "s").pool == "ggp"


def test_unwieldy__needs_agility(arena, foe):
    assert "Agility" in arena.cannot_roll(arena.aim(arena.gun("Unwieldy 3")))
    assert arena.attack(arena.gun("Unwieldy 2"), foe, "s").pool == "ggp"


def test_defensive__hinders_only_melee(arena, foe):
    arena.blade("Defensive 2", foe)
    assert [arena.attack(each, foe, "s").pool for each in (arena.gun(), arena.blade())] == ["ggp", "gggppkk"]


def test_deflection__hinders_only_shots(arena, foe):
    arena.blade("Deflection 2", foe)
    assert [arena.attack(each, foe, "s").pool for each in (arena.gun(), arena.blade())] == ["ggpkk", "gggpp"]


@pytest.mark.parametrize("faces", ["aa a", "T f"])
def test_guided__buys_one_new_roll_after_a_miss(arena, foe, faces):
    miss = arena.rolls(arena.gun("Guided 2"), foe, faces)
    arena.roll(arena.again(miss, "guided"), "s")
    assert (wounds(foe), balance(miss)) == ([5], "")
    assert "already" in refused(arena.sam, "again", miss.entry_id, value="guided")


@pytest.mark.parametrize(("faces", "why"), [("sa aa", "Only a miss"), ("aa", "3 advantages")])
def test_guided__needs_a_miss_and_three_advantages(arena, foe, faces, why):
    check = arena.rolls(arena.gun("Guided 2"), foe, faces)
    assert why in refused(arena.sam, "again", check.entry_id, value="guided")


def test_knockdown__leaves_the_target_prone(arena, foe):
    check = arena.attack(arena.blade("Knockdown"), foe, "T", "knockdown")
    assert (list(statuses(foe)), balance(check)) == (["prone"], "")


def test_limited_ammo__needs_a_reload_after_its_attacks_hit_or_miss(arena, foe):
    gun = arena.gun("Limited Ammo 2")
    for faces in ("s", ""):
        arena.attack(gun, foe, faces)
    draft = arena.aim(gun)
    assert "reload" in arena.cannot_roll(draft)
    arena.maneuver("reload", item=gun)
    arena.roll(draft, "s")
    assert wounds(foe) == [10]


def test_limited_ammo__uses_up_what_is_thrown(arena, foe):
    grenades = arena.gun("Limited Ammo 1", thrown=True, quantity=3)
    arena.attack(grenades, foe, "s", second=grenades.id)
    assert fresh(grenades).quantity == 1
    arena.attack(grenades, foe, "s")
    assert "no Gun left" in arena.cannot_roll(arena.aim(grenades))


def test_linked__hits_again_at_most_its_rating_in_times(arena, foe):
    check = arena.rolls(arena.gun("Linked 2"), foe, "s aa aa aa")
    for _ in range(2):
        arena.buy(check, "linked")
    arena.cannot_buy(check, "linked")
    arena.apply(check)
    assert (wounds(foe), balance(check)) == ([15], "aa")


def test_prepare__takes_its_maneuvers_before_each_use(arena, foe):
    arena.begin()
    gun = arena.gun("Prepare 2")
    draft = arena.aim(gun)
    for _ in range(2):
        assert "prepare" in arena.cannot_roll(draft)
        arena.maneuver("prepare", item=gun)
    arena.roll(draft, "s")
    arena.next_round()
    assert "2 more maneuvers" in arena.cannot_roll(arena.aim(gun))
    assert wounds(foe) == [5]


def test_reinforced__armor_keeps_all_soak_and_a_weapon_cannot_be_sundered(arena, foe):
    holds(foe, name="Plate", kind="armor", soak=2, qualities="Reinforced")
    check = arena.rolls(arena.gun("Pierce 3, Breach 1, Sunder"), foe, "sa aa")
    arena.cannot_buy(check, "sunder", item=arena.blade("Reinforced", foe))
    arena.apply(check)
    assert wounds(foe) == [7 - 4]


def test_slow_firing__waits_its_rounds_between_attacks(arena, foe):
    arena.begin()
    gun = arena.gun("Slow-Firing 1")
    arena.attack(gun, foe, "s")
    arena.next_round()
    assert "round 3" in arena.cannot_roll(arena.aim(gun))
    arena.next_round()
    arena.attack(gun, foe, "s")
    assert wounds(foe) == [10]


def test_stun__deals_strain_past_soak(arena, foe):
    arena.attack(arena.gun("Stun 3"), foe, "s aa", "stun")
    assert vitals(foe) == (5, 3)


def test_stun__is_scaled_down_against_a_vehicle(arena):
    truck = arena.foe(kind="vehicle")
    arena.attack(arena.gun("Stun 12"), truck, "s aa", "stun")
    assert vitals(truck) == (0, 1)


def test_stun_damage__goes_to_strain_after_soak(arena, foe):
    arena.attack(arena.gun("Stun Damage"), foe, "s")
    assert vitals(foe) == (0, 5)


def test_sunder__worsens_one_wielded_item_a_step_an_advantage_even_on_a_miss(arena, foe):
    sword, other, sheathed = (arena.blade(owner=foe, carry=each) for each in ("worn", "worn", "carried"))
    check = arena.rolls(arena.blade("Sunder"), foe, "aa aa a")
    arena.cannot_buy(check, "sunder", item=sheathed)
    for _ in range(4):
        arena.buy(check, "sunder", item=sword)
    for item in (sword, other):
        arena.cannot_buy(check, "sunder", item=item)
    arena.apply(check)
    assert (fresh(sword).condition, wounds(foe), balance(check)) == (4, [0], "a")


@pytest.mark.parametrize(("steps", "pool"), [(1, "ggpk"), (2, "ggpp"), (3, None)])
def test_sunder__hinders_the_item_until_mechanics_repairs_it(arena, foe, steps, pool):
    gun = arena.gun()
    check = arena.rolls(arena.gun("Sunder", foe), arena.tamsin, "aa a")
    for _ in range(steps):
        arena.buy(check, "sunder", item=gun)
    arena.apply(check)
    if pool:
        assert arena.pool(gun) == pool
    else:
        assert "too damaged" in refused(arena.sam, "attack", arena.tamsin.pk, item=gun)
    for faces, left in (("", steps), ("s", 0)):
        repair = arena.roll(taps.start(arena.sam, arena.tamsin, purpose="repair", item=gun), faces)
        assert (repair.choices["skill"], repair.pool) == ("mechanics", "gg" + "p" * steps)
        assert fresh(gun).condition == left


def test_tractor__holds_a_vehicle_until_piloting_is_passed(arena):
    truck = arena.foe(kind="vehicle")
    arena.attack(arena.gun("Tractor 4"), truck, "s")
    assert list(statuses(truck)) == ["immobilized"]
    draft = arena.escape(truck)
    assert (draft.choices["skill"], letters(draft)) == ("piloting", "ggpppp")
    arena.roll(draft, "s")
    assert statuses(truck) == {}


def test_tractor__holds_a_person_until_released(arena, foe):
    arena.begin()
    arena.attack(arena.gun("Tractor 1"), foe, "s")
    arena.next_round()
    held = foe.statuses.get(kind="immobilized")
    refused(arena.gm, "start", character=foe, purpose="escape", status=held)
    tap(arena.gm, "status-end", foe.pk, held.id)
    assert statuses(foe) == {}


def test_vicious__adds_ten_a_point_to_its_injuries(arena, foe):
    arena.attack(arena.gun("Vicious 2"), foe, "sa aa", "critical", d100="27")
    assert injuries(foe) == ["Head Ringer"]
