"""Every way of spending symbols. Each case is given Tamsin's roll, with at least enough to pay."""

from types import SimpleNamespace

import pytest

from rules.genesys.spending import OPTIONS
from tests.sheets.genesys.play import taps
from tests.sheets.genesys.play.taps import give, hero, pool, refused, tap, vitals, waiting
from tests.sheets.scum.play import fresh, lines

# For Athletics at Simple, with two Challenge dice: yygrr.
FACES = {"a": "aa aa - - -", "T": "T T - - -", "h": "- - - hh hh", "D": "- - - D D"}
CASES = {}


def option(key, cost):
    def register(case):
        CASES[key] = cost, case
        return case

    return register


def only_next(person, sheet, skill=""):
    """The pool of the next check, having seen that the one after it is back to normal."""
    first = taps.roll(person, sheet, skill).pool
    assert pool(person, sheet, skill) == {"athletics": "yygpp", "cool": "ygpp", "": "ggpp"}[skill]
    return first


@option("heal-strain", "a")
def _heal_strain(t):
    taps.mark(t.sam, t.tamsin, strain=3)
    t.spend()
    assert vitals(t.tamsin) == (0, 2)


@option("boost-next-ally", "a")
def _boost_next_ally(t):
    t.spend()
    assert (taps.roll(t.sam, t.tamsin, "athletics").pool, pool(t.gm, None)) == ("yygpp", "ggpp")
    assert only_next(t.priya, t.idris, "cool") == "ygbpp"


@option("notice", "a")
@option("decisive-turn", "T")
@option("story-advantage", "a")
@option("story-threat", "h")
@option("story-despair", "D")
def _is_told_in_the_journal(t):
    t.spend(story="the bridge sways")
    (line,) = lines(t.priya)
    assert line.endswith("the bridge sways")


@option("free-maneuver", "aa")
def _free_maneuver(t):
    t.spend()
    assert waiting(t.tamsin) == ["Free maneuver"]


@option("setback-target", "aa")
def _setback_target(t):
    t.spend()
    assert pool(t.sam, t.tamsin, "athletics") == "yygpp"
    assert only_next(t.gm, None) == "ggppk"


@option("boost-ally", "aa")
def _boost_ally(t):
    t.spend(who=t.idris)
    assert pool(t.sam, t.tamsin, "athletics") == "yygpp"
    assert only_next(t.priya, t.idris, "cool") == "ygbpp"


@option("cancel-defense", "aaa")
def _cancel_defense(t):
    give(t.priya, t.idris, "heavy-robes", carry="worn")
    t.spend(who=t.idris)
    assert hero(t.idris).defense(melee=True).value == 0
    taps.passes(t.gm, "encounter")
    assert hero(t.idris).defense(melee=True).value == 1


@option("ignore-environment", "aaa")
def _ignore_environment(t):
    t.spend()
    tap(t.sam, "status-add", t.tamsin.pk, status="disoriented", turns=1)
    assert taps.roll(t.sam, t.tamsin, "athletics", setback=2).pool == "yygppk"
    assert pool(t.sam, t.tamsin, "athletics", setback=2) == "yygppkkk"


@option("disable", "aaa")
def _disable(t):
    t.spend(story="the guard limps")
    assert waiting(for_gm=True) == ["the guard limps"]


@option("raise-defense", "aaa")
def _raise_defense(t):
    t.spend()
    assert [hero(t.tamsin).defense(melee=melee).value for melee in (True, False)] == [1, 1]


@option("disarm", "aaa")
def _disarm(t):
    sword = give(t.priya, t.idris, "sword", carry="worn")
    t.spend(item=sword)
    assert (fresh(sword).carry, hero(t.idris).defense(melee=True).value) == ("dropped", 0)


@option("heal-another-injury", "T")
def _heal_another_injury(t):
    first, second = (taps.injure(t.sam, t.tamsin, key) for key in ("hamstrung", "winded"))
    assert "rest" in refused(t.sam, "spend", t.check.entry_id, "heal-another-injury", injury=second)
    taps.passes(t.gm, "week")
    t.check = taps.roll(t.sam, t.tamsin, faces="T T - - -", purpose="rest", injury=first, upgrades=2)
    t.spend(injury=second)
    assert not hero(t.tamsin).injuries


@option("upgrade-target-difficulty", "T")
def _upgrade_target_difficulty(t):
    t.spend()
    assert only_next(t.gm, None) == "ggrp"


@option("upgrade-ally", "T")
def _upgrade_ally(t):
    t.spend()
    assert only_next(t.sam, t.tamsin, "athletics") == "yyypp"


@option("destroy-item", "TT")
def _destroy_item(t):
    kit = t.idris.items.get()
    t.spend(item=kit)
    assert (fresh(kit).condition, hero(t.idris).has_medical_tools) == (4, False)


@option("suffer-strain", "h")
def _suffer_strain(t):
    t.spend()
    assert vitals(t.tamsin) == (0, 1)


@option("lose-maneuver", "h")
def _lose_maneuver(t):
    tap(t.sam, "pending-add", t.tamsin.pk, source="Aim", does="boost", amount=1, maneuver=1)
    tap(t.sam, "pending-add", t.tamsin.pk, source="Smoke", does="setback", amount=1)
    t.spend()
    assert pool(t.sam, t.tamsin, "athletics") == "yygppk"


@option("opponent-maneuver", "hh")
@option("enemy-edge", "hhh")
def _waits_for_the_gms_side(t):
    t.spend(story="they circle round")
    assert (waiting(for_gm=True), waiting(), waiting(t.tamsin)) == (["they circle round"], [], [])


@option("boost-target", "hh")
def _boost_target(t):
    t.spend()
    assert only_next(t.gm, None) == "ggbpp"


@option("setback-ally", "hh")
def _setback_ally(t):
    t.spend()
    assert only_next(t.sam, t.tamsin, "athletics") == "yygppk"


@option("fall-prone", "hhh")
def _fall_prone(t):
    t.spend()
    assert list(hero(t.tamsin).statuses) == ["prone"]


@option("out-of-ammo", "D")
def _out_of_ammo(t):
    bow, sword = (give(t.sam, t.tamsin, key) for key in ("bow", "sword"))
    refused(t.gm, "spend", t.check.entry_id, "out-of-ammo", item=sword)
    t.spend(item=bow)
    assert "out of ammo" in refused(t.sam, "start", character=t.tamsin, skill="ranged", item=bow)
    taps.passes(t.gm, "encounter")
    assert pool(t.sam, t.tamsin, "ranged", item=bow) == "ggpp"


@option("upgrade-ally-difficulty", "D")
def _upgrade_ally_difficulty(t):
    t.spend(who=t.idris)
    assert only_next(t.priya, t.idris, "cool") == "ygrp"


@option("damage-item", "D")
def _damage_item(t):
    rope = give(t.sam, t.tamsin, "rope")
    refused(t.gm, "spend", t.check.entry_id, "damage-item", item=t.idris.items.get())
    t.spend(item=rope)
    assert pool(t.sam, t.tamsin, "athletics", item=rope) == "yygppk"


@pytest.mark.parametrize("key", CASES, ids=lambda key: f"{OPTIONS[key].name} ({CASES[key][0]})")
def test_an_option_costs_its_symbols_and_does_what_it_says(gm, sam, priya, tamsin, idris, key):
    cost, case = CASES[key]
    symbol = cost[0]
    t = SimpleNamespace(gm=gm, sam=sam, priya=priya, tamsin=tamsin, idris=idris)
    t.check = taps.roll(sam, tamsin, "athletics", FACES[symbol], difficulty=0, challenge_dice=2)
    spender = gm if symbol in "hD" else sam
    t.spend = lambda **more: taps.spend(spender, t.check, key, **more)
    assert spender.get("genesys-option", t.check.entry_id, key).status_code == 200
    case(t)
    assert taps.balance(t.check) == symbol * (FACES[symbol].count(symbol) - len(cost))


def test_every_option_in_the_data_has_a_case():
    """Those of a spell, a task or a shot into a melee are tested with those."""
    anywhere = (
        key for key, each in OPTIONS.items() if not (each.scene or each.task or each.on == "bystander")
    )
    assert sorted(CASES) == sorted(anywhere)
