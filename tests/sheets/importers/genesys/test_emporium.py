import pytest

from campaign.genesys.catalogue import catalogue_of
from campaign.genesys.models import CatalogueEntry
from campaign.inputs.loose import LooseJson
from rules.genesys.entries import Skill
from sheets.genesys.importer import IMPORTER
from tests.sheets.importers.genesys.files import SIX, emporium, hero, land, read, sheet_of, warned


def test_choices_become_totals():
    report = read(emporium()).report()
    # Brawn is 3, +1 bought and +1 by Dedication, which comes too late for the wound threshold.
    assert report["ratings"] == {
        **dict(zip(SIX, (5, 2, 2, 2, 2, 2), strict=True)),
        **{"athletics": 2, "skulduggery": 2, "ranged (light)": 1, "cool": 1, "charm": 1, "tides": 1},
    }
    assert report["wound_threshold"] == 12 + 4 + 2 * 2
    assert report["strain_threshold"] == 8 + 2 + 1
    assert report["soak"] == 5 + 2


def test_it_lands_as_the_players_own(sam):
    importable = read(emporium(), sam)
    assert not CatalogueEntry.objects.exists()
    character = land(sam, importable)
    sheet = sheet_of(character)
    assert (character.owner, character.look, character.notes) == (sam.seat, "Hair: Grey", "Owes Ilya.")
    assert (sheet.wounds, sheet.strain, sheet.money, sheet.fear) == (
        4,
        2,
        320,
        "Isolation: Open <b>water</b>.",
    )
    characteristics, skills, talents = 40 + 20, 10 + 15 + 10, 5 + 5 + 10 + 25
    assert sheet.xp == 100 + 150 - characteristics - skills - talents
    assert sheet.xp == sum(each.amount for each in sheet.ledger.all())
    assert [each.name for each in sheet.injuries.all()] == ["Minor Nick", "Crippled"]
    items = {each.gear.name: each for each in hero(character).belongings}
    assert items["Boat Hook"].gear.stats == "Damage +2 · crit 4 · engaged · Ensnare 1, Knockdown"
    assert [each.carry for each in items.values()] == ["worn", "worn", "worn", "stowed"]
    assert warned(importable, "Old Compass", "no stats")
    tides = next(each for each in catalogue_of(sam.campaign).offered(Skill) if each.name == "Tides")
    assert (tides.characteristic, tides.group) == ("cunning", "knowledge")
    assert "Sea Legs" in sam.sees("sheet", character.id)


def test_undo_takes_back_the_character_and_its_entries(sam):
    character = land(sam, read(emporium(), sam))
    sam.undoes()
    character.refresh_from_db()
    assert character.deleted
    assert not CatalogueEntry.objects.filter(offered=True).exists()
    assert "Sea Legs" in sam.sees("sheet", character.id)


def test_two_characters_share_their_custom_entries(sam):
    document = emporium()
    document["characters"] *= 2
    for importable in IMPORTER.read(LooseJson(document), sam.campaign):
        land(sam, importable)
    assert CatalogueEntry.objects.count() == 4


def test_overspent_xp_is_kept_and_warned_of(sam):
    importable = read(emporium(earnedXP=0), sam)
    assert warned(importable, "overspent by 40")
    sheet = sheet_of(land(sam, importable))
    assert sheet.xp == sum(each.amount for each in sheet.ledger.all()) == 0


def test_a_custom_archetype():
    report = read(emporium(archetype="DeepOne")).report()
    assert (report["ratings"]["brawn"], report["ratings"]["presence"]) == (6, 1)
    assert report["wound_threshold"] == 13 + 5 + 4


def test_a_missing_archetype_starts_from_twos():
    importable = read(emporium(archetype="StarChild"))
    assert warned(importable, "Star Child", "2s")
    assert importable.report()["ratings"]["willpower"] == 3


def test_a_skill_takes_the_form_that_the_setting_has(elsewhere):
    importable = read(emporium(), elsewhere)
    assert importable.report()["ratings"]["ranged"] == 1
    assert warned(importable, "no Ranged (Light)")


def test_the_older_form():
    newer = emporium()
    older = [{"character": newer.pop("characters")[0], **newer}]
    assert read(older).report() == read(emporium()).report()


def test_a_name_is_enough(sam):
    character = land(sam, read({"characters": [{"name": "Bo"}]}, sam))
    assert hero(character).wound_threshold.value == 12


@pytest.mark.parametrize(
    "document", [None, 3, [], {}, {"characters": []}, {"characters": ["a"]}, {"name": "A"}]
)
def test_other_documents_are_not_claimed(document):
    assert IMPORTER.read(LooseJson(document), None) is None
