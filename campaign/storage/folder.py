"""The data folder: its secret key, and the locks that say who is using it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

from django.conf import settings

from campaign.plumbing.file_locks import lock
from campaign.plumbing.scratch import move_into_place, scratch_file
from campaign.storage.database_files import companion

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
    return lock(settings.DATA_DIR / _IN_USE, refusal, shared=True)


@contextmanager
def alone(purpose: str) -> Iterator[None]:
    """Keep every other Tableside process out."""
    refusal = f"Tableside is running on {settings.DATA_DIR}. Stop it before you {purpose}."
    with closing(lock(settings.DATA_DIR / _IN_USE, refusal)):
        yield


def sole_server(database: Path, refusal: str) -> closing[sqlite3.Connection]:
    """Keep any other process from serving this SQLite file."""
    return closing(lock(companion(database, SERVING), refusal))


def turn_to_start() -> sqlite3.Connection:
    """Servers that share the folder prepare and read its static files one at a time. Close it when done."""
    refusal = f"Another Tableside is still starting in {settings.DATA_DIR}. Try again soon."
    return lock(settings.DATA_DIR / _STARTING, refusal, seconds=120)
