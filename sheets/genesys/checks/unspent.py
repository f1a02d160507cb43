"""Keeping the count of unspent symbols on a check's card.

An older card is drawn from its entry alone, so the entry follows every change to the check, undo included.
"""

from collections.abc import Iterable

from campaign.journal.models import Entry
from campaign.people.models import Journalled
from sheets.genesys.models import Check


def note_unspent(entry: Entry, rows: Iterable[Journalled], **_: object) -> None:
    for check in {row.pk: row for row in rows if isinstance(row, Check) and row.pk}.values():
        shown = entry if check.entry_id == entry.id else Entry.objects.get(id=check.entry_id)
        card = shown.payload["card"]
        if card.get("unspent") != check.unspent:
            card["unspent"], shown.touched = check.unspent, entry.version
            shown.save(update_fields=["payload", "touched"])
