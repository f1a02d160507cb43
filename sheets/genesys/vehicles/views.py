from django import forms
from django.http import HttpRequest, HttpResponse

from campaign.inputs import fields
from campaign.journal.change import Change
from campaign.live.http import Reply, dialog, reads, writes
from campaign.live.screens import Screen
from campaign.people import access
from campaign.people.models import Seat
from campaign.state.reading import row_in
from rules.genesys import vehicles as rules
from rules.genesys.injuries import read_d100
from rules.genesys.vehicles import Station
from rules.refusal import Refused
from sheets.characters import rolls
from sheets.genesys.giving.stash import stash_of
from sheets.genesys.health import injuries
from sheets.genesys.models import CriticalHit, Draft, Sheet
from sheets.genesys.sheet.lookup import own_sheet, party_sheets, sheet_of, table_sheets, vehicle_of
from sheets.genesys.tasks import crewing, starting
from sheets.genesys.vehicles import crew, critical_hits, piloting

_DIALOGS = "genesys/vehicles/dialogs.html"
_BY_HAND = {
    "speed": fields.Range("Speed", 0, rules.FASTEST),
    "terrain": fields.Range("Terrain", 0, rules.MOST_TERRAIN),
    "destroyed": fields.Range("Destroyed", 0, 1),
}


class HitForm(forms.Form):
    key = fields.Name(label="Critical hit", required=False)
    d100 = fields.Name(label="Real d100", required=False)
    other = fields.Number(-200, 200, label="Added to the roll", required=False)
    due = fields.RowId(label="Which critical hit")


class CollisionForm(forms.Form):
    how = fields.Choice(rules.COLLISIONS, label="How")
    other = fields.RowId(label="With")
    braced = fields.Number(0, 10, label="System strain", required=False)
    other_braced = fields.Number(0, 10, label="The other's system strain", required=False)


def _vehicle(seat: Seat, character_id: int | None) -> Sheet:
    sheet = own_sheet(seat, character_id)
    vehicle_of(sheet)
    return sheet


def _stations(screen: Screen, vehicle: Sheet) -> dict[str, object]:
    own = [each for each in crew.could_board(vehicle) if each.character.may_be_changed_by(screen.seat)]
    return {"vehicle": vehicle, "sheets": own}


@reads
def stations_dialog(request: HttpRequest, screen: Screen, character_id: int) -> HttpResponse:
    return dialog(screen, f"{_DIALOGS}:stations", **_stations(screen, _vehicle(screen.seat, character_id)))


@writes
def take_station(request: HttpRequest, change: Change, character_id: int, who: int) -> Reply | None:
    """Someone with several to place keeps the dialog."""
    vehicle, sheet = _vehicle(change.seat, character_id), own_sheet(change.seat, who)
    station = fields.read_one(fields.Choice(Station, label="Station", required=False), request)
    crew.take_station(change, vehicle, sheet, Station(station) if station else None)
    if "dialog" not in request.POST:
        return None
    return Reply(
        dialog=f"{_DIALOGS}:stations",
        context_for=lambda screen: _stations(screen, sheet_of(screen.campaign, character_id)),
    )


@writes
def set_speed(request: HttpRequest, change: Change, character_id: int) -> None:
    vehicle, speed = _vehicle(change.seat, character_id), _BY_HAND["speed"].read(request)
    piloting.change_speed(change, vehicle, crew.pilot_for(change.seat, vehicle), speed)


@writes
def maneuver(request: HttpRequest, change: Change, character_id: int) -> None:
    vehicle = _vehicle(change.seat, character_id)
    wanted = fields.read_one(fields.Choice(piloting.MANEUVERS, label="Maneuver"), request)
    piloting.make(change, vehicle, crew.pilot_for(change.seat, vehicle), wanted)


@writes
def act(request: HttpRequest, change: Change, character_id: int) -> None:
    vehicle, actions = _vehicle(change.seat, character_id), {each.id: each for each in crewing.TASKS}
    action = actions[fields.read_one(fields.Choice(actions, label="Action"), request)]
    hit_id = fields.read_one(fields.RowId(label="Critical hit"), request, "hit")
    hit = row_in(vehicle.critical_hits.all(), hit_id, "critical hit") if hit_id else None
    starting.start_action(change, vehicle, action, hit.id if hit else 0)


@writes
def set_hand(request: HttpRequest, change: Change, draft_id: int) -> None:
    draft = rolls.own_draft(Draft, change.seat, draft_id)
    starting.set_hand(
        change, draft, sheet_of(change.campaign, fields.read_one(fields.RowId(label="Who"), request)).pk
    )


@writes
def set_by_hand(request: HttpRequest, change: Change, character_id: int, field: str) -> None:
    vehicle = _vehicle(change.seat, character_id)
    if field not in _BY_HAND:
        raise access.Missing("A vehicle has no such number.")
    piloting.set_by_hand(
        change, vehicle, field, _BY_HAND[field].read(request, int(getattr(vehicle_of(vehicle), field)))
    )


@reads
def hit_dialog(request: HttpRequest, screen: Screen, character_id: int) -> HttpResponse:
    return dialog(screen, f"{_DIALOGS}:critical_hit", sheet=_vehicle(screen.seat, character_id))


@writes
def suffer_hit(request: HttpRequest, change: Change, character_id: int) -> None:
    vehicle, form = _vehicle(change.seat, character_id), fields.read(HitForm, request)
    injuries.require_due(vehicle, form["due"])
    d100 = read_d100(form["d100"]) if form["d100"] else None
    critical_hits.by_hand(change, vehicle, form["key"], d100, form["other"] or 0)


def _hit(seat: Seat, hit_id: int) -> CriticalHit:
    return row_in(
        CriticalHit.objects.filter(sheet__character__campaign=seat.campaign), hit_id, "critical hit"
    )


@writes
def decide_hit(request: HttpRequest, change: Change, hit_id: int) -> None:
    hit = _hit(change.seat, hit_id)
    if not critical_hits.may_decide(change.seat, hit):
        raise access.Denied("That is for the attacker, or a GM, to say.")
    critical_hits.decide(change, hit, fields.read_one(fields.Name(label="Answer", required=False), request))


@writes
def repair_hit(request: HttpRequest, change: Change, hit_id: int) -> None:
    hit = _hit(change.seat, hit_id)
    _vehicle(change.seat, hit.sheet_id)
    if hit.undecided:
        access.require_gm(change.seat, "clear a critical hit that has not been settled")
    critical_hits.repair(change, hit)


@reads
def collision_dialog(request: HttpRequest, screen: Screen, character_id: int) -> HttpResponse:
    access.require_gm(screen.seat, "call a collision")
    sheet = _vehicle(screen.seat, character_id)
    others = [each for each in table_sheets(screen.campaign).values() if each.is_vehicle and each != sheet]
    return dialog(screen, f"{_DIALOGS}:collision", sheet=sheet, others=others)


@writes
def collide(request: HttpRequest, change: Change, character_id: int) -> None:
    access.require_gm(change.seat, "call a collision")
    form = fields.read(CollisionForm, request)
    sheets = [(_vehicle(change.seat, character_id), form["braced"] or 0)]
    if form["other"] == character_id:
        raise Refused("That has to be another vehicle.")
    if form["other"]:
        sheets.append((_vehicle(change.seat, form["other"]), form["other_braced"] or 0))
    critical_hits.collide(change, sheets, form["how"])


@reads
def port_dialog(request: HttpRequest, screen: Screen, character_id: int) -> HttpResponse:
    sheet, purses = (
        _vehicle(screen.seat, character_id),
        (stash_of(screen.campaign), *party_sheets(screen.campaign)),
    )
    payers = [each for each in purses if each and each.character.may_be_changed_by(screen.seat)]
    return dialog(
        screen, f"{_DIALOGS}:port", sheet=sheet, payers=sorted(payers, key=lambda each: not each.money)
    )


@writes
def repair_in_port(request: HttpRequest, change: Change, character_id: int) -> None:
    vehicle, payer_id = (
        _vehicle(change.seat, character_id),
        fields.read_one(fields.RowId(label="Paid by"), request, "payer"),
    )
    points = fields.read_one(fields.Number(0, 999, label="Hull to repair"), request, "points")
    piloting.repair_in_port(change, vehicle, own_sheet(change.seat, payer_id) if payer_id else None, points)
