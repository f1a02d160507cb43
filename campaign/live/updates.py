"""The HTML that brings a screen from one version to the table's. Streams and writes send the same."""

from collections.abc import Collection, Iterator

from cachetools import LRUCache

from campaign.journal.news import news_since
from campaign.live.fragments import Fragment
from campaign.live.screens import Screen

Shown = LRUCache[str, int]
"""What a stream has sent: the hash of each fragment, by its name."""


def partial(target: str, html: str, swap: str = "outerMorph") -> str:
    return f'<hx-partial id="{target}" hx-swap="{swap}">{html}</hx-partial>'


def updates(screen: Screen, since: int | None, also: Collection[str] = (), shown: Shown | None = None) -> str:
    """What changed after `since`, and the panels that watch `also`. With no `since`, everything.

    What is as it was `shown` is left out, and `shown` is brought up to date.
    """
    version = screen.campaign.version
    stale = None if since is None else _stale(screen, since, also)
    sending = _outermost(screen, *(stale or ([], list(screen.panels))))
    if shown is not None:
        # Of several changes, one may have reached the screen in its own answer, and the next put it back.
        # Who is online has no version at all, so an answer that came late may have undone it.
        if stale and not also and version - (since or 0) <= 1:
            sending = [piece for each in sending for piece in _differing(each, shown)]
        for fragment in sending:
            shown.update((each.name, hash(each)) for each in fragment.with_inner())
    return "".join(partial(each.name, each.whole(version)) for each in sending)


def _stale(screen: Screen, since: int, also: Collection[str]) -> tuple[list[Fragment], list[str]] | None:
    """The items of long lists that have changed, and the names of panels that may have. None for too much."""
    topics, found, panels = set(also), [], screen.panels.values()
    if since < screen.campaign.version:
        for panel in panels:
            items = panel.changed_items(since) if panel.changed_items else []
            if items is None:
                return None
            found += items
        topics |= news_since(screen.campaign.id, since).topics
    return found, [each.name for each in panels if not topics.isdisjoint(each.topics)]


def _outermost(screen: Screen, items: list[Fragment], panels: list[str]) -> list[Fragment]:
    """A panel that was drawn inside another travels with it."""
    drawn, inner = {each.name: each for each in items}, set[str]()
    for name in panels:
        if name not in inner:
            drawn[name] = screen.fragment(name)
            inner.update(each.name for piece in drawn[name].pieces for each in piece().with_inner())
    return [each for name, each in drawn.items() if name not in inner]


def _differing(fragment: Fragment, shown: Shown) -> Iterator[Fragment]:
    if shown.get(fragment.name) != hash(fragment):
        yield fragment
    else:
        for piece in fragment.pieces:
            yield from _differing(piece(), shown)
