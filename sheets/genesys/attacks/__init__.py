"""Attacks, from a weapon's pool to the target's wounds."""
