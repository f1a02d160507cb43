"""The end of a session, and what full xp tracks buy."""
