"""Django's SQLite engine, made to checkpoint safely."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from django.db.backends.sqlite3 import base

from campaign.storage.databases import LOG_BYTES


class DatabaseWrapper(base.DatabaseWrapper):
    def commit(self) -> None:
        super().commit()
        with suppress(OSError, sqlite3.Error):  # the change is stored, and the next one will try again
            if Path(f"{self.settings_dict['NAME']}-wal").stat().st_size > LOG_BYTES:
                self._checkpoint()

    def _checkpoint(self) -> None:
        """Move the log into the database while nobody can write.

        SQLite's own checkpoint runs beside other connections' writes. Before 3.51.3, that can corrupt the
        database: it is the "WAL-reset bug" of SQLite's page on write-ahead logging.
        """
        with closing(sqlite3.connect(self.settings_dict["NAME"], timeout=0, isolation_level=None)) as guard:
            guard.execute("BEGIN IMMEDIATE")
            self.connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
