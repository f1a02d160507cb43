"""What the other tool would show is what the sheet shows, or else a warning says why not."""

import io
import json

from campaign.inputs.uploads import Upload
from sheets.genesys.growth.ledger import growth_of
from sheets.importers.characters import read_file
from tests.packs.documents import pack
from tests.packs.files import add, catalogue
from tests.sheets.importers.genesys.files import actor, hero, land, read, sheet_of, thing, warned, weapon

TRACKS = {"wounds": {"value": 0, "max": 12}, "strain": {"value": 0, "max": 13}}


def person(archetype="AverageHuman", custom=None, **more):
    return {
        "characters": [{"name": "Ana", "archetype": archetype, "career": "Soldier", **more}],
        **(custom or {}),
    }


def carried(*keys, **more):
    return {str(place): {"id": key, "carried": True, **more} for place, key in enumerate(keys)}


def numbers(document, *names, at=None):
    report = read(document, at).report()
    return tuple((report | report["ratings"]).get(name) for name in names)


def test_a_shipped_archetype_of_any_setting_brings_its_numbers():
    names = ("agility", "willpower", "resilience", "wound_threshold", "xp")
    assert numbers(person("Dwarf"), *names) == (1, 3, 1, 11 + 2, 90)


def test_an_archetype_of_another_book_warns_until_its_pack_is_there(gm, sam):
    assert warned(read(person("MarshFolk"), sam), "Marsh Folk", "pack")
    add(gm, pack("genesys", archetype=[{"name": "Marsh Folk", "brawn": 3, "wounds": 12, "xp": 80}]))
    assert numbers(person("MarshFolk"), "brawn", "wound_threshold", "xp", at=sam) == (3, 15, 80)
    assert read(person("MarshFolk"), sam).warnings == []


def test_an_item_that_only_shares_a_shipped_ones_name_warns_until_its_pack_is_there(gm, sam):
    file = person(equipmentWeapons=carried("handCannon"))
    assert warned(read(file, sam), "Hand Cannon", "may differ")
    cannon = {"name": "Hand Cannon", "kind": "weapon", "skill": "ranged-light", "damage": 7}
    add(gm, pack("genesys", weapon=[cannon]))
    assert numbers(file, "attacks", at=sam) == ({"Hand Cannon": 7},)


def test_emporiums_keys_drop_accents():
    custom = {
        "customArchetypes": [{"name": "Fée Noire", "Agility": 4, "woundThreshold": 8, "experience": 60}]
    }
    assert numbers(person("FeeNoire", custom), "agility", "xp") == (4, 60)


def test_emporiums_old_form_keeps_its_custom_data_apart():
    folk = {"name": "Folk", "characteristics": {"Brawn": 4}, "woundThreshold": 9, "skills": {"Cool": 1}}
    file = [
        {"character": person("Folk")["characters"][0]},
        {"customData": {"customArchetypes": {"Folk": folk}}},
    ]
    assert numbers(file, "wound_threshold", "cool") == (13, 1)


def test_carried_weapons_and_gear_count_as_they_do_in_emporium(sam):
    graft = {"customGear": [{"name": "Graft", "modifier": {"soak": 2, "strainThreshold": -1}}]}
    file = person(custom=graft, equipmentWeapons=carried("shield"), equipmentGear=carried("graft"))
    landed = hero(land(sam, read(file, sam)))
    assert (landed.soak.value, landed.strain_threshold.value) == (4, 11)
    assert (landed.defense(melee=True).value, landed.defense(melee=False).value) == (1, 1)


def test_a_shipped_talent_takes_effect(sam):
    file = person(
        career="Socialite",
        masterTalents={"1": {"1": "Swift"}, "2": {"1": "Grit", "2": "BasicMilitaryTraining"}},
    )
    growth = growth_of(sheet_of(land(sam, read(file, sam))), catalogue(sam))
    assert {"athletics", "resilience"} <= set(growth.career_skills)


def test_foundrys_active_effects_count_once_and_only_when_they_are_on():
    def effect(key, value, **more):
        return {"name": "An effect", "changes": [{"key": f"system.{key}", "mode": 2, "value": value}], **more}

    effects = [effect("strain.max", "1"), effect("wounds.max", "5", disabled=True), effect("luck", "1")]
    file = actor("character", [thing("talent", "Grit", rank=1, ranked="yes")], **TRACKS) | {
        "effects": effects
    }
    assert numbers(file, "wound_threshold", "strain_threshold") == (12, 14)
    assert warned(read(file), "system.luck")


def test_what_is_in_a_dropped_container_is_not_carried():
    items = [
        thing("container", "Cart", encumbrance=4, state="dropped") | {"_id": "cart"},
        thing("gear", "Anvil", encumbrance=8, state="carried", container="cart"),
        thing("gear", "Flute", encumbrance=1, state="carried"),
    ]
    assert numbers(actor("character", items, **TRACKS), "encumbrance") == (1,)


def test_an_adversary_keeps_every_attack():
    file = actor("rival", [weapon("Sling", "Ranged", 4), weapon("Club", "Brawl", 2, "brawn")], **TRACKS)
    assert numbers(file, "attacks") == ({"Sling": 4, "Club": 5},)


def test_a_worlds_database_gives_each_actor_as_it_last_stood():
    ana, bo = (actor("character", [], **TRACKS) | {"_id": name, "name": name} for name in ("Ana", "Bo"))
    lines = (ana, bo, ana | {"name": "Anna"}, bo | {"_id": "gone"}, {"_id": "gone", "$$deleted": True})
    found = read_file(Upload(io.BytesIO("\n".join(map(json.dumps, lines)).encode())))
    assert [each.name for each in found] == ["Anna", "Bo"]
