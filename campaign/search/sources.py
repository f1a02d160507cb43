"""Everything that one seat can search."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from campaign.clocks.panels import running_clocks
from campaign.games import SearchResult
from campaign.inputs import markdown, matching
from campaign.live.screens import Screen
from campaign.people import access
from campaign.reference import lookup as rules
from campaign.search.excerpts import excerpt
from campaign.sessions.recaps import Highlights

SHOWN = 8
"""Of each group."""
MESSAGES = 500
"""The newest, which are all that is searched of the chat."""

_PAGES = (
    ("safety", "Lines and veils", "Safety: what your game leaves out, and how to pause the scene."),
    ("sessions", "Session recaps", "What happened each night."),
    ("history", "History", "The whole journal, by character, kind or session."),
    ("people", "People", "Who has a seat, the invite, and your personal link for another device."),
    ("settings", "Settings", "The two readings, and exporting the campaign."),
)
_GM_PAGES = (
    ("settings", "Table screen", "A link for a TV or a stream overlay, under At the table."),
    ("settings", "Discord", "Post rolls, chat and recaps to a channel, with a webhook."),
    ("tables", "Random tables", "Improvise an NPC, a job, a complication or a bargain."),
)


def _notes(screen: Screen) -> Iterator[SearchResult]:
    for note in access.visible(screen.campaign.notes.filter(deleted=False), screen.seat).iterator(20):
        body = f"{note.text}\n\n{note.secrets}" if screen.seat.is_gm else note.text
        yield SearchResult(
            note.name, note.get_kind_display(), body, screen.url("note", note.id), hidden=note.hidden
        )


def _recaps(screen: Screen) -> Iterator[SearchResult]:
    sessions = list(screen.campaign.game_sessions.filter(deleted=False))
    if not sessions:
        return
    highlights = Highlights(screen.campaign, sessions[0])
    for session in sessions:
        yield SearchResult(
            session.title, "Recap", highlights.whole(session), screen.url("session", session.number)
        )


def _messages(screen: Screen) -> Iterator[SearchResult]:
    said = access.visible(screen.campaign.entries.filter(kind="chat"), screen.seat).order_by("-version")
    for version, payload in said.values_list("version", "payload")[:MESSAGES]:
        card, address = payload["card"], f"{screen.url('history')}?until={version}"
        what = "Whisper" if card.get("to") else "Message"
        yield SearchResult(card.get("speaker") or payload["who"], what, card["text"], address)


def _clocks(screen: Screen) -> Iterator[SearchResult]:
    home = screen.url("table")
    for clock in running_clocks(screen):
        yield SearchResult(
            clock.name, "Clock", f"{clock.filled} of {clock.segments}", home, hidden=clock.secret
        )


def _pages(screen: Screen) -> Iterator[SearchResult]:
    for route, title, about in _PAGES + (_GM_PAGES if screen.seat.is_gm else ()):
        yield SearchResult(title, "Page", about, screen.url(route))


def _rules(screen: Screen, query: str) -> Iterator[SearchResult]:
    for each in rules.find(screen, query):
        in_summary = matching.search(query, [each], lambda found: (found.title, found.summary))
        body = each.summary if in_summary else each.text
        yield SearchResult(each.title, each.section, body, screen.url("rule", each.id), in_dialog=True)


class Group(NamedTuple):
    best: list[SearchResult]
    total: int


def search(screen: Screen, query: str) -> dict[str, Group]:
    """The groups that have a match."""

    def best(things: Iterator[SearchResult]) -> Group:
        return Group(
            *matching.best(query, things, lambda each: (each.title, f"{each.what} {each.body}"), SHOWN)
        )

    articles = list(_rules(screen, query))
    groups = {
        "At the table": best(chain(screen.game.searchable(screen), _clocks(screen))),
        "Notes": best(chain(_notes(screen), _recaps(screen))),
        "Chat": best(_messages(screen)),
        "Pages": best(_pages(screen)),
        "Rules": Group(articles[:SHOWN], len(articles)),
    }
    return {name: group for name, group in groups.items() if group.total}


def quoted(found: SearchResult, query: str) -> str:
    """Markdown is slow to read, so only the part round the match is."""
    return markdown.plain(excerpt(found.body, query))
