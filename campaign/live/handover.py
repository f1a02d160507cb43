"""A writer's answer and the table's streams draw the same version, so they share one reading of it."""

import threading

from cachetools import LRUCache

from campaign.journal.change import values_of
from campaign.live.screens import TableState
from campaign.people.models import Campaign

_lock = threading.Lock()
_offered = LRUCache[int, TableState](16)  # a table with no stream in this process never takes its own


def offer(table: TableState) -> None:
    """Call this before the change commits, since the streams wake when it does."""
    with _lock:
        _offered[table.campaign.id] = table


def take(campaign: Campaign) -> TableState:
    """The reading on offer for the campaign as it now is, or else a new one."""
    with _lock:
        offered = _offered.get(campaign.id)
        if offered and values_of(offered.campaign) == values_of(campaign):
            return _offered.pop(campaign.id)
    return TableState(campaign)
