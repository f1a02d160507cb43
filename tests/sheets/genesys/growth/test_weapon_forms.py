"""Nothing typed into an item's or an adversary's form is dropped, or overwrites something newer."""

import pytest

from campaign.genesys.catalogue import catalogue_of
from rules.genesys.entries import Gear
from sheets.genesys.models import Item
from tests.forms import form_in
from tests.sheets.genesys.encounters.table import ADVERSARY, prepare
from tests.sheets.genesys.play.taps import give, mark, refused, tap
from tests.sheets.scum.play import fresh

CLUB = {"name": "Club", "skill": "melee-light", "range": "engaged", "damage": "+2"}
NO_ATTACK = {**ADVERSARY, "attack": "", "damage": 0, "crit": 4, "qualities": ""}


def as_the_browser_sends(form, **typed):
    return {**form, **typed, "untouched": [name for name in form if name not in typed]}


def test_saving_an_items_dialog_does_not_bring_back_a_dose_used_meanwhile(sam, ash):
    dose = give(sam, ash, "painkiller")
    form = form_in(sam.get("genesys-item", ash.pk, dose.id))
    mark(sam, ash, wounds=6)
    tap(sam, "autohealer", ash.pk)
    tap(sam, "item-edit", ash.pk, dose.id, **as_the_browser_sends(form, condition="1"))
    assert (fresh(dose).condition, fresh(dose).quantity) == (1, 0)


def test_two_people_change_different_numbers_of_one_weapon(gm, sam, ash):
    sword = give(sam, ash, "sword")
    form = form_in(sam.get("genesys-item-stats", ash.pk, sword.id))
    tap(gm, "item-edit", ash.pk, sword.id, **as_the_browser_sends(form, damage="7"))
    tap(sam, "item-edit", ash.pk, sword.id, **as_the_browser_sends(form, crit="1"))
    assert fresh(sword).belonging.gear.numbers == "Damage 7 · crit 1 · engaged"


def test_the_dialog_damages_one_of_a_pair(sam, ash):
    pair = give(sam, ash, "bow", 2)
    form = form_in(sam.get("genesys-item", ash.pk, pair.id))
    tap(sam, "item-edit", ash.pk, pair.id, **as_the_browser_sends(form, condition="2"))
    assert list(ash.items.values_list("quantity", "condition")) == [(1, 2), (1, 0)]


@pytest.mark.parametrize(
    ("typed", "stats"),
    [
        ({}, (2, True, True)),
        ({"damage": "5"}, (5, False, True)),
        ({"damage": "2", "adds_brawn": 1}, (2, True, True)),
        ({"melee": "0"}, (2, True, False)),
        ({"skill": "ranged"}, (2, True, False)),
        ({"range": "short"}, (2, True, False)),
        ({"range": "short", "melee": "1"}, (2, True, True)),
    ],
)
def test_a_plus_adds_brawn_and_melee_follows_the_skill_and_range_unless_set(sam, ash, typed, stats):
    tap(sam, "item-custom-add", ash.pk, "weapon", **CLUB | typed)
    tap(sam, "entry-add", "weapon", **CLUB | typed)
    listed = next(each for each in catalogue_of(sam.campaign).all(Gear) if each.name == "Club")
    assert [(each.damage, each.adds_brawn, each.melee) for each in (ash.items.get(), listed)] == [stats] * 2


def test_a_weapon_given_a_range_stops_being_melee_unless_it_was_set(sam, ash):
    knife = give(sam, ash, "knife")
    form = form_in(sam.get("genesys-item-stats", ash.pk, knife.id))
    tap(sam, "item-edit", ash.pk, knife.id, **as_the_browser_sends(form, skill="ranged", range="short"))
    assert (fresh(knife).melee, fresh(knife).adds_brawn) == (False, True)


def test_a_weapon_changed_to_two_hands_takes_them(sam, ash):
    shield, sword = (give(sam, ash, key, carry="worn") for key in ("shield", "sword"))
    form = form_in(sam.get("genesys-item-stats", ash.pk, sword.id))
    tap(sam, "item-edit", ash.pk, sword.id, **as_the_browser_sends(form, hands="two"))
    assert (fresh(shield).carry, fresh(sword).carry) == ("carried", "worn")


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ({"damage": 7}, "needs a name"),
        ({"qualities": "Pierce 2"}, "needs a name"),
        ({"attack": "Sling", "skill": "ranged", "damage": 4}, "range beyond Engaged"),
    ],
)
def test_an_adversarys_attack_that_cannot_be_used_is_refused_with_the_reason(gm, typed, reason):
    assert reason in refused(gm, "custom-adversary-add", prepare(gm).id, **NO_ATTACK | typed)


def test_qualities_beside_a_catalogue_weapon_are_added_to_it(gm):
    typed = {"weapon": "halberd", "qualities": "Pierce 5, Burn 1"}
    tap(gm, "custom-adversary-add", prepare(gm).id, **NO_ATTACK | typed)
    assert Item.objects.get().qualities == "Defensive 1, Pierce 5, Burn 1"


def test_a_plus_in_an_adversarys_damage_adds_its_brawn(gm):
    tap(gm, "custom-adversary-add", prepare(gm).id, **ADVERSARY | {"damage": "+2"})
    assert Item.objects.get().damage == 3 + 2


def test_clearing_the_name_of_an_adversarys_attack_removes_it(gm):
    form = form_in(gm.get("genesys-entry", "adversary", "thugs"))
    tap(gm, "entry-edit", "adversary", "thugs", **form | {"attack_name_0": "", "gear": "mace"})
    tap(gm, "adversary-add", prepare(gm).id, key="thugs")
    assert list(Item.objects.values_list("name", "qualities")) == [("Mace", "")]


def test_an_adversary_can_still_be_sent_with_the_one_attack_and_weapon_of_release_0_1(gm):
    tap(gm, "entry-edit", "adversary", "thugs", **ADVERSARY | {"weapon": "mace"})
    tap(gm, "adversary-add", prepare(gm).id, key="thugs")
    assert sorted(Item.objects.values_list("name", "damage")) == [("Mace", 3), ("Oar", 7)]


def test_a_new_weapons_form_leaves_melee_to_its_skill_and_range(sam, ash):
    form = form_in(sam.get("genesys-item-custom", ash.pk, "weapon"))
    tap(sam, "item-custom-add", ash.pk, "weapon", **as_the_browser_sends(form, **CLUB))
    assert (ash.items.get().melee, ash.items.get().adds_brawn) == (True, True)
