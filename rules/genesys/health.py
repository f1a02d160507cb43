"""Wounds, and the ways of healing."""

from typing import NamedTuple

from rules.genesys.hero import Hero
from rules.genesys.words import Checks, Does

WOUNDS_PER_BLEEDING_INJURY = 5
WEEK = 7  # days


class Wounding(NamedTuple):
    wounds: int
    injuries: int  # critical injuries to roll


def most_wounds(hero: Hero) -> int:
    return 2 * hero.wound_threshold.value


def wound(hero: Hero, amount: int) -> Wounding:
    """Take wounds, or heal with a negative amount. Passing the threshold brings an injury."""
    threshold = hero.wound_threshold.value
    wounds = max(min(hero.wounds + amount, max(most_wounds(hero), hero.wounds)), 0)
    injuries = int(hero.wounds <= threshold < wounds)
    if hero.source_of(Does.BLEEDS) and wounds > hero.wounds:
        before, after = (
            max(each - threshold, 0) // WOUNDS_PER_BLEEDING_INJURY for each in (hero.wounds, wounds)
        )
        injuries += after - before
    return Wounding(wounds, 0 if hero.falls_outright else injuries)


def medicine_difficulty(patient: Hero) -> tuple[int, str]:
    """The difficulty of treating wounds, and why."""
    threshold = patient.wound_threshold.value
    if patient.wounds > threshold:
        return 3, "wounds over the threshold"
    if 2 * patient.wounds > threshold:
        return 2, "wounds above half the threshold"
    return 1, "wounds at or below half the threshold"


def autohealer_heals(doses_today: int, user: Hero | None = None) -> int:
    """Nothing helps a dose that would heal nothing."""
    heals, effects = max(5 - doses_today, 0), user.standing_effects(Does.MORE_WOUNDS_HEALED) if user else ()
    return heals and max(heals + sum(each.amount for each in effects if each.checks is Checks.AUTOHEALER), 0)
