"""Topics that several features watch. A feature's own topics are beside its models."""

RECAPS = "recaps"
"""Any highlight for a session's recap."""

CARDS = "cards"
"""Any of a game's cards in the feed."""

NOTE_LINKS = "note-links"
"""Which notes are linked to which clocks and factions."""
