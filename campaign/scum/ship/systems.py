"""The four systems, and their damage."""

from campaign.inputs.fields import Range
from campaign.journal.change import Change
from campaign.people import access
from campaign.scum.crew import crew_of
from campaign.scum.models import Crew, System
from rules.refusal import Refused
from rules.scum.ship import MAX_SYSTEM

NUMBERS = {
    "damage": Range("damage", 0, MAX_SYSTEM + 2),
    "rating": Range("rating", 0, MAX_SYSTEM + 2),
    "cap": Range("limit", 0, MAX_SYSTEM + 2),
    "boost": Range("lift for the job", 0, MAX_SYSTEM + 2),
}


def system_of(crew: Crew, kind: str) -> System:
    if kind not in crew.systems:
        raise access.Missing("Choose one of the ship's systems: hull, engines, comms or weapons.")
    return crew.systems[kind]


def set_number(change: Change, system: System, field: str, value: int, why: str = "") -> None:
    was = getattr(system, field)
    if field == "damage" and value > max(system.damage_boxes, was):
        raise Refused(
            f"{system.name} can take no more than {system.damage_boxes} damage. Choose another system."
        )
    if change.update(system, **{field: value}):
        line = f"{system.name}: {NUMBERS[field].label} {was} → {value}" + (f" ({why})" if why else "")
        change.say(line, tone="bad" if field == "damage" and value > was else "")


def move(change: Change, kind: str, field: str, step: int, why: str) -> None:
    if step:
        system = system_of(crew_of(change.campaign), kind)
        set_number(change, system, field, max(getattr(system, field) + step, 0), why)


def set_dead(change: Change, system: System, *, dead: bool) -> None:
    if change.update(system, dead=dead):
        news = "dead until repaired" if dead else "running again"
        change.say(f"{system.name}: {news}", tone="bad" if dead else "good")


def mend(change: Change, system: System) -> None:
    """One repair: a dead system starts again before its damage is seen to."""
    if system.dead:
        set_dead(change, system, dead=False)
    elif system.damage:
        set_number(change, system, "damage", system.damage - 1, "repaired")
    else:
        raise Refused(f"{system.name} has no damage to mend.")
