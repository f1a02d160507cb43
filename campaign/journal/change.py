"""The write path. Every change to a table happens inside `changing(seat)`."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from datetime import timedelta
from typing import Any, TypeVar

from django.db import transaction
from django.db.models import F, Model
from django.dispatch import Signal
from django.utils import timezone

from campaign.journal import splices
from campaign.journal.entry_builder import EntryBuilder
from campaign.journal.kinds import Kind
from campaign.journal.models import Entry, RowChange
from campaign.journal.news import announce
from campaign.journal.topics import CARDS, RECAPS
from campaign.journal.turns import in_turn
from campaign.people import access
from campaign.people.models import Campaign, Journalled, Seat, new_version_key
from campaign.plumbing import sql
from campaign.state.steps import Step
from campaign.state.table import TableState, open_table
from rules.dice import Dice, SystemDice

EDITS_MERGE_WITHIN = timedelta(minutes=10)

_BUMP = """UPDATE "people_campaign" SET "version" = "version" + 1, "version_key" = %s
    WHERE "id" = %s AND "version_key" = %s
"""
_STAMP = """INSERT INTO "journal_stamp" ("campaign_id", "topic", "version") VALUES (%s, %s, %s)
    ON CONFLICT ("campaign_id", "topic") DO UPDATE SET "version" = EXCLUDED."version"
"""

journalled = Signal()
"""Sent with a `change`, the `entry` that it has written, and the `rows` that it saved."""
finished = Signal()
"""Sent with a `change`, and the `entries` that it has written or touched, inside its transaction."""
committing = Signal()
"""Sent with `campaign_id`, and the `step` that was taken, last of all inside a change's transaction."""
committed = Signal()
"""Sent with `campaign_id` once a change is safely stored."""

Row = TypeVar("Row", bound=Journalled)


def values_of(row: Journalled) -> dict[str, Any]:
    return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}


class Change(EntryBuilder):
    """One tap's worth of saves, and the journal entry that tells of them."""

    def __init__(self, table: TableState, seat: Seat, dice: Dice) -> None:
        super().__init__(seat)
        self._table, self.dice = table, dice
        self._rows: dict[tuple[str, int], RowChange] = {}
        self._touched: list[Journalled] = []
        self._entry: Entry | None = None
        self._entries: dict[int, Entry] = {}  # those written or touched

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
            if not (isinstance(value, Model) and value.pk == was[f"{name}_id"]):  # it may be only a copy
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
        entry = Entry.objects.get(id=entry_id)
        entry.amended = amended
        self.touch(entry, "amended")

    def touch(self, entry: Entry, *fields: str) -> None:
        """Save these fields of an entry, and have its card drawn again."""
        entry.touched = self.campaign.version
        entry.save(update_fields=[*fields, "touched"])
        self._entries[entry.id] = Entry.objects.get(id=entry.id)  # another copy may have been saved too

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
            self._table.rows.adopt([self._entry])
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
        sql.for_each(_STAMP, [(self.campaign.id, topic, self.campaign.version) for topic in self._topics])

    def _write_entry(self) -> None:
        entry = self._entry or self._new_entry()
        # What someone did as a GM stays a GM's to undo, should they become a player.
        entry.undoers = sorted(self._payers | (set() if self.seat.is_gm else {self.seat.id}))
        entry.undoable = bool(self._rows)
        self._tell(entry)
        entry.payload = json.loads(json.dumps(entry.payload))  # as every later reader will have it
        entry.save()
        (self._entries[entry.id],) = self._table.rows.adopt([entry])
        for record in self._rows.values():
            record.entry = entry
            _shorten(record)
        RowChange.objects.bulk_create(self._rows.values())
        journalled.send(Change, change=self, entry=entry, rows=self._touched)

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
        self.touch(last.entry, "payload")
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

    Rows read inside the block are current. Rows read before it may not be.
    """
    with _state_for(seat.campaign_id) as table, in_turn():
        _take_turn(table)
        change = Change(table, _seat_now(table, seat), dice or SystemDice())
        yield change
        change._finish()
        finished.send(Change, change=change, entries=list(change._entries.values()), rows=change._touched)
        announce(table, change._topics, change._entries.values())
        committing.send(Change, campaign_id=seat.campaign_id, step=table.step)
        transaction.on_commit(lambda: committed.send(Change, campaign_id=seat.campaign_id))


@contextmanager
def _state_for(campaign_id: int) -> Iterator[TableState]:
    """The one that is open, or else one for this change alone. A rollback does not reach its objects."""
    table = open_table.get()
    with (
        nullcontext(table)
        if table and table.campaign_id == campaign_id
        else TableState(campaign_id).open() as table
    ):
        try:
            yield table
        except BaseException:
            table.clear()
            raise


def _take_turn(table: TableState) -> None:
    """Bumping the version locks the campaign's row, so that changes to one table take turns."""
    key, known = new_version_key(), table.rows.of(Campaign).get(table.campaign_id)
    table.expect_save(Campaign)
    if known and sql.count(_BUMP, key, known.id, known.version_key):
        old_key, known.version_key, known.version = known.version_key, key, known.version + 1
        table.refresh()
    else:
        table.clear()
        campaign = Campaign.objects.filter(id=table.campaign_id)
        campaign.update(version=F("version") + 1)
        old_key = campaign.values_list("version_key", flat=True).first() or 0
        campaign.update(version_key=key)
    table.step = Step(old_key, key)


def _seat_now(table: TableState, seat: Seat) -> Seat:
    """A seat that is not stored yet is someone who is joining."""
    if not seat.pk:
        if not table.seats or table.campaign.hidden_at:
            raise access.Missing("That campaign has just been deleted.")
        seat.campaign = table.campaign
        return seat
    now = table.seats.get(seat.id)
    if now is None or now.removed or now.epoch != seat.epoch:
        raise access.NotSeated("You no longer have a seat at this table.")
    return now
