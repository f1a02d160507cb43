"""Scum and Villainy characters: making them, their sheets and their rolls."""
