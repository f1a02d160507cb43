import json

import pytest

from campaign.inputs.loose import LooseJson
from rules.refusal import Refused
from rules.scum.tracks import Armor
from sheets.scum.importer import IMPORTER
from sheets.scum.models import Sheet
from tests.packs.documents import ENVOY, pack
from tests.packs.files import add
from tests.sheets.importers.scum.actors import character, land, owned, read


def test_it_reports_the_higher_of_the_stored_dots_and_the_playbooks():
    report = read(character()).report()
    dots = {action: dots for action, dots in report["ratings"].items() if dots}
    assert (dots, report["stress"]) == ({"hack": 2, "rig": 2, "study": 2, "helm": 1, "attune": 1}, 4)


def test_it_warns_of_each_guess():
    assert read(character()).warnings == [
        "Kept as custom items: Fine Hacking Tools.",
        "Raised to the playbook's own dots: Rig 2.",
        "“Baling Wire & Mech-Tape” is taken to be Bailing Wire and Mech-Tape.",
        "Kept as custom abilities, with their text but no automatic effect: Hull Song.",
        "Tinker is added, since every Mechanic starts with it.",
    ]


def test_it_lands_whole_as_the_seats_own(sam):
    made = land(read(character(), sam), sam)
    sheet = Sheet.objects.get(character=made)
    assert (made.owner, made.look) == (sam.seat, "Oil to the elbows")
    assert sheet.character.notes == "Owes everyone.\nRig & run."
    assert (sheet.playbook_id, sheet.heritage, sheet.background) == ("mechanic", "Spacer", "Salvager")
    assert (sheet.healing, sheet.playbook_xp, sheet.insight_xp, sheet.cred, sheet.stash) == (2, 5, 2, 3, 12)
    assert [each.name for each in sheet.traumas.all()] == ["Haunted", "Jumpy"]
    assert list(sheet.harms.values_list("name", "level", "slot")) == [("Bruised", 1, 1), ("Broken leg", 3, 0)]
    assert [each.bond for each in sheet.friends.all()] == ["friend", "contact", "rival"]
    carried = [each.name for each in sheet.items.filter(ticked=True)]
    assert carried == ["Blaster Pistol", "Second Blaster Pistol", "Armor", "Fine Hacking Tools"]
    assert sheet.armor_left == [Armor.SPECIAL], "Hacker gives special armor, and the ordinary box is marked"
    assert "Hears a ship's faults." in sam.sees("sheet", made.id)
    sam.undoes()
    made.refresh_from_db()
    assert (made.deleted, made.notes) == (True, "Owes everyone.\nRig & run.")


@pytest.mark.parametrize("resave", [str.upper, lambda text: text.replace('"system"', '"data"')])
def test_older_keys_and_another_letter_case_change_nothing(resave):
    text = resave(json.dumps(character()))
    for word in ("true", "false", "null"):
        text = text.replace(word.upper(), word)
    assert str(read(json.loads(text)).report()).lower() == str(read(character()).report()).lower()


def test_odd_numbers_are_clamped_with_a_warning():
    document = character()
    document["system"] |= {"stress": {"value": 40}, "coins": -2, "experience": "lots"}
    assert {
        "Stress is 40 in the file, and was set to 9.",
        "Cred is -2 in the file, and was set to 0.",
        "Playbook xp is not a number in the file, and was set to 0.",
        "The stress track is full, so the sheet will ask for a trauma.",
    } <= set(read(document).warnings)


def test_no_list_passes_its_limit():
    document = character()
    document["items"] += [
        owned(kind, f"No. {n}") for kind in ("item", "ability", "friend") for n in range(210)
    ]
    importable = read(document)
    sheet = importable.sheet
    assert all(190 < len(each) <= 200 for each in (sheet.items, sheet.abilities, sheet.friends))
    assert sum("Left out" in each for each in importable.warnings) == 3


def test_an_actor_without_doctor_is_another_game():
    document = character()
    del document["system"]["attributes"]["insight"]["skills"]["doctor"]
    with pytest.raises(Refused, match="another game"):
        read(document)


@pytest.mark.parametrize(
    "document",
    [
        None,
        [],
        "ship",
        {"characters": []},
        {"type": "character", "system": {"characteristics": {"brawn": 2}}},
    ],
)
def test_other_documents_are_left_for_other_readers(document):
    assert IMPORTER.read(LooseJson(document), None) is None


@pytest.mark.parametrize("game_id", ["genesys"])
def test_it_can_be_read_but_not_landed_at_another_games_table(sam):
    importable = read(character(), sam)
    with pytest.raises(Refused, match="another game"):
        land(importable, sam)


@pytest.mark.parametrize(
    ("name", "known"),
    [
        ("Medium Luxury Item", "Luxury Item"),
        ("(Sc) Loaded Dice or Marked Cards", "Loaded Dice"),
        ("Fine Spy Gear", ""),
    ],
)
def test_an_items_longer_name_is_matched_unless_it_makes_the_item_fine(name, known):
    report = read(character() | {"items": [owned("item", name)]}).report()
    assert (report["ticked"], report["custom_items"]) == ([known or name], [] if known else [name])


def test_names_are_looked_up_in_the_campaigns_packs(gm, sam):
    add(gm, pack("scum", playbook=[ENVOY]))
    file = character() | {"items": [owned("class", "Envoy"), owned("ability", "(En) Silver Tongue")]}
    (importable,) = IMPORTER.read(LooseJson(file), sam.campaign)
    assert importable.sheet.ratings["consort"] == 2
    assert [len(each.custom_perks) for each in importable.sheet.abilities] == [1, 1]
