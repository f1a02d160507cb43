from django.http import HttpRequest, HttpResponse

from campaign.inputs import fields
from campaign.journal.change import Change
from campaign.live.http import dialog, reads, writes
from campaign.live.screens import Screen
from campaign.people import access
from campaign.people.models import Seat
from campaign.scum.crew import crew_of
from campaign.scum.galaxy.actions import find_known
from campaign.scum.models import Faction, StarSystem
from campaign.scum.panels import known as known_on
from campaign.scum.ship.systems import system_of
from campaign.state.reading import row_in
from rules.refusal import Refused
from rules.scum.advancement import TRACKS
from rules.scum.job import CYCLE
from sheets.scum import money
from sheets.scum.downtime import phase, plain, results
from sheets.scum.downtime.ledger import running_downtime
from sheets.scum.downtime.opening import open_builder
from sheets.scum.job.cycle import current_job
from sheets.scum.models import Activity, Sheet
from sheets.scum.sheet.lookup import own_sheet


def _purse(request: HttpRequest, sheet: Sheet) -> money.Purse:
    chosen = fields.read_one(
        fields.Choice(("pocket", "ship"), label="Paid from", required=False), request, "purse"
    )
    return "ship" if chosen == "ship" else sheet


def _activity(seat: Seat, activity_id: int) -> Activity:
    activity = row_in(Activity.objects.filter(job__crew=crew_of(seat.campaign)), activity_id, "activity")
    own_sheet(seat, activity.sheet_id)
    return activity


@writes
def start(request: HttpRequest, change: Change, job_id: int) -> None:
    access.require_gm(change.seat, "start downtime")
    phase.start(change, current_job(change, job_id))


@writes
def end(request: HttpRequest, change: Change, job_id: int) -> None:
    access.require_gm(change.seat, "end downtime")
    phase.end(change, current_job(change, job_id))


@writes
def set_done(request: HttpRequest, change: Change, character_id: int) -> None:
    sheet, done = own_sheet(change.seat, character_id), fields.read_one(fields.Flag(), request)
    current_job(change, fields.read_one(fields.RowId(label="Job"), request, "job"))
    phase.set_done(change, running_downtime(crew_of(change.campaign)), sheet, done=done)


@reads
def menu(request: HttpRequest, screen: Screen, character_id: int) -> HttpResponse:
    sheet = own_sheet(screen.seat, character_id)
    ledger = running_downtime(crew_of(screen.campaign))
    return dialog(screen, "scum/downtime.html:menu", sheet=sheet, ledger=ledger)


@reads
def plain_dialog(request: HttpRequest, screen: Screen, character_id: int, kind: str) -> HttpResponse:
    sheet, activity = own_sheet(screen.seat, character_id), CYCLE.activity(kind)
    ledger = running_downtime(crew_of(screen.campaign))
    if objection := ledger.objection(sheet, kind):
        raise Refused(objection)
    places = {"factions": known_on(screen, Faction), "stars": known_on(screen, StarSystem)}
    return dialog(screen, "scum/downtime.html:plain", sheet=sheet, ledger=ledger, activity=activity, **places)


@writes
def do(request: HttpRequest, change: Change, character_id: int, kind: str) -> None:
    sheet = own_sheet(change.seat, character_id)
    if CYCLE.activity(kind).rolled:
        open_builder(change, sheet, kind)
        return
    purse, turn = _purse(request, sheet), request.POST.get("turn", "")
    if late := running_downtime(crew_of(change.campaign)).lateness(sheet, turn):
        raise Refused(late)
    if kind == "train":
        plain.train(
            change, sheet, purse, fields.read_one(fields.Choice(TRACKS, label="Track"), request, "track")
        )
    elif kind == "repair":
        plain.repair(
            change, sheet, purse, system_of(crew_of(change.campaign), request.POST.get("system", ""))
        )
    elif kind == "leverage":
        faction = fields.read_one(fields.RowId(label="Faction"), request, "faction")
        star = fields.read_one(fields.RowId(label="Star"), request, "star")
        plain.use_leverage(
            change,
            sheet,
            purse,
            find_known(Faction, change.seat, faction),
            find_known(StarSystem, change.seat, star),
        )
    elif kind == "side-job":
        plain.side_job(change, sheet, purse)
    else:
        plain.cook(change, sheet, purse)


@writes
def raise_result(request: HttpRequest, change: Change, activity_id: int) -> None:
    activity = _activity(change.seat, activity_id)
    shown = fields.read_one(fields.Number(0, 999, label="Result", required=False), request, "step")
    results.raise_result(change, activity, _purse(request, activity.sheet), shown)


@reads
def excess_dialog(request: HttpRequest, screen: Screen, activity_id: int) -> HttpResponse:
    activity = _activity(screen.seat, activity_id)
    results.require_overdone(activity)
    debt = crew_of(screen.campaign).debt
    return dialog(screen, "scum/downtime.html:excess", activity=activity, prices=results.PRICES, debt=debt)


@writes
def pay_for_excess(request: HttpRequest, change: Change, activity_id: int) -> None:
    activity = _activity(change.seat, activity_id)
    results.pay_for_excess(
        change, activity, fields.read_one(fields.Choice(results.PRICES, label="Price"), request)
    )
