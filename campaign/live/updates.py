"""The HTML that brings a screen from one version to the table's. Streams and writes send the same."""

import re
from collections.abc import Collection, Mapping

from django.db.models import QuerySet

from campaign.journal import feed
from campaign.journal.models import Stamp
from campaign.live.screens import Screen
from campaign.queries import Prepared

_PANEL = re.compile(r'id="([^"]+)" data-v')


def partial(target: str, html: str, swap: str = "outerMorph") -> str:
    return f'<hx-partial id="{target}" hx-swap="{swap}">{html}</hx-partial>'


@Prepared
def _topics_since(campaign_id: int, since: int) -> QuerySet[Stamp, tuple[str]]:
    return Stamp.objects.filter(campaign=campaign_id, version__gt=since).values_list("topic")


def updates(screen: Screen, since: int | None, also: Collection[str] = ()) -> str:
    """What changed after `since`, and the panels that watch `also`. With no `since`, everything."""
    if since is None:
        return _everything(screen)
    moved = since < screen.table.version
    entries = feed.changed_entries(screen, since) if moved and not screen.seat.is_onlooker else []
    if entries is None:
        return _everything(screen)
    topics = {*also, *(topic for (topic,) in (screen.table.rows(_topics_since, since) if moved else ()))}
    drawn = {feed.card_name(entry.id): feed.draw_card(screen, entry) for entry in entries}
    for name, panel in screen.panels.items():
        if not topics.isdisjoint(panel.topics):
            drawn[name] = screen.draw(panel)
    return _partials(drawn)


def _everything(screen: Screen) -> str:
    return _partials({name: screen.draw(panel) for name, panel in screen.panels.items()})


def _partials(drawn: Mapping[str, str]) -> str:
    """A panel that was drawn inside another travels with it."""
    inner = {name for outer, html in drawn.items() for name in _PANEL.findall(html) if name != outer}
    return "".join(partial(name, html) for name, html in drawn.items() if name not in inner)
