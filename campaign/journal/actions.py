"""Saving typed text, which any feature may need."""

from campaign.journal.change import Change
from campaign.people import access
from campaign.people.models import Journalled
from rules.refusal import Refused


class EditConflict(Refused):
    """Someone else saved this text since the writer last saw it."""

    def __init__(self, theirs: str) -> None:
        super().__init__("Someone else changed this while you were typing.")
        self.theirs = theirs


def save_text(
    change: Change,
    row: Journalled,
    field: str,
    text: str,
    *,
    line: str,
    base: str | None = None,
    audience: str = access.EVERYONE,
) -> None:
    """Save one text field. `base` is the value that the writer started from, for texts worth guarding."""
    stored = getattr(row, field)
    if base is not None and stored not in (base, text):
        raise EditConflict(stored)
    if change.update(row, **{field: text}):
        change.mark_as_typing(row, field)
        change.say(line, audience=audience)
