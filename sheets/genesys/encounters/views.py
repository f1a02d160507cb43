from django import forms
from django.http import HttpRequest, HttpResponse

from campaign import fields
from campaign.genesys import editor
from campaign.genesys.catalogue import add_entry, catalogue_of
from campaign.genesys.party import party_of
from campaign.genesys.views import editor_dialog
from campaign.journal.change import Change
from campaign.live.http import Reply, dialog, reads, writes
from campaign.live.screens import Screen
from campaign.people import access
from campaign.people.models import Seat
from rules.genesys.entries import Adversary
from rules.genesys.turns import Maneuver
from rules.refusal import Refused
from sheets.characters.actions import require_in_play
from sheets.genesys.checks.rolling import roll_initiative
from sheets.genesys.encounters import maneuvers, roster, turns
from sheets.genesys.encounters.fight import needed_fight
from sheets.genesys.models import Encounter
from sheets.genesys.sheet.lookup import audience_for, own_sheet, sheet_on_table

State = Encounter.State
_LIBRARY = "genesys/encounter/board.html:library"


class AdversaryForm(forms.Form):
    key = fields.Name(label="Adversary")
    name = fields.Name(label="Name", required=False)
    size = fields.Number(1, 20, label="Minions in the group", required=False)


class ManeuverForm(forms.Form):
    maneuver = fields.Choice(Maneuver, label="Maneuver")
    ally = fields.RowId(label="Ally")
    item = fields.RowId(label="Item")
    give_up_action = fields.Flag()
    overrule = fields.Flag()


def _encounter(seat: Seat, encounter_id: int, *states: str) -> Encounter:
    access.require_gm(seat, "run an encounter")
    rows = Encounter.objects.filter(campaign=seat.campaign, state__in=states or (State.PREPARED, State.OPEN))
    return access.found(rows, encounter_id, "encounter")


def _library(seat: Seat, encounter: Encounter) -> dict[str, object]:
    catalogue = catalogue_of(seat.campaign)
    fighters = encounter.fighters.filter(present=True, sheet__character__npc=True)
    names = list(fighters.values_list("sheet__character__name", flat=True))
    return {
        "encounter": encounter,
        "catalogue": catalogue,
        "entries": catalogue.offered(Adversary),
        "names": names,
    }


@writes
def prepare(request: HttpRequest, change: Change) -> Reply:
    access.require_gm(change.seat, "prepare an encounter")
    name = fields.read_one(fields.Name(label="Name", required=False), request, "name")
    return Reply(dialog=_LIBRARY, context=_library(change.seat, roster.prepare(change, name or "A fight")))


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
def open_encounter(request: HttpRequest, change: Change, encounter_id: int) -> None:
    roster.open_encounter(change, _encounter(change.seat, encounter_id, State.PREPARED))


@writes
def discard(request: HttpRequest, change: Change, encounter_id: int) -> None:
    roster.discard(change, _encounter(change.seat, encounter_id, State.PREPARED))


@writes
def set_present(request: HttpRequest, change: Change, encounter_id: int, character_id: int) -> None:
    encounter, sheet = _encounter(change.seat, encounter_id), own_sheet(change.seat, character_id)
    if sheet.character.npc and not encounter.fighters.filter(sheet=sheet).exists():
        raise Refused(
            f"{sheet.subject.does('belongs')} to another encounter. Add a fresh copy from the library."
        )
    roster.set_present(change, encounter, sheet, present=fields.read_one(fields.Flag(), request))


@writes
def set_revealed(request: HttpRequest, change: Change, character_id: int) -> None:
    access.require_gm(change.seat, "reveal an adversary")
    sheet = needed_fight(change.campaign).needed(character_id).sheet
    if not sheet.character.npc:
        raise Refused("Only an adversary's numbers are ever hidden.")
    roster.set_revealed(change, sheet, revealed=fields.read_one(fields.Flag(), request))


@writes
def set_waiting(request: HttpRequest, change: Change) -> None:
    access.require_gm(change.seat, "choose how attacks land")
    wait = fields.read_one(fields.Flag(), request)
    if change.update(party_of(change.campaign), attacks_wait=wait):
        change.say(f"Players' attacks now {'wait for the GM' if wait else 'apply at once'}")


@writes
def roll_for_all(request: HttpRequest, change: Change) -> None:
    access.require_gm(change.seat, "roll initiative for others")
    skill = fields.read_one(fields.Choice(("cool", "vigilance"), label="Skill"), request, "skill")
    everyone = fields.read_one(fields.Flag(), request, "everyone")
    fighters = [each for each in needed_fight(change.campaign).unrolled if everyone or each.for_gm]
    if not fighters:
        raise Refused("They have all rolled initiative.")
    for fighter in fighters:
        roll_initiative(change, fighter.sheet, skill)
    turns.begin_if_ready(change)


@writes
def next_turn(request: HttpRequest, change: Change) -> None:
    """The tap names the turn that it means to end, so two taps at once move on only once."""
    fight = needed_fight(change.campaign)
    if not change.seat.is_gm:
        if fight.actor is None:
            raise access.Denied("Only a GM, or whoever is taking the turn, can move on.")
        access.require_acting_for(change.seat, fight.actor.sheet.character.owner_id, "This turn")
    if request.POST.get("turn") != f"{fight.encounter.round}-{fight.encounter.slot_id}":
        raise Refused("Someone has already moved on from that turn.")
    turns.next_turn(change, fight)


@writes
def claim(request: HttpRequest, change: Change, character_id: int) -> None:
    sheet, fight = own_sheet(change.seat, character_id), needed_fight(change.campaign)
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
    ally = sheet_on_table(change.campaign, form["ally"]) if form["ally"] else None
    audience = audience_for(sheet)
    if ally and audience != access.EVERYONE:  # the ally's sheet would name them
        raise Refused(f"{sheet.subject.does('is')} not in the fight.")
    item = access.found(sheet.items.all(), form["item"], "item") if form["item"] else None
    maneuvers.pay_for_maneuver(
        change, sheet, give_up_action=form["give_up_action"], overrule=form["overrule"]
    )
    maneuvers.perform(change, sheet, Maneuver(form["maneuver"]), ally, item)
    change.keep_to(audience)
