"""Scum and Villainy's content, from a pack or an editor."""

import gzip
import json

import pytest

from campaign.accounts.actions import create_campaign
from campaign.packs.models import PackCopy
from campaign.scum.crew import crew_of
from campaign.scum.models import Faction, StarSystem
from sheets.scum.growth.advances import dots_on_offer
from sheets.scum.models import Draft, Sheet
from sheets.scum.sheet.lookup import own_sheet
from tests.cast import Person, words
from tests.forms import form_in
from tests.packs.documents import ENVOY, TUG, pack
from tests.packs.files import add, land, offered, preview, read

KEY = "fan-things--envoy"
UNION = {"name": "Dock Union", "tier": 2, "goal": "Fuel", "summary": "They are broke."}
CABAL = {"name": "Ashen Cabal", "hidden": True}


def envoy(player, key=KEY):
    player.does("wizard-decide", "playbook", value=key)
    player.does("wizard-decide", "name", value="Vex")
    player.does("wizard-surprise")
    player.does("wizard-finish")
    return again(player)


def again(player):
    return own_sheet(player.seat, player.seat.characters.latest("id").id)


def edit(gm, route, *args, **changes):
    """As a browser saves a dialog."""
    form = form_in(gm.get(route, *args))
    untouched = [*form.keys() - changes.keys(), *(f"perk{row}-on" for row in range(4))]
    saving = {"scum-entry": "scum-entry-edit", "scum-entry-part": "scum-entry-part-save"}.get(
        route, f"{route}-edit"
    )
    gm.does(saving, *args, **form | changes, untouched=untouched)


def test_a_packs_playbook_is_in_the_wizard_advances_and_rules_and_its_effects_work(gm, sam, juno):
    add(gm, pack("scum", playbook=[ENVOY], heritage=[{"name": "Belter"}]))
    assert "Envoy Talks first. Consort 2, Study 1" in sam.sees("wizard")
    assert "Veteran: from the Envoy Silver Tongue" in sam.sees("scum-advance", juno.pk)
    assert "Starts with Poise" in sam.sees("rule", f"playbook-{KEY}")
    assert "Belter" in sam.sees("rule", "heritage")
    sheet = envoy(sam)
    assert (sheet.consort, sheet.stress_boxes.value, sheet.xp_trigger) == (2, 11, "tact")
    assert sheet.items.get(name="Fine Seal").fine


def test_a_packs_ship_is_in_its_wizard(gm):
    add(gm, pack("scum", ship=[TUG]))
    gm.does("ship-wizard-decide", "ship", value="fan-things--tug")
    gm.does("ship-wizard-surprise")
    gm.does("ship-wizard-finish")
    crew = crew_of(gm.campaign)
    assert (crew.model, crew.gambits_per_job, crew.perks.source("payoff")) == ("Tug", 3, "Salvage Rights")
    assert {"Tow Cable", "Galley"} <= {each.name for each in crew.fittings}


def test_a_playbook_made_in_one_campaigns_editor_plays_in_another(gm):
    dots = {"dot0": "study", "dot1": "sway", "dot2": "sway"}
    gm.does(
        "scum-entry-add", "playbook", name="Envoy", starting="Poise", contacts="Ansa\r\n\r\nCorvo", **dots
    )
    key = offered(gm, "playbook")["Envoy"].id
    effect = {"perk0-does": "load", "perk0-amount": 2}
    gm.does("scum-entry-part-save", "playbook", key, "abilities", "new", name="Porter", **effect)
    assert "already has Porter" in gm.is_refused(
        "scum-entry-part-save", "playbook", key, "abilities", "new", name="Porter"
    )
    file = gm.client.post(gm.url("pack-save"), {"name": "Ours"}).getvalue()
    second = Person(create_campaign("Second", gm.campaign.game, "Morgan", gm.seat.user))
    add(second, file)
    sheet = envoy(second, offered(second, "playbook")["Envoy"].id)
    assert (sheet.sway, sheet.load_limit(8).value) == (2, 7)
    assert {each.name for each in sheet.friends.all()} == {"Ansa", "Corvo"}


def test_three_dots_in_one_action_are_refused(gm):
    dots = dict.fromkeys(("dot0", "dot1", "dot2"), "sway")
    assert "no more than two" in gm.is_refused(
        "scum-entry-add", "playbook", name="Envoy", starting="Poise", **dots
    )


def test_a_copy_of_a_shipped_playbook_changes_nothing_of_the_original(gm, sam, juno):
    gm.does("scum-entry-add", "playbook", **form_in(gm.get("scum-entry-new", "playbook", copy_of="pilot")))
    copy = offered(gm, "playbook")["Copy of Pilot"]
    edit(gm, "scum-entry-part", "playbook", copy.id, "starting", copy.starting.id, name="Lucky")
    assert offered(gm, "playbook")["Copy of Pilot"].starting.perks == copy.starting.perks
    assert not again(sam).abilities.filter(name="Lucky").exists()


def test_an_edit_reaches_sheets_but_not_what_was_changed_on_them_and_can_be_undone(gm, sam, juno):
    sam.does("scum-text", juno.pk, "xp_trigger", value="bravado")
    edit(gm, "scum-entry", "playbook", "pilot", name="Flyer", xp_trigger="speed")
    edit(gm, "scum-entry", "heritage", "spacer", name="Voidborn")
    effect = {"perk0-does": "stress-boxes", "perk0-amount": 1, "perk0-when": ""}
    gm.does("scum-entry-part-save", "playbook", "pilot", "abilities", "keen-eye", name="Hawk Eye", **effect)
    sheet = again(sam)
    assert (sheet.playbook, sheet.xp_trigger, sheet.heritage) == ("Flyer", "bravado", "Voidborn")
    assert str(sheet.stress_boxes) == "Stress boxes 9, Hawk Eye +1"
    gm.undoes()
    assert again(sam).stress_boxes.value == 9
    gm.does("scum-entry-restore", "playbook", "pilot")
    assert again(sam).playbook == "Pilot"


def test_renaming_an_ability_neither_drops_it_from_a_roll_nor_gives_its_dot_again(gm, sam):
    add(gm, pack("scum", playbook=[ENVOY]))
    sheet = envoy(sam)
    for name in ("silver-tongue", "schooled"):
        sam.post("scum-list-add", sheet.pk, "ability", shipped=f"{KEY}--{name}")
    sam.does("scum-advance-dot", sheet.pk, value="study", perk="0:Schooled")
    sam.does("scum-start", character=sheet.pk, what="sway")
    sam.does("scum-choose", Draft.objects.get().id, "perks", value="0:Silver Tongue")
    renamed = [each | {"id": each["name"].lower().replace(" ", "-")} for each in ENVOY["abilities"]]
    renamed = [each | {"name": f"New {each['name']}"} for each in renamed]
    add(gm, pack("scum", revision="2", playbook=[ENVOY | {"abilities": renamed}]))
    assert dots_on_offer(again(sam)) == []
    sam.does("scum-roll", Draft.objects.get().id)
    assert "New Silver Tongue" in json.dumps(sam.last_entry().payload)
    assert "already has New Schooled" in sam.is_refused(
        "scum-list-add", sheet.pk, "ability", shipped=f"{KEY}--schooled"
    )


def test_renaming_a_character_does_not_give_their_crews_dot_again(sam, priya, juno, oke):
    effect = {"perk0-does": "dot", "perk0-amount": 1, "perk0-on": "helm", "perk0-reach": "all"}
    sam.does("scum-list-add", juno.pk, "ability", name="Tutor", **effect)
    priya.does("scum-advance-dot", oke.pk, value="helm", perk="0:Juno's Tutor")
    sam.does("character-name", juno.pk, value="June")
    assert dots_on_offer(again(priya)) == []


def test_a_removed_pack_leaves_its_sheets_working_and_they_can_move_to_another_campaign(gm, sam):
    add(gm, pack("scum", playbook=[ENVOY]))
    sheet = envoy(sam)
    gm.does("pack-remove", PackCopy.objects.get().id)
    assert "does not offer Envoy" in sam.is_refused("wizard-decide", "playbook", value=KEY)
    assert again(sam).stress_boxes.value == 11
    second = create_campaign("Second", gm.campaign.game, "Morgan", gm.seat.user)
    gm.does("character-copy-make", sheet.pk, to=second.campaign_id)
    assert Sheet.objects.get(character__campaign=second.campaign).stress_boxes.value == 11


def test_factions_arrive_as_rows_and_hidden_ones_stay_the_gms(gm, sam):
    content = pack("scum", faction=[UNION, CABAL], system=[{"name": "Far Reach", "hidden": True}])
    assert "Players will see these factions at once: Dock Union." in words(preview(gm, content))
    entry = add(gm, content)
    assert "Ashen Cabal" in gm.sees("factions")
    seen = (
        sam.sees("factions")
        + sam.sees("history")
        + gzip.decompress(sam.get("campaign-export").getvalue()).decode()
    )
    assert "Dock Union" in seen
    assert not any(each in seen for each in ("Ashen", "ashen", "Far Reach", "broke"))
    gm.undoes(entry)
    assert not Faction.objects.filter(deleted=False).exists()
    assert StarSystem.objects.filter(deleted=False).count() == 1


def test_an_update_keeps_what_happened_to_a_faction_and_removal_keeps_one_that_is_in_play(gm):
    add(gm, pack("scum", faction=[UNION, CABAL, {"name": "Spare"}]))
    union, cabal, _ = Faction.objects.all()
    gm.does("faction-number", union.id, "status", value=-2)
    edit(gm, "chart", "faction", union.id, name="The Union")
    gm.does("chart-remove", "faction", cabal.id)
    add(gm, pack("scum", revision="2", faction=[UNION | {"tier": 3, "status": 1}, CABAL, {"name": "Spare"}]))
    standing = Faction.objects.filter(deleted=False).values_list("name", "tier", "status")
    assert list(standing) == [("The Union", 3, -2), ("Spare", 1, 0)]
    gm.does("pack-remove", PackCopy.objects.get(active=True).id)
    assert list(standing.all()) == [("The Union", 3, -2)]


def test_more_factions_than_there_is_room_for_land_none(gm):
    content = pack("scum", vice=[{"name": "Tea"}], faction=[{"name": f"Gang {at}"} for at in range(201)])
    assert "room for 200 more factions" in words(land(gm, preview(gm, content)))
    assert (Faction.objects.count(), PackCopy.objects.count()) == (0, 0)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"dots": {"sway": 2}}, "starts with 3 action dots"),
        ({"dots": {"sway": 2, "fly": 1}}, "“fly” is not one of the twelve actions"),
        ({"starting": {"name": "Odd", "perks": [{"does": "dice", "on": ["tea"]}]}}, "and not 'tea'"),
    ],
)
def test_a_bad_playbook_is_skipped_with_its_reason(gm, change, reason):
    shown = words(preview(gm, pack("scum", playbook=[ENVOY | change], vice=[{"name": "Tea"}])))
    assert "Playbook 1 (Envoy)" in shown
    assert reason in shown


def test_undo_and_redo_of_an_edit_reach_a_sheet_that_was_made_since(gm, sam):
    add(gm, pack("scum", playbook=[ENVOY]))
    poise = {"name": "Poise", "perks": [{"does": "stress-boxes", "amount": 3}]}
    update = add(
        gm, pack("scum", revision="2", playbook=[ENVOY | {"starting": poise, "xp_trigger": "guile"}])
    )
    assert envoy(sam).stress_boxes.value == 12
    gm.undoes(update)
    assert (again(sam).stress_boxes.value, again(sam).xp_trigger) == (11, "tact")
    gm.does("redo", update.id)
    assert again(sam).stress_boxes.value == 12


def test_an_ability_added_since_an_undone_edit_can_still_be_undone(gm, sam, juno):
    edit(gm, "scum-entry-part", "playbook", "pilot", "abilities", "side-job", name="Odd Job")
    renaming = gm.last_entry()
    sam.does("scum-list-add", juno.pk, "ability", shipped="side-job")
    adding = sam.last_entry()
    gm.undoes(renaming)
    assert again(sam).abilities.get(content_id="side-job").name == "Side Job"
    sam.undoes(adding)
    assert not again(sam).abilities.filter(content_id="side-job").exists()


def test_a_faction_whose_pack_comes_back_is_the_same_faction(gm):
    content = pack("scum", faction=[UNION])
    adding = add(gm, content)
    gm.does("faction-number", Faction.objects.get().id, "status", value=-2)
    gm.undoes(adding)
    add(gm, content)
    assert list(Faction.objects.values_list("status", "deleted")) == [(-2, False)]


def test_renaming_one_of_two_heritages_of_a_name_changes_no_sheet(gm, sam, juno):
    add(gm, pack("scum", heritage=[{"name": "Spacer", "id": "other"}]))
    edit(gm, "scum-entry", "heritage", "fan-things--other", name="Belter")
    assert again(sam).heritage == "Spacer"


def test_a_spreadsheet_of_our_factions_has_their_status(gm):
    gm.does("chart-add", "faction", name="Union", tier=2, segments=6)
    gm.does("faction-number", Faction.objects.get().id, "status", value=-2)
    assert read(gm.get("pack-spreadsheet", "factions", own=1).getvalue()).entries[0].data["status"] == -2
