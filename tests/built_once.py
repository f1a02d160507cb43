"""Builds the cast once in each process, and replays its statements for the tests that follow.

That holds only in fixtures, on SQLite, whose ids roll back, and until something else has been written.
"""

import pickle
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.db import connection

_BUILT = {}


@dataclass
class _SetUp:
    steps: list | None = None  # None once the database may hold anything else
    statements: list = field(default_factory=list)


_now = _SetUp()


def _note(execute, sql, values, many, context):
    if sql.startswith(("INSERT", "UPDATE", "DELETE")):
        _now.statements.append((sql, list(values) if many else [values]))
    return execute(sql, values, many, context)


@contextmanager
def setting_up():
    _now.steps, _now.statements = [] if connection.vendor == "sqlite" else None, []
    wrappers = connection.execute_wrappers
    wrappers.insert(0, _note)
    try:
        yield
    finally:
        wrappers.remove(_note)
        _now.steps = None


def once(step, build):
    """What `build` returns, or a copy of what it returned after the same steps in an earlier test."""
    if _now.steps is None or _now.statements:
        return build()
    with connection.cursor() as cursor:
        if not _now.steps:
            _now.steps.append(tuple(cursor.execute("SELECT * FROM sqlite_sequence").fetchall()))
        _now.steps.append(step)
        key = tuple(_now.steps)
        if key in _BUILT:
            for sql, rows in _BUILT[key][0]:
                for values in rows:
                    cursor.execute(sql, values).fetchall()
        else:
            made = pickle.dumps(build())
            _BUILT[key] = _now.statements, made
    _now.statements = []
    return pickle.loads(_BUILT[key][1])
