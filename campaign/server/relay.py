"""This process's line to the others: one thread, with one PostgreSQL connection outside the pool.

It passes their notices to the hub, and tells them who is online here.
"""

import json
import logging
import random
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import psycopg

from campaign.live.hub import Hub
from campaign.live.notices import CHANNEL, Notice, encoded, this_process
from campaign.live.presence import RemotePresence, Seated
from campaign.state.keeping import hear_of
from campaign.state.steps import Step
from campaign.storage.postgres import locks

ALIVE_SECONDS = 4
SILENT_SECONDS = 12  # after which a process's people are offline
ANSWER_SECONDS = 10  # after which the connection is dead, whatever the system says
_ROUND_SECONDS = 0.25  # presence is exchanged in rounds. Changes are passed on at once
_RETRY_SECONDS = (0.1, 5.0)

log = logging.getLogger(__name__)


class Relay:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._elsewhere = RemotePresence()
        self._told: Seated | None = None  # none while the others need the whole roster
        self._stranger_heard = False
        self._retry = _RETRY_SECONDS[0]
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="relay", daemon=True)

    def __enter__(self) -> None:
        self._thread.start()

    def __exit__(self, *error: object) -> None:
        self._stopping.set()
        self._thread.join(1)

    def _run(self) -> None:
        while not self._stopping.is_set():
            try:
                with locks.connect() as line:
                    self._listen(line)
            except Exception as error:  # whatever it was, screens depend on this thread
                if self._retry == _RETRY_SECONDS[0]:
                    cause = str(error).partition("\n")[0]
                    log.warning("Live updates lost PostgreSQL, and will reconnect: %s", cause)
                self._stopping.wait(self._retry * random.uniform(0.5, 1))
                self._retry = min(self._retry * 2, _RETRY_SECONDS[1])

    def _listen(self, line: psycopg.Connection[Any]) -> None:
        with _cut_if_silent(line):
            locks.share_on(line)
            line.execute(f"LISTEN {CHANNEL}")
        self._told, self._stranger_heard = None, True
        self._elsewhere.hear_all(time.monotonic())
        self._hub.catch_up()
        said = 0.0
        while not self._stopping.is_set():
            if (news := self._news()) or time.monotonic() - said > ALIVE_SECONDS:
                _say(line, news or [encoded(Notice.ALIVE)])
                said, self._retry = time.monotonic(), _RETRY_SECONDS[0]
            for notification in line.notifies(timeout=_ROUND_SECONDS):
                # Anything with access to the database can notify, and so can a later release.
                with suppress(ValueError, TypeError):
                    self._hear(*json.loads(notification.payload))
            self._elsewhere.forget_silent(time.monotonic() - SILENT_SECONDS)
            if changes := self._elsewhere.take_changes():
                self._hub.seat_elsewhere(changes)
        _say(line, [encoded(Notice.LEAVING)])

    def _news(self) -> list[str]:
        here, told = self._hub.seated_here(), self._told or {}
        news = [encoded(Notice.ROSTER)] if self._told is None else []
        for campaign_id in here.keys() | told.keys():
            if here.get(campaign_id) != told.get(campaign_id):
                news.append(encoded(Notice.SEATED, campaign_id, *here.get(campaign_id, ())))
        if self._stranger_heard:
            news.append(encoded(Notice.ROLL_CALL))
        self._told, self._stranger_heard = here, False
        return news

    def _hear(self, process: str, notice: str, *about: Any) -> None:
        if process == this_process():
            return
        match notice, about:
            case Notice.CHANGED, [int(campaign_id), *step]:
                if step:
                    hear_of(campaign_id, Step.from_json(*step))
                self._hub.notify(campaign_id)
            case Notice.SIGNED_OUT, [str(browser)]:
                self._hub.end_browser_here(browser)
            case Notice.LEAVING, []:
                self._elsewhere.forget(process)
            case Notice.ROSTER, []:
                self._elsewhere.forget(process)
                self._elsewhere.hear(process, time.monotonic())
            case Notice.ROLL_CALL, []:
                self._told = None
            case Notice.SEATED, [int(campaign_id), *seats]:
                self._note_alive(process)
                self._elsewhere.seat(process, campaign_id, seats)
            case Notice.ALIVE, []:
                self._note_alive(process)

    def _note_alive(self, process: str) -> None:
        """One that was given up for dead has to say again who is there."""
        self._stranger_heard |= not self._elsewhere.knows(process)
        self._elsewhere.hear(process, time.monotonic())


def _say(line: psycopg.Connection[Any], notices: list[str]) -> None:
    with _cut_if_silent(line):
        line.execute("SELECT pg_notify(%s, notice) FROM unnest(%s::text[]) notice", [CHANNEL, notices])


@contextmanager
def _cut_if_silent(line: psycopg.Connection[Any]) -> Iterator[None]:
    """A proxy can keep a connection open with nothing behind it, and a query would wait for ever."""
    with socket.fromfd(line.fileno(), socket.AF_INET, socket.SOCK_STREAM) as twin:

        def cut() -> None:
            with suppress(OSError):
                twin.shutdown(socket.SHUT_RDWR)

        timer = threading.Timer(ANSWER_SECONDS, cut)
        timer.daemon = True
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
