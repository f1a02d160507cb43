"""What views at a table are made of. Each decorator finds the seat first, and refuses without one."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import timedelta
from functools import wraps
from typing import Any, Concatenate, ParamSpec

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from campaign.inputs import limits
from campaign.inputs.fields import request_key
from campaign.journal.actions import EditConflict
from campaign.journal.change import Change, changing
from campaign.journal.models import RequestKey
from campaign.live.finding import Search
from campaign.live.screens import Screen, viewing
from campaign.live.updates import partial, updates
from campaign.live.write_limit import WRITE_LIMIT
from campaign.live.writer import on_the_writer
from campaign.people import access, browser
from campaign.people.models import Seat
from campaign.plumbing import sql
from campaign.state.keeping import kept_state

KEYS_LAST = timedelta(days=30)
WAITS_FOR_READERS = 0.05  # seconds. On SQLite, every other table's taps wait as long
_DONE = 'SELECT "redirect" FROM "journal_requestkey" WHERE "seat_id" = %s AND "key" = %s'

P = ParamSpec("P")
View = Callable[..., HttpResponse]


@dataclass(frozen=True)
class Reply:
    """What a write adds to the panels it changed: a page to go to, or a dialog to show."""

    redirect: str = ""
    dialog: str = ""
    context: Mapping[str, object] = field(default_factory=dict)
    context_for: Callable[[Screen], Mapping[str, object]] | None = None  # for what must be read afterwards


def seated(*methods: str) -> Callable[[Callable[Concatenate[HttpRequest, Seat, P], HttpResponse]], View]:
    def decorate(view: Callable[Concatenate[HttpRequest, Seat, P], HttpResponse]) -> View:
        @require_http_methods(list(methods))
        @wraps(view)
        def with_seat(request: HttpRequest, campaign_id: int, *args: Any, **kwargs: Any) -> HttpResponse:
            if any(
                isinstance(each, int) and each > limits.ROW_ID for each in (campaign_id, *kwargs.values())
            ):
                raise access.Missing("Nothing has a number that large.")
            seat = browser.current_seat(request, campaign_id)
            if request.method == "POST":
                WRITE_LIMIT.admit(seat.id, settings.WRITES_PER_SECOND, time.monotonic())
            return view(request, seat, *args, **kwargs)

        return with_seat

    return decorate


def reads(view: Callable[Concatenate[HttpRequest, Screen, P], HttpResponse]) -> View:
    """A view that shows something."""

    @seated("GET", "HEAD")
    @wraps(view)
    def with_screen(request: HttpRequest, seat: Seat, *args: Any, **kwargs: Any) -> HttpResponse:
        with viewing(seat) as screen:
            screen.search = Search.asked_in(request)
            return view(request, screen, *args, **kwargs)

    return with_screen


def writes(view: Callable[Concatenate[HttpRequest, Change, P], Reply | None]) -> View:
    """A view that runs inside a change, once for each request key."""

    @on_the_writer
    @seated("POST")
    @wraps(view)
    def with_change(request: HttpRequest, seat: Seat, *args: Any, **kwargs: Any) -> HttpResponse:
        return write(request, seat, lambda change: view(request, change, *args, **kwargs))

    return with_change


def write(
    request: HttpRequest, seat: Seat, action: Callable[[Change], Reply | None], *, anonymous: bool = False
) -> HttpResponse:
    """The body of `writes`, for views with slow work to do before they take the table's turn.

    A stored key names its seat, so an `anonymous` write has none, and must be harmless to repeat.
    """
    key = "" if anonymous else request_key(request)
    with kept_state(seat.campaign_id, patience=WAITS_FOR_READERS) as table:
        try:
            with changing(seat) as change:
                was_gm = change.seat.is_gm
                done = sql.rows(_DONE, seat.id, key) if key else ()
                if not done and "X-Only-Asking" in request.headers:  # whether a save, now stale, ever arrived
                    raise EditConflict("")
                reply = Reply(done[0][0]) if done else action(change) or Reply()
                if key and not done:
                    _remember(change, key, reply)
        except EditConflict as conflict:
            return JsonResponse({"message": str(conflict), "theirs": conflict.theirs}, status=409)
        return _answer(request, Screen(table.seats[seat.id]), reply, was_gm=was_gm)


def is_a_repeat(request: HttpRequest, seat: Seat) -> bool:
    """Then `write` gives the first answer again, and slow work before it can be skipped."""
    key = request_key(request)
    return bool(key and sql.rows(_DONE, seat.id, key))


def _remember(change: Change, key: str, reply: Reply) -> None:
    RequestKey.objects.create(seat=change.seat, key=key, redirect=reply.redirect)
    if change.campaign.version % 1000 == 0:
        RequestKey.objects.filter(
            seat__campaign=change.campaign, created__lt=timezone.now() - KEYS_LAST
        ).delete()


def _answer(request: HttpRequest, screen: Screen, reply: Reply, *, was_gm: bool) -> HttpResponse:
    if reply.redirect:
        in_page = "HX-Request" in request.headers
        return HttpResponseClientRedirect(reply.redirect) if in_page else redirect(reply.redirect)
    seat, version = screen.seat, screen.campaign.version
    if seat.removed or seat.is_gm != was_gm:
        return HttpResponseClientRedirect("/" if seat.removed else screen.url("table"))
    screen = screen.showing(request.headers.get("X-Page", ""), or_bare=True)
    since = read_version(request.headers.get("X-Since"))
    html = updates(screen, version - 1 if since is None else since)
    if reply.dialog:
        html += _dialog(
            screen, reply.dialog, reply.context_for(screen) if reply.context_for else reply.context
        )
    return HttpResponse(html, headers={"X-Version": str(version)})


def read_version(text: str | None) -> int | None:
    return int(text) if text and text.isdecimal() and len(text) < 18 else None


def page(request: HttpRequest, screen: Screen, template: str, **context: object) -> HttpResponse:
    get_token(request)  # scripts read the CSRF cookie at each write
    held = browser.held_among(request, screen.table.seats.values())
    response = render(request, template, {"screen": screen, "held": held, **context})
    # Back must not bring an old table, nor Firefox put its old values and disabled buttons on a new one.
    response["Cache-Control"] = "private, no-store"
    return response


def dialog(screen: Screen, macro: str, **context: object) -> HttpResponse:
    if screen.search:
        return HttpResponse(screen.search.answer(lambda root: screen.render(macro, **context)))
    return HttpResponse(_dialog(screen, macro, context))


def _dialog(screen: Screen, macro: str, context: Mapping[str, object]) -> str:
    return partial("dialog", screen.render(macro, **context), "innerHTML")
