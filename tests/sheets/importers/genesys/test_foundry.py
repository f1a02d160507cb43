import io
import json

import pytest

from campaign.genesys.catalogue import catalogue_of
from campaign.inputs.loose import LooseJson
from campaign.inputs.uploads import Upload
from campaign.people.access import Denied
from rules.genesys.adversary import Adversary
from rules.refusal import Refused
from sheets.genesys.importer import IMPORTER
from sheets.importers.characters import read_file
from tests.sheets.importers.genesys.files import (
    actor,
    foundry,
    hero,
    land,
    nemesis,
    read,
    sheet_of,
    thing,
    warned,
)


def library(person):
    return [each for each in catalogue_of(person.campaign).offered(Adversary) if each.id.startswith("own-")]


def test_a_character_keeps_its_thresholds_and_adds_its_extras(sam):
    importable = read(foundry(), sam)
    character = land(sam, importable)
    landed, sheet = hero(character), sheet_of(character)
    assert (landed.wound_threshold.value, landed.strain_threshold.value) == (14, 13)
    assert sheet.strain_base == 13 - 2  # two ranks of Grit
    assert landed.soak.value == importable.report()["soak"] == 3 + 2 + 1
    assert (landed.defense(melee=True).value, landed.defense(melee=False).value) == (2, 1)
    assert (sheet.wounds, sheet.xp, sheet.money, sheet.career) == (5, 90, 75, "Trapper")
    assert [each.bought for each in sheet.ledger.all()] == ["", "skill:cool", "talent:grit"]
    assert character.notes == "One.\nTwo."
    assert [(each.name, each.summary) for each in landed.abilities] == [("Cold Blood", "Ignores frost.")]
    pick, _, oilskin, painkiller = landed.belongings
    assert pick.gear.stats == "Damage +2 · crit 3 · engaged · Pierce 2, Stun Damage"
    assert (pick.gear.skill, pick.gear.melee, pick.condition) == ("melee", True, 1)
    assert oilskin.carry == "carried"
    assert warned(importable, "Oilskin", "one armor")
    assert (painkiller.gear.autohealer, painkiller.quantity, painkiller.carry) == (True, 3, "stowed")
    assert [(each.key, each.severity) for each in sheet.injuries.all()] == [("minor-nick", 1), ("", 3)]
    assert "Night Owl" in sam.sees("sheet", character.id)


def test_an_adversary_goes_to_the_library_with_its_totals(gm):
    importable = read(nemesis(), gm)
    assert land(gm, importable) is None
    (entry,) = library(gm)
    assert (entry.kind, entry.soak, entry.wounds, entry.strain, entry.adversary) == ("nemesis", 6, 18, 12, 2)
    assert (entry.melee_defense, entry.ranged_defense, list(entry.ranks.values())) == (2, 1, [3])
    assert [each.gear.name for each in entry.kit if each.gear.kind == "weapon"] == [
        "Antlers",
        "Light Pistol",
        "Hooves",
    ]
    assert (entry.summary, [each.key for each in entry.talents]) == ("Old.", ["toughened"])
    assert not warned(importable, "as text")
    assert "Runes 3" in gm.get("genesys-entry", "adversary", entry.id).content.decode()


def test_players_learn_nothing_of_an_adversary(gm, sam):
    land(gm, read(nemesis(), gm))
    for page in ("party", "catalogue"):
        assert "Runes" not in sam.sees(page)
        assert "Ødegård" not in sam.sees(page)


def test_only_a_gm_imports_an_adversary(sam):
    with pytest.raises(Denied, match="Only a GM"):
        land(sam, read(nemesis(), sam))


def test_a_second_of_the_same_name_is_numbered_and_can_be_undone(gm):
    for _ in range(2):
        land(gm, read(nemesis(), gm))
    assert [each.name for each in library(gm)] == ["Ødegård", "Ødegård 2"]
    gm.undoes()
    assert len(library(gm)) == 1


def test_a_minions_skills_are_group_skills(gm):
    importable = read(
        actor("minion", [thing("skill", "Brawl", rank=0)], groupSize=3, wounds={"threshold": 0})
    )
    assert importable.report()["ratings"]["brawl"] == 2
    assert warned(importable, "wound threshold of 0")
    land(gm, importable)
    (entry,) = library(gm)
    assert (entry.size, entry.wounds, entry.ranks) == (3, 5, {"brawl": 1})


def test_a_missing_system_id_changes_nothing():
    assert read(foundry() | {"_stats": {}}).report() == read(foundry()).report()


def test_another_system_is_not_claimed():
    assert IMPORTER.read(LooseJson(foundry() | {"_stats": {"systemId": "starwarsffg"}}), None) is None


def test_a_vehicle_is_refused_by_name():
    cart = {"name": "Cart", "type": "vehicle", "_stats": {"systemId": "genesys"}, "system": {"speed": 1}}
    with pytest.raises(Refused, match="vehicle"):
        read_file(Upload(io.BytesIO(json.dumps(cart).encode())))
