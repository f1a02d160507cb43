"""What is in hand, what cannot leave it, and that each item is its own."""

import pytest

from campaign.genesys.models import Party
from sheets.genesys.models import Item
from tests.sheets.genesys.attacks.arena import wounds
from tests.sheets.genesys.encounters.table import told
from tests.sheets.genesys.play.taps import give, hero, injure, mark, refused, spend, tap
from tests.sheets.scum.play import fresh


def in_hand(sheet):
    return [each.name for each in sheet.items.filter(kind="weapon", carry="worn")]


def from_library(arena, key):
    tap(arena.gm, "adversary-add", arena.encounter.id, key=key)
    return arena.encounter.fighters.last().sheet


def test_each_attack_draws_its_weapon_and_puts_away_what_the_hands_cannot_hold(arena, sam, tamsin, foe):
    mark(sam, tamsin, agility=3)
    seen = []
    for key in ("halberd", "greatsword", "bow"):
        arena.attack(give(sam, tamsin, key), foe, "")
        seen.append((in_hand(tamsin), hero(tamsin).defense(melee=True).value))
    assert seen == [(["Halberd"], 1), (["Greatsword"], 1), (["Bow"], 0)]
    assert "Tamsin draws Bow, and puts away Greatsword" in told(sam)


def test_a_shield_stays_while_the_other_hand_changes_weapons(sam, tamsin):
    for key in ("shield", "sword", "axe"):
        give(sam, tamsin, key, carry="worn")
    assert in_hand(tamsin) == ["Shield", "Axe"]
    give(sam, tamsin, "bow", carry="worn")
    assert in_hand(tamsin) == ["Bow"]
    sam.undoes()
    assert in_hand(tamsin) == ["Shield", "Axe"]


def test_weapons_stored_with_no_word_on_hands_take_what_their_kind_takes(sam, tamsin):
    bow, sword = (give(sam, tamsin, key) for key in ("bow", "sword"))
    Item.objects.update(carry="worn", hands="")
    assert "More is in hand than two hands can hold" in sam.sees("sheet", tamsin.pk)
    tap(sam, "item-carry", tamsin.pk, sword.id, value="worn")
    assert (fresh(bow).carry, in_hand(tamsin)) == ("carried", ["Sword"])
    sam.undoes()
    assert in_hand(tamsin) == ["Bow", "Sword"]


def test_a_weapon_for_two_hands_is_not_one_of_two(arena, foe):
    pistol, rifle = arena.gun(), arena.gun(skill="ranged-heavy", carry="carried")
    assert "cannot be used together" in arena.cannot_roll(arena.aim(pistol, foe, second=rifle.id))


def test_an_adversary_arrives_holding_only_what_it_can(arena):
    foe = arena.foe(weapon="halberd", attack="Dirk", skill="melee-light", damage=4)
    assert (in_hand(foe), foe.items.count()) == (["Dirk"], 2)


def test_a_beast_does_not_drop_its_jaws(arena, gm):
    beast, warlord = from_library(arena, "great-beast"), from_library(arena, "warlord")
    for each in (beast, warlord):
        injure(gm, each, "sudden-jolt")
    assert (in_hand(beast), in_hand(warlord)) == (["Jaws"], [])


def test_jaws_are_neither_sundered_nor_disarmed(arena, sam):
    beast = from_library(arena, "great-beast")
    jaws = beast.items.get()
    check = arena.rolls(arena.blade("Sunder"), beast, "aa aa")
    assert "cannot buy" in arena.cannot_buy(check, "sunder", item=jaws)
    assert "Pick one of" in refused(sam, "spend", check.entry_id, "disarm", item=jaws)


def test_a_dropped_weapon_says_so_and_is_picked_up_with_a_maneuver(arena, gm, sam, tamsin, foe):
    sword = give(sam, tamsin, "sword", carry="worn")
    injure(gm, tamsin, "sudden-jolt")
    assert '<option value="dropped" selected' in sam.get("sheet", tamsin.pk).content.decode()
    assert "Sword is dropped" in refused(sam, "attack", tamsin.pk, item=sword)
    arena.begin()
    assert "Pick up Sword" in sam.sees("party")
    arena.maneuver("draw", item=sword)
    assert (in_hand(tamsin), "Tamsin picks up Sword" in told(gm)) == (["Sword"], True)


@pytest.mark.parametrize(
    ("option", "field", "suffered"), [("damage-item", "condition", 1), ("out-of-ammo", "out_of_ammo", True)]
)
def test_of_two_pistols_bought_together_only_one_suffers(
    arena, gm, sam, tamsin, foe, option, field, suffered
):
    Party.objects.update(setting="modern")
    pistols = give(sam, tamsin, "revolver", 2)
    check = arena.rolls(arena.gun(), foe, "D")
    spend(gm, check, option, item=pistols)
    assert list(tamsin.items.filter(key="revolver").values_list("quantity", field)) == [(1, suffered), (1, 0)]
    gm.undoes()
    assert list(tamsin.items.filter(key="revolver").values_list("quantity", field)) == [(2, 0)]


def test_of_three_grenades_only_one_is_damaged(arena, gm, tamsin, foe):
    grenades = arena.gun(name="Grenade", thrown=True, quantity=3)
    spend(gm, arena.rolls(arena.gun(), foe, "D"), "damage-item", item=grenades)
    assert list(tamsin.items.filter(name="Grenade").values_list("quantity", "condition")) == [
        (1, 1),
        (2, 0),
    ]


def test_each_of_two_pistols_has_its_own_ammunition(arena, tamsin, foe):
    arena.attack(arena.gun("Limited Ammo 1", quantity=2), foe, "")
    assert list(tamsin.items.values_list("quantity", "shots", "carry")) == [(1, 1, "worn"), (1, 0, "carried")]


def test_both_of_a_pair_are_drawn_and_fired_as_two_weapons(arena, tamsin, foe):
    pair = arena.gun("Limited Ammo 2", quantity=2, carry="carried")
    arena.attack(pair, foe, "s aa", "second", second=pair.id)
    assert list(tamsin.items.values_list("quantity", "shots", "carry")) == [(1, 1, "worn")] * 2
    assert wounds(foe) == [5 + 5]


def test_use_spends_the_kind_of_autohealer_that_was_tapped(sam, tamsin):
    give(sam, tamsin, "painkiller", 2)
    tap(sam, "item-custom-add", tamsin.pk, "gear", name="Salve", autohealer=1)
    salve = tamsin.items.last()
    mark(sam, tamsin, wounds=12)
    tap(sam, "autohealer", tamsin.pk, item=salve)
    assert list(tamsin.items.values_list("name", "quantity")) == [("Painkiller", 2), ("Salve", 0)]
    assert "no Salve at hand" in refused(sam, "autohealer", tamsin.pk, item=salve)
