"""Bringing a database up to this release, whole or not at all."""

from collections.abc import Iterable
from pathlib import Path

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from campaign.site import database_files as files
from campaign.site import folder
from rules.refusal import Refused


def refuse_if_newer(applied: Iterable[tuple[str, str]], name: object) -> None:
    shipped = MigrationLoader(None).disk_migrations
    known = {*shipped, *(key for migration in shipped.values() for key in migration.replaces)}
    if unknown := sorted(set(applied) - known):
        app, migration = unknown[0]
        raise Refused(
            f"{name} comes from a newer release of Tableside (it has the migration {app}.{migration}). "
            "Upgrade Tableside, or restore a backup that this release made. Nothing was changed."
        )


def upgrade() -> None:
    executor = MigrationExecutor(connection)
    applied = executor.loader.applied_migrations
    refuse_if_newer(applied, f"The database {connection.settings_dict['NAME']}")
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return
    database = files.live_database()
    if database is None or not applied:
        _migrate()
        return
    with folder.alone("upgrade"), files.scratch_file(database.parent) as copy:
        files.copy_over(database, copy)
        try:
            _migrate_another(copy)
        except Exception as error:  # a migration can raise anything
            raise Refused(
                f"The upgrade failed: {str(error).rstrip('.') or type(error).__name__}. "
                "Your data is unchanged, and the release that you had still opens it."
            ) from error
        files.copy_over(copy, database)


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
