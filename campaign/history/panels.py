from collections.abc import Iterator

from campaign.history.feed import changed_cards, feed_page, shows_everything
from campaign.live.screens import Panel, Screen, on_every_page, on_page
from campaign.sessions.models import SESSION_BOUNDS


@on_every_page
def _feed(screen: Screen) -> Iterator[Panel]:
    """Its cards arrive one by one. It is redrawn only to catch up, or for a session's heading."""
    topics = {SESSION_BOUNDS} if shows_everything(screen) else ()
    yield Panel(
        "feed",
        "history/feed.html:feed",
        topics,
        lambda: {"page": feed_page(screen)},
        changed_items=lambda since: changed_cards(screen, since),
    )


@on_page("history")
def _history(screen: Screen, subject: int) -> tuple[()]:
    return ()
