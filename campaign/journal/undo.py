"""Taking an entry back."""

from typing import Any, NoReturn, cast

from django.apps import apps
from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet

from campaign.journal.change import Change
from campaign.journal.models import Entry, RowChange
from campaign.journal.rows import Journalled
from campaign.people import access
from rules.refusal import Refused


def undo(change: Change, entry: Entry) -> None:
    if entry.undone:
        raise Refused("That has already been undone.")
    if not entry.undoable:
        raise Refused("That cannot be undone.")
    if not access.may_undo(change.seat, entry):
        raise access.Denied("You can undo only what you did or paid for. A GM can undo anything.")
    _reverse([_Reversal(change, each) for each in entry.rows.order_by("-id") if each.before != each.after])
    entry.undone, entry.touched = True, change.campaign.version
    entry.save(update_fields=["undone", "touched"])
    if entry.amends_id:
        change.set_amended(entry.amends_id, amended=False)
    change.mark_as_undo()
    change.keep_to(entry.audience)
    if "card" in entry.payload:
        change.say(entry.payload["card"]["title"])
    for line in entry.payload["lines"]:
        change.say(line["text"], audience=line["audience"])


def _reverse(reversals: list["_Reversal"]) -> None:
    """Last first. A row that another still points to, or whose place is taken, waits for the rest."""
    while reversals:
        waiting = [each for each in reversals if not each.goes_through()]
        if len(waiting) == len(reversals):
            waiting[0].refuse_for_others()
        reversals = waiting


class _Reversal:
    """Puts one row back, or refuses."""

    def __init__(self, change: Change, record: RowChange) -> None:
        self.change, self.record = change, record
        self.model = cast(type[Journalled], apps.get_model(record.model))
        standing = RowChange.objects.filter(
            model=record.model, entry_id__gt=record.entry_id, entry__undone=False
        )
        self.later_in_model = standing.filter(entry__campaign=change.campaign)
        self.later = standing.filter(row_id=record.row_id)

    def goes_through(self) -> bool:
        try:
            with transaction.atomic():
                self._apply()
        except IntegrityError:
            return False
        return True

    def refuse_for_others(self) -> NoReturn:
        self._refuse(self.later_in_model)

    def _apply(self) -> None:
        before, after = self.record.before, self.record.after
        if after is None:
            self.change.create(self.model(**before or {}))
            return
        row = self.model._default_manager.filter(pk=self.record.row_id).first()
        if row is None:
            self._refuse(self.later)
        if before is not None:
            self._restore(row, before, after)
        elif self.later.exists():
            self._refuse(self.later)
        else:
            self.change.delete(row)

    def _restore(self, row: Journalled, before: dict[str, Any], after: dict[str, Any]) -> None:
        plain = {name: value for name, value in before.items() if name not in row.counters}
        if plain and self._later_changes(*plain).exists():
            self._refuse(self._later_changes(*plain))
        excess = {name: _excess(row, name, getattr(row, name)) for name in row.counters}
        self.change.update(row, **plain)
        counters = {name: getattr(row, name) for name in row.counters}
        for name, now in counters.items():
            if name in before:
                counters[name] = now - (after[name] - before[name])
            # A value that the entry found is always in range, even on a track since shortened by hand.
            out_of_range = counters[name] < 0 or _excess(row, name, counters[name]) > excess[name]
            if out_of_range and counters[name] != before.get(name):
                self._refuse(self._later_changes(name))
        self.change.update(row, **counters)

    def _later_changes(self, *fields: str) -> QuerySet[RowChange]:
        return self.later.filter(Q(after__has_any_keys=fields) | Q(after__isnull=True))

    def _refuse(self, blockers: QuerySet[RowChange]) -> NoReturn:
        blocker = blockers.select_related("entry").order_by("-entry_id").first()
        summary = blocker.entry.summary_for(self.change.seat) if blocker else ""
        if summary:
            raise Refused(f"A later change builds on this. Undo “{summary}” first.")
        raise Refused(
            "A later change builds on this, so it cannot be undone now. Ask the GM, or set it by hand."
        )


def _excess(row: Journalled, counter: str, value: int) -> int:
    ceiling = row.ceiling(counter)
    return 0 if ceiling is None else max(value - ceiling, 0)
