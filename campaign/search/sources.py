"""Everything that one seat can search."""

from collections.abc import Iterator

from campaign import markdown, matching
from campaign.live.screens import Screen
from campaign.people import access
from campaign.reference import lookup as rules
from campaign.search.found import Found, excerpt

SHOWN = 8
"""Of each group."""


def _notes(screen: Screen) -> Iterator[Found]:
    for note in access.visible(screen.campaign.notes.filter(deleted=False), screen.seat):
        body = f"{note.text}\n\n{note.secrets}" if screen.seat.is_gm else note.text
        yield Found(note.name, note.get_kind_display(), body, screen.url("note", note.id), hidden=note.hidden)
    for session in screen.campaign.game_sessions.filter(deleted=False):
        yield Found(session.title, "Recap", session.recap, screen.url("session", session.number))


def search(screen: Screen, query: str) -> dict[str, list[Found]]:
    """The groups that have a match, each with its best first."""

    def best(things: Iterator[Found]) -> list[Found]:
        return matching.search(query, things, lambda each: (each.title, f"{each.what} {each.body}"))

    groups = {
        "At the table": best(screen.game.searchable(screen)),
        "Notes": best(_notes(screen)),
        "Rules": [
            Found(each.title, each.section, each.summary, screen.url("rule", each.id), in_dialog=True)
            for each in rules.find(screen, query)
        ],
    }
    return {name: found for name, found in groups.items() if found}


def quoted(found: Found, query: str) -> str:
    """Markdown is slow to read, so only the part round the match is."""
    return markdown.plain(excerpt(found.body, query))
