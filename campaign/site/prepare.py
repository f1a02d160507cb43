"""Readying the data folder: the secret key, the database and the static files."""

import secrets
import sqlite3
from contextlib import closing
from datetime import UTC, datetime

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from rules.refusal import Refused


def prepare_data() -> None:
    try:
        _prepare_folder()
    except OSError as error:
        raise Refused(
            f"Cannot keep data in {settings.DATA_DIR}: {error.strerror}. "
            "Choose another folder with TABLESIDE_DATA_DIR."
        ) from None
    try:
        _migrate()
    except DatabaseError as error:
        raise Refused(f"The database {connection.settings_dict['NAME']} cannot be used: {error}") from None


def _prepare_folder() -> None:
    settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not settings.SECRET_KEY_FILE.exists():
        # Written aside and renamed, so that a crash cannot leave an empty key behind.
        fresh = settings.DATA_DIR / f"secret-key.{secrets.token_hex(4)}"
        fresh.touch(mode=0o600)
        fresh.write_text(settings.SECRET_KEY)
        fresh.replace(settings.SECRET_KEY_FILE)


def _migrate() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        if executor.loader.applied_migrations and connection.vendor == "sqlite":
            _snapshot()
        call_command("migrate", interactive=False, verbosity=0)


def prepare_static_files() -> None:
    call_command("collectstatic", interactive=False, clear=settings.STATIC_ROOT.exists(), verbosity=0)


def _snapshot() -> None:
    folder = settings.DATA_DIR / "snapshots"
    folder.mkdir(exist_ok=True)
    with closing(
        sqlite3.connect(folder / f"before-upgrade-{datetime.now(UTC):%Y%m%d-%H%M%S}.sqlite3")
    ) as copy:
        connection.connection.backup(copy)
