"""One open stream, and the events that bring a table's streams up to date."""

import asyncio
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from campaign.live.screens import PRESENCE, Screen
from campaign.live.updates import Shown, updates
from campaign.people.models import Seat
from campaign.state.keeping import kept_state
from campaign.state.table import TableState

BACKLOG = 50
FRAGMENTS_REMEMBERED = 200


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
    shown: Shown = field(default_factory=lambda: Shown(FRAGMENTS_REMEMBERED))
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


def next_events(campaign_id: int, subscribers: Sequence[Subscriber], also: Collection[str]) -> list[bytes]:
    """One event, perhaps empty, for each subscriber. Reads the database, so it runs off the event loop."""
    with kept_state(campaign_id) as table:
        table.refresh()
        if not table.seats:
            return [SEAT_GONE] * len(subscribers)
        return [_next_event(table, subscriber, also) for subscriber in subscribers]


def _seat_now(table: TableState, subscriber: Subscriber) -> Seat | None:
    """The subscriber's seat, if it still holds it."""
    was = subscriber.seat
    if was.is_table_screen:
        return (
            table.campaign.table_screen_seat()
            if was.campaign.screen_key == table.campaign.screen_key
            else None
        )
    seat = table.seats.get(was.id)
    return None if seat is None or seat.removed or seat.epoch != was.epoch else seat


def _next_event(table: TableState, subscriber: Subscriber, also: Collection[str]) -> bytes:
    seat, version = _seat_now(table, subscriber), table.campaign.version
    if seat is None:
        return SEAT_GONE
    if seat.is_gm != subscriber.seat.is_gm or (subscriber.since or 0) > version:
        return RELOAD
    if subscriber.greeted and subscriber.since == version and not also:
        return b""
    screen = Screen(seat).showing(subscriber.page, or_bare=True)
    if screen.page != subscriber.page:
        return RELOAD
    first = not subscriber.greeted
    since = None if first and subscriber.redraw else subscriber.since
    html = updates(screen, since, (PRESENCE,) if first else also, subscriber.shown)
    subscriber.since, subscriber.greeted = version, True
    return event("panels", html, version) if html or first else b""
