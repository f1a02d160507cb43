"""Factions and star systems."""
