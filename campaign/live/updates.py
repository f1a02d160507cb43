"""The HTML that brings a screen from one version to the table's. Streams and writes send the same."""

import re
from collections.abc import Collection, Iterable, Mapping

from django.db.models import QuerySet

from campaign.journal.models import Stamp
from campaign.live.screens import Panel, Screen
from campaign.plumbing.queries import Prepared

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
    topics, items = set(also), dict[str, str]()
    if since < screen.table.version:
        for panel in screen.panels.values():
            changed = panel.changed_items(since) if panel.changed_items else {}
            if changed is None:
                return _everything(screen)
            items.update(changed)
        topics.update(topic for (topic,) in screen.table.rows(_topics_since, since))
    stale = (panel for panel in screen.panels.values() if not topics.isdisjoint(panel.topics))
    return _partials(screen, stale, items)


def _everything(screen: Screen) -> str:
    return _partials(screen, screen.panels.values(), {})


def _partials(screen: Screen, panels: Iterable[Panel], items: Mapping[str, str]) -> str:
    """A panel that was drawn inside another travels with it."""
    drawn, inner = dict(items), set[str]()
    for panel in panels:
        if panel.name not in inner:
            drawn[panel.name] = screen.draw(panel)
            inner |= set(_PANEL.findall(drawn[panel.name])) - {panel.name}
    return "".join(partial(name, html) for name, html in drawn.items() if name not in inner)
