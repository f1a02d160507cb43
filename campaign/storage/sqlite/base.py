"""Django's SQLite engine, made to rewrite each statement's placeholders once, and to checkpoint safely."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from django.db.backends.sqlite3 import base

from campaign.storage.databases import LOG_BYTES, STATEMENTS_KEPT

_LONGEST_KEPT = 8_000  # longer ones are bulk inserts, which seldom come twice


@lru_cache(STATEMENTS_KEPT)
def _converted(query: str) -> str:
    convert: Any = base.SQLiteCursorWrapper.convert_query
    return str(convert(None, query))  # it needs nothing of a cursor


class _Cursor(base.SQLiteCursorWrapper):
    def convert_query(self, query: str, *, param_names: Iterable[str] | None = None) -> str:
        if param_names is None and len(query) <= _LONGEST_KEPT:
            return _converted(query)
        return super().convert_query(query, param_names=param_names)


class DatabaseWrapper(base.DatabaseWrapper):
    def create_cursor(self, name: str | None = None) -> _Cursor:
        cursor: _Cursor = self.connection.cursor(factory=_Cursor)
        return cursor

    def commit(self) -> None:
        super().commit()
        with suppress(OSError, sqlite3.Error):  # the change is stored, and the next one will try again
            if Path(f"{self.settings_dict['NAME']}-wal").stat().st_size > LOG_BYTES:
                self._checkpoint()

    def _checkpoint(self) -> None:
        """Move the log into the database while nobody can write.

        SQLite's own checkpoint runs beside other connections' writes. Before 3.51.3, that can corrupt the
        database: it is the "WAL-reset bug" of SQLite's page on write-ahead logging.
        """
        with closing(sqlite3.connect(self.settings_dict["NAME"], timeout=0, isolation_level=None)) as guard:
            guard.execute("BEGIN IMMEDIATE")
            self.connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
