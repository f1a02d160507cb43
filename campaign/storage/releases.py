"""Telling whether this release knows a database."""

from collections.abc import Iterable

from django.db.migrations.loader import MigrationLoader

from rules.refusal import Refused


def unknown_migrations(applied: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    shipped = MigrationLoader(None).disk_migrations
    known = {*shipped, *(key for migration in shipped.values() for key in migration.replaces)}
    return sorted(set(applied) - known)


def refuse_if_newer(applied: Iterable[tuple[str, str]], name: object) -> None:
    if unknown := unknown_migrations(applied):
        app, migration = unknown[0]
        raise Refused(
            f"{name} comes from a newer release of Tableside (it has the migration {app}.{migration}). "
            "Upgrade Tableside, or restore a backup that this release made. Nothing was changed."
        )
