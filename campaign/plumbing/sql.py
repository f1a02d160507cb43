"""For the few fixed statements of every tap, which the ORM takes longer to build than the database to run."""

from typing import Any

from django.db import connection


def rows(sql: str, *values: int | str) -> list[tuple[Any, ...]]:
    """Quote each table and column, as the ORM does, since a table's state reads those names."""
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return list(cursor.fetchall())


def count(sql: str, *values: int | str) -> int:
    """Run a statement that writes, and say how many rows it reached."""
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return int(cursor.rowcount)


def for_each(sql: str, values: list[tuple[int | str, ...]]) -> None:
    with connection.cursor() as cursor:
        cursor.executemany(sql, values)
