"""Noting which characters each journal entry concerns."""

from collections.abc import Iterable

from campaign.journal.models import Entry
from campaign.people.models import Journalled
from campaign.plumbing import sql

_NOTE = 'INSERT INTO "characters_mention" ("entry_id", "character_id") VALUES (%s, %s)'


def note_mentions(entry: Entry, rows: Iterable[Journalled], **_: object) -> None:
    """In every game, a sheet has its character's id."""
    ids = {getattr(row, column) for row in rows for column in row.columns(row.mentions)}
    sql.for_each(_NOTE, [(entry.id, each) for each in sorted(ids - {None})])
