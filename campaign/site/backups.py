"""Backing up and restoring the whole site. Each command returns the line to print."""

import shlex
import shutil
import sqlite3
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings

from campaign.site import database_files as files
from campaign.site import folder, snapshots
from campaign.site.upgrades import refuse_if_newer
from rules.reasons import counted
from rules.refusal import Refused

_MAGIC = b"SQLite format 3\0"
_HEADER_BYTES = 100
_OUR_TABLES = {"django_migrations", "people_campaign", "people_seat", "journal_entry"}
_WITH_COMPANIONS = ("-wal", "-shm", "-journal", "")


def back_up(path: Path) -> str:
    database = _database()
    if not database.is_file():
        raise Refused(f"There is nothing to back up: {database} does not exist. Check TABLESIDE_DATA_DIR.")
    in_use = {files.companion(database, suffix) for suffix in _WITH_COMPANIONS}
    if path.resolve() in in_use | {settings.SECRET_KEY_FILE, settings.DATA_DIR / folder.LOCK_NAME}:
        raise Refused(f"{path} is one of the site's own files. Choose another name for the backup.")
    if path.exists() and not path.is_file():
        raise Refused(f"{path} is not a file. Name the file to write, such as tableside-backup.sqlite3.")
    try:
        files.write_backup(database, path.resolve())
    except (OSError, sqlite3.Error) as error:
        raise Refused(f"Cannot back up {database} to {path}: {files.cause(error)}.") from None
    return f"Backed up the whole site to {path} ({path.stat().st_size / 2**20:.1f} MB)."


def restore(path: Path) -> str:
    database = _database()
    try:
        _check_header(path)
        folder.make_folder()
        with folder.alone("restore"), files.scratch_file(settings.DATA_DIR) as copy:
            _copy_with_log(path, copy)
            key, campaigns = _examine(copy, path)
            kept = _keep(database)
            files.copy_over(copy, database)
            if key:
                folder.write_key(key)
    except (OSError, sqlite3.Error) as error:
        raise Refused(f"Cannot restore {path} into {settings.DATA_DIR}: {files.cause(error)}.") from None
    done = f"Restored {counted(campaigns, 'campaign')} from {path}."
    return f"{done} What it replaced is kept as {kept}" if kept else done


def _database() -> Path:
    database = files.live_database()
    if database is None:
        raise Refused("Backups are for SQLite files. Use your database's own tools for this one.")
    return database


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
        return snapshots.take(database, snapshots.BEFORE_RESTORE, now)
    except sqlite3.Error as error:
        if not files.is_damage(error):
            raise
    kept = snapshots.new_path(snapshots.BEFORE_RESTORE, now, ".damaged")
    for suffix in _WITH_COMPANIONS:
        if files.companion(database, suffix).exists():
            shutil.move(files.companion(database, suffix), files.companion(kept, suffix))
    return kept
