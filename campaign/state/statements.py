"""What an SQL statement reads or changes, told from the names in it. In doubt, it names too much.

Django quotes every name, and sends values apart from the statement.
"""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from django.apps import apps
from django.db.models import Model

MEMBERS = ""
"""Stands for a column, and means which rows a table has."""

_NAME = re.compile(r'"(\w+)"')
_LIST = re.compile(r"\(%s.*?\)(, \(%s.*?\))*")

Column = tuple[type[Model], str]


class Statement(NamedTuple):
    reads: tuple[Column, ...] = ()
    picks_by: tuple[Column, ...] = ()  # those of `reads` that decide which rows come, and in what order
    changes: tuple[Column, ...] = ()
    overwrites: type[Model] | None = None  # some of its rows may now hold other values


@cache
def _models() -> dict[str, type[Model]]:
    return {each._meta.db_table: each for each in apps.get_models()}


def _columns(sql: str) -> tuple[Column, ...]:
    names = set(_NAME.findall(sql))
    found: list[Column] = []
    for model in (_models()[name] for name in names & _models().keys()):
        columns = (each.column for each in model._meta.concrete_fields if not each.primary_key)
        found += [(model, column) for column in (MEMBERS, *names.intersection(columns))]
    return tuple(found)


def understand(sql: str) -> Statement:
    return _understand(
        sql if len(sql) < 4_000 else _LIST.sub("", sql)
    )  # the cache holds no long list of values


@lru_cache(2_000)
def _understand(sql: str) -> Statement:
    verb, name = sql.partition(" ")[0], _NAME.search(sql)
    if verb not in ("INSERT", "UPDATE", "DELETE") or name is None:
        return Statement(reads=_columns(sql), picks_by=_columns(sql.partition(" FROM ")[2]))
    model = _models()[name[1]]
    if verb == "UPDATE":
        changes = tuple(each for each in _columns(sql) if each[0] is model and each[1] != MEMBERS)
        return Statement(changes=changes, overwrites=model)
    return Statement(changes=((model, MEMBERS),), overwrites=model if "DO UPDATE" in sql else None)
