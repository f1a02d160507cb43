import json

import pytest

from campaign.accounts.actions import join
from campaign.genesys.catalogue import add_entry, catalogue_of, edit_entry
from campaign.genesys.party import party_of
from campaign.journal.change import changing
from rules.genesys.adversary import Adversary
from rules.genesys.effects import Characteristic, Effect
from rules.genesys.entries import Skill, Talent
from rules.genesys.injuries import INJURIES
from rules.genesys.words import Does
from rules.refusal import Refused
from sheets.genesys.encounters import roster
from sheets.genesys.health.injuries import suffer
from sheets.genesys.importer import export, portable, read_own
from sheets.genesys.importer.kept import PortableHit
from sheets.genesys.models import Sheet, Spell, TalentRank
from sheets.genesys.sheet import limits
from tests.cast import Person
from tests.routes.shared import picture
from tests.sheets.genesys.play.taps import tap
from tests.sheets.importers.genesys.files import emporium, hero, land, read, sheet_of, warned


@pytest.fixture
def veteran(sam):
    """Has something in every list but those of abilities, which have tests of their own."""
    character = land(sam, read(emporium(), sam))
    sheet, party, catalogue = sheet_of(character), party_of(sam.campaign), catalogue_of(sam.campaign)
    Spell.objects.create(sheet=sheet, name="Fog", skill="primal", difficulty=2)
    TalentRank.objects.create(sheet=sheet, key="swift")
    swift = catalogue.get(Talent, "swift").model_copy(update={"effects": (Effect(does=Does.BOOST),)})
    with changing(sam.seat) as change:
        edit_entry(change, catalogue, "talent", swift)
        for rule in INJURIES.values():
            if rule.next_check or rule.status:
                injury = suffer(change, sheet, rule)
        limits.count_use(change, sheet, party, limits.of_treating(injury))
        limits.count_use(change, sheet, party, limits.MEDICINE)
    return character


def copy(character, person):
    return land(person, read_own(json.loads(json.dumps(export(character))), "Copy", person.campaign))


def test_a_sheet_comes_back_the_same_here_and_elsewhere(veteran, sam, elsewhere):
    before = export(veteran)
    assert all(before[name] for name in set(before) - {*portable.SheetFields.model_fields, "ongoing"})
    assert all(before["custom"][name] for name in ("skills", "talents", "gear"))
    for person in (sam, elsewhere):
        twin = copy(veteran, person)
        assert export(twin) == before
        assert hero(twin).wound_threshold.value == 20
        assert "Fog" in person.sees("sheet", twin.id)


@pytest.fixture
def keeper(veteran, sam):
    """With a wounded hireling who has an ability, and a barge whose weapon is damaged."""
    for key in ("hireling", "river-barge"):
        tap(sam, "acquire", key=key, keeper=veteran)
    hireling, barge = Sheet.objects.filter(character__keeper=veteran)
    Sheet.objects.filter(pk=hireling.pk).update(wounds=2, abilities=[{"id": "own-1", "name": "Nosy"}])
    sam.does("character-portrait", hireling.pk, portrait=picture())
    tap(sam, "critical-hit", barge.pk, key="weapons-damaged")
    return veteran


def test_companions_and_vehicles_travel_with_their_keeper_and_go_if_that_is_undone(keeper, elsewhere):
    before = export(keeper)
    assert before["kept"][1]["critical_hits"] == [
        {"key": "weapons-damaged", "weapon": 0, "rating": 0, "undecided": False}
    ]
    assert before["kept"][0]["portrait"]
    twin = copy(keeper, elsewhere)
    assert export(twin) == before
    assert all(each in elsewhere.sees("sheet", twin.id) for each in ("Nosy", "Deck bow cannot be fired"))
    elsewhere.undoes()
    assert not elsewhere.campaign.characters.filter(deleted=False).exists()


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"vehicle": None}, "kept.1: its sheet should be a rival's"),
        ({"name": ""}, "kept.1.name"),
        ({"notes": "a\0"}, "kept.1.notes"),
        ({"critical_hits": [{"key": "dented"}]}, "dented"),
        ({"critical_hits": [{"key": "rattled", "weapon": 5}]}, "a weapon that it does not have"),
    ],
)
def test_a_fault_in_one_that_is_kept_is_refused_by_name(keeper, change, named):
    document = export(keeper)
    document["kept"][1] |= change
    with pytest.raises(Refused, match=named):
        read_own(document, "Copy", None)


def test_what_one_that_is_kept_loses_on_the_way_is_a_warning(keeper, elsewhere):
    document = export(keeper)
    document["kept"][0]["portrait"] = "AAAA"
    document["kept"][1]["vehicle"]["control_skill"] = "sailing"
    importable = read_own(document, "Copy", elsewhere.campaign)
    assert warned(importable, "picture is damaged")
    assert warned(importable, "Operating stands in")
    assert export(land(elsewhere, importable))["kept"][1]["vehicle"]["control_skill"] == "operating"


def test_the_form_has_every_field_of_every_row():
    forms = {
        "skills": portable.PortableSkill,
        "talents": portable.PortableTalent,
        "spells": portable.PortableSpell,
        "ledger": portable.PortableXp,
        "items": portable.PortableItem,
        "injuries": portable.PortableInjury,
        "statuses": portable.PortableStatus,
        "pending": portable.PortableModifier,
        "uses": portable.PortableUse,
        "ongoing": portable.PortableOngoing,
        "critical_hits": PortableHit,
    }
    assert {each.name for each in Sheet._meta.concrete_fields} == {
        "character",
        *("friendly", "goal", "two_turns"),  # only of the GM's creatures
        *("origin", "directed", "abilities"),  # beside the sheet of one that is kept
        *portable.SheetFields.model_fields,
    }
    table_bound = {"id", "sheet", "campaign", "for_gm", "not_for", "moment", "by", "rounds", "repaired"}
    for relation in (each for each in Sheet._meta.related_objects if each.name != "learned"):
        held = set(forms[relation.name].model_fields)
        if "gear" in held:
            held |= {"key", "more", *portable.Gear.model_fields}
        assert {each.name for each in relation.related_model._meta.concrete_fields} <= held | table_bound


def test_the_campaigns_own_entry_of_the_same_name_is_used(veteran, elsewhere):
    theirs = Skill(id="own-1", name="TIDES", characteristic=Characteristic.BRAWN)
    with changing(elsewhere.seat) as change:
        add_entry(change, catalogue_of(elsewhere.campaign), "skill", theirs)
    importable = read_own(export(veteran), "Copy", elsewhere.campaign)
    assert warned(importable, "different TIDES")
    twin = land(elsewhere, importable)
    assert hero(twin).ranks["own-1"] == 1
    assert sheet_of(twin).ledger.filter(bought="skill:own-1").exists()


def test_an_adversarys_sheet_goes_to_the_library(gm, elsewhere):
    catalogue = catalogue_of(gm.campaign)
    entry = next(each for each in catalogue.offered(Adversary) if each.kind == "minion")
    with changing(gm.seat) as change:
        sheet = roster.add_adversary(change, roster.prepare(change, "Ambush"), entry, catalogue)
    assert copy(sheet.character, elsewhere) is None
    twin = next(each for each in catalogue_of(elsewhere.campaign).all(Adversary) if each.name == "Copy")
    assert (twin.size, twin.wounds, twin.soak) == (entry.size, entry.wounds, entry.soak)


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"brawn": 9}, "brawn"),
        ({"luck": 1}, "luck"),
        ({"fear": "a\0"}, "fear"),
        ({"fear": "a" * 5_000}, "fear"),
        ({"skills": [{"key": "flying"}]}, "flying"),
        ({"skills": [{"key": "cool"}] * 2}, "skills"),
        ({"talents": [{"key": "grit"}] * 201}, "talents"),
        ({"statuses": [{"kind": "prone", "injury": 0}]}, "statuses"),
        ({"items": [{"gear": {"id": "a", "name": "A", "qualities": "Pierce"}}]}, "items.0.gear.qualities"),
        ({"items": [{"gear": {"id": "a", "name": "A", "kind": "armor"}, "carry": "worn"}] * 2}, "one armor"),
    ],
)
def test_a_fault_is_refused_by_name(change, named):
    least = dict.fromkeys(Characteristic, 2) | {"wound_base": 10, "strain_base": 10}
    with pytest.raises(Refused, match=named):
        read_own(least | change, "Bo", None)


def test_a_players_import_does_not_fill_in_a_talent_for_everyone(veteran, elsewhere):
    player = Person(join(elsewhere.campaign, "Lee"))
    copy(veteran, player)
    assert catalogue_of(elsewhere.campaign).get(Talent, "swift").effects == ()
    assert "A GM can fill it in" in elsewhere.sees("party")
