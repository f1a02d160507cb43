"""Django's `migrate`, which refuses a newer release's database and, on PostgreSQL, is one transaction."""

from typing import Any

from django.core.management.commands import migrate
from django.db import connection, transaction

from campaign.storage.upgrades import check_release


class Command(migrate.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        if connection.vendor != "postgresql":
            check_release()
            super().handle(*args, **options)
            return
        from campaign.storage.postgres import locks

        with transaction.atomic():
            locks.take_turn()
            check_release()
            super().handle(*args, **options)

    def migration_progress_callback(self, action: str, migration: Any = None, fake: bool = False) -> None:
        if connection.vendor == "postgresql" and action.endswith("apply_success"):
            # PostgreSQL will not alter a table whose changed rows still have checks waiting.
            connection.check_constraints()
        super().migration_progress_callback(action, migration, fake)
