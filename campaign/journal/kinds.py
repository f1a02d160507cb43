"""The kinds by which the journal is filtered and a recap is arranged."""

from enum import StrEnum


class Kind(StrEnum):
    """The values are stored."""

    ROLL = "roll"
    STORY = "story"
    HARM = "harm"
    CLOCK = "clock"
    XP = "xp"
    ADVANCE = "advance"
    NOTE = "note"
    CHAT = "chat"
    EDIT = "edit"
    UNDO = "undo"
    OUTCOME = "outcome"  # what a roll led to, at a later tap
    TURN = "turn"  # somebody is now waited for


FOR_GMS = "!"
"""Follows a kind that only a line for GMs gave the entry, so that a player's filter cannot betray it."""
HIGHLIGHTED = "*"
"""Among an entry's kinds when it has something for a recap."""


DICE_CARDS = ("dice", "table")
"""The kinds of card that every game's table screen shows, besides the game's own."""
