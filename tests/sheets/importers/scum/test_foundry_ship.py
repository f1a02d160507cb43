import pytest

from campaign.journal.change import values_of
from campaign.scum.crew import crew_of
from rules.refusal import Refused
from sheets.scum.models import Sheet
from tests.sheets.importers.scum.actors import fresh, land, owned, read, ship


def aboard(person):
    crew = crew_of(fresh(person))
    return [values_of(row) for row in (crew, *crew.systems.values(), *crew.fittings, *crew.contacts.all())]


def test_it_reports_its_systems_and_warns_of_each_guess():
    importable = read(ship())
    assert importable.report() == {
        "kind": "ship",
        "ratings": {"crew": 1, "hull": 2, "engines": 3, "comms": 1, "weapons": 0},
    }
    assert importable.warnings == [
        "“Dark Hyperspace Lane Maps” is taken to be Dark Lane Maps.",
        "Kept as custom entries, with their text but no automatic effect: Solar Sail.",
        "Hull has no rating in the file, so it has the Stardancer's own 2.",
        "Left out, having no place on the sheet: The Tollmen.",
    ]


def test_a_player_brings_the_first_ship_and_can_undo_it(sam, juno):
    before = aboard(sam)
    assert land(read(ship(), sam), sam) is None
    crew = crew_of(fresh(sam))
    assert (crew.ship_id, crew.reputation, crew.notes) == ("stardancer", "Daring", "Smells of coffee.")
    assert (crew.cred, crew.debt, crew.xp, crew.gambits, crew.skipped) == (6, 3, 5, 1, 2)
    assert crew.systems["engines"].damage == 1
    fitted = {each.name: each for each in crew.fittings}
    assert (fitted["Solar Sail"].kind, fitted["Solar Sail"].paid) == ("engines", 2)
    assert fitted["Insight Training"].content_id
    assert fitted["Shields"].armor_used == 1
    assert Sheet.objects.get(pk=juno.pk).stress_boxes.value == 10, "Thrillseekers works"
    assert "Dock Mother" in sam.sees("ship")
    sam.undoes()
    assert aboard(sam) == before


def test_only_a_gm_replaces_a_ship_and_undo_brings_the_old_one_back(gm, sam):
    land(read(ship(), sam), sam)
    before = aboard(gm)
    other = {"name": "Brick", "type": "ship", "system": {"systems": {"hull": {"value": 1}, "comms": {}}}}
    importable = read(other | {"items": [owned("crew_type", "Ore Barge"), owned("crew_upgrade", "Brig")]}, gm)
    assert importable.warnings[0].startswith("This replaces the crew's ship, the Second Wind")
    with pytest.raises(Refused, match="Only a GM can replace"):
        land(importable, sam)
    land(importable, gm)
    crew = crew_of(fresh(gm))
    assert (crew.model, crew.cred, [each.name for each in crew.fittings]) == ("Ore Barge", 0, ["Brig"])
    assert "Brick" in gm.sees("ship")
    gm.undoes()
    assert aboard(gm) == before


def test_debt_may_be_kept_as_a_clock():
    document = ship()
    document["system"]["debt-clock"] = [document["system"].pop("debt")]
    assert read(document).numbers["debt"] == 3
