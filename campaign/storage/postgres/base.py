"""Django's PostgreSQL engine, made to store whatever SQLite stores.

A site must behave the same on both, and move between them whole. SQLite keeps the order of a JSON object's
keys, gives every integer 64 bits and leaves the length of a text to the forms, so these columns do too.
"""

import json
from collections.abc import Callable
from typing import Any

import psycopg
from django.db import DataError
from django.db.backends.postgresql import base, operations
from psycopg.types.string import TextLoader

from rules.refusal import Refused

_INTEGERS = ("AutoField", "IntegerField", "SmallIntegerField")
_POSITIVE_INTEGERS = ("PositiveIntegerField", "PositiveSmallIntegerField")


class DatabaseOperations(operations.DatabaseOperations):
    compiler_module = "campaign.storage.postgres.compiler"

    def adapt_json_value(self, value: Any, encoder: type[json.JSONEncoder] | None) -> Any:
        return json.dumps(value, cls=encoder)

    def adapt_integerfield_value(self, value: Any, internal_type: str) -> Any:
        return value

    def integer_field_range(self, internal_type: str) -> tuple[int, int]:
        return 0 if internal_type.startswith("Positive") else -(2**63), 2**63 - 1


def _refusing_nul(execute: Callable[..., Any], *statement: Any) -> Any:
    """The one character that a PostgreSQL text cannot hold, or even be compared with."""
    try:
        return execute(*statement)
    except DataError as error:
        if "NUL (0x00)" in str(error):
            raise Refused("That text holds a NUL character, which cannot be stored.") from None
        raise


def _check_encoding(connection: psycopg.Connection[Any]) -> None:
    encoding = connection.info.parameter_status("server_encoding")
    if encoding not in ("UTF8", "SQL_ASCII"):  # the second stores any bytes as they come
        raise Refused(
            f"The database {connection.info.dbname} is encoded as {encoding}, which cannot hold every name. "
            "Create one with: createdb --encoding UTF8 --template template0"
        )


class DatabaseWrapper(base.DatabaseWrapper):
    ops_class = DatabaseOperations
    data_types = {
        **base.DatabaseWrapper.data_types,
        **dict.fromkeys(_INTEGERS + _POSITIVE_INTEGERS, "bigint"),
        "CharField": "varchar",
        "JSONField": "json",  # jsonb sorts keys
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.execute_wrappers.append(_refusing_nul)

    def get_new_connection(self, conn_params: dict[str, Any]) -> psycopg.Connection[Any]:
        if self.pool and self.pool.closed:
            # A pool that cannot connect says only that it timed out.
            with psycopg.connect(**conn_params) as first:
                _check_encoding(first)
        connection: psycopg.Connection[Any] = super().get_new_connection(conn_params)
        if self.pool and not self._is_healthy(connection):
            connection = super().get_new_connection(conn_params)
        connection.adapters.register_loader("json", TextLoader)  # the field does the parsing
        return connection

    def _is_healthy(self, connection: psycopg.Connection[Any]) -> bool:
        """One dead connection means a restart, so all are replaced.

        The pool's own check finds them one by one, and sleeps twice as long after each.
        """
        assert self.pool
        try:
            self.pool.check_connection(connection)
        except psycopg.Error:
            self.pool.drain()
            self.pool.putconn(connection)
            return False
        return True
