"""Noting which characters each journal entry concerns."""

from collections.abc import Iterable

from campaign.journal.models import Entry
from campaign.people.models import Journalled
from sheets.characters.models import Mention


def note_mentions(entry: Entry, rows: Iterable[Journalled], **_: object) -> None:
    """In every game, a sheet has its character's id."""
    ids = {getattr(row, column) for row in rows for column in row.columns(row.mentions)}
    Mention.objects.bulk_create(Mention(entry=entry, character_id=each) for each in sorted(ids - {None}))
