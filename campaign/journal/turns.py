"""Taking turns to write. SQLite has one writer for the whole site, so no table may keep it for long."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

_one_writer = threading.Lock()


def _queues() -> bool:
    return connection.vendor == "sqlite" and not connection.in_atomic_block


@contextmanager
def in_turn() -> Iterator[None]:
    """A transaction. SQLite's own writers poll for its lock, so on a busy server some would never get it."""
    at_the_front = _queues() and _one_writer.acquire(timeout=5)  # if it is held up, SQLite can say by what
    try:
        with transaction.atomic():
            yield
    finally:
        if at_the_front:
            _one_writer.release()


@contextmanager
def between_taps() -> Iterator[None]:
    """One short transaction of a long job, which then leaves the database to others for as long again."""
    with in_turn():
        began = time.monotonic()
        yield
    if _queues():
        time.sleep(min(time.monotonic() - began, 0.2))
