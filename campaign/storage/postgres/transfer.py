"""The site on PostgreSQL, to and from the SQLite file that a backup is."""

from pathlib import Path

from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder

from campaign.plumbing.scratch import scratch_file
from campaign.storage import database_files as files
from campaign.storage.copying import connected, copy_site, models_in
from campaign.storage.postgres.key import read_key, write_key
from campaign.storage.releases import refuse_if_newer


def _file(path: Path) -> dict[str, object]:
    return {"ENGINE": "django.db.backends.sqlite3", "NAME": path}


def is_set_up() -> bool:
    return bool(MigrationRecorder(connection).applied_migrations())


def has_rows(*tables: str) -> bool:
    present = set(connection.introspection.table_names()).intersection(tables)
    with connection.cursor() as cursor:
        return any(cursor.execute(f"SELECT 1 FROM {table} LIMIT 1").fetchone() for table in present)


def write_backup(target: Path) -> None:
    """The site as it is at one moment, without holding up play."""
    own = connection.settings_dict | {"OPTIONS": connection.settings_dict["OPTIONS"] | {"pool": None}}
    with scratch_file(target.parent) as partial:
        with (
            connected(own, "live") as live,
            connected(_file(partial), "backup") as backup,
            transaction.atomic("live"),
            live.cursor() as cursor,
        ):
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            refuse_if_newer(MigrationRecorder(live).applied_migrations(), files.live_name())
            copy_site(live, backup)
            key = read_key(live)
        files.finish_backup(partial, target, key)


def replace_site(backup: Path, key: str) -> None:
    """Call it inside a transaction. Tables that are not the site's are left alone."""
    if MigrationRecorder(connection).has_table():
        tables = (connection.ops.quote_name(each._meta.db_table) for each in models_in(connection))
        with connection.cursor() as cursor:
            cursor.execute(f"DROP TABLE IF EXISTS {', '.join(tables)}")
    with connected(_file(backup), "backup") as source:
        copy_site(source, connection)
    if key:
        write_key(connection, key)
