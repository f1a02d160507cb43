"""Stress, trauma and retirement."""

from campaign.journal.change import Change
from campaign.journal.kinds import Kind
from campaign.scum.crew import crew_of
from rules.refusal import Refused
from sheets.characters.actions import require_in_play, set_status
from sheets.characters.models import Character
from sheets.scum.models import Sheet, Trauma
from sheets.scum.sheet.numbers import set_number


def require_room_for_stress(sheet: Sheet) -> None:
    if sheet.trauma_due:
        raise Refused(f"{sheet.name}'s stress is full. Pick a trauma before taking more.")


def mark_stress(change: Change, sheet: Sheet, amount: int, why: str) -> int:
    """Take or clear stress. What goes past either end of the track is lost. Returns what was marked."""
    if not amount:
        return 0
    if amount > 0:
        require_room_for_stress(sheet)
        change.paid_by(sheet.character.owner_id)
    was = sheet.stress
    set_number(change, sheet, "stress", min(max(was + amount, 0), sheet.stress_boxes.value), why)
    if sheet.trauma_due:
        change.say(f"{sheet.name} marks the last stress box, and must pick a trauma", tone="bad")
    return sheet.stress - was


def suffer_stress(change: Change, sheet: Sheet, amount: int, why: str) -> None:
    """Stress that nobody chose to take, which is lost on a full track instead of being refused."""
    if not sheet.trauma_due:
        mark_stress(change, sheet, amount, why)


def relieve_stress(change: Change, sheet: Sheet, amount: int, why: str) -> None:
    """An ability's relief, which comes too late once the last box is marked."""
    if sheet.trauma_due:
        change.say(f"{why} clears no stress: {sheet.name} must still pick a trauma")
    else:
        mark_stress(change, sheet, -amount, why)


def add_trauma(change: Change, sheet: Sheet, name: str) -> None:
    if any(trauma.name.casefold() == name.casefold() for trauma in sheet.traumas.all()):
        raise Refused(f"{sheet.name} is already {name}. Pick another trauma.")
    change.create(Trauma(sheet=sheet, name=name, job=crew_of(change.campaign).job))
    change.announce(Kind.HARM, f"{sheet.name} takes a trauma: {name}", tone="bad")


def take_trauma(change: Change, sheet: Sheet, name: str, number: int | None = None) -> None:
    """`number` says which of their traumas was asked for, counted from 1."""
    held = list(sheet.traumas.all())
    if number and number <= len(held):
        raise Refused(f"{sheet.name}'s trauma has already been picked: {held[number - 1].name}.")
    if not sheet.trauma_due:
        raise Refused(f"{sheet.name} has no trauma to pick: their stress is not full.")
    require_in_play(sheet.character)
    change.rely_on(sheet, "stress", "stress_adjustment")
    add_trauma(change, sheet, name)
    change.paid_by(sheet.character.owner_id)
    set_number(change, sheet, "stress", 0, "trauma")
    if len(held) + 1 >= sheet.trauma_boxes.value:
        for trauma in held:
            change.rely_on(trauma)
        set_status(change, sheet.character, Character.Status.RETIRED, "their last trauma box is marked")
