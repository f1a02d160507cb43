"""Keeping the count of unspent symbols on a check's card.

An older card is drawn from its entry alone, so the entry follows every change to the check, undo included.
"""

from collections.abc import Iterable

from campaign.journal.change import Change
from campaign.journal.models import Entry
from campaign.people.models import Journalled
from sheets.genesys.models import Check


def note_unspent(change: Change, entry: Entry, rows: Iterable[Journalled], **_: object) -> None:
    for check in {row.pk: row for row in rows if isinstance(row, Check) and row.pk}.values():
        shown = entry if check.entry_id == entry.id else Entry.objects.get(id=check.entry_id)
        card = shown.payload["card"]
        if card.get("unspent") != check.unspent:
            card["unspent"] = check.unspent
            change.touch(shown, "payload")
