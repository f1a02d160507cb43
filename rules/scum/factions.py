"""Factions: their tiers, and how they stand with the crew. And they and star systems, as packs have them."""

from typing import Annotated

from pydantic import Field

from rules.reasons import signed
from rules.values import Named

TIERS = ("I", "II", "III", "IV", "V")
WAR, ALLIES = -3, 3
_NAMES = ("War", "Hostile", "Interfering", "Neutral", "Helpful", "Friendly", "Allies")
STANDINGS = {status: f"{signed(status) if status else 0} {name}" for status, name in enumerate(_NAMES, WAR)}


Segments = Annotated[int, Field(ge=2, le=24)]


class Faction(Named):
    """Its summary becomes the GM's notes on it."""

    tier: Annotated[int, Field(ge=1, le=len(TIERS))] = 1
    status: Annotated[int, Field(ge=WAR, le=ALLIES)] = 0
    goal: Annotated[str, Field(max_length=120)] = ""
    segments: Segments = 8
    goal_secret: bool = False
    hegemony: bool = False
    hidden: bool = False


class StarSystem(Named):
    """Likewise."""

    segments: Segments = 6
    hidden: bool = False
