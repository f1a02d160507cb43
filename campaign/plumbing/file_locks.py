"""Locks between processes. Each is SQLite's own, on an empty file: it works on every system, and ends with
its process."""

import sqlite3
from pathlib import Path

from rules.refusal import Refused


def lock(path: Path, refusal: str, *, shared: bool = False, seconds: int = 1) -> sqlite3.Connection:
    """Close it to let go."""
    holder = sqlite3.connect(path, timeout=seconds, isolation_level=None)
    try:
        holder.execute("PRAGMA journal_mode=OFF")
        holder.execute("BEGIN" if shared else "BEGIN EXCLUSIVE")
        holder.execute("SELECT count(*) FROM sqlite_master").fetchall()
    except sqlite3.OperationalError as error:
        holder.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise Refused(refusal) from None
        raise
    return holder
