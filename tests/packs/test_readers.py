"""Other tools' content, and spreadsheets."""

import io
import json
import random
import re
from pathlib import Path

import jsonschema
import openpyxl
import pytest
from django.core.management import call_command

from campaign.inputs.spreadsheets import workbook
from campaign.packs.writing import as_file, schema
from campaign.people.models import GAMES
from rules.genesys.effects import Characteristic
from rules.genesys.packs import FORMAT
from rules.genesys.stat_blocks import hero_from
from rules.layers import NO_PACKS
from rules.refusal import Refused
from tests.cast import words
from tests.packs.documents import COMPENDIUM, ENVOY, GENESYSREF, SEA, TUG, pack
from tests.packs.files import add, as_bytes, entries_of, offered, read

DOCS = Path(__file__).parents[2] / "docs" / "formats"
LAYOUTS = [each for game in GAMES.values() for each in game.packs.layouts]
TALENTS = "Name,Tier,Activation,Ranked,Text\nÉtoile,2,Active (Maneuver),Yes,Shines; a lot\n"
EMPORIUM = {
    "customSkills": [{"name": "Sailing", "characteristic": "Agility", "type": "General"}],
    "customTalents": [{"name": "Thick Skin", "tier": 1, "ranked": True, "modifier": {"soak": 1}}],
    "customWeapons": [
        {"name": "Gaff", "damage": "+2", "critical": 3, "range": "Engaged", "skill": "Sailing"}
    ],
}
BLADE = {
    "name": "Dusk Blade",
    "type": "weapon",
    "system": {"baseDamage": 3, "damageCharacteristic": "brawn", "critical": 2, "skills": ["Melee (Light)"]},
}
ADVERSARIES = [
    {
        "name": "Reed Stalker",
        "type": "Minion",
        "characteristics": {
            "Brawn": 2,
            "Agility": 3,
            "Intellect": 1,
            "Cunning": 2,
            "Willpower": 1,
            "Presence": 1,
        },
        "derived": {"soak": 2, "wounds": 4},
        "skills": ["Stealth", "Melee (Light)"],
        "weapons": [{"name": "Bone Knife", "skill": "Melee (Light)", "damage": "+2", "critical": 3}],
    }
]
TALENT_LIST = [
    {"name": "Second Breakfast", "tier": 1, "ranked": "Yes", "activation": "Passive", "text": "Eat."},
    {"name": "Old Trick", "tier": 1, "ranked": "No", "depreciated": "Replaced"},
]
DOCUMENTS = {
    "genesys": pack("genesys", **SEA),
    "scum": pack("scum", playbook=[ENVOY], ship=[TUG], faction=[{"name": "Union", "tier": 2}]),
    "genesysref": GENESYSREF,
    "emporium": EMPORIUM,
    "foundry": BLADE,
    "compendium": COMPENDIUM,
    "adversaries": ADVERSARIES,
    "talents": TALENT_LIST,
}


def printed(tmp_path, command, content, *options):
    (tmp_path / "file").write_bytes(as_bytes(content))
    call_command(command, tmp_path / "file", *options, stdout=(out := io.StringIO()), stderr=io.StringIO())
    return json.loads(out.getvalue())


def test_a_genesysref_adversary_has_its_files_numbers_and_its_abilities_take_effect():
    made = read(GENESYSREF)
    assert (made.name, made.author, made.revision) == ("Salt Marsh", "A. Fan", "1.2")
    catalogue = FORMAT.alone(made)
    entry = catalogue.entry("adversary", "bog-lord")
    hero = hero_from(entry, catalogue)
    assert (hero.soak.value, hero.wound_threshold.value, hero.strain_threshold.value) == (7, 22, 15)
    assert (hero.defense(melee=True).value, entry.silhouette, entry.adversary) == (1, 2, 2)
    assert [(each.does, each.amount) for ability in entry.abilities for each in ability.effects] == [
        ("fearsome", 3)
    ]


def test_tags_become_markdown_and_a_shipped_name_keeps_our_effects():
    talents = entries_of(read(GENESYSREF), "talent")
    assert talents["Tide Reader"]["text"] == (
        "Add [boost][boost] to [Sailing](#skill-sailing) checks, and **spend** [advantage][advantage]."
    )
    assert talents["Toughened"]["id"] == "toughened"
    assert talents["Toughened"]["effects"]
    assert "Hard to put down" in talents["Toughened"]["text"]


@pytest.mark.parametrize(
    ("source", "name", "expected"),
    [
        ("genesysref", "Bog Lord", {"kind": "nemesis", "attacks": {"Maw": 9, "Spit": 6}, "melee_defense": 1}),
        (
            "genesysref",
            "Boat Hook",
            {"kind": "weapon", "damage": 2, "adds_brawn": True, "qualities": "Ensnare 1"},
        ),
        ("emporium", "Gaff", {"skill": "sailing", "crit": 3}),
        ("foundry", "Dusk Blade", {"damage": 3, "adds_brawn": True, "crit": 2}),
        ("adversaries", "Reed Stalker", {"wounds_each": 4, "attacks": {"Bone Knife": 4}}),
        ("adversaries", "Reed Stalker", {"group_skills": ["stealth", "melee (light)"]}),
        ("talents", "Second Breakfast", {"kind": "talent", "ranked": True}),
        ("compendium", "Envoy", {"game": "scum", "kind": "playbook", "dots": {"consort": 2, "study": 1}}),
        ("compendium", "Dock Union", {"tier": 3, "status": -2, "segments": 6, "hidden": True}),
    ],
)
def test_inspect_tells_each_things_numbers(tmp_path, source, name, expected):
    (found,) = (each for each in printed(tmp_path, "inspect", DOCUMENTS[source]) if each["name"] == name)
    assert {key: found[key] for key in expected} == expected


def test_a_compendiums_parts_go_to_their_playbook_or_ship_and_a_stray_one_is_named():
    made = read("\n".join(map(json.dumps, COMPENDIUM)))
    envoy, tug = entries_of(made, "playbook")["Envoy"], entries_of(made, "ship")["Tug"]
    assert (envoy["starting"]["name"], envoy["xp_trigger"]) == ("Poise", "tact")
    assert envoy["abilities"] == [
        {"id": "silver-tongue", "name": "Silver Tongue", "summary": "Flatter well."}
    ]
    assert (tug["ratings"]["engines"], tug["features"][0]["boxes"]) == (2, 2)
    vault = entries_of(made, "upgrade")["Vault"]
    assert (vault["summary"], vault["perks"]) == ("Thick walls.", [{"does": "hold", "amount": 4}])
    assert [each[:18] for each in made.skipped] == ["Document 5 (Stray)"]


def test_a_talent_that_its_list_has_retired_is_left_out_by_name():
    assert read(TALENT_LIST).skipped == [
        "Entry 2 (Old Trick): the list marks it as out of date (“Replaced”)."
    ]


@pytest.mark.parametrize("source", DOCUMENTS)
def test_the_pack_command_prints_a_pack_that_fits_the_schema_and_reads_back_the_same(tmp_path, source):
    first = printed(tmp_path, "pack", DOCUMENTS[source])
    jsonschema.validate(first, schema())
    assert printed(tmp_path, "pack", first) == first


def test_the_documented_schema_is_the_generated_one_and_the_examples_read_without_a_remark():
    assert json.loads((DOCS / "pack.schema.json").read_text()) == schema(), "run: tableside pack --schema"
    examples = [each.partition("```")[0] for each in (DOCS / "pack.md").read_text().split("```json")[1:]]
    assert len(examples) == 2
    for example in examples:
        jsonschema.validate(json.loads(example), schema())
        made = read(example)
        assert made.skipped + [warning for each in made.entries for warning in each.warnings] == []


def _workbook(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


@pytest.mark.parametrize(
    "saved",
    [
        TALENTS,
        TALENTS.replace("\n", "\r\n").encode("utf-8-sig"),
        TALENTS.replace(",", "\t").encode("utf-16"),
        'Ours;;\n\nTEXT;ranked;tier;name;activation\n;;;;\n"Shines; a lot";yes;Tier 2;Étoile;maneuver\n',
        _workbook(
            ["Ours"],
            [],
            ["Tier", "Talent", "Ranked", "Activation", "Effect"],
            [2.0, "Étoile", True, "Maneuver", "Shines; a lot"],
        ),
    ],
    ids=["plain", "excel", "unicode text", "semicolons", "xlsx"],
)
def test_a_spreadsheet_is_read_as_people_save_it(saved):
    expected = {"id": "etoile", "name": "Étoile", "summary": "Shines; a lot", "activation": "maneuver"}
    assert entries_of(read(saved), "talent") == {"Étoile": expected | {"tier": 2, "ranked": True}}


def test_a_bad_row_is_skipped_by_its_number_and_an_unknown_column_is_named():
    made = read("Name,Tier,Ranked,Colour\nGood,1,No,red\nBad,9,No,\n,2,No,\nTotal,3,,\n")
    assert [each.name for each in made.entries] == ["Good"]
    assert [each[:11] for each in made.skipped] == ["Row 3 (Bad)", "Row 4 (2): ", "Row 5 (Tota"]
    assert "Colour" in made.warnings[0]


@pytest.mark.parametrize("layout", LAYOUTS, ids=lambda each: each.id)
def test_each_template_reads_as_it_is(layout):
    made = read(workbook(layout, [[each.example for each in layout.columns]]).getvalue())
    assert (made.game, made.entries[-1].name, made.skipped) == (layout.game, layout.columns[0].example, [])


def test_pasted_factions_are_hidden_unless_they_say_otherwise(gm, sam):
    cells = "Faction\tTier\tStatus\tHidden\nUnion\tIII\tHostile\tno\nCabal\t2\t+1\t\nGuild\t1\t0\tmaybe"
    shown = gm.client.post(gm.url("pack-choose"), {"cells": cells}, follow=True)
    assert "3 factions" in words(shown)
    factions = entries_of(read(cells, game="scum"), "faction")
    assert [(each.get("tier"), each.get("status"), each.get("hidden")) for each in factions.values()] == [
        (3, -2, None),
        (2, 1, True),
        (None, None, True),
    ]


@pytest.mark.parametrize("game_id", ["genesys"])
def test_what_is_exported_to_a_spreadsheet_stays_text_and_comes_back(gm):
    name = '=HYPERLINK("x")'
    gm.does("genesys-entry-add", "weapon", name=name, skill="brawl", range="engaged", damage="+2", crit=3)
    file = gm.get("pack-spreadsheet", "items", own=1).getvalue()
    row = openpyxl.load_workbook(io.BytesIO(file)).active[2]
    assert [(each.value, each.data_type) for each in (row[0], row[3])] == [(name, "s"), ("+2", "s")]
    gm.does("genesys-entry-offered", "weapon", offered(gm, "weapon")[name].id, value=0)
    add(gm, file, "ours.xlsx")
    assert (offered(gm, "weapon")[name].damage, offered(gm, "weapon")[name].adds_brawn) == (2, True)


ODD = (
    None,
    "",
    " ",
    "x" * 5000,
    "a\0b",
    "\ud800",
    -1,
    2.5,
    10**30,
    True,
    [],
    {},
    [[]],
    [None],
    {"name": 1},
    "{@",
    "?",
)


def spoiled(value, chance):
    if chance.random() < 0.04:
        return chance.choice(ODD)
    if isinstance(value, dict):
        return {key: spoiled(each, chance) for key, each in value.items() if chance.random() > 0.02}
    return [spoiled(each, chance) for each in value] if isinstance(value, list) else value


def outcomes(files):
    """How many are read, and how many refused. What is read must read again as the same."""
    taken, refusals = 0, []
    for file in files:
        try:
            made = read(file)
        except Refused as refusal:
            refusals.append(str(refusal))
        else:
            assert as_file(read(as_file(made))) == as_file(made), file
            taken += 1
    assert [each for each in refusals if not re.fullmatch(r"[A-Z].{20,400}[.?]", each)] == []
    return taken, len(refusals)


@pytest.mark.parametrize("source", DOCUMENTS)
def test_a_spoiled_document_is_read_or_clearly_refused(source):
    chance = random.Random(source)
    taken, refused = outcomes(json.dumps(spoiled(DOCUMENTS[source], chance)) for _ in range(120))
    assert taken > 40
    assert refused


@pytest.mark.parametrize("layout", LAYOUTS, ids=lambda each: each.id)
def test_a_spoiled_spreadsheet_is_read_or_clearly_refused(layout):
    chance, rows = (
        random.Random(layout.id),
        [[getattr(each, name) for each in layout.columns] for name in ("title", "example")],
    )

    def cells():
        odd = (*map(str, ODD[:5]), '"', "\t", "1e999", "-3", "(", "99999999999999999999")
        return "\n".join(
            "\t".join(chance.choice(odd) if chance.random() < 0.1 else each for each in row) for row in rows
        )

    def damaged(file):
        file[chance.randrange(len(file))] = chance.randrange(256)
        return bytes(file)

    book = workbook(layout, rows[1:]).getvalue()
    taken, refused = outcomes(
        [*(cells() for _ in range(100)), *(damaged(bytearray(book)) for _ in range(20))]
    )
    assert taken > 30
    assert refused


def test_an_archetype_that_only_shares_a_shipped_ones_name_and_numbers_keeps_its_own_abilities():
    ours = FORMAT.catalogue(NO_PACKS).written("archetype", "laborer")
    numbers = {"characteristics": ours.model_dump(include=set(Characteristic)), "wt": 12, "st": 8, "xp": 100}
    theirs = {"name": "Laborer", "abilities": [{"name": "Union Card", "description": ["Opens doors."]}]}
    made = read(GENESYSREF | {"archetype": [theirs | numbers]})
    assert entries_of(made, "archetype")["Laborer"]["power"] == "union-card"


def test_both_defenses_can_share_a_column():
    (foe,) = entries_of(read("Name,Brawn,Soak,M/R Defense\nGuard,3,4,2 / 1"), "adversary").values()
    assert (foe["melee_defense"], foe["ranged_defense"]) == (2, 1)
