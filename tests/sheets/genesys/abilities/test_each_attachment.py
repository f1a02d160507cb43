"""Each attachment and craftsmanship, in play. `t` is the stage."""

import pytest

from rules.genesys.catalogue import SHIPPED
from tests.sheets.genesys.abilities.stage import Cases, added, struck_with
from tests.sheets.genesys.attacks.arena import injuries, statuses, wounds
from tests.sheets.genesys.play.taps import (
    hero,
    refused,
    tap,
    vitals,
)
from tests.sheets.scum.play import fresh

case = Cases()


@case
def balanced_hilt(t):
    assert t.pool(t.fit(t.blade(encumbrance=1), "balanced-hilt"), t.vex) == "gggbpp"
    assert t.pool(t.fit(t.blade("Inaccurate 2", encumbrance=1), "balanced-hilt"), t.vex) == "gggppk"


@case
def bipod_mount(t):
    gun = t.fit(t.gun("Cumbersome 5", encumbrance=4), "bipod-mount")
    assert t.pool(gun, t.vex) == "ggppp"
    t.use(f"item-{gun.id}-bipod-mount")
    assert (t.pool(gun, t.vex), hero(t.tamsin).encumbrance.value) == ("ggp", 2)


@case
def duelist_cross_guard(t):
    t.fit(t.blade(encumbrance=1), "duelist-cross-guard")
    blade = t.blade(owner=t.vex)
    assert t.answers(t.rolls(blade, t.tamsin, "")) == []
    assert (t.answer(t.rolls(blade, t.tamsin, "h")).net.advantage, vitals(t.tamsin)) == (-3, (0, 1))


@case
def extended_barrel(t):
    gun = t.fit(t.gun(range="medium", encumbrance=3), "extended-barrel")
    assert (
        struck_with(t.attack(gun, t.vex, "s", range="long")).stats
        == "Damage 6 · crit 3 · long · Cumbersome 2"
    )


@case
def hair_trigger(t):
    gun = t.fit(t.gun(encumbrance=1), "hair-trigger")
    assert [t.attack(gun, t.vex, "").automatic for _ in range(2)] == ["sh", ""]


@case
def razor_edge(t):
    check = t.attack(t.fit(t.blade(encumbrance=1), "razor-edge"), t.vex, "s")
    assert (wounds(t.vex), struck_with(check).crit) == ([6], 2)


@case
def recurve_limbs(t):
    check = t.attack(t.fit(t.gun("Pierce 1", encumbrance=1), "recurve-limbs"), t.vex, "s")
    assert (wounds(t.vex), struck_with(check).qualities) == ([7], "Pierce 2, Unwieldy 2")


@case
def serrated_edge(t):
    t.attack(t.fit(t.blade(encumbrance=1), "serrated-edge"), t.vex, "sa aa", "critical", d100="1")
    assert injuries(t.vex) == ["Sudden Jolt"]


@case
def superior_weapon_customization(t):
    assert added(t.aim(t.fit(t.gun(encumbrance=1), "superior-weapon-customization"), t.vex)) == "a"


@case
def telescopic_sight(t):
    gun = t.fit(t.gun(encumbrance=1), "telescopic-sight")
    assert [t.pool(gun, t.vex, range=each) for each in ("medium", "long", "extreme")] == [
        "ggpp",
        "ggpp",
        "ggppp",
    ]
    assert t.pool(t.gun(), t.vex, range="long") == "ggppp"


@case
def tripod_mount(t):
    gun = t.fit(t.gun("Cumbersome 6", encumbrance=6), "tripod-mount")
    t.begin()
    t.use(f"item-{gun.id}-tripod-mount")
    assert (fresh(t.encounter).maneuvers, t.pool(gun, t.vex), hero(t.tamsin).encumbrance.value) == (
        2,
        "ggp",
        2,
    )
    t.next_round()
    assert "cannot move" in refused(t.sam, "maneuver", t.tamsin.pk, maneuver="move")
    tap(t.sam, "ongoing-end", t.tamsin.ongoing.get().id)
    assert (fresh(t.encounter).maneuvers, hero(t.tamsin).encumbrance.value) == (2, 6)


@case
def under_barrel_flamethrower(t):
    gun = t.fit(t.gun(encumbrance=3), "under-barrel-flamethrower")
    t.attack(gun, t.vex, "s aa", "burn", mode=1)
    assert (wounds(t.vex), statuses(t.vex)) == ([9], {"burning": 4})
    assert (hero(t.tamsin).encumbrance.value, fresh(gun).belonging.gear.qualities) == (
        5,
        "Cumbersome 2, Unwieldy 2",
    )


@case
def under_barrel_grenade_launcher(t):
    gun = t.fit(t.gun(encumbrance=3), "under-barrel-grenade-launcher")
    t.attack(gun, t.vex, "s", mode=1)
    assert "reload" in t.cannot_roll(t.aim(gun, t.vex, mode=1))
    t.attack(gun, t.vex, "s")
    assert wounds(t.vex) == [7 + 5]


@case
def under_barrel_shotgun(t):
    t.attack(t.fit(t.gun(encumbrance=3), "under-barrel-shotgun"), t.vex, "s aa", "knockdown", mode=1)
    assert (wounds(t.vex), statuses(t.vex)) == ([7], {"prone": 0})


@case
def weapon_sling(t):
    gun = t.gun(encumbrance=9)
    assert (t.pool(gun, t.vex), t.pool(t.fit(gun, "weapon-sling"), t.vex)) == ("ggpk", "ggp")


@case
def weighted_head(t):
    check = t.attack(t.fit(t.blade(encumbrance=1), "weighted-head"), t.vex, "s")
    assert (wounds(t.vex), struck_with(check).qualities) == ([6], "Cumbersome 2")


@case
def deflective_plating(t):
    t.fit(t.give("chainmail"), "deflective-plating")
    assert [t.pool(each(owner=t.vex), t.tamsin) for each in (t.gun, t.blade)] == ["ggpk", "ggpp"]


@case
def enhanced_lifting_servos(t):
    t.fit(t.give("chainmail"), "enhanced-lifting-servos")
    assert t.pool(t.gun("Cumbersome 4", encumbrance=13), t.vex) == "ggp"


@case
def intimidating_visage(t):
    t.fit(t.give("chainmail"), "intimidating-visage")
    assert [added(t.start(each)) for each in ("coercion", "charm", "cool")] == ["s", "f", ""]


@case
def rare_metals(t):
    plate = t.give("plate-armor")
    assert t.letters("stealth") == "ggppkk"
    t.fit(plate, "rare-metals")
    assert (t.letters("stealth"), fresh(plate).belonging.gear.encumbrance) == ("ggppk", 2)


@case
def reinforced_plating(t):
    t.fit(t.give("chainmail"), "reinforced-plating")
    t.attack(t.gun("Pierce 3", owner=t.vex), t.tamsin, "s")
    assert (wounds(t.tamsin), hero(t.tamsin).encumbrance.value) == ([7 - 5], 1)


@case
def vacuum_sealed(t):
    mail = t.fit(t.give("chainmail"), "vacuum-sealed")
    assert all(
        each in t.sam.sees("genesys-item", t.tamsin.pk, mail.id) for each in ("hour", "1 hard point free")
    )


@case
def ancient(t):
    check = t.attack(t.fit(t.give("mace"), "ancient"), t.vex, "s")
    t.fit(t.give("chainmail"), "ancient")
    assert (wounds(t.vex), struck_with(check).crit, struck_with(check).qualities) == ([6], 3, "Reinforced")
    assert (hero(t.tamsin).soak.value, t.pool(t.gun(owner=t.vex), t.tamsin)) == (
        6,
        "ggppk",
    )  # they are engaged by now


@case
def dwarven(t):
    t.attack(t.fit(t.give("mace"), "dwarven"), t.vex, "s")
    mail = t.fit(t.give("chainmail"), "dwarven")
    assert (wounds(t.vex), fresh(mail).belonging.free_points, hero(t.tamsin).encumbrance.value) == (
        [6],
        3,
        3 + 1,
    )


@case
def elven(t):
    check = t.attack(t.fit(t.give("mace"), "elven"), t.vex, "s")
    t.fit(t.give("chainmail"), "elven")
    assert (wounds(t.vex), struck_with(check).crit, t.letters("stealth")) == ([4], 3, "ggpp")


@case
def iron(t):
    check = t.attack(t.fit(t.give("mace"), "iron"), t.vex, "s")
    t.fit(t.give("leather-armor"), "iron")
    assert (struck_with(check).crit, t.letters("athletics"), t.letters("charm")) == (5, "yygppk", "ggpp")


@pytest.mark.parametrize("attachment", case)
def test_attachment(stage, attachment):
    case[attachment](stage)


def test_every_attachment_has_a_case():
    assert set(case) == {each.id for each in SHIPPED.attachment}
