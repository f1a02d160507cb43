"""Copying a whole site from one database to another, of either kind.

The tables come from the migrations that the source has had, and not from today's models. So a database
that is waiting for an upgrade is copied as it is.
"""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from itertools import islice
from typing import Any

from django.db import DataError, IntegrityError, connections, models
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.utils import ConnectionHandler

from rules.refusal import Refused

_BATCH = 200

Model = type[models.Model]


@contextmanager
def connected(settings: dict[str, Any], alias: str) -> Iterator[Database]:
    """A database that this thread's queries can use for a while."""
    database = ConnectionHandler({"default": {}, alias: settings})[alias]
    connections[alias] = database
    try:
        yield database
    finally:
        database.close()
        del connections[alias]


def models_in(database: Database) -> list[Model]:
    loader = MigrationLoader(database)
    applied = [key for key in loader.applied_migrations if key in loader.graph.nodes]
    stored = loader.project_state(applied).apps.get_models(include_auto_created=True)
    return [
        MigrationRecorder.Migration,
        *(each for each in stored if each._meta.managed and not each._meta.proxy),
    ]


def copy_site(source: Database, target: Database) -> None:
    """In one transaction, into a database that has none of the site's tables. Every row is read back."""
    tables = models_in(source)
    # The editor adds foreign keys, or checks them, as it closes. So rows can come in any order.
    with target.schema_editor() as editor:
        for model in tables:
            if not model._meta.auto_created:
                editor.create_model(model)
        for model in tables:
            try:
                written = _copy_rows(model, source, target)
            except (DataError, IntegrityError, Refused) as error:
                raise Refused(f"The table {model._meta.db_table} cannot be copied: {error}") from None
            if written != _digest(_rows(model, target)):
                raise Refused(f"The table {model._meta.db_table} did not read back as it was written.")
            if model._meta.auto_field:
                _set_last_id(model, target, _last_id(model, source))


def _rows(model: Model, database: Database) -> Iterator[tuple[Any, ...]]:
    names = [field.attname for field in model._meta.local_concrete_fields]
    return model._base_manager.using(database.alias).order_by("pk").values_list(*names).iterator(_BATCH)


def _copy_rows(model: Model, source: Database, target: Database) -> int:
    """With plain SQL, since saving a model may set a field, such as a date. Gives the rows' digest."""
    fields, quote = model._meta.local_concrete_fields, target.ops.quote_name
    columns, marks = ", ".join(quote(str(each.column)) for each in fields), ", ".join(["%s"] * len(fields))
    rows, digest = _rows(model, source), 0
    while batch := list(islice(rows, _BATCH)):
        digest += _digest(batch)
        with target.cursor() as cursor:
            cursor.executemany(
                f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({marks})",
                [
                    [field.get_db_prep_save(value, target) for field, value in zip(fields, row, strict=True)]
                    for row in batch
                ],
            )
    return digest


def _digest(rows: Iterable[tuple[Any, ...]]) -> int:
    """A sum, because the two databases sort text differently."""
    return sum(int.from_bytes(sha256(json.dumps(row, default=str).encode()).digest()) for row in rows)


def _last_id(model: Model, database: Database) -> int:
    """It may be a deleted row's. Undo brings rows back under their old ids, so none may be reused."""
    table = model._meta.db_table
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
        else:
            cursor.execute(
                "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))",
                [table, model._meta.pk.column],
            )
        (given,) = cursor.fetchone()
    highest = model._base_manager.using(database.alias).aggregate(highest=models.Max("pk"))["highest"]
    return max(given or 0, highest or 0)


def _set_last_id(model: Model, database: Database, last: int) -> None:
    table = model._meta.db_table
    with database.cursor() as cursor:
        if last and database.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, last])
        elif last:
            cursor.execute(
                "SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [table, model._meta.pk.column, last]
            )
