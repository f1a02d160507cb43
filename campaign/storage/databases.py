"""Django's setting for the database, from `DATABASE_URL` or the data folder.

No message here quotes the URL, since it may hold a password.
"""

from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

from campaign.inputs import variables

SQLITE_NAME = "tableside.sqlite3"
STATEMENTS_KEPT = 512
LOG_BYTES = 4 * 1024 * 1024
_PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=FULL",
    "fullfsync=ON",  # or macOS leaves a commit in the drive's cache
    "wal_autocheckpoint=0",  # `campaign.storage.sqlite` makes the checkpoints
    f"journal_size_limit={LOG_BYTES}",
)
_EXAMPLE = "postgres://USER:PASSWORD@HOST:5432/NAME"
_POOL_SIZE = 10
# A host that vanishes is given up within half a minute. The URL's own parameters win over these.
_LINK = {
    "application_name": "tableside",
    "connect_timeout": 5,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 25_000,
}
# A process that stalls or vanishes in the middle of a change must not keep its table waiting, nor its locks.
_SESSION = (
    "-c lock_timeout=10s -c idle_in_transaction_session_timeout=60s "
    "-c tcp_keepalives_idle=10 -c tcp_keepalives_interval=5 -c tcp_keepalives_count=3"
)


def database_settings(env: environ.Env, data_dir: Path) -> dict[str, Any]:
    url = env.str("DATABASE_URL", "").strip()
    if not url:
        return sqlite_settings(data_dir / SQLITE_NAME)
    if url.startswith("sqlite:"):
        return sqlite_settings(env.db_url_config(url)["NAME"])
    if url.startswith(("postgres://", "postgresql://")):
        return _postgres_settings(url)
    raise ImproperlyConfigured(
        f"DATABASE_URL must name PostgreSQL, as {_EXAMPLE}, or SQLite, as sqlite:////path/to/file."
    )


def sqlite_settings(name: str | Path) -> dict[str, Any]:
    # Writers queue for the lock at BEGIN, instead of failing when they try to upgrade it.
    options = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 10,
        "cached_statements": STATEMENTS_KEPT,
        "init_command": "; ".join(f"PRAGMA {each}" for each in _PRAGMAS),
    }
    return {"ENGINE": "campaign.storage.sqlite", "NAME": name, "OPTIONS": options}


def _postgres_settings(url: str) -> dict[str, Any]:
    if not (find_spec("psycopg") and find_spec("psycopg_pool")):
        raise ImproperlyConfigured(
            "PostgreSQL needs Tableside's postgres extra. In Tableside's folder, run: "
            "pip install -c constraints.txt '.[postgres]'"
        )
    size = variables.whole_number("TABLESIDE_POOL_SIZE", _POOL_SIZE)
    given = _read_url(url)
    database = {name.upper(): given.pop(name, "") for name in ("user", "password", "host", "port")}
    name, session = given.pop("dbname"), f"{_SESSION} {given.pop('options', '')}".strip()
    # The pool's retries slow down without limit. Giving up early lets the next request start afresh.
    pool = {"min_size": min(2, size), "max_size": size, "timeout": 10, "reconnect_timeout": 4}
    options = _LINK | given | {"options": session, "pool": pool}
    return database | {"ENGINE": "campaign.storage.postgres", "NAME": name, "OPTIONS": options}


def _read_url(url: str) -> dict[str, Any]:
    from psycopg import ProgrammingError
    from psycopg.conninfo import conninfo_to_dict

    try:
        given = conninfo_to_dict(url)
        # With a bare @ or / in the password, part of it would pass for the host or the name, and be shown.
        readable = url.partition("?")[0].count("@") <= 1 and "@" not in urlsplit(url).path
    except (ProgrammingError, ValueError):
        given, readable = {}, False
    ports = str(given.get("port", "")).replace(",", "")
    if not readable or (ports and not ports.isdecimal()):
        raise ImproperlyConfigured(
            f"DATABASE_URL cannot be read. Write it as {_EXAMPLE}, with only libpq's parameters after a ?, "
            "and percent-encode any @ : / ? # or % in the password."
        )
    if not given.get("dbname"):
        raise ImproperlyConfigured(f"DATABASE_URL names no database. Write it as {_EXAMPLE}.")
    return given
