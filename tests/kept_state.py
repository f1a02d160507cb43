"""Holds every test that runs in this process to one rule: a kept state equals a fresh read.

Its rows are compared with the database's after each use, a refused write included. Each value that it gives
from memory is worked out again and compared, once between one write and the next.
"""

from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from functools import cache

import pytest
from django.core.signals import request_finished, request_started
from django.db import connection
from django.db.backends.signals import connection_created
from django.db.models import Model
from django.test.utils import CaptureQueriesContext

from campaign.journal.change import Change
from campaign.live.fragments import Fragment
from campaign.live.screens import Screen
from campaign.state import keeping
from campaign.state.memo import Memo
from campaign.state.rows import links_of
from campaign.state.table import ANYTHING, TableState, open_table


@dataclass
class Watch:
    on: bool = True
    in_request: bool = False
    forgetful: bool = True
    has_written: bool = False
    viewer: tuple = ()


WATCH = Watch()


@contextmanager
def unwatched():
    """For tests that count queries or calls."""
    was, WATCH.on = WATCH.on, False
    try:
        yield
    finally:
        WATCH.on = was


@contextmanager
def queries_made(*, cold):
    """Those of the product alone. A `cold` start has no state kept."""
    if cold:
        keeping._kept.clear()
    with unwatched(), CaptureQueriesContext(connection) as captured:
        yield captured


@cache
def columns(model):
    return [each.attname for each in model._meta.concrete_fields]


def values(row):
    """Those that have been read."""
    held = vars(row)
    return [held.get(name, ...) for name in columns(type(row))]


def check_rows(table):
    """Most rows are as they were when last compared, which plain SQL can tell at little cost."""
    compared = vars(table.rows).setdefault("compared", {})
    for model, rows in list(table.rows._by_model.items()):
        if not rows:
            continue
        with connection.cursor() as cursor:
            key, ids = model._meta.pk.column, ",".join(map(str, rows))
            cursor.execute(f"SELECT {key}, * FROM {model._meta.db_table} WHERE {key} IN ({ids})")
            now = {pk: (stored, values(rows[pk])) for pk, *stored in cursor.fetchall()}
        moved = [pk for pk in now if compared.get((model, pk)) != now[pk]]
        for fresh in model._default_manager.filter(pk__in=moved) if moved else ():
            row = rows[fresh.pk]
            for name, kept, stored in zip(columns(model), values(row), values(fresh), strict=True):
                assert kept is ... or kept == stored, f"{row!r} keeps {name} as {kept!r}, not {stored!r}"
            for field, target in links_of(model):
                linked = table.rows.of(target).get(getattr(row, field.attname))
                assert getattr(row, field.name) is linked, f"{row!r} leads to a copy of its {field.name}"
            held = [deepcopy(each) if isinstance(each, dict | list) else each for each in values(row)]
            compared[model, fresh.pk] = now[fresh.pk][0], held


def same(one, other, seen):
    if one is other or (id(one), id(other)) in seen or callable(one):
        return True
    if isinstance(one, Model):
        return one == other and all(
            a is ... or b is ... or a == b for a, b in zip(values(one), values(other), strict=True)
        )
    if isinstance(one, dict) and isinstance(other, dict):
        return list(one) == list(other) and all(same(one[key], other[key], seen) for key in one)
    if isinstance(one, list | tuple) and isinstance(other, list | tuple):
        return len(one) == len(other) and all(same(a, b, seen) for a, b in zip(one, other, strict=True))
    if type(one) is type(other) and hasattr(one, "__dict__") and not isinstance(one, str):
        seen.add((id(one), id(other)))
        return all(same(vars(one)[name], vars(other)[name], seen) for name in vars(one).keys() & vars(other))
    return one == other


def checked_get(get):
    def checked(memo, key, work):
        trusted = vars(memo).setdefault("trusted", set())
        # What was drawn for one screen and is given to another is checked for each.
        use = (key, WATCH.viewer) if isinstance(key, tuple) and key[0] is Fragment else key
        remembered, again = key in memo._values, use not in trusted
        trusted.add(use)
        if not remembered:
            vars(memo).get("queries", {}).pop(key, None)
        value = get(memo, key, work)
        if WATCH.on and remembered and again:
            if queries := vars(memo).get("queries", {}).get(key):
                check_queries(memo, queries)
            else:
                with memo.adding_to(None):
                    fresh = work()
                assert same(value, fresh, set()), f"{key} is kept as\n{value!r}\nand reads as\n{fresh!r}"
        return value

    return checked


def noting_the_viewer(kept):
    def noted(screen, *args):
        WATCH.viewer = screen.seat.id, screen.page
        return kept(screen, *args)

    return noted


def noting_the_query(fetch):
    """Building a query takes most of its time, so one that picks rows is checked by running its SQL again."""

    def noted(table, queryset):
        key, made = table.memo._working_on, []

        def note(execute, sql, values, *rest):
            if table._fetching_rows:
                made.append((sql, values))
            return execute(sql, values, *rest)

        with connection.execute_wrapper(note):
            rows = fetch(table, queryset)
        if made and key is not None:
            queries = vars(table.memo).setdefault("queries", {}).setdefault(key, [])
            queries.append((*made[0], [row.pk for row in rows]))
        return rows

    return noted


def check_queries(memo, queries):
    with memo.adding_to(None), connection.cursor() as cursor:
        for sql, values, ids in queries:
            cursor.execute(sql, values)
            assert [row[0] for row in cursor.fetchall()] == ids, sql


def distrusting(forget):
    def after_a_write(memo, keys):
        keys = list(keys)
        if ANYTHING in keys:
            vars(memo).pop("trusted", None)
        forget(memo, keys)

    return after_a_write


def checked_open(open_):
    @contextmanager
    def checked(table):
        try:
            with open_(table):
                yield table
        finally:
            if WATCH.on and WATCH.in_request and not connection.needs_rollback:
                check_rows(table)

    return checked


def checked_update(update):
    def checked(change, row, **changes):
        own = open_table.get().rows.of(type(row)).get(row.pk, row)
        for name, kept, given in zip(columns(type(row)), values(own), values(row), strict=True):
            stale = kept is not ... and given is not ... and kept != given and name in row.columns(changes)
            assert not stale, f"a stale copy of {row!r} has {name} as {given!r}, not {kept!r}"
        return update(change, row, **changes)

    return checked


def forget_at_a_tests_own_write(execute, sql, *rest):
    """Tests set rows up directly between requests, and take that back, which no running site does."""
    if WATCH.forgetful and not WATCH.in_request:
        wrote = sql.startswith(("INSERT", "UPDATE", "DELETE"))
        WATCH.has_written |= wrote
        if wrote or (WATCH.has_written and sql.startswith("ROLLBACK")):
            keeping._kept.clear()
    return execute(sql, *rest)


@pytest.fixture(autouse=True, scope="session")
def _kept_states_are_checked():
    def watch(connection, **_):
        if forget_at_a_tests_own_write not in connection.execute_wrappers:
            connection.execute_wrappers.insert(0, forget_at_a_tests_own_write)

    watch(connection)
    connection_created.connect(watch)
    request_started.connect(lambda **_: setattr(WATCH, "in_request", True), weak=False)
    request_finished.connect(lambda **_: setattr(WATCH, "in_request", False), weak=False)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Memo, "get", checked_get(Memo.get))
        patch.setattr(Memo, "forget", distrusting(Memo.forget))
        patch.setattr(TableState, "open", checked_open(TableState.open))
        patch.setattr(TableState, "fetch", noting_the_query(TableState.fetch))
        patch.setattr(Screen, "kept", noting_the_viewer(Screen.kept))
        patch.setattr(Change, "update", checked_update(Change.update))
        yield


@pytest.fixture(autouse=True)
def _no_state_outlives_a_tests_own_writes():
    yield
    if WATCH.has_written:
        keeping._kept.clear()
    WATCH.has_written = False
