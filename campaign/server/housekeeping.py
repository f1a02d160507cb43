"""What a running server does by itself, every so often. Several processes may each be doing it."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

from django.contrib.sessions.backends.db import SessionStore
from django.db import DatabaseError, connection

from campaign.accounts import erasing, samples, throttle
from campaign.inputs import files
from campaign.journal.kept_pictures import clear_replaced
from campaign.packs import staging
from campaign.state.keeping import drop_idle
from campaign.storage import snapshots

_EVERY = timedelta(minutes=10)

log = logging.getLogger(__name__)


def keep_house(stopping: threading.Event) -> None:
    while True:
        tidy(datetime.now(UTC), stopping)
        connection.close()
        if stopping.wait(_EVERY.total_seconds()):
            return


def tidy(now: datetime, stopping: threading.Event) -> None:
    drop_idle()
    with _chore("take the daily snapshot"):
        snapshots.take_daily(now)
    with _chore("clear old uploads"):
        files.clear_old()
    with _chore("clear expired sessions and attempts"):
        SessionStore.clear_expired()
        throttle.clear_expired(now)
    with _chore("clear away unfinished imports and deletions"):
        erasing.sweep(now)
        staging.sweep(now)
    with _chore("clear replaced pictures"):
        clear_replaced(now)
    with _chore("look for expired samples"):
        for campaign_id in samples.nearly_due(now):
            if stopping.is_set():
                return
            with _chore(f"expire sample table {campaign_id}"):
                samples.expire(campaign_id, now)


@contextmanager
def _chore(what: str) -> Iterator[None]:
    """One that fails must stop neither the others nor the next round."""
    try:
        yield
    except Exception as error:
        ours = not isinstance(error, DatabaseError)
        log.error("Could not %s, and will try again: %s", what, error, exc_info=ours)
