from django.http import HttpRequest, HttpResponse

from campaign.clocks import actions
from campaign.clocks.forms import LAST_PLACE, ClockForm, EditClockForm
from campaign.clocks.models import LARGEST, USUAL_SIZES, Clock
from campaign.clocks.panels import running_clocks
from campaign.inputs import fields
from campaign.journal.change import Change
from campaign.live.http import dialog, reads, writes
from campaign.live.screens import Screen
from campaign.people import access
from campaign.people.models import Seat
from campaign.state.reading import row_in


def _clock(seat: Seat, clock_id: int) -> Clock:
    access.require_gm(seat, "change a clock")
    return actions.running_clock(seat, clock_id)


@reads
def new_dialog(request: HttpRequest, screen: Screen) -> HttpResponse:
    access.require_gm(screen.seat, "add a clock")
    return dialog(screen, "clocks/dialogs.html:new", sizes=USUAL_SIZES)


@reads
def edit_dialog(request: HttpRequest, screen: Screen, clock_id: int) -> HttpResponse:
    clock = _clock(screen.seat, clock_id)
    return dialog(
        screen, "clocks/dialogs.html:edit", clock=clock, sizes=USUAL_SIZES, all=running_clocks(screen)
    )


@reads
def archive_dialog(request: HttpRequest, screen: Screen) -> HttpResponse:
    access.require_gm(screen.seat, "see archived clocks")
    clocks = screen.campaign.clocks.filter(archived=True, deleted=False).order_by("-id")
    return dialog(screen, "clocks/dialogs.html:archive", clocks=clocks)


@writes
def add(request: HttpRequest, change: Change) -> None:
    access.require_gm(change.seat, "add a clock")
    actions.add_clock(change, **fields.read(ClockForm, request))


@writes
def edit(request: HttpRequest, change: Change, clock_id: int) -> None:
    actions.edit_clock(change, _clock(change.seat, clock_id), **fields.read_changes(EditClockForm, request))


@writes
def fill(request: HttpRequest, change: Change, clock_id: int) -> None:
    clock = _clock(change.seat, clock_id)
    actions.set_filled(change, clock, fields.read_one(fields.Number(0, LARGEST, label="Segments"), request))


@writes
def reveal(request: HttpRequest, change: Change, clock_id: int) -> None:
    actions.set_secret(change, _clock(change.seat, clock_id), secret=False)


@writes
def move(request: HttpRequest, change: Change, clock_id: int) -> None:
    clock = _clock(change.seat, clock_id)
    actions.move(change, clock, fields.read_one(fields.Number(0, LAST_PLACE, label="Place"), request))


@writes
def set_archived(request: HttpRequest, change: Change, clock_id: int) -> None:
    access.require_gm(change.seat, "archive a clock")
    clock = row_in(change.campaign.clocks.filter(deleted=False), clock_id, "clock")
    actions.set_archived(change, clock, archived=fields.read_one(fields.Flag(), request))
