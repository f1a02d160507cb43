import json

import pytest

from campaign.accounts.actions import create_campaign
from campaign.people.models import GAMES
from rules.refusal import Refused
from sheets.scum.importer import IMPORTER
from sheets.scum.importer.portable import ACTIONS, LISTS, PortableSheet
from sheets.scum.models import Sheet
from sheets.scum.models.parts import Part
from tests.cast import Person
from tests.sheets.importers.scum.actors import land
from tests.sheets.importers.scum.veteran import veteran


def test_every_field_and_list_of_a_sheet_travels():
    of_this_table = {"character", "away_since"}
    stored = {field.name for field in Sheet._meta.concrete_fields} - of_this_table
    assert stored == set(PortableSheet.model_fields) - {"ratings", *LISTS} | set(ACTIONS)
    relations = [each for each in Sheet._meta.get_fields(include_hidden=True) if each.auto_created]
    lists = {each.name: each.related_model for each in relations if issubclass(each.related_model, Part)}
    assert set(lists) == set(LISTS)
    of_the_table = {each.related_model.__name__ for each in relations if each.name not in lists}
    of_jobs = {"Activity", "Answer", "Mark", "Question", "Share"}
    assert of_the_table == {*of_jobs, "Consequence", "Draft", "Group", "Roll"}
    for name, model in lists.items():
        fields = {field.name for field in model._meta.concrete_fields} - {"id", "sheet", "job"}
        assert fields == set(LISTS[name].model_fields), name


def test_a_sheet_with_every_field_set_comes_back_the_same(sam):
    assert set(veteran()) == set(PortableSheet.model_fields)
    importable = IMPORTER.read_own(veteran(), "Vex", sam.campaign)
    made = land(importable, sam)
    assert (IMPORTER.export(made), importable.warnings) == (veteran(), [])
    assert "Blind Flying" in sam.sees("sheet", made.id)
    assert sam.sees("sheet-edit", made.id)


def test_a_played_sheet_is_copied_to_another_campaign(gm, sam, juno):
    perk = {"perk0-does": "stress-boxes", "perk0-amount": 2}
    sam.does("scum-list-add", juno.pk, "ability", shipped="custom", name="Calm", **perk)
    exported = json.loads(json.dumps(IMPORTER.export(juno.character)))
    elsewhere = Person(create_campaign("Elsewhere", GAMES["scum"], "Morgan", gm.seat.user))
    copy = land(IMPORTER.read_own(exported, "Juno", elsewhere.campaign), elsewhere)
    assert (copy.campaign, IMPORTER.export(copy)) == (elsewhere.campaign, exported)
    assert Sheet.objects.get(character=copy).stress_boxes.value == 11


def _with_perk(**perk):
    return {"abilities": [{"name": "Odd", "custom_perks": [perk]}]}


@pytest.mark.parametrize(
    ("fault", "field"),
    [
        ({"stress": -1}, "stress"),
        ({"ratings": {"helm": 5}}, "ratings.helm"),
        ({"ratings": {"prowl": 1}}, "ratings"),
        ({"alias": "a\0b"}, "alias"),
        ({"alias": "\ud800"}, "alias"),
        ({"playbook": "x" * 121}, "playbook"),
        ({"character_id": 1}, "character_id"),
        ({"traumas": [{"name": "Cold"}] * 201}, "traumas"),
        ({"harms": [{"name": "Cut", "level": 1}] * 2}, "harms"),
        ({"harms": [{"name": "Cut", "level": 3, "slot": 1}]}, "harms.0"),
        (_with_perk(does="dice", on=["nowhere"]), "abilities.0.custom_perks.0"),
        (_with_perk(does="substitute", when="now"), "abilities.0.custom_perks.0"),
        (_with_perk(does="spend-cred", amount=-3, when="now"), "abilities.0.custom_perks.0"),
    ],
)
def test_a_fault_is_refused_by_name(fault, field):
    with pytest.raises(Refused, match=f"“sheet.{field}”"):
        IMPORTER.read_own(veteran() | fault, "Vex", None)


def test_content_from_a_later_release_becomes_custom():
    later = {
        "playbook_id": "ghost",
        "playbook": "Ghost",
        "abilities": [{"name": "Fade", "content_id": "fade"}],
    }
    importable = IMPORTER.read_own(veteran() | later, "Vex", None)
    assert (importable.sheet.playbook_id, importable.sheet.abilities[0].content_id) == ("", "")
    assert len(importable.warnings) == 2
