from django.http import HttpRequest, HttpResponse

from campaign import fields
from campaign.journal.actions import save_text
from campaign.journal.change import Change
from campaign.live.http import page, reads, writes
from campaign.live.screens import Screen
from campaign.people import access
from campaign.sessions import actions
from campaign.sessions.lookup import all_sessions, numbered
from campaign.sessions.models import GameSession


def _session(change: Change, number: int) -> GameSession:
    access.require_gm(change.seat, "change a session's name or recap")
    return numbered(all_sessions(change.campaign.id), number)


@reads
def sessions(request: HttpRequest, screen: Screen, number: int = 0) -> HttpResponse:
    return page(request, screen.showing(f"sessions:{number}"), "sessions/page.html")


@writes
def start(request: HttpRequest, change: Change) -> None:
    access.require_gm(change.seat, "start a session")
    change.campaign.game.start_session(change)


@writes
def rename(request: HttpRequest, change: Change, number: int) -> None:
    session, name = (
        _session(change, number),
        fields.read_one(fields.Name(label="Name", required=False), request),
    )
    save_text(change, session, "name", name, line=f"Session {number} is now called {name or 'nothing'}")


@writes
def take_over(request: HttpRequest, change: Change, number: int) -> None:
    actions.take_over_recap(change, _session(change, number))


@writes
def set_recap(request: HttpRequest, change: Change, number: int) -> None:
    session, (text, base) = _session(change, number), fields.read_guarded("Recap", request)
    save_text(change, session, "recap", text, base=base, line=f"The recap of session {number} is edited")


@writes
def redraw(request: HttpRequest, change: Change, number: int) -> None:
    actions.redraw_recap(change, _session(change, number))
