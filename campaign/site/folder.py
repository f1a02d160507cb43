"""The data folder: its secret key, and the locks that say who is using it.

Each lock is SQLite's own, on an empty file. It works on every system and ends with its process.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

from django.conf import settings

from campaign.site.database_files import companion, move_into_place, scratch_file
from rules.refusal import Refused

LOCK_NAMES = _IN_USE, _STARTING = "in-use.lock", "starting.lock"
SERVING = "-serving.lock"  # beside the database, which two data folders may share


def make_folder() -> None:
    settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)


def write_key(key: str) -> None:
    with scratch_file(settings.DATA_DIR) as partial:
        partial.write_text(key)
        move_into_place(partial, settings.SECRET_KEY_FILE)


@cache
def share() -> sqlite3.Connection:
    """Mark the folder as in use until this process ends."""
    refusal = f"Another Tableside is restoring or upgrading {settings.DATA_DIR}. Try again soon."
    return _lock(settings.DATA_DIR / _IN_USE, "BEGIN", refusal)


@contextmanager
def alone(purpose: str) -> Iterator[None]:
    """Keep every other Tableside process out."""
    refusal = f"Tableside is running on {settings.DATA_DIR}. Stop it before you {purpose}."
    with closing(_lock(settings.DATA_DIR / _IN_USE, "BEGIN EXCLUSIVE", refusal)):
        yield


def sole_server(database: Path, refusal: str) -> closing[sqlite3.Connection]:
    """Keep any other process from serving this SQLite file."""
    return closing(_lock(companion(database, SERVING), "BEGIN EXCLUSIVE", refusal))


def turn_to_start() -> sqlite3.Connection:
    """Servers that share the folder prepare and read its static files one at a time. Close it when done."""
    refusal = f"Another Tableside is still starting in {settings.DATA_DIR}. Try again soon."
    return _lock(settings.DATA_DIR / _STARTING, "BEGIN EXCLUSIVE", refusal, seconds=120)


def _lock(path: Path, begin: str, refusal: str, seconds: int = 1) -> sqlite3.Connection:
    lock = sqlite3.connect(path, timeout=seconds, isolation_level=None)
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
