from django.http import HttpRequest, HttpResponse

from campaign.inputs import fields, limits
from campaign.journal.change import Change
from campaign.live.http import page, reads, writes
from campaign.live.screens import Screen
from campaign.people import access
from campaign.sessions import actions
from campaign.sessions.lookup import numbered
from campaign.sessions.models import GameSession, all_sessions


def _session(change: Change, number: int) -> GameSession:
    access.require_gm(change.seat, "change a session's name or recap")
    return numbered(all_sessions(change.campaign.id), number)


@reads
def sessions(request: HttpRequest, screen: Screen, number: int = 0) -> HttpResponse:
    return page(request, screen.showing(f"sessions:{number}"), "sessions/page.html")


@writes
def start(request: HttpRequest, change: Change) -> None:
    access.require_gm(change.seat, "start a session")
    number = fields.read_one(
        fields.Number(1, limits.NUMBERED, label="Session", required=False), request, "number"
    )
    actions.start(change, read_after(request), number or 0)


def read_after(request: HttpRequest) -> int | None:
    """The number of the session that a Start button said the new one follows, if it said."""
    field = fields.Number(0, limits.ROW_ID, label="Session", required=False)
    after: int | None = fields.read_one(field, request, "after")
    return after


@writes
def rename(request: HttpRequest, change: Change, number: int) -> None:
    session = _session(change, number)
    actions.rename(change, session, fields.read_one(fields.Name(label="Name", required=False), request))


@writes
def take_over(request: HttpRequest, change: Change, number: int) -> None:
    actions.take_over_recap(change, _session(change, number))


@writes
def set_recap(request: HttpRequest, change: Change, number: int) -> None:
    actions.set_recap(change, _session(change, number), *fields.read_guarded("Recap", request))


@writes
def redraw(request: HttpRequest, change: Change, number: int) -> None:
    session = _session(change, number)
    actions.redraw_recap(change, session, fields.read_one(fields.RowId(label="Recap"), request, "recapped"))
