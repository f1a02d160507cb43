"""Writes that any feature may need: chat, and saving typed text."""

from campaign.journal.change import Change
from campaign.journal.kinds import Kind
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


def chat(change: Change, text: str) -> None:
    game = change.campaign.game
    command, _, pool = text.partition(" ")
    secrecy = {"/roll": access.EVERYONE, "/r": access.EVERYONE, "/secret": access.secret_to(change.seat)}
    if command.lower() in secrecy and pool:
        game.roll_typed(change, pool, secrecy[command.lower()])
    elif command.startswith("/") and command[1:2].isalpha():
        example = game.example_pool
        raise Refused(f"Type /roll {example} to roll for all to see, or /secret {example} for the GM's eyes.")
    else:
        change.show(
            "chat",
            {"title": f"{change.seat.name} said something", "text": text},
            about=Kind.CHAT,
            undoable=False,
        )
