"""Django's setting for the database, from `DATABASE_URL` or the data folder."""

from pathlib import Path
from typing import Any

import environ


def database_settings(env: environ.Env, data_dir: Path) -> dict[str, Any]:
    database: dict[str, Any] = (
        env.db()
        if env.str("DATABASE_URL", "")
        else {"ENGINE": "django.db.backends.sqlite3", "NAME": data_dir / "tableside.sqlite3"}
    )
    if database["ENGINE"].endswith("sqlite3"):
        # Writers queue for the lock at BEGIN, instead of failing when they try to upgrade it.
        database["OPTIONS"] = {
            "transaction_mode": "IMMEDIATE",
            "timeout": 10,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        }
    return database
