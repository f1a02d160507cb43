"""Game sessions, which divide the journal, and their recaps."""
