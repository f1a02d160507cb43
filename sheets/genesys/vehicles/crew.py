"""Who is aboard a vehicle, and which of them does what it does."""

from campaign.journal.change import Change
from campaign.people import access
from campaign.people.models import Seat
from rules.genesys.turns import Maneuver
from rules.genesys.vehicles import Station
from rules.reasons import counted
from rules.refusal import Refused
from sheets.characters.actions import require_in_play
from sheets.genesys.abilities import costs
from sheets.genesys.encounters import maneuvers, roster
from sheets.genesys.encounters.fight import fight_of
from sheets.genesys.models import Encounter, Fighter, Place, Sheet
from sheets.genesys.sheet.lookup import (
    aboard,
    all_places,
    audience_for,
    hero_of,
    party_and_companions,
    pilot_of,
    place_of,
    vehicle_of,
)

_DEEDS = {Station.PILOT: "pilots", Station.CREW: "crews", Station.PASSENGER: "rides in"}


def could_board(vehicle: Sheet) -> list[Sheet]:
    """Those of its own side. For one of the GM's, that is who is in an encounter with it."""
    if not vehicle.character.npc:
        return party_and_companions(vehicle.character.campaign)
    present = Fighter.objects.filter(present=True).exclude(encounter__state=Encounter.State.ENDED)
    beside = present.filter(encounter__in=present.filter(sheet=vehicle).values("encounter"))
    sheets = (
        each.sheet for each in beside.filter(sheet__character__npc=True).select_related("sheet__character")
    )
    stage = audience_for(vehicle)
    able = (each for each in sheets if not each.is_vehicle and each.character.in_play)
    return list(dict.fromkeys(each for each in able if audience_for(each) == stage))


def _require_room(vehicle: Sheet, sheet: Sheet, station: Station) -> None:
    row, riding = vehicle_of(vehicle), station is Station.PASSENGER
    others = (each for each in aboard(vehicle) if each.sheet != sheet)
    alike = [each for each in others if (each.station == Station.PASSENGER) == riding]
    places = (row.passengers if riding else row.crew) * vehicle.size
    if len(alike) >= places:
        what = counted(places, "passenger") if riding else f"a crew of {places}"
        raise Refused(f"{vehicle.name} has room for {what}, and no more.")


def _relieve_pilot(change: Change, vehicle: Sheet, sheet: Sheet) -> None:
    """They change places with the newcomer. Only their own player, or a GM, can move one who is still up."""
    seated = (each for each in all_places(change.campaign.id) if each.vehicle_id == vehicle.pk)
    pilot = next((each for each in seated if each.station == Station.PILOT), None)
    if pilot is None:
        return
    if pilot not in aboard(vehicle):
        change.delete(pilot)
        return
    if not (hero_of(pilot.sheet).incapacitated or pilot.sheet.character.may_be_changed_by(change.seat)):
        raise Refused(
            f"{pilot.sheet.subject.does('is')} piloting {vehicle.name}, and must leave that to them."
        )
    own = place_of(sheet)
    station = Station(own.station) if own and own.vehicle == vehicle else Station.CREW
    change.update(pilot, station=station.value)
    change.say(f"{pilot.sheet.subject.does('gives')} up the controls", audience=audience_for(vehicle))


def take_station(change: Change, vehicle: Sheet, sheet: Sheet, station: Station | None) -> None:
    """With no station, they get off. In an encounter's rounds it is a maneuver, unless a GM places them."""
    require_in_play(vehicle.character)
    now = place_of(sheet)
    if (now.station if now and now.vehicle == vehicle else None) == station:
        raise Refused(f"{sheet.subject.does('is')} {'there already' if station else 'not aboard'}.")
    if station and sheet not in could_board(vehicle):
        raise Refused(f"{sheet.name} cannot board {vehicle.name}, which is not on their side here.")
    if station and hero_of(vehicle).defeated:
        raise Refused(f"{vehicle.subject.does('is')} destroyed.")
    if not change.seat.is_gm:
        if quick := maneuvers.quickened(sheet, Maneuver.MOUNT):
            costs.pay(change, sheet, quick)
        else:
            maneuvers.pay_for_maneuver(change, sheet)
    if station is Station.PILOT:
        _relieve_pilot(change, vehicle, sheet)
    if station:
        _require_room(vehicle, sheet, station)
    for place in (each for each in all_places(change.campaign.id) if each.sheet_id == sheet.pk):
        change.delete(place)
    if station:
        change.create(Place(vehicle=vehicle, sheet=sheet, station=station.value))
        change.rely_on(vehicle.character, "npc", "deleted")
    deed = _DEEDS[station] if station else "leaves"
    verb, _, rest = deed.partition(" ")
    line = " ".join(filter(None, (sheet.subject.does(verb), rest, vehicle.name)))
    change.say(line, audience=audience_for(vehicle))
    fight = fight_of(change.campaign)
    if station and fight and fight.fighter(sheet.pk):
        roster.set_present(change, fight.encounter, vehicle, present=True)


def hands_of(seat: Seat, vehicle: Sheet) -> list[Sheet]:
    """Those at its stations whom this seat plays, with the likeliest to act first."""
    fight = fight_of(seat.campaign)
    actor = fight.actor.sheet if fight and fight.actor else None
    places = (each for each in aboard(vehicle) if each.station != Station.PASSENGER)
    own = (each for each in places if access.may_act_for(seat, each.sheet.character.owner_id))
    ordered = sorted(
        own,
        key=lambda each: (
            each.sheet != actor,
            each.sheet.character.owner_id != seat.id,
            each.station == Station.PILOT,
        ),
    )
    itself = [vehicle] if seat.is_gm and pilot_of(vehicle) == vehicle else []
    named = [each.sheet for each in ordered]
    return [*itself, *named] if actor == vehicle else [*named, *itself]


def hand_for(seat: Seat, vehicle: Sheet) -> Sheet:
    hands = hands_of(seat, vehicle)
    if not hands:
        who = "Nobody" if seat.is_gm else "Nobody of yours"
        raise Refused(f"{who} is crewing {vehicle.name}. Take a station first.")
    return hands[0]


def pilot_for(seat: Seat, vehicle: Sheet) -> Sheet:
    pilot = pilot_of(vehicle)
    if pilot is None:
        raise Refused(f"Nobody is piloting {vehicle.name}. Take that station first.")
    if not access.may_act_for(seat, pilot.character.owner_id):
        raise access.Denied(
            f"{pilot.subject.does('is')} piloting {vehicle.name}. Only they or a GM can do that."
        )
    return pilot
