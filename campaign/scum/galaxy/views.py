from typing import Any

from django.http import HttpRequest, HttpResponse

from campaign.clocks.models import LARGEST
from campaign.inputs import fields
from campaign.journal.actions import save_text
from campaign.journal.change import Change
from campaign.live.http import dialog, page, reads, writes
from campaign.live.screens import Screen
from campaign.people import access
from campaign.people.models import Seat
from campaign.scum.crew import crew_of
from campaign.scum.galaxy import actions, factions, forms, heat
from campaign.scum.galaxy.listing import Listing, ways_for
from campaign.scum.models import Faction, StarSystem
from rules.scum import job
from rules.scum.factions import ALLIES, WAR

_KINDS: dict[str, Any] = {"faction": Faction, "system": StarSystem}
_FORMS = {"faction": forms.FactionForm, "system": forms.StarSystemForm}


def _model(seat: Seat, kind: str) -> Any:
    crew_of(seat.campaign)
    access.require_gm(seat, "change factions and star systems")
    if kind not in _KINDS:
        raise access.Missing("There is no such list.")
    return _KINDS[kind]


def _row(seat: Seat, kind: str, row_id: int) -> Any:
    return actions.find_known(_model(seat, kind), seat, row_id)


@reads
def galaxy(request: HttpRequest, screen: Screen) -> HttpResponse:
    asked = Listing.read(request.GET.urlencode(), screen.seat)
    return page(
        request, screen.showing(asked.page), "scum/factions.html", asked=asked, ways=ways_for(screen.seat)
    )


@reads
def new_dialog(request: HttpRequest, screen: Screen, kind: str) -> HttpResponse:
    return dialog(screen, "scum/galaxy/dialogs.html:edit", kind=kind, row=_model(screen.seat, kind)())


@reads
def edit_dialog(request: HttpRequest, screen: Screen, kind: str, row_id: int) -> HttpResponse:
    return dialog(screen, "scum/galaxy/dialogs.html:edit", kind=kind, row=_row(screen.seat, kind, row_id))


@writes
def add(request: HttpRequest, change: Change, kind: str) -> None:
    model, values = _model(change.seat, kind), fields.read(_FORMS[kind], request)
    actions.add(change, model, **{name: value for name, value in values.items() if value is not None})


@writes
def edit(request: HttpRequest, change: Change, kind: str, row_id: int) -> None:
    row, values = _row(change.seat, kind, row_id), fields.read_changes(_FORMS[kind], request)
    status = values.pop("status", None)
    actions.edit(change, row, **values)
    if status is not None:
        factions.set_status(change, row, status)


@writes
def reveal(request: HttpRequest, change: Change, kind: str, row_id: int) -> None:
    actions.set_secret(change, _row(change.seat, kind, row_id), secret=False)


@writes
def remove(request: HttpRequest, change: Change, kind: str, row_id: int) -> None:
    actions.remove(change, _row(change.seat, kind, row_id))


@writes
def set_notes(request: HttpRequest, change: Change, kind: str, row_id: int) -> None:
    row, field = _row(change.seat, kind, row_id), fields.Text(label="Notes", required=False)
    text, base = fields.read_one(field, request), fields.read_one(field, request, "base")
    line = f"The notes on {row.name} were edited"
    save_text(change, row, "notes", text, line=line, base=base, audience=access.GMS)


@writes
def set_faction(request: HttpRequest, change: Change, row_id: int, field: str) -> None:
    faction = _row(change.seat, "faction", row_id)
    if field == "status":
        factions.set_status(change, faction, fields.Range("Status", WAR, ALLIES).read(request))
    elif field == "filled":
        factions.set_filled(change, faction, fields.Range("Segments", 0, LARGEST).read(request))
    else:
        raise access.Missing("A faction has no such number.")


@writes
def set_system(request: HttpRequest, change: Change, row_id: int, field: str) -> None:
    system = _row(change.seat, "system", row_id)
    if field == "heat":
        heat.add_heat(change, system, fields.Range("Heat", 0, job.HEAT).read(request) - system.heat)
    elif field == "wanted":
        heat.set_wanted(change, system, fields.Range("Wanted level", 0, job.MAX_WANTED).read(request))
    elif field == "lying_low":
        heat.lie_low(change, system, fields.Range("Segments", 0, LARGEST).read(request) - system.lying_low)
    else:
        raise access.Missing("A star system has no such number.")


@writes
def travel(request: HttpRequest, change: Change) -> None:
    wanted = fields.read_one(fields.RowId(label="Star system"), request)
    heat.travel(change, actions.find_known(StarSystem, change.seat, wanted))


@reads
def roll_dialog(request: HttpRequest, screen: Screen) -> HttpResponse:
    known = actions.known(_model(screen.seat, "faction"), screen.seat)
    return dialog(screen, "scum/galaxy/dialogs.html:roll", factions=known)


@writes
def roll(request: HttpRequest, change: Change) -> None:
    _model(change.seat, "faction")
    ids = fields.read_many(fields.RowId(label="Faction"), request, "faction")
    filled = fields.Number(0, LARGEST, label="Segments", required=False)
    factions.roll_goals(
        change,
        {
            _row(change.seat, "faction", each): fields.read_one(filled, request, f"filled-{each}")
            for each in ids
        },
    )
