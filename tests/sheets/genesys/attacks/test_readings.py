"""Each of the six differences, by the quick reference and by the rulebook."""

import pytest

from rules.genesys.readings import DIFFERENCES
from tests.sheets.genesys.attacks.arena import statuses, wounds
from tests.sheets.genesys.play.taps import balance, choose, refused


def both_ways(reading, quick, rulebook):
    cases = [pytest.param((), quick, id="quick"), pytest.param((reading,), rulebook, id="rulebook")]
    return pytest.mark.parametrize(("rulebook", "expected"), cases)


@pytest.fixture
def arena(arena, rulebook):
    arena.by_the_rulebook(*rulebook)
    return arena


@pytest.mark.parametrize("reading", [each.id for each in DIFFERENCES])
def test_each_reading_has_a_test(reading):
    assert any(name.startswith(f"test_{reading}_") for name in globals())


@both_ways("blast", [5, 3, 0], [5, 0, 3])
def test_blast_catches_those_engaged_with_the_attacker_or_the_target(arena, foe, expected):
    by_attacker, by_target = arena.foe("Near"), arena.foe("Far")
    arena.engage(arena.tamsin, by_attacker)
    arena.engage(foe, by_target)
    arena.attack(arena.gun("Blast 4"), foe, "s aa", "blast")
    assert wounds(foe, by_attacker, by_target) == expected


@both_ways("breach", ("ggpk", [1]), ("ggpkk", [2]))
def test_breach_ignores_a_vehicles_defense_or_its_armor(arena, expected):
    truck = arena.foe(kind="vehicle", soak=2, ranged_defense=2)
    check = arena.attack(arena.gun("Breach 1", damage=29), truck, "s")
    assert (check.pool, wounds(truck)) == expected


@both_ways("burn", [5, 9, 9], [9, 9, 13])
def test_burn_hurts_as_the_round_or_the_victims_turn_starts(arena, foe, expected):
    arena.begin()
    arena.attack(arena.gun("Burn 3"), foe, "s aa", "burn")
    seen = []
    for _ in range(3):
        arena.next_turn()
        if len(seen) != 1:
            arena.gm.does("genesys-claim", foe.pk)
        seen += wounds(foe)
    assert seen == expected


@both_ways("guided", ("gggggppp", "a"), ("gggpp", ""))
def test_guided_adds_to_the_attack_or_rolls_alone(arena, foe, expected):
    miss = arena.rolls(arena.gun("Guided 3, Superior"), foe, "aa", range="long")
    second = arena.roll(arena.again(miss, "guided"), "s")
    assert (second.pool, balance(second)) == expected
    assert wounds(foe) == [5]


@both_ways("knockdown", "aa", "")
def test_knockdown_costs_the_same_or_more_against_the_large(arena, expected):
    ogre = arena.foe(silhouette=3)
    check = arena.attack(arena.blade("Knockdown"), ogre, "s aa aa", "knockdown")
    assert (list(statuses(ogre)), balance(check)) == (["prone"], expected)


@pytest.mark.parametrize("quality", ["Cumbersome 5", "Unwieldy 4"])
@both_ways("unwieldy", "barred", "harder")
def test_unwieldy_or_cumbersome_bars_the_weapon_or_makes_it_harder(arena, foe, quality, expected):
    draft = arena.aim(arena.gun(quality))
    if expected == "barred":
        assert quality in arena.cannot_roll(draft)
        refused(arena.sam, "choose", draft.id, "overrule", value=1)
        choose(arena.gm, draft, overrule=1)
    assert (arena.roll(draft, "s").pool, wounds(foe)) == ("ggppp", [5])
