"""What the table reads of an attack."""

import pytest

from tests.sheets.genesys.play.taps import damage, passes, tap, vitals


def test_a_minion_group_is_a_plural_on_every_screen(arena, gm, sam, tamsin):
    thugs = arena.foe("Thugs", kind="minion", size=3, wounds=4)
    arena.begin()
    arena.next_turn()
    arena.attack(arena.blade(owner=thugs), tamsin, "ss")
    arena.next_turn()
    arena.attack(arena.gun("Knockdown"), thugs, "s aa", "knockdown")
    for line in ("Thugs attack ", "Thugs take the turn", "Thugs engage Tamsin", "Thugs' attack with Blade"):
        assert all(line in each.sees("party") for each in (gm, sam)), line
    assert "Thugs are prone" in gm.sees("party")


@pytest.mark.parametrize(("qualities", "track"), [("", "hull trauma"), ("Stun Damage", "system strain")])
def test_a_vehicle_has_armor_hull_trauma_and_system_strain(arena, gm, sam, qualities, track):
    truck = arena.foe("Truck", kind="vehicle", soak=1)
    tap(gm, "attacks-wait", value=1)
    check = arena.rolls(arena.gun(qualities, damage=29), truck, "s")
    assert f"30 damage − 10 armor, at 10 to a point = 2 {track}" in gm.sees("party")
    assert "30 damage before armor" in sam.sees("party")
    tap(gm, "apply", check.entry_id)
    assert f"Truck: {track} 0 → 2" in gm.sees("party")
    assert track not in sam.sees("party")


def test_damage_by_hand_to_a_vehicle_is_less_its_armor(arena, gm):
    truck = arena.foe("Truck", kind="vehicle", soak=1)
    assert "Hull System Take it, less armor 1" in gm.sees("genesys-damage", truck.pk)
    damage(gm, truck, 4, soaked=1)
    assert "Truck: hull trauma 0 → 3 (4 damage less 1 armor)" in gm.sees("party")


def test_one_wound_is_a_singular(arena, gm, tamsin, foe):
    arena.rolls(arena.gun(owner=foe, damage=3), tamsin, "s")
    assert "4 damage − 3 soak = 1 wound " in gm.sees("party")


@pytest.fixture
def forceful(gm, sam, tamsin):
    tap(sam, "power", tamsin.pk, value="forceful-personality")
    passes(gm, "session")


def test_the_card_shows_the_strain_that_forceful_personality_will_deal(arena, gm, sam, foe, forceful):
    check = arena.rolls(arena.gun("Stun Damage, Stun 3"), foe, "s aa", power=1)
    assert "7 damage − 2 soak, doubled by Forceful Personality = 10 strain" in gm.sees("party")
    assert "10 strain" not in sam.sees("party")
    arena.buy(check, "stun")
    arena.apply(check)
    assert vitals(foe) == (0, 16)
    assert "strain 10 → 16 (Stun, doubled by Forceful Personality)" in gm.sees("party")


def test_forceful_personality_leaves_wounds_alone(arena, gm, foe, forceful):
    arena.attack(arena.gun(), foe, "s", power=1)
    assert "Vex: wounds 0 → 5 (7 damage − 2 soak)" in gm.sees("party")
