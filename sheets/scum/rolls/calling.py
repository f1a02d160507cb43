"""Calling for an action roll or a resistance, and answering the call."""

from collections.abc import Sequence

from campaign.clocks.models import Clock
from campaign.journal.change import Change
from rules.scum.action import ActionChoices
from rules.scum.content import CONTENT
from rules.scum.position import Effect, Position
from rules.scum.resistance import ResistanceChoices
from sheets.characters.calls import make_call
from sheets.characters.models import Called
from sheets.characters.rolls import open_draft
from sheets.scum.models import Draft, Sheet
from sheets.scum.rolls.rolling import roll_draft
from sheets.scum.sheet.lookup import sheet_of
from sheets.scum.sheet.stress import require_room_for_stress


def call_for(
    change: Change,
    sheets: Sequence[Sheet],
    what: str,
    *,
    goal: str,
    position: Position,
    effect: Effect,
    clock: Clock | None,
) -> None:
    """`what` is an action, or an attribute to resist with."""
    choices: ActionChoices | ResistanceChoices
    if any(each.id == what for each in CONTENT.attributes):
        name = CONTENT.attribute(what).name
        choices = ResistanceChoices(attribute=what, goal=goal, unlisted=True)
        asked, clock = f"{name} resistance", None
    else:
        name = CONTENT.action(what).name
        choices = ActionChoices(action=what, goal=goal, position=position, effect=effect)
        asked = f"{name}, {position}, {effect.label} effect"
        others = (each for each in sheets if _position_for(each, position) != position)
        asked += "".join(f" ({each.name}: {each.next_position})" for each in others)
    title = f"{goal}: {asked}" if goal else asked
    make_call(change, title, [each.character for each in sheets], {what: name}, choices, clock)


def _position_for(sheet: Sheet, called: Position) -> Position:
    """Risky is only the usual start, so it gives way to the one that their last roll left them."""
    return Position(sheet.next_position or called) if called is Position.RISKY else called


def answer(change: Change, called: Called, *, at_once: bool) -> None:
    call, sheet = called.call, sheet_of(change.campaign, called.character_id)
    resists = "attribute" in call.choices
    if resists:
        require_room_for_stress(sheet)
    choices = (ResistanceChoices if resists else ActionChoices).model_validate(call.choices)
    if isinstance(choices, ActionChoices):
        choices = choices.choose("position", _position_for(sheet, choices.position))
    values = {
        "type": Draft.Type.RESISTANCE if resists else Draft.Type.ACTION,
        "sheet": sheet,
        "called": called,
        "clock": call.clock if call.clock and call.clock.running else None,
    }
    if at_once:
        draft = Draft(campaign=change.campaign, seat=change.seat, **values)
        draft.keep(choices)
        roll_draft(change, draft)
    else:
        open_draft(change, Draft, choices, **values)
