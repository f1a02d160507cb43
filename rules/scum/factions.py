"""Factions: their tiers, and how they stand with the crew."""

from rules.reasons import signed

TIERS = ("I", "II", "III", "IV", "V")
WAR, ALLIES = -3, 3
_NAMES = ("War", "Hostile", "Interfering", "Neutral", "Helpful", "Friendly", "Allies")
STANDINGS = {status: f"{signed(status) if status else 0} {name}" for status, name in enumerate(_NAMES, WAR)}
