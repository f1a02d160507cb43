"""Importing a campaign: whole, or not at all."""

import logging
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any

from django.core.exceptions import ValidationError
from django.db import DatabaseError, DataError, IntegrityError, models, transaction
from django.utils import timezone

from campaign.accounts.erasing import clear_rows
from campaign.archive.reading import Archive, damaged
from campaign.archive.tables import ArchiveTable, Row, tables_of
from campaign.catching_up.unread import start_at_the_present
from campaign.inputs import limits
from campaign.journal.turns import between_taps
from campaign.live import screens
from campaign.people.models import Campaign, User
from campaign.state.table import TableState
from rules.refusal import Refused

_MALFORMED = (IntegrityError, DataError, LookupError, TypeError, ValueError, AttributeError, OverflowError)

log = logging.getLogger(__name__)

Progress = Callable[[float], object]
"""Is told how much of the file has been read, from 0 to 1."""


def _unwatched(share: float) -> None:
    pass


@dataclass(frozen=True)
class Preview:
    name: str
    game: str
    whole: bool
    seats: list[str]
    creator: str
    characters: list[str]
    counts: Counter[str]

    def likeliest_seat(self, gm: User) -> str:
        return next((each for each in self.seats if each.casefold() == gm.username.casefold()), self.creator)

    def name_of_its_own(self, gm: User) -> str:
        if not gm.seats.filter(campaign__name=self.name).exists():
            return self.name
        today = timezone.localdate()
        mark = f" (imported {today.day} {today:%b %Y})"
        return self.name[: limits.NAME - len(mark)] + mark


def preview(archive: Archive, progress: Progress = _unwatched) -> Preview:
    """A real import that is taken back, so what previews will land. It is meant for a scratch database."""
    with transaction.atomic():
        loader = _Loader(archive, progress)
        campaign = loader.load()
        seats = campaign.seats.filter(removed=False).order_by("id").values_list("name", flat=True)
        played = campaign.characters.filter(deleted=False, npc=False, keeper=None, shared=False)
        party = played.values_list("name", flat=True)
        creator, game = campaign.seats.get(is_creator=True).name, archive.game.name
        seen = Preview(campaign.name, game, archive.whole, list(seats), creator, list(party), loader.counts)
        transaction.set_rollback(True)
    return seen


def load(
    archive: Archive, gm: User, name: str = "", seat_name: str = "", progress: Progress = _unwatched
) -> Campaign:
    """A new campaign that `gm` runs from the named seat, or the creator's. Every other seat is a guest's.

    It is stored in short batches while nobody can reach it, and then revealed in one step.
    """
    loader = _Loader(archive, progress)
    try:
        campaign = loader.load()
        with loader.step():
            if not User.objects.select_for_update().filter(id=gm.id).exists():
                raise Refused("Your account has been deleted, so nothing was imported.")
            campaign.seats.filter(is_creator=True).update(user=gm)
            if seat_name:
                _move_to(campaign, gm, seat_name)
            start_at_the_present(campaign)
            campaign.name, campaign.hidden_at = name or campaign.name, None
            campaign.save(update_fields=["name", "hidden_at"])
    except BaseException:
        with suppress(DatabaseError):  # then it is swept away later
            if loader.hidden().exists():
                clear_rows(loader.campaign_id)
        raise
    return campaign


def _move_to(campaign: Campaign, gm: User, seat_name: str) -> None:
    seat = campaign.seats.filter(removed=False, name=seat_name).first()
    if seat is None:
        raise Refused(f"Nobody in that campaign is called {seat_name}.")
    campaign.seats.update(user=None, is_creator=False)
    campaign.seats.filter(id=seat.id).update(user=gm, is_creator=True, is_gm=True)
    campaign.characters.filter(npc=True).update(owner=seat)  # only a creator is sure to stay a GM
    campaign.characters.filter(shared=True, keeper=None).update(owner=seat)


@contextmanager
def _well_formed(table: ArchiveTable) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise damaged(table.name, " ".join(error.messages)) from None
    except _MALFORMED as error:
        raise damaged(table.name, f"a row is malformed ({error}).") from None


class _Loader:
    def __init__(self, archive: Archive, progress: Progress) -> None:
        self._archive, self._progress = archive, progress
        self._tables = {each.name: each for each in tables_of(archive.game.id)}
        self._names = {each.model: each.name for each in self._tables.values()}
        self._ids: dict[str, dict[int, int]] = {name: {} for name in self._tables}
        self._forward: list[tuple[ArchiveTable, int, Any, int]] = []  # links to rows that had not yet come
        self._upgrades: dict[tuple[str, str], Callable[[Campaign], None]] = {}
        self._last_step = timezone.now()
        self.campaign_id = 0
        self.counts = Counter[str]()

    def hidden(self) -> models.QuerySet[Campaign]:
        return Campaign.objects.filter(id=self.campaign_id, hidden_at=self._last_step)

    @contextmanager
    def step(self) -> Iterator[None]:
        """A short write, which also shows the sweep that this import is still going."""
        now = timezone.now()
        with between_taps():
            if not self.hidden().update(hidden_at=now):
                raise Refused("The import stood still for too long, and was given up. Try it again.")
            yield
        self._last_step = now

    def load(self) -> Campaign:
        """The campaign, still hidden."""
        for name, rows in self._archive.batches():
            if name not in self._tables:
                raise damaged(name, "this Tableside has no such table.")
            self._store(self._tables[name], rows)
            self._progress(self._archive.share_read)
        for table, number, field, wanted in self._forward:
            linked = self._link(field, wanted)
            if linked is None:
                raise damaged(table.name, f"{field.name} names a row that is missing.")
            with _well_formed(table), self.step():
                row = table.model._default_manager.filter(pk=self._ids[table.name][number])
                row.update(**{field.attname: linked})
        campaign = Campaign.objects.filter(id=self.campaign_id, game_id=self._archive.game.id).first()
        if campaign is None or campaign.seats.filter(is_creator=True).count() != 1:
            raise damaged("campaign", "it needs one campaign, with one creator.")
        for upgrade in self._upgrades.values():
            upgrade(campaign)
        campaign.seats.filter(is_creator=True).update(is_gm=True, removed=False)
        _check_limits(campaign)
        _check_that_it_opens(campaign)
        return campaign

    def _store(self, table: ArchiveTable, batch: list[Row]) -> None:
        self.counts[table.name] += len(batch)
        if self.counts["campaign"] != 1:
            raise damaged("campaign", "it needs one campaign, before anything else.")
        if self._archive.limited and table.most and self.counts[table.name] > table.most:
            raise Refused(f"That file has more than {table.most:,} {table.name}. {limits.LARGER_ARCHIVES}")
        with _well_formed(table):
            made = [self._build(table, row) for row in batch]
            if isinstance(campaign := made[0], Campaign):
                campaign.hidden_at = self._last_step
                campaign.save()
                self.campaign_id = campaign.id
            else:
                with self.step():
                    table.model._default_manager.bulk_create(made)
            key = table.model._meta.pk.name
            self._ids[table.name] |= {row[key]: each.pk for row, each in zip(batch, made, strict=True)}

    def _link(self, field: Any, number: int) -> int | None:
        return self._ids[self._names[field.related_model]].get(number)

    def _build(self, table: ArchiveTable, row: Row) -> models.Model:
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
        value = field.to_python(value)
        if field.choices and value not in dict(field.flatchoices):
            raise ValidationError("it is not one of the choices.")
        if isinstance(value, str) and len(value) > limits.NOTE:
            raise ValidationError(f"it is over {limits.NOTE:,} characters.")
        field.run_validators(value)
    except ValidationError as error:
        raise ValidationError(f"{field.name}: {error.messages[0]}") from None
    return value


def _check_limits(campaign: Campaign) -> None:
    if campaign.seats.filter(removed=False).count() > limits.SEATS:
        raise Refused(f"That campaign has more than {limits.SEATS} seats, which is the limit.")
    if campaign.characters.filter(deleted=False, npc=False).count() > limits.CHARACTERS:
        raise Refused(f"That campaign has more than {limits.CHARACTERS:,} characters, which is the limit.")
    if (
        campaign.entries.filter(touched__gt=campaign.version).exists()
        or campaign.entries.filter(version__gt=campaign.version).exists()
    ):
        raise damaged("history", "it runs past the campaign's version.")


def _check_that_it_opens(campaign: Campaign) -> None:
    """Values can each be well formed and still make no sense together, so the GM's pages are drawn once."""
    with TableState(campaign.id).open() as table:
        _draw_pages(screens.Screen(next(each for each in table.seats.values() if each.is_creator)))


def _draw_pages(screen: screens.Screen) -> None:
    campaign = screen.campaign
    sheets = (f"sheet:{each}" for each in campaign.characters.filter(npc=False).values_list("id", flat=True))
    for page in ("dashboard", "notes", "sessions", *campaign.game.pages, *islice(sheets, 100)):
        try:
            showing = screen.showing(page)
            for panel in showing.panels.values():
                if page == "dashboard" or panel.name != "feed":
                    showing.draw(panel)
        except Exception as error:
            log.info("An imported campaign's %s page did not draw", page, exc_info=True)
            raise damaged(f"its {page.partition(':')[0]} page", error) from None
