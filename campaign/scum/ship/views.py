"""The ship's page, and the taps on its tracks and texts."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.inputs import fields
from campaign.journal.actions import save_text
from campaign.journal.change import Change
from campaign.live.http import page, reads, writes
from campaign.live.screens import Screen
from campaign.people import access
from campaign.scum import crew as crews
from campaign.scum.ship import systems

_TEXTS = {
    "name": fields.Name(label="Name"),
    "model": fields.Name(label="Kind of ship"),
    "reputation": fields.Name(label="Reputation", required=False),
    "xp_trigger": fields.Name(label="Xp trigger", required=False),
}


def by_hand(request: HttpRequest, change: Change) -> bool:
    """Whether the tap came from the ship's edit mode, which is a GM's."""
    return change.seat.is_gm and request.headers.get("X-Page") == "ship-edit"


@reads
def ship(request: HttpRequest, screen: Screen) -> HttpResponse:
    if not crews.crew_of(screen.campaign).ship_id:
        return redirect(screen.url("ship-wizard"))
    return page(request, screen.showing("ship"), "scum/ship.html", editing=False)


@reads
def edit(request: HttpRequest, screen: Screen) -> HttpResponse:
    return page(request, screen.showing("ship-edit"), "scum/ship.html", editing=True)


@reads
def printed(request: HttpRequest, screen: Screen) -> HttpResponse:
    crew = crews.crew_of(screen.campaign)
    if not crew.ship_id:
        return redirect(screen.url("ship-wizard"))
    return page(request, screen, "scum/ship/print.html", crew=crew, blank=request.GET.get("blank") == "1")


@writes
def set_number(request: HttpRequest, change: Change, field: str) -> None:
    if field not in crews.NUMBERS:
        raise access.Missing("The crew has no such number.")
    number = crews.NUMBERS[field]
    if field not in crews.SHARED:
        access.require_gm(change.seat, f"set {number.label.lower()}")
    wanted = number.read(request, getattr(crews.crew_of(change.campaign), field))
    crews.mark_track(change, field, wanted, by_hand=by_hand(request, change))


@writes
def set_heat_carries(request: HttpRequest, change: Change) -> None:
    access.require_gm(change.seat, "change the rules")
    crews.set_heat_carries(change, carries=fields.read_one(fields.Flag(), request))


@writes
def set_text(request: HttpRequest, change: Change, field: str) -> None:
    crew = crews.crew_of(change.campaign)
    if field == "notes":
        text = fields.read_one(fields.Text(label="Notes", required=False), request)
        base = fields.read_one(fields.Text(label="Notes", required=False), request, "base")
        save_text(change, crew, field, text, line="The ship's notes were edited", base=base)
    elif field in _TEXTS:
        text, label = fields.read_one(_TEXTS[field], request), str(_TEXTS[field].label).lower()
        save_text(change, crew, field, text, line=f"The ship: {label} is now “{text}”")
    else:
        raise access.Missing("The ship has no such text.")


@writes
def set_system(request: HttpRequest, change: Change, kind: str, field: str) -> None:
    system = systems.system_of(crews.crew_of(change.campaign), kind)
    if field == "dead":
        systems.set_dead(change, system, dead=fields.read_one(fields.Flag(), request))
        return
    if field not in systems.NUMBERS:
        raise access.Missing("A system has no such number.")
    if field != "damage":
        access.require_gm(change.seat, "set that by hand")
    why = "by hand" if by_hand(request, change) else ""
    systems.set_number(change, system, field, systems.NUMBERS[field].read(request), why)
