"""What has happened at a table since one of its versions."""

from collections.abc import Iterable
from typing import NamedTuple

from campaign.journal.models import Entry, Stamp
from campaign.state.table import ANYTHING, TableState, open_table

TOO_MANY_ENTRIES = 31  # a screen that is so far behind is sent a fresh feed


class News(NamedTuple):
    topics: set[str]
    entries: list[Entry]  # the last to be written or touched, newest first


def news_since(campaign_id: int, since: int) -> News:
    def read() -> News:
        stamps = Stamp.objects.filter(campaign=campaign_id, version__gt=since)
        entries = Entry.objects.filter(campaign=campaign_id, touched__gt=since).order_by("-touched")
        newest = sorted(entries[:TOO_MANY_ENTRIES], key=lambda entry: -entry.version)
        return News(set(stamps.values_list("topic", flat=True)), newest)

    table = open_table.get()
    return table.memo.get((News, since), read) if table else read()


def announce(table: TableState, topics: set[str], entries: Iterable[Entry]) -> None:
    """Most screens are one change behind, and the change knows its own news without asking the database."""
    newest = sorted(entries, key=lambda entry: -entry.version)[:TOO_MANY_ENTRIES]

    def known() -> News:
        table.memo.depend_on([ANYTHING])
        return News(topics, newest)

    table.memo.get((News, table.campaign.version - 1), known)
