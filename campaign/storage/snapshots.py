"""The backups that Tableside makes by itself, in the data folder."""

import logging
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from campaign.plumbing import scratch
from campaign.storage import database_files as files
from campaign.storage.postgres import transfer
from rules.refusal import Refused

DAILY, BEFORE_UPGRADE, BEFORE_RESTORE = "daily", "before-upgrade", "before-restore"
KEPT = {DAILY: 14, BEFORE_UPGRADE: 5}  # what a restore replaced is never removed

log = logging.getLogger(__name__)


def _folder() -> Path:
    return Path(settings.DATA_DIR, "snapshots")


def new_path(kind: str, now: datetime, suffix: str = ".sqlite3") -> Path:
    _folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    while (path := _folder() / f"{kind}-{now:%Y%m%d-%H%M%S}{suffix}").exists():
        now += timedelta(seconds=1)
    return path


def write_backup(target: Path) -> None:
    if database := files.live_database():
        files.write_backup(database, target)
    else:
        transfer.write_backup(target)


def take(kind: str, now: datetime) -> Path:
    """Older snapshots go only once the new one is checked and stored."""
    path = new_path(kind, now)
    write_backup(path)
    if kind in KEPT:
        others = sorted(set(_folder().glob(f"{kind}-????????-??????.sqlite3")) - {path}, reverse=True)
        for old in others[KEPT[kind] - 1 :]:
            old.unlink(missing_ok=True)
    return path


def take_before_migrating(plan: list[Any], **signal: Any) -> None:
    if not (plan and _is_stored() and MigrationRecorder(connection).applied_migrations()):
        return
    if connection.vendor == "postgresql":
        from campaign.storage.postgres import locks

        locks.keep_others_out("upgrade")
    try:
        take(BEFORE_UPGRADE, datetime.now(UTC))
    except files.TROUBLE as error:
        raise Refused(f"No snapshot could be saved in {_folder()}: {files.cause(error)}.") from None


def _is_stored() -> bool:
    return connection.vendor == "postgresql" or files.live_database() is not None


def take_daily(now: datetime) -> None:
    """One for each date, once there is a campaign to lose. A failure is logged, and stops nothing."""
    try:
        scratch.sweep(settings.DATA_DIR)
        scratch.sweep(_folder())
        if not any(_folder().glob(f"{DAILY}-{now:%Y%m%d}-*.sqlite3")) and _has_campaigns():
            take(DAILY, now)
    except (*files.TROUBLE, Refused) as error:
        log.error("Today's snapshot could not be saved in %s: %s", _folder(), files.cause(error))


def _has_campaigns() -> bool:
    database = files.live_database()
    if database is None:
        return _is_stored() and transfer.has_rows("people_campaign")
    with files.opened(database) as live:
        return live.execute("SELECT 1 FROM people_campaign LIMIT 1").fetchone() is not None
