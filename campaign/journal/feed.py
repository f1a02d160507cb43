"""The journal as one seat reads it."""

from dataclasses import dataclass

from django.db.models import QuerySet
from markupsafe import Markup

from campaign.journal.models import Entry
from campaign.live.screens import Panel, Screen, Table
from campaign.people import access

PAGE_SIZE = 30

_CARDS = {kind: f"journal/cards.html:{kind}" for kind in ("lines", "chat", "undo")}


def card_name(entry_id: int) -> str:
    return f"entry-{entry_id}"


def card_context(screen: Screen, entry: Entry) -> dict[str, object]:
    return {
        "entry": entry,
        "lines": entry.lines_for(screen.seat),
        "may_undo": access.may_undo(screen.seat, entry),
    }


def draw_card(screen: Screen, entry: Entry) -> Markup:
    """A card from its payload alone, unless the game has a panel for it that offers a next step."""
    name = card_name(entry.id)
    macro = _CARDS.get(entry.kind) or screen.game.cards[entry.kind]
    return screen.draw(screen.panels.get(name) or Panel(name, macro, (), lambda: card_context(screen, entry)))


@dataclass(frozen=True)
class FeedPage:
    cards: list[Markup]
    older_than: int | None  # the version to ask for next, if there is more


def _entries(screen: Screen) -> QuerySet[Entry]:
    entries = access.visible(screen.campaign.entries.all(), screen.seat)
    return entries if shows_everything(screen) else entries.filter(in_feed=True)


def shows_everything(screen: Screen) -> bool:
    """The history page lists text edits too."""
    return screen.page == "history"


def feed_page(screen: Screen, before: int | None = None) -> FeedPage:
    entries = _entries(screen).filter(version__lt=before) if before else _entries(screen)
    newest = list(entries.order_by("-version")[: PAGE_SIZE + 1])
    shown = newest[:PAGE_SIZE]
    return FeedPage(
        [draw_card(screen, each) for each in shown], shown[-1].version if newest[PAGE_SIZE:] else None
    )


def _touched(table: Table, since: int) -> list[Entry]:
    return list(table.campaign.entries.filter(touched__gt=since).order_by("-touched")[: PAGE_SIZE + 1])


def changed_entries(screen: Screen, since: int) -> list[Entry] | None:
    """New and changed entries, newest first, or None when a fresh page would be less to send."""
    entries = screen.table.load(_touched, since)
    if len(entries) > PAGE_SIZE:
        return None
    listed = (entry for entry in entries if entry.in_feed or shows_everything(screen))
    seen = [entry for entry in listed if access.may_see(screen.seat, entry.audience)]
    return sorted(seen, key=lambda entry: -entry.version)
