"""Each ability that a setting's archetype has, in play. `t` is the stage, and Tamsin has only that one."""

import pytest

from rules.genesys.catalogue import SHIPPED
from tests.sheets.genesys.abilities.stage import Cases, added, lasting, struck_with
from tests.sheets.genesys.attacks.arena import wounds
from tests.sheets.genesys.play import taps
from tests.sheets.genesys.play.taps import (
    hero,
    letters,
    passes,
    refused,
    vitals,
)

case = Cases()


@case
def dark_vision(t):
    assert letters(t.on(t.start("perception", setback=3), "Dark Vision")) == "ygppk"


@case
def nimble(t):
    t.give("heavy-robes")
    assert t.pool(t.gun(owner=t.vex), t.tamsin) == "ggpk"
    t.tamsin.items.update(carry="stowed")
    assert t.pool(t.blade(owner=t.vex), t.tamsin) == "ggppk"


@case
def battle_rage(t):
    check = t.roll(t.on(t.aim(t.blade(), t.vex), "Battle Rage"), "s")
    assert (check.pool, wounds(t.vex)) == ("gggppk", [6 + 2 - 2])


@case
def the_beast_within(t):
    taps.damage(t.sam, t.tamsin, 10, "strain")
    t.use("power")
    assert (vitals(t.tamsin), t.letters("charm"), t.letters("knowledge")) == ((0, 0), "ggrr", "gpp")
    check = t.attack(None, t.vex, "s")
    assert (struck_with(check).crit, wounds(t.vex)) == (3, [4 + 1 + 1 - 2])
    passes(t.gm, "night")
    assert lasting(t.tamsin) == []


@case
def the_human_spirit(t):
    assert t.roll(t.use("power"), "s").pool == "gppp"
    assert lasting(t.tamsin) == ["The Beast Within"]


@case
def reanimated(t):
    t.set(wounds=4)
    assert t.letters("medicine", t.idris, purpose="wounds", patient=t.tamsin) == "yggbbp"
    assert letters(t.on(t.start("charm"), "Reanimated")) == "ggrr"
    passes(t.gm, "week")
    assert wounds(t.tamsin) == [4]


@case
def dead_nerves(t):
    assert letters(t.on(t.start("charm", setback=2), "Dead Nerves")) == "ggpp"


@case
def inorganic(t):
    t.set(wounds=4)
    taps.give(t.sam, t.tamsin, "painkiller")
    assert "does nothing" in refused(t.sam, "autohealer", t.tamsin.pk)
    check = t.roll(t.start("", t.idris, purpose="wounds", patient=t.tamsin), "ss")
    t.give("implant-armor")
    assert (check.choices["skill"], wounds(t.tamsin), hero(t.tamsin).strain_threshold.value) == (
        "mechanics",
        [2],
        9,
    )


@case
def a_face_in_a_crowd(t):
    assert letters(t.on(t.start("charm"), "A Face")) == "ggppk"
    assert letters(t.on(t.start("perception", t.vex), "A Face")) == "ggppk"


@case
def natural_weapons(t):
    check = t.attack(None, t.vex, "s")
    assert (wounds(t.vex), struck_with(check).qualities) == ([3 + 2 + 1 - 2], "Knockdown, Vicious 1")


@case
def mind_reader(t):
    assert t.roll(t.use("power"), "s").pool == "gpp"
    assert "Vex, Mind Reader: their thoughts are read" in t.sam.sees("party")


@case
def mind_shaper(t):
    t.extra(t.roll(t.use("power"), "sa"), "more turn")
    assert t.vex.ongoing.get().turns == 2


@case
def mind_breaker(t):
    t.extra(t.roll(t.use("power"), "ss sa aa"), "1 wound")
    assert vitals(t.vex) == (1, 2)


@case
def metal_body(t):
    t.attack(t.gun(owner=t.vex), t.tamsin, "s")
    assert wounds(t.tamsin) == [7 - 4]


@case
def networked(t):
    assert added(t.on(t.start("knowledge"), "Networked", 3)) == "sss"
    assert not t.offered(t.start("charm"), "Networked")


@case
def old_lore(t):
    assert [added(t.start(each)) for each in ("knowledge", "astrocartography", "charm")] == ["a", "a", ""]


@pytest.mark.parametrize("ability", case)
def test_ability(stage, ability):
    stage.set(power=ability)
    case[ability](stage)


def test_every_ability_of_a_setting_has_a_case():
    assert set(case) == {each.id for each in SHIPPED.ability if each.settings}
