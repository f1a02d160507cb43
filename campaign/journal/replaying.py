"""Moving an entry's rows back to what it found, or forward again to what it left."""

from collections.abc import Iterator, Mapping
from typing import Any, NoReturn

from django.db import IntegrityError, transaction
from django.db.models import ForeignObjectRel, Q, QuerySet, UniqueConstraint

from campaign.journal import splices
from campaign.journal.blockers import refuse, relying_on, setting, standing_after, undone_beneath
from campaign.journal.change import Change, values_of
from campaign.journal.models import Entry, RowChange
from campaign.people.models import Journalled

Values = Mapping[str, Any]


def take_back(change: Change, entry: Entry) -> None:
    records = [each for each in entry.rows.order_by("-id") if each.changed]
    _play([_Move(change, entry, each, each.after, each.before) for each in records])


def put_back(change: Change, entry: Entry) -> None:
    moves = [_Redone(change, entry, each, each.before, each.after) for each in entry.rows.order_by("id")]
    for move in moves:
        move.require_untouched()
    _play([each for each in moves if each.record.changed])


def _play(moves: list["_Move"]) -> None:
    """In order. A row that another still points to, or whose place is taken, waits for the rest."""
    waiting = moves
    while waiting:
        stuck = [each for each in waiting if not each.goes_through()]
        if len(stuck) == len(waiting):
            stuck[0].refuse(stuck[0].later_in_model)
        waiting = stuck
    for move in moves:
        move.require_links()


class _Move:
    """Takes one row from `start` to `end`, or refuses. None stands for no row.

    Whatever it allows leaves the later entries fit to be undone in their turn.
    """

    why = ""

    def __init__(
        self, change: Change, entry: Entry, record: RowChange, start: Values | None, end: Values | None
    ) -> None:
        self.change, self.entry, self.record, self.start, self.end = change, entry, record, start, end
        self.model = record.row_class
        self.later = standing_after(entry)
        self.later_in_model = self.later.filter(model=record.model)
        self.later_on_row = self.later_in_model.filter(row_id=record.row_id)

    def goes_through(self) -> bool:
        try:
            with transaction.atomic():
                self._apply()
        except IntegrityError:
            return False
        return True

    def refuse(self, blockers: QuerySet[RowChange]) -> NoReturn:
        refuse(self.change.seat, blockers, self.why)

    def require_links(self) -> None:
        """The database would notice a link to a missing row only on commit."""
        for field in self.model._meta.concrete_fields:
            wanted, model = (self.end or {}).get(field.attname), field.related_model
            if wanted and isinstance(model, type) and not model._default_manager.filter(pk=wanted).exists():
                its = Q(model=model._meta.label_lower, row_id=wanted)
                self._refuse_if_any(self.later.filter(its))
                self.refuse(undone_beneath(self.entry, self.entry.version).filter(its))

    def _refuse_if_any(self, blockers: QuerySet[RowChange]) -> None:
        if blockers.exists():
            self.refuse(blockers)

    def _apply(self) -> None:
        if self.start is None:
            row = self.model(**self.end or {})
            self._require_place_unused(row)
            self.change.create(row)
            return
        found = self.record.row()
        if found is None:
            self.refuse(self.later_on_row)
        if self.end is None:
            self._refuse_if_any(self.later_on_row | self.later.filter(self._links_to_row()))
            self.change.delete(found)
        else:
            self._update(found, self.start, self.end)

    def _links_to_row(self) -> Q:
        picked = Q(pk__in=())
        for link in self.model._meta.get_fields(include_hidden=True):
            if isinstance(link, ForeignObjectRel):
                column, pk = link.field.attname, self.record.row_id
                either = Q(**{f"before__{column}": pk}) | Q(**{f"after__{column}": pk})
                picked |= Q(model=link.field.model._meta.label_lower) & either
        return picked

    def _update(self, row: Journalled, start: Values, end: Values) -> None:
        changed = self.record.changed
        names = [name for name in changed if name not in row.counters]
        self._require_nothing_built_on(names)
        if not all(splices.fits(getattr(row, name), start[name]) for name in names):
            self.refuse(self.later_on_row)
        plain = {name: splices.whole(getattr(row, name), start[name], end[name]) for name in names}
        excess = {name: _excess(row, name, getattr(row, name)) for name in row.counters}
        self.change.update(row, **plain)
        self._require_place_unused(row)
        counters = {}
        for name in row.counters:
            shift = end[name] - start[name] if name in changed else 0
            counters[name] = getattr(row, name) + shift
            if shift or _excess(row, name, counters[name]) > excess[name]:
                self._require_on_track(row, name, shift, excess[name])
        self.change.update(row, **counters)

    def _require_nothing_built_on(self, plain: list[str]) -> None:
        self._refuse_if_any(self.later_on_row.filter(setting(plain) | relying_on(self.record.changed)))

    def _require_on_track(self, row: Journalled, name: str, shift: int, excess: int) -> None:
        """The counter must stay on its track after each later change, and not only after the last."""
        value = getattr(row, name)
        for record in self.later_on_row.filter(setting([name])).order_by("-entry__version"):
            if name not in record.changed:
                continue
            overflows = shift >= 0 and _excess(row, name, value + shift) > excess
            if value + shift < 0 or overflows:
                self.refuse(self.later_on_row.filter(id=record.id))
            value -= record.shift(name)
        if value + shift < 0:
            self.refuse(undone_beneath(self.entry, self.entry.version).filter(self.record.same_row))

    def _require_place_unused(self, row: Journalled) -> None:
        """A later row may have had this one's unique place for a while, and will want it again if undone."""
        for constraint in row._meta.constraints:
            if not isinstance(constraint, UniqueConstraint) or constraint.condition:
                continue
            place = {name: getattr(row, name) for name in row.columns(constraint.fields)}
            if place.keys().isdisjoint(self.record.changed):
                continue
            for record, values in self._other_rows_as_they_were():
                if place.items() <= values.items():
                    self.refuse(self.later_in_model.filter(id=record.id))

    def _other_rows_as_they_were(self) -> Iterator[tuple[RowChange, Values]]:
        """Each later record in this model, newest first, with its row as the record left it."""
        records = list(self.later_in_model.exclude(row_id=self.record.row_id).order_by("-entry__version"))
        rows = self.model._default_manager.in_bulk({each.row_id for each in records})
        values = {pk: values_of(row) for pk, row in rows.items()}
        for record in records:
            if record.changed:
                yield record, values.get(record.row_id, {})
                values[record.row_id] = values.get(record.row_id, {}) | (record.before or {})


class _Redone(_Move):
    """The same, forwards. Entries made while this one stood are no obstacle, but those made since are."""

    why = "Things have changed since this was undone."

    def require_untouched(self) -> None:
        record, undone_at = self.record, self.entry.touched
        needed = [*record.changed, *record.relied]
        since = standing_after(self.entry, undone_at).filter(record.same_row)
        self._refuse_if_any(since.filter(setting(needed) | relying_on(record.changed)))
        if record.before is not None and not self._is_as_it_was_found():
            beneath = undone_beneath(self.entry, undone_at).filter(record.same_row)
            self._refuse_if_any(beneath.filter(setting(needed)))
            redone = RowChange.objects.filter(record.same_row, entry__touched__gt=undone_at)
            self.refuse(redone.filter(setting(needed)) if self.record.row() else redone)

    def _is_as_it_was_found(self) -> bool:
        found = {name: value for name, value in (self.start or {}).items() if name not in self.model.counters}
        found |= self.record.relied
        row = self.record.row()
        values = values_of(row) if row else {}
        for record in self.later_on_row.order_by("-entry__version"):
            values |= record.before or {}
        return bool(values) and all(splices.same(values.get(name), value) for name, value in found.items())

    def _require_nothing_built_on(self, plain: list[str]) -> None:
        """`require_untouched` has seen to that."""


def _excess(row: Journalled, counter: str, value: int) -> int:
    ceiling = row.ceiling(counter)
    return 0 if ceiling is None else max(value - ceiling, 0)
