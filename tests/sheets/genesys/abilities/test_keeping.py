"""What release 0.1 stored still means the same, and what is new travels in files."""

import json

import pytest

from campaign.accounts.actions import create_campaign
from campaign.genesys.models import CatalogueEntry
from campaign.people.models import GAMES
from sheets.genesys.importer import export, read_own
from sheets.genesys.models import AttackPlan, Check, Draft, Item, Sheet
from tests.campaign.archive.files import exported, imported, rows_of
from tests.cast import Person
from tests.sheets.genesys.abilities.test_editor import add
from tests.sheets.genesys.play.taps import hero, letters, tap, vitals
from tests.sheets.importers.genesys.files import land


def stored(stage, key, **data):
    entry = {"id": key, "name": "Theirs", **data}
    CatalogueEntry.objects.create(campaign=stage.gm.campaign, kind="talent", key=key, data=entry)
    stage.learn(key)


def test_what_a_table_wrote_for_a_book_talent_stays_theirs(stage):
    stored(stage, "berserk", summary="As we play it", effects=[{"does": "boost", "skills": ["brawl"]}])
    assert stage.letters("brawl") == "gggbpp"
    assert "As we play it" in stage.sam.sees("sheet", stage.tamsin.pk)


def test_an_old_talent_with_a_cost_gives_all_of_its_modifiers_for_it(stage):
    stored(stage, "own-1", strain=2, effects=[{"does": "boost"}, {"does": "soak", "amount": 2}])
    assert (stage.letters("cool"), hero(stage.tamsin).soak.value) == ("ggpp", 3)
    assert stage.roll(stage.on(stage.start("cool"), "Theirs")).pool == "ggbpp"
    assert (hero(stage.tamsin).soak.value, vitals(stage.tamsin)) == (5, (0, 2))


def test_an_old_talent_that_parried_still_does(stage):
    stored(stage, "own-1", effects=[{"does": "parry", "amount": 2}])
    stage.blade()
    check = stage.rolls(stage.blade(owner=stage.vex, damage=6), stage.tamsin, "s")
    AttackPlan.objects.create(attack=check.attack, plan={"parrying": [stage.tamsin.pk], "tough": []})
    stage.apply(check)
    assert vitals(stage.tamsin) == (9 - 4 - 3, 3)


def test_an_old_draft_keeps_its_dodge(stage):
    stage.learn("dodge", 2)
    draft = stage.aim(stage.gun(owner=stage.vex), stage.tamsin)
    Draft.objects.update(choices=draft.choices | {"dodge": 1, "power": False})
    assert letters(draft) == "ggr"


def test_armor_from_before_items_had_effects_gains_its_own(stage):
    stage.give("chainmail")
    Item.objects.update(more=None)
    assert stage.letters("stealth") == "ggppk"


@pytest.fixture
def adept(stage):
    """Has one of everything that abilities added to a sheet."""
    gm, sam, tamsin = stage.gm, stage.sam, stage.tamsin
    stage.make_a_caster()
    action = add(gm, "action", copy_of="barrier", name="Ward")
    effect = add(gm, "effect", copy_of="haste", name="Brisk", actions=action)
    tap(sam, "ability-set", tamsin.pk, key=add(gm, "ability", copy_of="nimble"), value=1)
    stage.learn("natural", choice="arcana+cool")
    stage.give("magic-wand", choices=[effect])
    gun = stage.fit(stage.fit(stage.gun(encumbrance=5), "hair-trigger"), "bipod-mount")
    stage.use(f"item-{gun.id}-bipod-mount")
    stage.attack(gun, stage.vex, "")
    draft = stage.spell(action, effect)
    tap(sam, "spell-save", draft.id, name="Quick ward")
    stage.land(stage.roll(draft, "s"))
    return tamsin


def test_a_characters_file_carries_it_all_to_another_table(adept, gm):
    elsewhere = Person(create_campaign("Elsewhere", GAMES["genesys"], "Morgan", gm.seat.user))
    before = export(adept.character)
    assert all(before["custom"][each] for each in ("abilities", "actions", "effects"))
    assert [each["what"] for each in before["uses"]] == ["item:1-hair-trigger"]
    twin = land(elsewhere, read_own(json.loads(json.dumps(before)), "Twin", elsewhere.campaign))
    assert export(twin) == before


def test_a_campaigns_file_carries_it_all(adept, gm):
    copy = imported(exported(gm.campaign), gm.seat.user)
    twin = Sheet.objects.get(character__campaign=copy, character__name="Tamsin")
    assert export(twin.character) == export(adept.character)
    assert {each.by for each in twin.ongoing.all()} == {twin}
    assert Check.objects.filter(campaign=copy).latest("id").targets == [twin.pk]


def test_a_players_export_has_what_is_no_longer_offered_only_if_a_sheet_needs_it(adept, gm, sam):
    add(gm, "ability", name="The villain's trick")
    CatalogueEntry.objects.filter(kind__in=("ability", "action", "effect")).update(offered=False)
    entries = rows_of(exported(gm.campaign, sam.seat), "catalogue")
    assert sorted(each["data"]["name"] for each in entries if each["data"]) == ["Brisk", "Ours", "Ward"]
