"""Joining in the middle of a campaign."""

import pytest

from campaign.genesys.party import party_of
from campaign.scum.crew import crew_of
from sheets.genesys.models import Sheet as GenesysSheet
from sheets.scum.models import Sheet
from tests.sheets.genesys.play.taps import tap


def test_an_experienced_character_starts_from_their_playbook_in_edit_mode(sam):
    answer = sam.does("wizard-enter", name="Old Hand", playbook="pilot")
    sheet = Sheet.objects.get()
    assert answer["HX-Redirect"] == sam.url("sheet-edit", sheet.pk)
    assert (sheet.helm, sheet.abilities.count(), sheet.friends.count()) == (2, 1, 0)
    sam.does("scum-number", sheet.pk, "sway", value=3, page=f"edit:{sheet.pk}")
    assert Sheet.objects.get().sway == 3


def test_a_custom_playbook_or_ship_needs_only_a_name(gm):
    gm.does("wizard-enter", name="Old Hand", playbook="custom")
    gm.does("ship-wizard-enter", name="Old Boat", ship="custom")
    assert "Custom playbook" in gm.sees("party")
    assert "Old Boat" in gm.sees("ship")
    assert "already has a ship" in gm.is_refused("ship-wizard-enter", name="Another", ship="custom")


@pytest.mark.parametrize("game_id", ["genesys"])
def test_an_experienced_genesys_character_has_nothing_to_spend_and_no_limit(sam):
    assert "career" in sam.is_refused("wizard-enter", name="Old Hand", archetype="elf", career="nonsense")
    sam.does("wizard-enter", name="Old Hand", archetype="elf", career="soldier")
    sheet = GenesysSheet.objects.get()
    assert (sheet.archetype, sheet.agility, sheet.xp, sheet.money) == ("Elf", 3, 0, 0)
    tap(sam, "talent-add", sheet.pk, key="dodge")
    assert "Dodge" in sam.sees("sheet", sheet.pk)


@pytest.mark.parametrize("game_id", ["scum", "genesys"])
def test_sessions_carry_on_from_a_number_once(gm, game_id):
    gm.does("session-start", number=12)
    assert "Session 12 has already begun" in gm.is_refused("session-start", number=12)
    gm.does("session-start", after=12)
    assert [each.number for each in gm.campaign.game_sessions.order_by("number")] == [12, 13]
    assert game_id == "scum" or party_of(gm.campaign).session == 13


def test_jobs_carry_on_from_a_number_and_a_stale_button_starts_no_other(gm):
    gm.does("scum-new-job", counted_as=9)
    assert "already been started" in gm.is_refused("scum-new-job", counted_as=9)
    assert "already been started" in gm.is_refused("scum-new-job", number=1)
    gm.does("scum-new-job", number=10)
    assert crew_of(gm.campaign).job.number == 10
