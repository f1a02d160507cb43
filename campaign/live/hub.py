"""The open streams of this process, by table.

Its state belongs to the event loop. The methods that views call hand their work over to it. On PostgreSQL,
`campaign.server.relay` brings it the news from the other processes.
"""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import Context
from typing import TypeVar, TypeVarTuple

from django.contrib.sessions.models import Session
from django.db import OperationalError, connection
from django.dispatch import receiver

from campaign.inputs import limits
from campaign.journal.change import committed, committing
from campaign.live.notices import Notice, tell_of_change, tell_others
from campaign.live.presence import Seated
from campaign.live.screens import PRESENCE
from campaign.live.subscribers import HEARTBEAT, SEAT_GONE, Subscriber, next_events
from campaign.state.steps import Step

HEARTBEAT_SECONDS = 15
# Going from one page to the next closes a stream and opens another, which should not look like leaving.
LEAVING_SECONDS = 2

log = logging.getLogger(__name__)

# All drawing for streams happens on these threads, so they hold the only connections that streams need.
_DRAWING = ThreadPoolExecutor(2, "draw")

T = TypeVar("T")
Args = TypeVarTuple("Args")


async def _off_the_loop(read: Callable[[*Args], T], *args: *Args) -> T:
    def run() -> T:
        try:
            return read(*args)
        except Exception:
            connection.close()  # it may be broken, and this thread would keep it for ever
            raise
        finally:
            if connection.vendor == "postgresql":
                connection.close()  # back to the pool

    return await asyncio.get_running_loop().run_in_executor(_DRAWING, run)


def _stored_sessions(keys: Collection[str]) -> set[str]:
    return set(Session.objects.filter(pk__in=keys).values_list("pk", flat=True))


class _TableStreams:
    """One table's streams, and the task that feeds them."""

    def __init__(self, campaign_id: int, everyone_online: Callable[[int], frozenset[int]]) -> None:
        self.campaign_id, self._everyone_online = campaign_id, everyone_online
        self.subscribers: set[Subscriber] = set()
        self.present: Counter[int] = Counter()
        self.online: frozenset[int] = frozenset()
        self.stale = asyncio.Event()
        # An empty context keeps the task clear of the request that happened to open the room.
        self.task = asyncio.create_task(self._run(), context=Context())

    def count(self, seat_id: int, step: int) -> None:
        self.present[seat_id] += step
        self.online = frozenset(+self.present)
        self.stale.set()

    async def _run(self) -> None:
        shown: frozenset[int] = frozenset()
        loop = asyncio.get_running_loop()
        next_beat = loop.time() + HEARTBEAT_SECONDS
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout_at(next_beat):
                    await self.stale.wait()
            self.stale.clear()
            beat = HEARTBEAT if loop.time() >= next_beat else b""
            if beat:
                next_beat = loop.time() + HEARTBEAT_SECONDS
            online = self._everyone_online(self.campaign_id)
            also, shown = (() if shown == online else (PRESENCE,)), online
            await self._refresh(list(self.subscribers), also, beat)

    async def _refresh(
        self, subscribers: Sequence[Subscriber], also: Collection[str], otherwise: bytes
    ) -> None:
        try:
            events = await _off_the_loop(next_events, self.campaign_id, subscribers, also)
        except Exception as error:
            failed = "Could not draw table %s. Its screens will reconnect: %s"
            log.error(failed, self.campaign_id, error, exc_info=not isinstance(error, OperationalError))
            for subscriber in subscribers:
                subscriber.end()
            return
        for subscriber, message in zip(subscribers, events, strict=True):
            if message or otherwise:
                subscriber.send(message or otherwise)


class Hub:
    def __init__(self) -> None:
        self._rooms: dict[int, _TableStreams] = {}
        self._sessions: dict[Subscriber, str] = {}
        self._elsewhere: Seated = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        self._closed = False

    def add(self, subscriber: Subscriber, session_key: str = "") -> None:
        self._loop = asyncio.get_running_loop()
        self._sessions[subscriber] = session_key
        campaign_id = subscriber.seat.campaign_id
        if campaign_id not in self._rooms:
            self._rooms[campaign_id] = _TableStreams(campaign_id, self.online)
        self._rooms[campaign_id].subscribers.add(subscriber)
        self._rooms[campaign_id].count(subscriber.seat.id, 1)
        # The view checks the limit too, but streams that open together all pass it.
        if self._closed or self.streams(campaign_id, subscriber.seat.id) > limits.STREAMS_PER_SEAT:
            subscriber.end()

    def remove(self, subscriber: Subscriber) -> None:
        room = self._rooms[subscriber.seat.campaign_id]
        room.subscribers.remove(subscriber)
        del self._sessions[subscriber]
        asyncio.get_running_loop().call_later(
            LEAVING_SECONDS, self._left, room, subscriber, context=Context()
        )

    def _left(self, room: _TableStreams, subscriber: Subscriber) -> None:
        room.count(subscriber.seat.id, -1)
        if not room.online:
            room.task.cancel()
            del self._rooms[room.campaign_id]

    def close(self) -> None:
        self._closed = True
        for subscriber in self._sessions:
            subscriber.end()

    async def _catch_up(self) -> None:
        sessions, stored = self._sessions.copy(), set()
        with suppress(OperationalError):
            stored = await _off_the_loop(_stored_sessions, set(sessions.values()))
        for subscriber, key in sessions.items():
            if key not in stored:
                subscriber.end()  # one that has only changed its key will be let back in
        for room in self._rooms.values():
            room.stale.set()

    # Safe from any thread:

    def online(self, campaign_id: int) -> frozenset[int]:
        room = self._rooms.get(campaign_id)
        return (room.online if room else frozenset()) | self._elsewhere.get(campaign_id, frozenset())

    def seated_here(self) -> Seated:
        return {campaign_id: room.online for campaign_id, room in self._rooms.copy().items() if room.online}

    def seat_elsewhere(self, changes: Seated) -> None:
        for campaign_id, seats in changes.items():
            if seats:
                self._elsewhere[campaign_id] = seats
            else:
                self._elsewhere.pop(campaign_id, None)
            self.notify(campaign_id)

    def catch_up(self) -> None:
        """After a time without news, in which any table may have changed and any browser signed out."""
        if self._loop and not self._loop.is_closed():
            asyncio.run_coroutine_threadsafe(self._catch_up(), self._loop)

    def streams(self, campaign_id: int, seat_id: int) -> int:
        room = self._rooms.get(campaign_id)
        return sum(subscriber.seat.id == seat_id for subscriber in room.subscribers.copy()) if room else 0

    def notify(self, campaign_id: int) -> None:
        if room := self._rooms.get(campaign_id):
            self._soon(room.stale.set)

    def end_browser(self, browser: str) -> None:
        """In every process. It may run a query, so it is for views and not for the event loop."""
        self.end_browser_here(browser)
        tell_others(Notice.SIGNED_OUT, browser)

    def end_browser_here(self, browser: str) -> None:
        def end() -> None:
            for subscriber in self._sessions:
                if subscriber.browser == browser:
                    subscriber.send(SEAT_GONE)

        self._soon(end)

    def _soon(self, work: Callable[[], None]) -> None:
        if self._loop and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(work, context=Context())


HUB = Hub()


@receiver(committing)
def _before_commit(campaign_id: int, step: Step | None = None, **_: object) -> None:
    tell_of_change(campaign_id, step)


@receiver(committed)
def _on_commit(campaign_id: int, **_: object) -> None:
    HUB.notify(campaign_id)
