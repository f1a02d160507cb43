"""Bringing a database up to this release, whole or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder

from campaign.plumbing.scratch import scratch_file
from campaign.storage import database_files as files
from campaign.storage import folder
from campaign.storage.releases import refuse_if_newer
from rules.refusal import Refused


def check_release() -> None:
    refuse_if_newer(MigrationRecorder(connection).applied_migrations(), files.live_name())


def upgrade() -> None:
    check_release()
    executor = MigrationExecutor(connection)
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return
    database = files.live_database()
    if not executor.loader.applied_migrations:
        _migrate()
    elif database is None:
        with _explained():
            _migrate()  # on PostgreSQL, the command is one transaction
    else:
        with folder.alone("upgrade"), scratch_file(database.parent) as copy:
            files.copy_over(database, copy)
            with _explained():
                _migrate_another(copy)
            files.copy_over(copy, database)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # a migration can raise anything
        raise Refused(
            f"The upgrade failed: {str(error).rstrip('.') or type(error).__name__}. "
            "Your data is unchanged, and the release that you had still opens it."
        ) from error


def _migrate() -> None:
    call_command("migrate", interactive=False, verbosity=0)


def _migrate_another(database: Path) -> None:
    """Each migration commits by itself, so a failure midway would leave a database that no release knows."""
    name = connection.settings_dict["NAME"]
    connection.close()
    connection.settings_dict["NAME"] = database
    try:
        _migrate()
    finally:
        connection.close()
        connection.settings_dict["NAME"] = name
