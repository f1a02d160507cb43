"""The advisory locks that say who is using the database. Each ends with its connection."""

from functools import cache
from typing import Any

import psycopg
from django.db import connection

from rules.refusal import Refused

_OURS = int.from_bytes(b"Tbls")
_TURN, _IN_USE = 1, 2


def connect() -> psycopg.Connection[Any]:
    """A connection outside the pool."""
    return psycopg.connect(**connection.get_connection_params(), autocommit=True)


@cache
def share() -> psycopg.Connection[Any]:
    """Mark the database as in use until this process ends."""
    holder = connect()
    share_on(holder)
    return holder


def share_on(holder: psycopg.Connection[Any]) -> None:
    if holder.execute("SELECT pg_try_advisory_lock_shared(%s, %s)", [_OURS, _IN_USE]).fetchone() != (True,):
        raise Refused("Another Tableside is restoring or upgrading this database. Try again soon.")


def take_turn() -> None:
    """Wait for any other process that is setting the database up. The turn lasts for this transaction."""
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL lock_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0")
        cursor.execute("SELECT pg_advisory_xact_lock(%s, %s)", [_OURS, _TURN])


def keep_others_out(purpose: str) -> None:
    """For the rest of this transaction."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_xact_lock(%s, %s)", [_OURS, _IN_USE])
        if cursor.fetchone() != (True,):
            raise Refused(
                f"Tableside is running on this database. Stop it on every host before you {purpose}."
            )
