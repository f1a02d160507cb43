"""Exporting a campaign."""

import base64
import gzip
import json
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import IO, Any

from django.db import connection, models, transaction

from campaign.archive.tables import FORMAT, VERSION, ArchiveTable, Row, tables_of
from campaign.journal.kept_pictures import KeptPicture
from campaign.people.models import Campaign, Seat
from rules.refusal import Refused

_ROWS_IN_MEMORY = 25  # each may be a picture


def write_archive(campaign: Campaign, file: IO[bytes], seat: Seat | None = None) -> None:
    """All of it or, for a player's seat, what they may see."""
    with _snapshot(), gzip.GzipFile("", "wb", 6, file, mtime=0) as packed:
        for line in _lines(campaign, _player_now(campaign, seat)):
            packed.write(
                json.dumps(line, ensure_ascii=False, sort_keys=True, default=_plain).encode() + b"\n"
            )


@contextmanager
def _snapshot() -> Iterator[None]:
    """Every read is of one moment, and play goes on. On SQLite, `atomic` would take the write lock."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
    else:
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")


def _player_now(campaign: Campaign, seat: Seat | None) -> Seat | None:
    """An export may have waited its turn, so its right to see things is asked again within the snapshot."""
    if not Campaign.objects.filter(id=campaign.id, hidden_at=None).exists():
        raise Refused("That campaign has just been deleted.")
    if seat is None:
        return None
    now = campaign.seats.filter(id=seat.id, epoch=seat.epoch, removed=False).first()
    if now is None:
        raise Refused("You no longer have a seat at this table.")
    return None if now.is_gm else now


def _plain(value: object) -> str:
    if isinstance(value, datetime):
        return value.isoformat()
    assert isinstance(value, bytes | memoryview)
    return base64.b64encode(value).decode()


def _lines(campaign: Campaign, player: Seat | None) -> Iterator[Any]:
    yield {"format": FORMAT, "version": VERSION, "game": campaign.game_id, "whole": player is None}
    tables = [each for each in tables_of(campaign.game_id) if each.seen or not player]
    numbers = _Numbers(tables, campaign, player)
    count = 0
    for table in tables:
        for row in numbers.rows(table):
            count += 1
            yield [table.name, row]
    yield {"rows": count}


class _Numbers:
    """Rows are numbered from 1 in each table, so an export says nothing of the site that made it."""

    def __init__(self, tables: list[ArchiveTable], campaign: Campaign, player: Seat | None) -> None:
        self._campaign, self._player = campaign, player
        self._names = {each.model: each.name for each in tables}
        self._numbers: dict[str, dict[int, int]] = {}
        for table in tables:
            self._numbers[table.name] = self._number(table)

    def _stored(self, table: ArchiveTable) -> models.QuerySet[Any]:
        rows = table.model._default_manager.filter(table.only, **{table.path: self._campaign.id}).order_by(
            "pk"
        )
        if issubclass(table.model, KeptPicture):
            rows = rows.filter(table.model.shown())
        return rows.filter(table.seen(self._player)) if self._player and table.seen else rows

    def _number(self, table: ArchiveTable) -> dict[int, int]:
        """A row travels only if every row that it cannot do without does."""
        needed = [each for each in table.fields if each.is_relation and not each.null]
        rows = self._stored(table).values_list("pk", *(each.attname for each in needed))
        whole = [pk for pk, *links in rows if all(map(self._link, needed, links))]
        key = table.model._meta.pk
        return {pk: self._link(key, pk) or 0 if key.is_relation else at for at, pk in enumerate(whole, 1)}

    def _link(self, field: "models.Field[Any, Any]", pk: int | None) -> int | None:
        name = self._names.get(field.related_model, "")  # type: ignore[arg-type]
        return self._numbers.get(name, {}).get(pk or 0)

    def rows(self, table: ArchiveTable) -> Iterator[Row]:
        numbers, key = self._numbers[table.name], table.model._meta.pk
        columns = (each.attname for each in table.fields)
        for stored in self._stored(table).values(*columns).iterator(_ROWS_IN_MEMORY):
            if stored[key.attname] not in numbers:
                continue
            if self._player and table.redact:
                table.redact(stored, self._player)
            row = {
                each.name: self._link(each, stored[each.attname])
                if each.is_relation
                else stored[each.attname]
                for each in table.fields
            }
            row[key.name] = numbers[stored[key.attname]]
            table.renumber_inside(row, lambda name, pk: self._numbers[name].get(pk, 0))
            yield row
