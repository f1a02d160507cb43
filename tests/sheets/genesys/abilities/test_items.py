"""Hard points, craftsmanship, implants, and items that do something."""

import pytest

from rules.genesys.catalogue import SHIPPED
from sheets.genesys.models import Draft
from tests.sheets.genesys.attacks.arena import wounds
from tests.sheets.genesys.play import taps
from tests.sheets.genesys.play.taps import hero, letters, tap
from tests.sheets.scum.play import fresh


def test_an_attachment_needs_a_free_hard_point_unless_the_gm_overrules(stage):
    mace = stage.fit(stage.give("mace"), "weighted-head")
    form = (stage.tamsin.pk, mace.id)
    assert (
        "takes 1 hard point, and Mace has none free"
        in taps.post(stage.sam, "item-fit", *form, key="razor-edge").text
    )
    assert taps.post(stage.sam, "item-fit", *form, key="razor-edge", overrule=1).status_code == 403
    tap(stage.gm, "item-fit", *form, key="razor-edge", overrule=1)
    assert fresh(mace).belonging.free_points == -1


def test_a_total_names_its_sources_and_goes_back_when_one_is_taken_off(stage):
    mace = stage.fit(stage.fit(stage.give("mace"), "dwarven"), "weighted-head")
    assert "Damage 6 Mace 3, Dwarven +1, Weighted Head +2" in stage.sam.sees(
        "genesys-item", stage.tamsin.pk, mace.id
    )
    assert "one craftsmanship" in taps.post(stage.sam, "item-fit", stage.tamsin.pk, mace.id, key="elven").text
    tap(stage.sam, "item-take-off", stage.tamsin.pk, mace.id, "weighted-head")
    assert fresh(mace).belonging.gear.stats == "Damage +4 · crit 4 · engaged"


@pytest.mark.parametrize(
    ("craft", "price"), [("ancient", 1500), ("dwarven", 150), ("elven", 150), ("iron", 37)]
)
def test_craftsmanship_sets_the_price(stage, craft, price):
    stage.set(money=2000)
    tap(stage.sam, "item-add", stage.tamsin.pk, key="mace", quantity=1, pay=1, craft=craft)
    assert fresh(stage.tamsin).money == 2000 - price


@pytest.mark.parametrize(("faces", "fitted", "money"), [("s", 1, 25), ("f", 0, 100)])
def test_fitting_is_an_average_mechanics_check(stage, faces, fitted, money):
    stage.set(money=100)
    mace = stage.give("mace")
    tap(stage.sam, "item-fit", stage.tamsin.pk, mace.id, key="serrated-edge", how="check")
    assert stage.roll(Draft.objects.get(), faces).pool == "ggpp"
    assert (len(fresh(mace).attachments), fresh(stage.tamsin).money) == (fitted, money)


def test_a_thrown_knife_is_a_ranged_attack_and_leaves_the_hand(stage):
    knife = stage.give("knife")
    check = stage.attack(knife, stage.vex, "s", mode=1)
    assert (check.choices["skill"], check.pool, wounds(stage.vex)) == ("ranged", "ggp", [3])
    assert fresh(knife).carry == "dropped"


def test_implants_cost_strain_by_the_pair_and_raise_a_number_by_one(stage):
    for _ in range(2):
        stage.give("cybernetic-arm", choices=["agility"])
    stage.give("cybernetic-leg", choices=["agility"])
    assert (stage.letters("stealth"), hero(stage.tamsin).strain_threshold.value) == ("gggpp", 9 - 2)


@pytest.mark.parametrize(
    ("implant", "skill", "pool"),
    [
        ("cybereyes", "perception", "yypp"),
        ("cyberorgans-athletics", "athletics", "yyypp"),
        ("cyberorgans-resilience", "resilience", "yggpp"),
    ],
)
def test_an_implant_gives_a_rank(stage, implant, skill, pool):
    stage.give(implant)
    assert stage.letters(skill) == pool


def test_skulljack_raises_intellect_while_linked(stage):
    stage.give("skulljack")
    draft = stage.start("knowledge")
    assert (letters(draft), letters(stage.on(draft, "Skulljack"))) == ("ggpp", "gggpp")


def test_a_cybernetic_limb_replaces_a_maimed_one(stage):
    maimed = taps.injure(stage.sam, stage.tamsin, "maimed")
    tap(stage.sam, "injury-decide", stage.tamsin.pk, maimed.id, value="left leg")
    stage.give("cybernetic-leg", choices=["brawn"])
    assert hero(stage.tamsin).lost_limbs == ()


def test_the_vest_gives_defense_once_an_encounter(stage):
    vest = stage.give(next(each.id for each in SHIPPED.items if "BG-42" in each.name))
    stage.use(f"item-{vest.id}")
    assert stage.pool(stage.gun(owner=stage.vex), stage.tamsin) == "ggpkk"
    assert "this encounter" in stage.cannot_use(f"item-{vest.id}")
