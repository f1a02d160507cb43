from django import forms
from django.http import HttpRequest, HttpResponse

from campaign.genesys import editor
from campaign.genesys.catalogue import add_entry, catalogue_of
from campaign.genesys.views import editor_dialog
from campaign.inputs import fields
from campaign.journal.change import Change
from campaign.live.http import Reply, dialog, reads, writes
from campaign.live.screens import Screen
from campaign.people import access
from campaign.people.models import Seat
from campaign.state.reading import row_in
from rules.genesys.adversary import Adversary
from rules.genesys.turns import Maneuver
from rules.refusal import Refused
from sheets.characters.actions import require_in_play
from sheets.genesys.attacks import landing
from sheets.genesys.checks.rolling import roll_initiative_for_all
from sheets.genesys.encounters import maneuvers, roster, turns
from sheets.genesys.encounters.fight import Fight, needed_fight
from sheets.genesys.encounters.moving_on import move_on
from sheets.genesys.models import Encounter
from sheets.genesys.sheet.lookup import own_sheet, sheet_on_table
from sheets.genesys.stat_blocks.library import met_before

State = Encounter.State
_MOVED_ON = "Someone has already moved on from that turn."
_LIBRARY = "genesys/blocks/library.html:adding"


class AdversaryForm(forms.Form):
    key = fields.Name(label="Adversary")
    name = fields.Name(label="Name", required=False)
    size = fields.Number(1, 20, label="Minions in the group", required=False)


class ManeuverForm(forms.Form):
    maneuver = fields.Choice(Maneuver, label="Maneuver")
    ally = fields.RowId(label="Ally")
    item = fields.RowId(label="Item")
    spell = fields.Name(label="Spell", required=False)
    give_up_action = fields.Flag()
    overrule = fields.Flag()
    made = fields.Number(0, 99, label="Maneuvers made", required=False)


def _encounter(seat: Seat, encounter_id: int, *states: str) -> Encounter:
    access.require_gm(seat, "run an encounter")
    rows = Encounter.objects.filter(campaign=seat.campaign, state__in=states or (State.PREPARED, State.OPEN))
    return row_in(rows, encounter_id, "encounter")


def _fight_meant(request: HttpRequest, change: Change) -> Fight:
    """A tap names the encounter and the turn that its screen showed, and does nothing to a later one."""
    fight = needed_fight(change.campaign)
    shown = fields.read_one(fields.RowId(label="Encounter"), request, "encounter")
    if shown not in (None, fight.encounter.id):
        raise Refused(f"That encounter has ended. This is {fight.encounter.name}.")
    if request.POST.get("turn", fight.encounter.turn_name) != fight.encounter.turn_name:
        raise Refused(_MOVED_ON)
    return fight


def _library(seat: Seat, encounter: Encounter) -> dict[str, object]:
    catalogue = catalogue_of(seat.campaign)
    fighters = encounter.fighters.filter(present=True, sheet__character__npc=True)
    names = list(fighters.values_list("sheet__character__name", flat=True))
    return {
        "encounter": encounter,
        "catalogue": catalogue,
        "entries": catalogue.offered(Adversary),
        "names": names,
        "met": met_before(encounter),
    }


@writes
def prepare(request: HttpRequest, change: Change) -> Reply:
    access.require_gm(change.seat, "prepare an encounter")
    name = fields.read_one(fields.Name(label="Name", required=False), request, "name")
    social = fields.read_one(fields.Flag(), request, "social")
    encounter = roster.prepare(change, name or ("A negotiation" if social else "A fight"), social=social)
    return Reply(dialog=_LIBRARY, context=_library(change.seat, encounter))


@reads
def library_dialog(request: HttpRequest, screen: Screen, encounter_id: int) -> HttpResponse:
    return dialog(screen, _LIBRARY, **_library(screen.seat, _encounter(screen.seat, encounter_id)))


@writes
def add_adversary(request: HttpRequest, change: Change, encounter_id: int) -> Reply:
    encounter, form = _encounter(change.seat, encounter_id), fields.read(AdversaryForm, request)
    catalogue = catalogue_of(change.campaign)
    entry = catalogue.get(Adversary, form["key"])
    roster.add_adversary(
        change, encounter, entry.choose("size", form["size"] or entry.size), catalogue, form["name"]
    )
    return Reply(dialog=_LIBRARY, context=_library(change.seat, encounter))


@reads
def custom_dialog(request: HttpRequest, screen: Screen, encounter_id: int) -> HttpResponse:
    url = screen.url("genesys-custom-adversary-add", _encounter(screen.seat, encounter_id).id)
    catalogue, blank = catalogue_of(screen.campaign), editor.blank("adversary")
    return editor_dialog(screen, catalogue, "adversary", blank, add_url=url, add_text="Add to the encounter")


@writes
def add_custom(request: HttpRequest, change: Change, encounter_id: int) -> Reply:
    encounter, catalogue = _encounter(change.seat, encounter_id), catalogue_of(change.campaign)
    entry = editor.read_new("adversary", request, catalogue)
    assert isinstance(entry, Adversary)
    add_entry(change, catalogue, "adversary", entry)
    roster.add_adversary(change, encounter, entry, catalogue, "")
    return Reply(dialog=_LIBRARY, context=_library(change.seat, encounter))


@writes
def duplicate(request: HttpRequest, change: Change, encounter_id: int, character_id: int) -> None:
    encounter = _encounter(change.seat, encounter_id)
    roster.duplicate(change, encounter, own_sheet(change.seat, character_id))


@writes
def bring_back(request: HttpRequest, change: Change, encounter_id: int, character_id: int) -> Reply:
    encounter = _encounter(change.seat, encounter_id)
    roster.bring_back(change, encounter, own_sheet(change.seat, character_id))
    return Reply(dialog=_LIBRARY, context=_library(change.seat, encounter))


@writes
def open_encounter(request: HttpRequest, change: Change, encounter_id: int) -> None:
    roster.open_encounter(change, _encounter(change.seat, encounter_id, State.PREPARED))


@writes
def discard(request: HttpRequest, change: Change, encounter_id: int) -> None:
    roster.discard(change, _encounter(change.seat, encounter_id, State.PREPARED))


@writes
def set_present(request: HttpRequest, change: Change, encounter_id: int, character_id: int) -> None:
    encounter, sheet = _encounter(change.seat, encounter_id), own_sheet(change.seat, character_id)
    roster.set_present(change, encounter, sheet, present=fields.read_one(fields.Flag(), request))


@writes
def set_revealed(request: HttpRequest, change: Change, character_id: int) -> None:
    access.require_gm(change.seat, "reveal an adversary")
    fight = needed_fight(change.campaign)
    roster.set_revealed(
        change, fight, fight.needed(character_id).sheet, revealed=fields.read_one(fields.Flag(), request)
    )


@writes
def set_waiting(request: HttpRequest, change: Change) -> None:
    access.require_gm(change.seat, "choose how attacks land")
    landing.set_waiting(change, wait=fields.read_one(fields.Flag(), request))


@writes
def roll_for_all(request: HttpRequest, change: Change) -> None:
    access.require_gm(change.seat, "roll initiative for others")
    skill = fields.read_one(fields.Choice(("cool", "vigilance"), label="Skill"), request, "skill")
    everyone = fields.read_one(fields.Flag(), request, "everyone")
    roll_initiative_for_all(change, _fight_meant(request, change), skill, players_too=everyone)


@writes
def next_turn(request: HttpRequest, change: Change) -> None:
    """The tap names the turn that it means to end, so two taps at once move on only once."""
    fight = needed_fight(change.campaign)
    if not change.seat.is_gm:
        if fight.actor is None:
            raise access.Denied("Only a GM, or whoever is taking the turn, can move on.")
        access.require_acting_for(change.seat, fight.actor.sheet.character.owner_id, "This turn")
    if "turn" not in request.POST:
        raise Refused(_MOVED_ON)
    move_on(change, _fight_meant(request, change))


@writes
def claim(request: HttpRequest, change: Change, character_id: int) -> None:
    sheet, fight = own_sheet(change.seat, character_id), _fight_meant(request, change)
    if "turn" in request.POST and fight.actor:
        raise Refused(f"{fight.actor.sheet.subject.does('has')} already claimed this slot.")
    overrule = fields.read_one(fields.Flag(), request, "overrule")
    if overrule:
        access.require_gm(change.seat, "overrule that")
    turns.claim(change, fight, fight.needed(sheet.pk), overrule=overrule)


@writes
def engage(request: HttpRequest, change: Change, character_id: int) -> None:
    sheet, fight = own_sheet(change.seat, character_id), needed_fight(change.campaign)
    other = fields.read_one(fields.RowId(label="Engaged with"), request)
    roster.engage(change, fight, fight.needed(sheet.pk), fight.needed(other) if other else None)


@writes
def maneuver(request: HttpRequest, change: Change, character_id: int) -> None:
    sheet, form = own_sheet(change.seat, character_id), fields.read(ManeuverForm, request)
    require_in_play(sheet.character)
    if form["overrule"]:
        access.require_gm(change.seat, "overrule that")
    if form["made"] is not None and form["made"] != _fight_meant(request, change).encounter.maneuvers:
        raise Refused("A maneuver has just been made or undone. Look at what the next one costs.")
    ally = sheet_on_table(change.campaign, form["ally"]) if form["ally"] else None
    within_reach = maneuvers.items_for(sheet, Maneuver(form["maneuver"]))
    item = row_in(within_reach, form["item"], "item") if form["item"] else None
    maneuvers.make(
        change,
        sheet,
        Maneuver(form["maneuver"]),
        ally,
        item,
        spell=form["spell"],
        give_up_action=form["give_up_action"],
        overrule=form["overrule"],
    )
