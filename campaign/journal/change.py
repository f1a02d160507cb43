"""The write path. Every change to a table happens inside `changing(seat)`."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any, TypeVar

from django.db import transaction
from django.db.models import F
from django.dispatch import Signal
from django.utils import timezone

from campaign.journal import splices
from campaign.journal.entry_builder import EntryBuilder
from campaign.journal.kinds import Kind
from campaign.journal.models import Entry, RowChange, Stamp
from campaign.journal.topics import CARDS, RECAPS
from campaign.journal.turns import in_turn
from campaign.people import access
from campaign.people.models import Campaign, Journalled, Seat, seat_with_campaign
from rules.dice import Dice, SystemDice

EDITS_MERGE_WITHIN = timedelta(minutes=10)

journalled = Signal()
"""Sent with the `entry` that a change has written, and the `rows` that it saved."""
committing = Signal()
"""Sent with `campaign_id` as the last step inside a change's transaction."""
committed = Signal()
"""Sent with `campaign_id` once a change is safely stored."""

Row = TypeVar("Row", bound=Journalled)


def values_of(row: Journalled) -> dict[str, Any]:
    return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}


class Change(EntryBuilder):
    """One tap's worth of saves, and the journal entry that tells of them."""

    def __init__(self, seat: Seat, dice: Dice) -> None:
        super().__init__(seat)
        self.dice = dice
        self._rows: dict[tuple[str, int], RowChange] = {}
        self._touched: list[Journalled] = []
        self._entry: Entry | None = None

    def create(self, row: Row) -> Row:
        row.save(force_insert=True)
        record = self._record(row)
        record.before, record.after = None, values_of(row)
        self.stamp(*row.topics(record.after))
        return row

    def update(self, row: Journalled, **values: Any) -> bool:
        """Set fields and save them. Says whether any was different."""
        was = values_of(row)
        for name, value in values.items():
            setattr(row, name, value)
        now = {name: value for name, value in values_of(row).items() if value != was[name]}
        if now:
            row.before_saving({name: was[name] for name in now})
            row.check_limits(now)
            row.save(update_fields=now)
            record = self._record(row)
            record.after = (record.after or {}) | now
            if record.before is not None:
                record.before = {name: was[name] for name in now} | record.before
            self.stamp(*row.topics(now))
        return bool(now)

    def delete(self, row: Journalled) -> None:
        record, was = self._record(row), values_of(row)
        if record.before is None:
            del self._rows[record.model, record.row_id]
        else:
            record.before, record.after = was | record.before, None
        self.stamp(*row.topics(was))
        row.delete()

    def rely_on(self, row: Journalled, *fields: str) -> None:
        """While this entry stands, those that made `row` or set these fields cannot be taken back.

        That holds for counters too, which could otherwise go back by their difference.
        """
        record = self._record(row)
        if record.before is not None:
            record.relied |= {
                name: record.before.get(name, getattr(row, name)) for name in row.columns(fields)
            }

    @property
    def records(self) -> list[RowChange]:
        return list(self._rows.values())

    def _record(self, row: Journalled) -> RowChange:
        model = row._meta.label_lower
        self._touched.append(row)
        if (model, row.pk) not in self._rows:
            self._rows[model, row.pk] = RowChange(model=model, row_id=row.pk, before={}, after={})
        return self._rows[model, row.pk]

    def replace_card(self, entry: Entry) -> None:
        """For `amending` alone."""
        self._details["amends"] = entry
        self.set_amended(entry.id, amended=True)

    def set_amended(self, entry_id: int, *, amended: bool) -> None:
        Entry.objects.filter(id=entry_id).update(amended=amended, touched=self.campaign.version)

    def mark_as_replay(self, kind: str) -> None:
        """What an "undo" or a "redo" saves is no change of its own: it blocks nothing, and is final."""
        self._details["kind"] = kind
        self._kinds.add((Kind.UNDO, access.EVERYONE))
        self.stamp(CARDS, RECAPS)
        self._rows.clear()

    def mark_as_typing(self, row: Journalled, field: str) -> None:
        """Keep the entry out of the feed, and merge it with the last save of the same text."""
        self._kinds.add((Kind.EDIT, access.EVERYONE))
        self.keep_out_of_feed()
        self._details["merge_key"] = f"{row._meta.label_lower}:{row.pk}:{field}"

    @property
    def entry(self) -> Entry:
        """The entry being written, for rows that point to it."""
        if self._entry is None:
            self._entry = self._new_entry()
            self._entry.save()
        return self._entry

    def _new_entry(self) -> Entry:
        version = self.campaign.version
        return Entry(campaign=self.campaign, seat=self.seat, version=version, touched=version)

    def _finish(self) -> None:
        if self._lines or self._card:
            if not self._merged_into_last_save():
                self._write_entry()
        elif any(record.before != record.after for record in self._rows.values()):
            raise RuntimeError("A change that saves rows must say what it did.")
        stamps = [
            Stamp(campaign=self.campaign, topic=name, version=self.campaign.version) for name in self._topics
        ]
        Stamp.objects.bulk_create(
            stamps, update_conflicts=True, unique_fields=["campaign", "topic"], update_fields=["version"]
        )

    def _write_entry(self) -> None:
        entry = self._entry or self._new_entry()
        # What someone did as a GM stays a GM's to undo, should they become a player.
        entry.undoers = sorted(self._payers | (set() if self.seat.is_gm else {self.seat.id}))
        entry.undoable = bool(self._rows)
        self._tell(entry)
        entry.save()
        for record in self._rows.values():
            record.entry = entry
            _shorten(record)
        RowChange.objects.bulk_create(self._rows.values())
        journalled.send(Change, entry=entry, rows=self._touched)

    def _merged_into_last_save(self) -> bool:
        if "merge_key" not in self._details:
            return False
        (record,) = self._rows.values()
        edits = RowChange.objects.filter(
            model=record.model, row_id=record.row_id, entry__merge_key=self._details["merge_key"]
        )
        last = edits.select_related("entry").order_by("-entry_id").first()
        if last is None or last.entry.undone or last.entry.seat_id != self.seat.id:
            return False
        if timezone.now() - last.entry.created > EDITS_MERGE_WITHIN or not _follows(record, last):
            return False
        if _audiences(last.entry.payload["lines"]) != _audiences(self._lines):
            return False
        since = RowChange.objects.filter(record.same_row, entry__gt=last.entry_id, entry__undone=False)
        if last.relied != record.relied or since.filter(entry__merge_key="").exists():
            return False
        found, left, first = record.before or {}, last.after or {}, last.before or {}
        last.before = {name: splices.whole(found[name], left[name], first[name]) for name in first}
        last.after = record.after
        _shorten(last)
        last.save(update_fields=["before", "after"])
        last.entry.payload["lines"] = self._lines
        last.entry.touched = self.campaign.version
        last.entry.save(update_fields=["payload", "touched"])
        return True


def _shorten(record: RowChange) -> None:
    if record.before and record.after:
        pairs = {name: splices.shortened(was, record.after[name]) for name, was in record.before.items()}
        record.before = {name: pair[0] for name, pair in pairs.items()}
        record.after = {name: pair[1] for name, pair in pairs.items()}


def _follows(record: RowChange, last: RowChange) -> bool:
    found, left = record.before or {}, last.after or {}
    return found.keys() == left.keys() and all(splices.same(found[name], left[name]) for name in found)


def _audiences(lines: list[dict[str, Any]]) -> list[str]:
    return [line["audience"] for line in lines]


@contextmanager
def changing(seat: Seat, dice: Dice | None = None) -> Iterator[Change]:
    """Open a change. An exception leaves the table as it was.

    Bumping the version comes first because it locks the campaign's row: changes to one table take turns,
    so rows read inside the block are current. Rows read before it may not be.
    """
    with in_turn():
        Campaign.objects.filter(id=seat.campaign_id).update(version=F("version") + 1)
        if seat.pk:
            now = seat_with_campaign.first(seat.id)
            if now is None or now.removed or now.epoch != seat.epoch:
                raise access.NotSeated("You no longer have a seat at this table.")
            seat = now
        else:
            seat.campaign.refresh_from_db()
            if seat.campaign.hidden_at:
                raise access.Missing("That campaign has just been deleted.")
        change = Change(seat, dice or SystemDice())
        yield change
        change._finish()
        committing.send(Change, campaign_id=seat.campaign_id)
        transaction.on_commit(lambda: committed.send(Change, campaign_id=seat.campaign_id))
