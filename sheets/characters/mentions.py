"""Noting which characters each journal entry concerns."""

from collections.abc import Iterable

from campaign.journal.models import Entry
from campaign.people.models import Journalled
from sheets.characters.models import Character, Mention

# In every game, a sheet has its character's id, and these are the names of the links to one.
_LINKS = ("character_id", "sheet_id", "assistant_id", "patient_id", "target_id")


def note_mentions(entry: Entry, rows: Iterable[Journalled], **_: object) -> None:
    ours = [row for row in rows if row._meta.app_config.name.startswith("sheets.")]
    concerned = {row.id for row in ours if isinstance(row, Character)}
    concerned.update(filter(None, (vars(row).get(name) for row in ours for name in _LINKS)))
    Mention.objects.bulk_create(Mention(entry=entry, character_id=each) for each in sorted(concerned))
