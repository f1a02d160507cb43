"""Copying and checking SQLite files, without Django's connection."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection

from campaign.plumbing.scratch import move_into_place, scratch_file

KEY_TABLE = "tableside_secret_key"
TROUBLE = (OSError, sqlite3.Error, DatabaseError)
"""What copying a site can run into."""


class Damaged(sqlite3.DatabaseError):
    """The file failed SQLite's integrity check."""


def live_database() -> Path | None:
    """The site's database, if it is a SQLite file."""
    name = str(connection.settings_dict["NAME"])
    on_disk = connection.vendor == "sqlite" and name != ":memory:" and "mode=memory" not in name
    return Path(name).resolve() if on_disk else None


def live_name() -> str:
    """The site's database, to start a sentence with."""
    return f"The database {connection.settings_dict['NAME']}"


def companion(database: Path, suffix: str) -> Path:
    return database.with_name(database.name + suffix)


def opened(path: Path) -> closing[sqlite3.Connection]:
    database = sqlite3.connect(path, timeout=10, isolation_level=None)
    database.execute("PRAGMA fullfsync=ON")  # or macOS leaves a commit in the drive's cache
    return closing(database)


def tables(database: sqlite3.Connection) -> set[str]:
    return {name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}


def is_damage(error: sqlite3.Error) -> bool:
    """Whether the file is at fault, and not the disk or a lock."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return isinstance(error, Damaged) or code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def cause(error: Exception) -> str:
    return (error.strerror if isinstance(error, OSError) else None) or str(error)


def check_integrity(database: sqlite3.Connection) -> None:
    if database.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise Damaged("the database fails SQLite's integrity check")


def copy_over(source: Path, target: Path) -> None:
    """Replace all of `target` in one transaction, with `source` as it is at one moment."""

    def give_up_if_locked(status: int, remaining: int, total: int) -> None:
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise sqlite3.OperationalError("database is locked")

    with opened(source) as reading, opened(target) as writing:
        reading.backup(writing, progress=give_up_if_locked)


def write_backup(database: Path, target: Path) -> None:
    """One checked file, which appears whole or not at all. It carries the key that signs the sessions."""
    with scratch_file(target.parent) as partial:
        copy_over(database, partial)
        key = settings.SECRET_KEY_FILE.read_text() if settings.SECRET_KEY_FILE.is_file() else ""
        finish_backup(partial, target, key)


def finish_backup(partial: Path, target: Path, key: str) -> None:
    with opened(partial) as copy:
        copy.execute("PRAGMA journal_mode=DELETE")
        check_integrity(copy)
        copy.execute(f"DROP TABLE IF EXISTS {KEY_TABLE}")
        if key:
            copy.execute(f"CREATE TABLE {KEY_TABLE} AS SELECT ? AS secret", [key])
    move_into_place(partial, target)


def take_key(backup: sqlite3.Connection) -> str:
    """Remove the key from a backup, and return it. A plain copy of the database has none."""
    if KEY_TABLE not in tables(backup):
        return ""
    row = backup.execute(f"SELECT secret FROM {KEY_TABLE}").fetchone()
    backup.execute(f"DROP TABLE {KEY_TABLE}")
    return str(row[0]) if row else ""
