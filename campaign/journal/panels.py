from collections.abc import Iterator

from campaign.journal.feed import feed_page
from campaign.live.screens import Panel, Screen, on_every_page, on_page


@on_every_page
def _feed(screen: Screen) -> Iterator[Panel]:
    """Watches no topic: its cards arrive one by one, and it is redrawn only to catch up."""
    yield Panel("feed", "journal/feed.html:feed", (), lambda: {"page": feed_page(screen)})


@on_page("history")
def _history(screen: Screen, subject: int) -> tuple[()]:
    return ()
