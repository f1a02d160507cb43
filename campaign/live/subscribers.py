"""One open stream, and the events that bring a table's streams up to date."""

import asyncio
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from django.db.models import QuerySet

from campaign.live import handover
from campaign.live.screens import PRESENCE, Screen, TableState
from campaign.live.updates import updates
from campaign.people.models import Campaign, Seat
from campaign.plumbing.queries import Prepared

BACKLOG = 50


def event(name: str, data: str, version: int | None = None) -> bytes:
    """A server-sent event. Every line break in `data` starts a data line, so text cannot forge a field."""
    lines = data.replace("\r\n", "\n").replace("\r", "\n").replace("\n", "\ndata: ")
    last = "" if version is None else f"id: {version}\n"
    return f"event: {name}\ndata: {lines}\n{last}\n".encode()


HEARTBEAT = event("beat", "")
RELOAD = event("reload", "")
SEAT_GONE = event("gone", "")


@dataclass(eq=False)
class Subscriber:
    """A stream, with its seat as it was when the stream opened."""

    seat: Seat
    browser: str
    page: str
    since: int | None
    redraw: bool = False
    greeted: bool = False
    ended: bool = False
    outbox: asyncio.Queue[bytes | None] = field(default_factory=asyncio.Queue)

    def send(self, message: bytes) -> None:
        """A reader that falls far behind is dropped. It catches up when it reconnects."""
        if self.ended:
            return
        if self.outbox.qsize() > BACKLOG:
            self.drop()
            return
        self.outbox.put_nowait(message)
        if message in (RELOAD, SEAT_GONE):
            self.end()

    def end(self) -> None:
        self.ended = True
        self.outbox.put_nowait(None)

    def drop(self) -> None:
        """End without sending what is still waiting."""
        while not self.outbox.empty():
            self.outbox.get_nowait()
        self.end()


@Prepared
def _campaign(campaign_id: int) -> QuerySet[Campaign]:
    return Campaign.objects.filter(id=campaign_id)


def next_events(campaign_id: int, subscribers: Sequence[Subscriber], also: Collection[str]) -> list[bytes]:
    """One event, perhaps empty, for each subscriber. Reads the database, so it runs off the event loop."""
    campaign = _campaign.first(campaign_id)
    if campaign is None:
        return [SEAT_GONE] * len(subscribers)
    table = TableState(campaign) if also else handover.take(campaign)  # a writer may have read who was online
    screens: dict[tuple[int, str], Screen] = {}
    with table.turn:
        return [_next_event(table, subscriber, screens, also) for subscriber in subscribers]


def _seat_now(table: TableState, subscriber: Subscriber) -> Seat | None:
    """The subscriber's seat, if it still holds it."""
    was = subscriber.seat
    if was.is_table_screen:
        return (
            table.campaign.table_screen_seat()
            if was.campaign.screen_key == table.campaign.screen_key
            else None
        )
    seat = table.seats[was.id]
    return None if seat.removed or seat.epoch != was.epoch else seat


def _next_event(
    table: TableState, subscriber: Subscriber, screens: dict[tuple[int, str], Screen], also: Collection[str]
) -> bytes:
    seat = _seat_now(table, subscriber)
    if seat is None:
        return SEAT_GONE
    if seat.is_gm != subscriber.seat.is_gm or (subscriber.since or 0) > table.version:
        return RELOAD
    if subscriber.greeted and subscriber.since == table.version and not also:
        return b""
    key = (seat.id, subscriber.page)
    if key not in screens:
        screens[key] = Screen(table, seat).showing(subscriber.page, or_bare=True)
    if screens[key].page != subscriber.page:
        return RELOAD
    first = not subscriber.greeted
    html = updates(
        screens[key],
        None if first and subscriber.redraw else subscriber.since,
        (PRESENCE,) if first else also,
    )
    subscriber.since, subscriber.greeted = table.version, True
    return event("panels", html, table.version) if html or first else b""
