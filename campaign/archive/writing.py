"""Exporting a campaign."""

import base64
import gzip
import json
from collections.abc import Iterator
from datetime import datetime
from typing import IO, Any

from django.db import models, transaction
from django.db.models import F

from campaign.archive.tables import FORMAT, VERSION, Row, Table, tables_of
from campaign.people.models import Campaign, Seat


def write_archive(campaign: Campaign, file: IO[bytes], seat: Seat | None = None) -> None:
    """All of it or, for a player's seat, what they may see."""
    player = seat if seat and not seat.is_gm else None
    with transaction.atomic(), gzip.GzipFile("", "wb", 6, file, mtime=0) as packed:
        # Taking the table's turn keeps every row to one moment.
        Campaign.objects.filter(id=campaign.id).update(version=F("version"))
        for line in _lines(campaign, player):
            packed.write(
                json.dumps(line, ensure_ascii=False, sort_keys=True, default=_plain).encode() + b"\n"
            )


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

    def __init__(self, tables: list[Table], campaign: Campaign, player: Seat | None) -> None:
        self._campaign, self._player = campaign, player
        self._names = {each.model: each.name for each in tables}
        self._numbers: dict[str, dict[int, int]] = {}
        for table in tables:
            self._numbers[table.name] = self._number(table)

    def _stored(self, table: Table) -> models.QuerySet[Any]:
        rows = table.model._default_manager.filter(**{table.path: self._campaign.id}).order_by("pk")
        return rows.filter(table.seen(self._player)) if self._player and table.seen else rows

    def _number(self, table: Table) -> dict[int, int]:
        """A row travels only if every row that it cannot do without does."""
        needed = [each for each in table.fields if each.is_relation and not each.null]
        rows = self._stored(table).values_list("pk", *(each.attname for each in needed))
        whole = [pk for pk, *links in rows if all(map(self._link, needed, links))]
        key = table.model._meta.pk
        return {pk: self._link(key, pk) or 0 if key.is_relation else at for at, pk in enumerate(whole, 1)}

    def _link(self, field: "models.Field[Any, Any]", pk: int | None) -> int | None:
        name = self._names.get(field.related_model, "")  # type: ignore[arg-type]
        return self._numbers.get(name, {}).get(pk or 0)

    def rows(self, table: Table) -> Iterator[Row]:
        numbers, key = self._numbers[table.name], table.model._meta.pk
        for stored in self._stored(table).values(*(each.attname for each in table.fields)).iterator():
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
