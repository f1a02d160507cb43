"""Importing a campaign: whole, or not at all."""

import logging
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby, islice
from typing import Any

from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, models, transaction
from django.utils import timezone

from campaign import limits
from campaign.archive.reading import Archive
from campaign.archive.tables import Row, Table, tables_of
from campaign.live import screens
from campaign.people.models import Campaign, User
from rules.refusal import Refused

_BATCH = 50
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Preview:
    name: str
    game: str
    whole: bool
    seats: list[str]
    own_seat: str  # the likeliest to be the importer's
    characters: list[str]
    counts: Counter[str]


def preview(archive: Archive, gm: User) -> Preview:
    """A real import that is taken back, so what previews will land."""
    with transaction.atomic():
        loader = _Loader(archive)
        campaign = loader.load(gm)
        seats = campaign.seats.filter(removed=False).order_by("id").values_list("name", flat=True)
        party = campaign.characters.filter(deleted=False, npc=False).values_list("name", flat=True)
        own = next((each for each in seats if each.casefold() == gm.username.casefold()), None)
        own = own or campaign.seats.get(is_creator=True).name
        name, game = _name_of_its_own(campaign, gm), archive.game.name
        seen = Preview(name, game, archive.whole, list(seats), own, list(party), loader.counts)
        transaction.set_rollback(True)
    return seen


def _name_of_its_own(campaign: Campaign, gm: User) -> str:
    if gm.seats.filter(campaign__name=campaign.name).exclude(campaign=campaign).exists():
        today = timezone.localdate()
        mark = f" (imported {today.day} {today:%b %Y})"
        return campaign.name[: limits.NAME - len(mark)] + mark
    return campaign.name


@transaction.atomic
def load(archive: Archive, gm: User, name: str = "", seat_name: str = "") -> Campaign:
    """A new campaign that `gm` runs from the named seat, or the creator's. Every other seat is a guest's."""
    campaign = _Loader(archive).load(gm)
    if seat_name:
        _move_to(campaign, gm, seat_name)
    campaign.name = name or campaign.name
    campaign.save(update_fields=["name"])
    return campaign


def _move_to(campaign: Campaign, gm: User, seat_name: str) -> None:
    seat = campaign.seats.filter(removed=False, name=seat_name).first()
    if seat is None:
        raise Refused(f"Nobody in that campaign is called {seat_name}.")
    campaign.seats.update(user=None, is_creator=False)
    campaign.seats.filter(id=seat.id).update(user=gm, is_creator=True, is_gm=True)
    campaign.characters.filter(npc=True).update(owner=seat)  # only a creator is sure to stay a GM


def _damaged(where: str, why: object) -> Refused:
    return Refused(f"That file is damaged, and nothing was imported. In {where[:60]}: {str(why)[:200]}")


class _Loader:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._tables = {each.name: each for each in tables_of(archive.game.id)}
        self._names = {each.model: each.name for each in self._tables.values()}
        self._ids: dict[str, dict[int, int]] = {name: {} for name in self._tables}
        self._forward: list[tuple[Table, int, Any, int]] = []  # links to rows that had not yet come
        self._upgrades: dict[tuple[str, str], Callable[[Campaign], None]] = {}
        self.counts = Counter[str]()

    def load(self, gm: User) -> Campaign:
        for name, rows in groupby(self._archive.rows(), key=lambda each: each[0]):
            if name not in self._tables:
                raise _damaged(name, "this Tableside has no such table.")
            self._store(self._tables[name], (row for _, row in rows))
        for table, number, field, wanted in self._forward:
            linked = self._link(field, wanted)
            if linked is None:
                raise _damaged(table.name, f"{field.name} names a row that is missing.")
            table.model._default_manager.filter(pk=self._ids[table.name][number]).update(
                **{field.attname: linked}
            )
        campaign = Campaign.objects.filter(
            id__in=self._ids["campaign"].values(), game_id=self._archive.game.id
        ).first()
        if campaign is None or campaign.seats.filter(is_creator=True).count() != 1:
            raise _damaged("campaign", "it needs one campaign, with one creator.")
        for upgrade in self._upgrades.values():
            upgrade(campaign)
        campaign.seats.filter(is_creator=True).update(user=gm, is_gm=True, removed=False)
        _check_limits(campaign)
        _check_that_it_opens(campaign)
        return campaign

    def _store(self, table: Table, rows: Iterator[Row]) -> None:
        key = table.model._meta.pk.name
        while batch := list(islice(rows, _BATCH)):
            self.counts[table.name] += len(batch)
            if table.most and self.counts[table.name] > table.most:
                raise Refused(
                    f"That file has more than {table.most:,} {table.name}, which is over the limit."
                )
            try:
                made = table.model._default_manager.bulk_create([self._build(table, row) for row in batch])
                self._ids[table.name] |= {row[key]: each.pk for row, each in zip(batch, made, strict=True)}
            except ValidationError as error:
                raise _damaged(table.name, " ".join(error.messages)) from None
            except (
                IntegrityError,
                DataError,
                LookupError,
                TypeError,
                ValueError,
                AttributeError,
                OverflowError,
            ) as error:
                raise _damaged(table.name, f"a row is malformed ({error}).") from None

    def _link(self, field: Any, number: int) -> int | None:
        return self._ids[self._names[field.related_model]].get(number)

    def _build(self, table: Table, row: Row) -> models.Model:
        """A field that the file lacks takes its default, which is how older exports open."""
        if unknown := row.keys() - {each.name for each in table.fields}:
            raise ValidationError(f"this Tableside has no field called {min(unknown)}.")
        self._upgrades |= {
            (table.name, name): step for name, step in table.upgrades.items() if name not in row
        }
        table.renumber_inside(row, lambda name, number: self._ids[name].get(number, 0))
        values = {}
        for field in table.fields:
            value = row.get(field.name)
            if field.is_relation and value is not None:
                values[field.attname] = self._link(field, value)
                if values[field.attname] is None and not field.null:
                    raise ValidationError(f"{field.name} names a row that is missing.")
                if values[field.attname] is None:
                    self._forward.append((table, row[table.model._meta.pk.name], field, value))
            elif field.is_relation and not field.null:
                raise ValidationError(f"{field.name} is missing.")
            elif field.name in row and not (field.primary_key or field.is_relation):
                values[field.attname] = _clean(field, value)
        return table.model(**values)


def _clean(field: "models.Field[Any, Any]", value: Any) -> Any:
    try:
        if any(map(_UNSTORABLE.search, _texts(value))):
            raise ValidationError("it holds a character that cannot be stored.")
        value = field.to_python(value)
        if field.choices and value not in dict(field.flatchoices):
            raise ValidationError("it is not one of the choices.")
        if isinstance(value, str) and len(value) > limits.NOTE:
            raise ValidationError(f"it is over {limits.NOTE:,} characters.")
        field.run_validators(value)
    except ValidationError as error:
        raise ValidationError(f"{field.name}: {error.messages[0]}") from None
    return value


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for each in value.items() if isinstance(value, dict) else value:
            yield from _texts(each)


def _check_limits(campaign: Campaign) -> None:
    if campaign.seats.filter(removed=False).count() > limits.SEATS:
        raise Refused(f"That campaign has more than {limits.SEATS} seats, which is the limit.")
    if campaign.characters.filter(deleted=False, npc=False).count() > limits.CHARACTERS:
        raise Refused(f"That campaign has more than {limits.CHARACTERS:,} characters, which is the limit.")
    if (
        campaign.entries.filter(touched__gt=campaign.version).exists()
        or campaign.entries.filter(version__gt=campaign.version).exists()
    ):
        raise _damaged("history", "it runs past the campaign's version.")


def _check_that_it_opens(campaign: Campaign) -> None:
    """Values can each be well formed and still make no sense together, so the GM's pages are drawn once."""
    screen = screens.Screen(screens.Table(campaign), campaign.seats.get(is_creator=True))
    sheets = (f"sheet:{each}" for each in campaign.characters.filter(npc=False).values_list("id", flat=True))
    for page in ("dashboard", "notes", "sessions", *campaign.game.pages, *islice(sheets, 100)):
        try:
            showing = screen.showing(page)
            for panel in showing.panels.values():
                if page == "dashboard" or panel.name != "feed":
                    showing.draw(panel)
        except Exception as error:
            log.info("An imported campaign's %s page did not draw", page, exc_info=True)
            raise _damaged(f"its {page.partition(':')[0]} page", error) from None
