from django.http import HttpRequest, HttpResponse

from campaign.history.feed import feed_page, seen_entry
from campaign.history.filters import Filter
from campaign.journal import undo
from campaign.journal.change import Change
from campaign.live.http import page, reads, writes
from campaign.live.screens import Screen
from campaign.live.updates import partial
from campaign.sessions.lookup import sessions_of


@reads
def history(request: HttpRequest, screen: Screen) -> HttpResponse:
    asked = Filter.read(request.GET.urlencode())
    screen = screen.showing(asked.page)
    choices = {"characters": screen.game.cast(screen), "sessions": sessions_of(screen)}
    return page(request, screen, "history/history.html", asked=asked, **choices)


@reads
def older(request: HttpRequest, screen: Screen, before: int) -> HttpResponse:
    screen = screen.showing(request.headers.get("X-Page", ""), or_bare=True)
    cards = screen.render("history/feed.html:cards", page=feed_page(screen, before))
    return HttpResponse(partial("feed-end", cards, "outerHTML"))


@writes
def undo_entry(request: HttpRequest, change: Change, entry_id: int) -> None:
    undo.undo(change, seen_entry(change.seat, entry_id))


@writes
def redo_entry(request: HttpRequest, change: Change, entry_id: int) -> None:
    undo.redo(change, seen_entry(change.seat, entry_id))
