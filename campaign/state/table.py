"""What one process has read of one campaign, and what it has worked out from that."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from operator import attrgetter
from typing import Any, TypeVar

from django.db import connection
from django.db.models import Model, QuerySet
from django.db.models.signals import post_save, pre_save
from django.dispatch import receiver

from campaign.people.models import Campaign, Seat
from campaign.plumbing import sql
from campaign.state.memo import Memo
from campaign.state.rows import Rows, key_of, without_long_texts
from campaign.state.statements import understand
from campaign.state.steps import Step

ANYTHING = "anything"
"""Forgotten at every write."""

# The version, and all of a seat that can be written with no change, as by a new password or link.
_ACCESS = """
    SELECT seat."id", "epoch", "removed", "is_gm", "user_id", "link_hash", "version_key"
    FROM "people_seat" seat JOIN "people_campaign" campaign ON campaign."id" = "campaign_id"
    WHERE "campaign_id" = %s ORDER BY 1
"""
_access = attrgetter("id", "epoch", "removed", "is_gm", "user_id", "link_hash", "campaign.version_key")

Row = TypeVar("Row", bound=Model)
T = TypeVar("T")

open_table: ContextVar["TableState | None"] = ContextVar("open_table", default=None)


class TableState:
    """One thread uses it at a time, inside `open`. It sees each of that thread's statements, and keeps up."""

    def __init__(self, campaign_id: int) -> None:
        self.campaign_id = campaign_id
        self._saving: type[Model] | None = None
        self._fetching_rows = False
        self.step = Step()
        """What the change under way has written."""
        self.clear()

    def clear(self) -> None:
        self.rows, self.memo = Rows(), Memo()
        self._outside: dict[Callable[[int], Any], Any] = {}

    @contextmanager
    def open(self) -> Iterator["TableState"]:
        token = open_table.set(self)
        try:
            with connection.execute_wrapper(self._execute):
                yield self
        finally:
            open_table.reset(token)

    def refresh(self) -> None:
        """Read the version and each seat's access afresh. If either differs, nothing else is trusted."""
        known = sorted(map(_access, self.rows.of(Seat).values()))
        if not known or self.rows.dangling or known != sql.rows(_ACCESS, self.campaign_id):
            self.clear()
        for read, was in list(self._outside.items()):
            if read(self.campaign_id) != was:
                del self._outside[read]
                self.memo.forget([read, ANYTHING])

    def catch_up(self, steps: dict[int, Step]) -> None:
        """Follow other processes' changes, as far as `steps`, by their old keys, lead on from this state."""
        while (known := self.rows.of(Campaign).get(self.campaign_id)) and known.version_key in steps:
            step, version = steps.pop(known.version_key), known.version
            if any(map(self.rows.of, step.overwritten)):
                self.clear()
                return
            self.memo.forget([ANYTHING, *step.columns, *step.saved])
            for model in {model for model, pk in step.saved if pk in self.rows.of(model)}:
                ids = [pk for each, pk in step.saved if each is model]
                for fresh in model._default_manager.filter(pk__in=ids):
                    self.follow_save(fresh, None)
            known.version, known.version_key = version + 1, step.new_key
            self.step = Step()

    @property
    def campaign(self) -> Campaign:
        return self.row(Campaign, self.campaign_id)

    @property
    def seats(self) -> dict[int, Seat]:
        def read() -> dict[int, Seat]:
            seats = self.fetch(Seat.objects.filter(campaign=self.campaign_id))
            self.memo.depend_on(map(key_of, seats))
            return {seat.id: seat for seat in seats}

        return self.memo.get(Seat, read)

    def row(self, model: type[Row], pk: int) -> Row:
        """The state's own object for a row that is known to be at this table."""
        return self.rows_with(model, [pk])[0]

    def rows_with(self, model: type[Row], ids: list[int]) -> list[Row]:
        known = self.rows.of(model)
        if not all(pk in known for pk in ids):
            self._read_the_version_first()
            with self.memo.adding_to(None):
                self.rows.require(model, ids)
        self.memo.depend_on((model, pk) for pk in ids)
        return [known[pk] for pk in ids if pk in known]

    def fetch(self, queryset: QuerySet[Row]) -> list[Row]:
        """The state's own objects for a query's rows. The caller says which of them it depends on."""
        self._read_the_version_first()
        self._fetching_rows = True
        try:
            fetched = list(without_long_texts(queryset if queryset.ordered else queryset.order_by("pk")))
        finally:
            self._fetching_rows = False
        with self.memo.adding_to(None):
            return self.rows.adopt(fetched)

    def _read_the_version_first(self) -> None:
        """Then a row may be newer than the version, which `refresh` notices, but never older."""
        with self.memo.adding_to(None):
            self.rows.require(Campaign, [self.campaign_id])

    def outside(self, read: Callable[[int], T]) -> T:
        """Something about the campaign that is not in the database. `refresh` asks for it again."""
        self.memo.depend_on([read])
        if read not in self._outside:
            self._outside[read] = read(self.campaign_id)
        value: T = self._outside[read]
        return value

    def _execute(self, execute: Callable[..., Any], text: str, *rest: Any) -> Any:
        statement = understand(text)
        self.memo.depend_on(statement.picks_by if self._fetching_rows else statement.reads)
        unnamed = statement.overwrites if statement.overwrites is not self._saving else None
        if statement.changes:
            self._saving = None
            self.memo.forget([ANYTHING, *statement.changes])
            self.step.columns.update(statement.changes)
        if unnamed:
            self.step.overwritten.add(unnamed)
        # Which rows these change cannot be told, so the state starts again.
        if text.startswith("ROLLBACK") or (unnamed and self.rows.of(unnamed)):
            self.clear()
        return execute(text, *rest)

    def expect_save(self, model: type[Model]) -> None:
        """The next update of this model is one that the state will be told of."""
        self._saving = model

    def follow_save(self, row: Model, names: Collection[str] | None) -> None:
        self.step.saved.add(key_of(row))
        self.rows.follow(row, names)
        self.memo.forget(self.rows.leading_to(key_of(row)))
        if self.rows.dangling:
            self.clear()


@receiver(pre_save)
def _before_save(instance: Model, **_: object) -> None:
    if table := open_table.get():
        table.expect_save(type(instance))


@receiver(post_save)
def _after_save(instance: Model, update_fields: Collection[str] | None, **_: object) -> None:
    if table := open_table.get():
        table.follow_save(instance, update_fields)
