"""A turn's maneuvers, and what each costs."""

from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from rules.genesys.effects import Status
from rules.genesys.hero import Hero
from rules.genesys.words import Does
from rules.refusal import Refused

MOST_MANEUVERS = 2
MANEUVER_STRAIN = 2
MOST_AIMS = 2


class Maneuver(StrEnum):
    MOVE = "move"
    AIM = "aim"
    COVER = "cover"
    GUARD = "guard"
    ASSIST = "assist"
    DRAW = "draw"
    RELOAD = "reload"
    PREPARE = "prepare"
    STAND = "stand"
    AUTOHEALER = "autohealer"
    MOUNT = "mount"
    CONCENTRATE = "concentrate"
    COUNTERSPELL = "counterspell"
    COMMAND = "command"


class Price(StrEnum):
    FREE = "free"
    HASTE = "free, with haste"
    EARNED = "earned with advantage"
    ACTION = "in place of the action"
    STRAIN = f"for {MANEUVER_STRAIN} strain"


class Turn(NamedTuple):
    acted: bool = False
    maneuvers: int = 0
    free: bool = True  # it still has its free maneuver


def stopped(hero: Hero, status: Status) -> str:
    """Why a staggered character cannot act, or an immobilized one move. Blank if they are not."""
    if status not in hero.statuses:
        return ""
    why = f" ({hero.statuses[status]})" if hero.statuses[status] else ""
    return f"{hero.subject.does('is')} {status}{why}, and can take {status.meaning}."


def price_of_maneuver(hero: Hero, turn: Turn, *, earned: bool, give_up_action: bool) -> Price:
    """The cheapest way to pay, unless the action is given up."""
    if turn.maneuvers >= MOST_MANEUVERS:
        raise Refused(f"{hero.subject.does('has')} made two maneuvers, and a turn never has three.")
    # An injury that waits for a turn is counted as one begins, so it spares the turn that it is suffered in.
    in_force = tuple(each for each in hero.injuries if each.injury.awaits != "turn")
    if turn.free and not replace(hero, injuries=in_force).no_free_maneuver:
        return Price.FREE
    if hero.source_of(Does.HASTE):
        return Price.HASTE
    if earned:
        return Price.EARNED
    if not give_up_action:
        if hero.strain_objection:
            raise Refused(f"{hero.strain_objection} Give up the action instead.")
        return Price.STRAIN
    if turn.acted:
        raise Refused(f"{hero.subject.does('has')} already used their action.")
    if fault := stopped(hero, Status.STAGGERED):
        raise Refused(fault)
    return Price.ACTION


class Escape(NamedTuple):
    """The check that ends a status. Its difficulty is None where the GM picks it."""

    name: str
    skill: str
    difficulty: int | None


def escape_from(cause: str, amount: int, *, vehicle: bool) -> Escape | None:
    """A person in a tractor beam has no check: they wait to be released."""
    if cause == "tractor":
        return Escape("Break the tractor's hold", "piloting", amount) if vehicle else None
    return {
        "burn": Escape("Put out the fire", "coordination", None),
        "ensnare": Escape("Break free", "athletics", 3),
    }.get(cause)
