"""Genesys characters: making them, their sheets, checks, injuries and healing."""
