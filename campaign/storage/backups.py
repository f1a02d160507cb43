"""Backing up, restoring and moving the whole site. Each command returns the line to print."""

import shlex
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder

from campaign.plumbing.scratch import scratch_file
from campaign.storage import database_files as files
from campaign.storage import folder, snapshots
from campaign.storage.databases import SQLITE_NAME
from campaign.storage.postgres import transfer
from campaign.storage.releases import refuse_if_newer, unknown_migrations
from rules.reasons import counted
from rules.refusal import Refused

_MAGIC = b"SQLite format 3\0"
_HEADER_BYTES = 100
_OUR_TABLES = {"django_migrations", "people_campaign", "people_seat", "journal_entry"}
_WITH_COMPANIONS = ("-wal", "-shm", "-journal", "")


def back_up(path: Path) -> str:
    own = {settings.SECRET_KEY_FILE, *(settings.DATA_DIR / name for name in folder.LOCK_NAMES)}
    database = files.live_database()
    if database is None and not transfer.is_set_up():
        raise Refused(f"There is nothing to back up: {_name()} holds no site. Check DATABASE_URL.")
    if database and not database.is_file():
        raise Refused(f"There is nothing to back up: {database} does not exist. Check TABLESIDE_DATA_DIR.")
    sqlite = database or settings.DATA_DIR / SQLITE_NAME
    if path.resolve() in own | {
        files.companion(sqlite, each) for each in (*_WITH_COMPANIONS, folder.SERVING)
    }:
        raise Refused(f"{path} is one of the site's own files. Choose another name for the backup.")
    if path.exists() and not path.is_file():
        raise Refused(f"{path} is not a file. Name the file to write, such as tableside-backup.sqlite3.")
    try:
        snapshots.write_backup(path.resolve())
    except files.TROUBLE as error:
        raise Refused(f"Cannot back up {_name()} to {path}: {files.cause(error)}.") from None
    return f"Backed up the whole site to {path} ({path.stat().st_size / 2**20:.1f} MB)."


def restore(path: Path) -> str:
    database = files.live_database()
    try:
        with _checked_copy(path) as (copy, key, campaigns):
            kept = _restore_file(copy, key, database) if database else _restore_postgres(copy, key)
    except files.TROUBLE as error:
        raise Refused(f"Cannot restore {path} into {_name()}: {files.cause(error)}.") from None
    done = f"Restored {counted(campaigns, 'campaign')} from {path}."
    return f"{done} What it replaced is kept as {kept}" if kept else done


def move_to_postgres(path: Path | None) -> str:
    """A restore from a stopped site's own file, into a database with nothing to lose."""
    if connection.vendor != "postgresql":
        raise Refused("Set DATABASE_URL to the PostgreSQL database that the site should move to.")
    path = (path or settings.DATA_DIR / SQLITE_NAME).resolve()
    refusal = f"Tableside is running on {path}. Stop it before you move the site."
    try:
        _check_header(path)
        folder.make_folder()
        with (
            folder.sole_server(path, refusal),
            folder.alone("move the site"),
            _checked_copy(path) as (copy, key, campaigns),
        ):
            if not key and settings.SECRET_KEY_FILE.is_file():
                key = settings.SECRET_KEY_FILE.read_text()
            if not key:
                raise Refused(
                    f"There is no {settings.SECRET_KEY_FILE}, and without it everyone would be signed out. "
                    "Set TABLESIDE_DATA_DIR to the site's data folder."
                )
            _restore_postgres(copy, key, only_if_empty=True)
    except files.TROUBLE as error:
        raise Refused(f"Cannot move {path} into {_name()}: {files.cause(error)}.") from None
    return (
        f"Moved {counted(campaigns, 'campaign')} into {_name()}, and checked every row. "
        f"Keep DATABASE_URL set from now on: {path} is left as it was."
    )


def _name() -> str:
    return str(files.live_database() or f"the database {connection.settings_dict['NAME']}")


@contextmanager
def _checked_copy(path: Path) -> Iterator[tuple[Path, str, int]]:
    """A backup that this release can use, with its secret key and its number of campaigns."""
    _check_header(path)
    folder.make_folder()
    with scratch_file(settings.DATA_DIR) as copy:
        _copy_with_log(path, copy)
        yield copy, *_examine(copy, path)


def _restore_file(copy: Path, key: str, database: Path) -> Path | None:
    with folder.alone("restore"):
        kept = _keep(database)
        files.copy_over(copy, database)
        if key:
            folder.write_key(key)
    return kept


def _restore_postgres(copy: Path, key: str, *, only_if_empty: bool = False) -> Path | None:
    from campaign.storage.postgres import locks

    with transaction.atomic():
        locks.take_turn()
        locks.keep_others_out("move a site into it" if only_if_empty else "restore")
        if unknown_migrations(MigrationRecorder(connection).applied_migrations()):
            raise Refused(
                f"{files.live_name()} belongs to a newer release or another program. "
                "Set DATABASE_URL to a new, empty database. Nothing was changed."
            )
        occupied = transfer.has_rows("people_campaign", "people_user")
        if occupied and only_if_empty:
            raise Refused(
                f"{files.live_name()} already has campaigns or accounts. Move into an empty one, "
                "or replace them with backup and restore. Nothing was changed."
            )
        kept = snapshots.take(snapshots.BEFORE_RESTORE, datetime.now(UTC)) if occupied else None
        transfer.replace_site(copy, key)
    return kept


def _check_header(path: Path) -> None:
    if not path.is_file():
        raise Refused(f"There is no file at {path}.")
    with path.open("rb") as file:
        header = file.read(_HEADER_BYTES)
    if not header:
        raise Refused(f"{path} is empty. Copy the backup again.")
    if header.startswith((b"\x1f\x8b", b"{")):
        command = f"tableside import {shlex.quote(str(path))} --gm NAME"
        raise Refused(f"{path} is not a Tableside backup. If it is an exported campaign, use: {command}")
    if not _MAGIC.startswith(header[: len(_MAGIC)]):
        raise Refused(f"{path} is not a Tableside backup.")
    page_size, pages = int.from_bytes(header[16:18]), int.from_bytes(header[28:32])
    whole = max(_HEADER_BYTES, pages * (65536 if page_size == 1 else page_size))
    if path.stat().st_size < whole and not files.companion(path, "-wal").is_file():
        raise Refused(f"{path} is cut off after {path.stat().st_size:,} bytes. Copy the backup again.")


def _copy_with_log(path: Path, copy: Path) -> None:
    """A database taken from a killed server's folder has its last changes in the log beside it."""
    shutil.copyfile(path, copy)
    if files.companion(path, "-wal").is_file():
        shutil.copyfile(files.companion(path, "-wal"), files.companion(copy, "-wal"))


def _examine(copy: Path, name: Path) -> tuple[str, int]:
    """Refuse a backup that this release cannot use. Gives its secret key and its number of campaigns."""
    try:
        with files.opened(copy) as backup:
            files.check_integrity(backup)
            if not files.tables(backup) >= _OUR_TABLES:
                raise Refused(f"{name} is a SQLite database, but not a Tableside backup.")
            refuse_if_newer(backup.execute("SELECT app, name FROM django_migrations"), name)
            (campaigns,) = backup.execute("SELECT count(*) FROM people_campaign").fetchone()
            return files.take_key(backup), campaigns
    except sqlite3.Error as error:
        if files.is_damage(error):
            raise Refused(f"{name} is damaged: {error}. Nothing was changed.") from None
        raise


def _keep(database: Path) -> Path | None:
    """Save what is about to be replaced. A database too damaged to copy is moved aside as it is."""
    if not database.exists():
        return None
    now = datetime.now(UTC)
    try:
        return snapshots.take(snapshots.BEFORE_RESTORE, now)
    except sqlite3.Error as error:
        if not files.is_damage(error):
            raise
    kept = snapshots.new_path(snapshots.BEFORE_RESTORE, now, ".damaged")
    for suffix in _WITH_COMPANIONS:
        if files.companion(database, suffix).exists():
            shutil.move(files.companion(database, suffix), files.companion(kept, suffix))
    return kept
