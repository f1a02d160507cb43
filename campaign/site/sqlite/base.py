"""Django's SQLite engine, made to rewrite a statement's placeholders once and not at every use."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from django.db.backends.sqlite3 import base

from campaign.site.databases import STATEMENTS_KEPT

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
