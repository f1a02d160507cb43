"""The data folder: its secret key, and the lock that says who is using it.

The lock is SQLite's own, on an empty file. It works on every system and ends with its process.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache

from django.conf import settings

from campaign.site.database_files import move_into_place, scratch_file
from rules.refusal import Refused

LOCK_NAME = "in-use.lock"


def make_folder() -> None:
    settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)


def write_key(key: str) -> None:
    with scratch_file(settings.DATA_DIR) as partial:
        partial.write_text(key)
        move_into_place(partial, settings.SECRET_KEY_FILE)


@cache
def share() -> sqlite3.Connection:
    """Mark the folder as in use until this process ends."""
    return _lock("BEGIN", f"Another Tableside is restoring or upgrading {settings.DATA_DIR}. Try again soon.")


@contextmanager
def alone(purpose: str) -> Iterator[None]:
    """Keep every other Tableside process out."""
    refusal = f"Tableside is running on {settings.DATA_DIR}. Stop it before you {purpose}."
    with closing(_lock("BEGIN EXCLUSIVE", refusal)):
        yield


def _lock(begin: str, refusal: str) -> sqlite3.Connection:
    lock = sqlite3.connect(settings.DATA_DIR / LOCK_NAME, timeout=1, isolation_level=None)
    try:
        lock.execute("PRAGMA journal_mode=OFF")
        lock.execute(begin)
        lock.execute("SELECT count(*) FROM sqlite_master").fetchall()
    except sqlite3.OperationalError as error:
        lock.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise Refused(refusal) from None
        raise
    return lock
