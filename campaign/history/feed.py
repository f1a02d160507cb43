"""The journal as one seat reads it."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from markupsafe import Markup

from campaign.history.filters import filter_of
from campaign.inputs import limits
from campaign.journal.models import Entry
from campaign.journal.news import TOO_MANY_ENTRIES, news_since
from campaign.live.fragments import Fragment
from campaign.live.screens import Screen
from campaign.people import access
from campaign.people.models import Seat
from campaign.sessions.lookup import sessions_of
from campaign.state.reading import mostly_known

PAGE_SIZE = 30

_CARDS = {
    **{kind: f"history/cards.html:{kind}" for kind in ("lines", "undo", "redo", "note")},
    **{kind: f"chat/cards.html:{kind}" for kind in ("chat", "dice", "table")},
}


def seen_entry(seat: Seat, entry_id: int) -> Entry:
    return access.found(access.visible(seat.campaign.entries.all(), seat), entry_id, "entry")


def card_name(entry_id: int) -> str:
    return f"entry-{entry_id}"


def card_context(screen: Screen, entry: Entry) -> dict[str, object]:
    return {
        "entry": entry,
        "lines": entry.lines_for(screen.seat),
        "may_undo": entry.may_be_undone_by(screen.seat),
    }


def draw_card(screen: Screen, entry: Entry) -> Markup:
    return screen.place(card_name(entry.id), lambda: _card(screen, entry))


def _card(screen: Screen, entry: Entry) -> Fragment:
    """A card from its payload alone, unless the game has a panel for it that offers a next step."""
    name = card_name(entry.id)
    if name in screen.panels:
        return screen.fragment(name)
    macro = _CARDS.get(entry.kind) or screen.game.cards[entry.kind]
    return screen.kept(
        name,
        _card_key(screen, entry),
        lambda root: screen.render(macro, panel=root, **card_context(screen, entry)),
    )


def _card_key(screen: Screen, entry: Entry) -> Hashable:
    """All that a plain card is drawn from. An entry is touched whenever it changes."""
    seat = screen.seat
    seen = tuple(access.may_see(seat, line["audience"]) for line in entry.payload["lines"])
    viewer = (
        seat.is_gm,
        seen,
        entry.kind == "chat" and entry.seat_id == seat.id,
        entry.may_be_undone_by(seat),
        entry.may_be_redone_by(seat),
        shows_everything(screen),
    )
    return entry.touched, viewer


@dataclass(frozen=True)
class FeedPage:
    cards: list[Markup]
    older_than: int | None  # the version to ask for next, if there is more


def shows_everything(screen: Screen) -> bool:
    """The history page lists text edits too."""
    return screen.page_name == "history"


def is_filtered(screen: Screen) -> bool:
    return shows_everything(screen) and "?" in screen.page


def feed_page(screen: Screen, before: int | None = None) -> FeedPage:
    entries = access.visible(screen.campaign.entries.filter(version__lt=before or limits.ROW_ID), screen.seat)
    listed = (
        entries.filter(filter_of(screen).as_q(screen))
        if shows_everything(screen)
        else entries.filter(in_feed=True)
    )
    newest = mostly_known(listed.order_by("-version")[: PAGE_SIZE + 1])
    shown = newest[:PAGE_SIZE]
    older_than = shown[-1].version if newest[PAGE_SIZE:] else None
    if shows_everything(screen):
        return FeedPage(list(_by_session(screen, shown, before)), older_than)
    return FeedPage([draw_card(screen, each) for each in shown], older_than)


def _by_session(screen: Screen, entries: list[Entry], before: int | None) -> Iterator[Markup]:
    """The cards, under a heading wherever their session differs from the one above."""
    sessions = sessions_of(screen)

    def session_at(version: int) -> object:
        return next((each for each in reversed(sessions) if each.began <= version), None)

    above = session_at(before) if before else None
    for entry in entries:
        if (session := session_at(entry.version)) != above:
            yield screen.render("history/feed.html:divider", session=session)
        above = session
        yield draw_card(screen, entry)


def changed_cards(screen: Screen, since: int) -> list[Fragment] | None:
    """New and changed cards, newest first, or None when a fresh page would be less to send."""
    entries = news_since(screen.campaign.id, since).entries
    if len(entries) == TOO_MANY_ENTRIES:
        return None
    listed = (entry for entry in entries if entry.in_feed or shows_everything(screen))
    seen = [entry for entry in listed if access.may_see(screen.seat, entry.audience)]
    if seen and is_filtered(screen):
        asked = Entry.objects.filter(filter_of(screen).as_q(screen), id__in=[each.id for each in seen])
        seen = list(asked)
    seen.sort(key=lambda entry: -entry.version)
    return [_card(screen, entry) for entry in seen]
