"""Checks being built. Nothing is paid until one is rolled."""

from typing import Any

from campaign.journal.change import Change
from rules.genesys.check import CheckChoices
from rules.refusal import Refused
from sheets.characters.actions import require_in_play
from sheets.characters.rolls import open_draft, save_draft
from sheets.genesys.checks.build import Build, Purpose
from sheets.genesys.models import CriticalInjury, Draft, Sheet

_SKILLS = {
    Purpose.WOUNDS: ("medicine",),
    Purpose.INJURY: ("medicine",),
    Purpose.RECOVERY: ("cool", "discipline"),
    Purpose.REST: ("resilience",),
}


def aimed_at(
    purpose: str, roller: Sheet | None, patient: Sheet | None, injury: CriticalInjury | None
) -> dict[str, Any]:
    """A draft's fields for a purpose."""
    if purpose == Purpose.PLAIN:
        return {"purpose": purpose, "patient": None, "injury": None}
    if roller is None:
        raise Refused("A healing check needs a character to make it.")
    patient = patient if patient and purpose in (Purpose.WOUNDS, Purpose.INJURY) else roller
    treats_injury = purpose in (Purpose.INJURY, Purpose.REST)
    if treats_injury and (injury is None or injury.sheet_id != patient.pk):
        raise Refused(f"Pick one of {patient.name}'s injuries.")
    return {"purpose": purpose, "patient": patient, "injury": injury if treats_injury else None}


def _check_skill(draft: Draft, skill: str) -> None:
    allowed = _SKILLS.get(Purpose(draft.purpose))
    if (allowed and skill not in allowed) or (draft.sheet and not skill):
        raise Refused("That check is not made with this skill.")


def start_check(change: Change, sheet: Sheet | None, choices: CheckChoices, **values: Any) -> Draft:
    if sheet:
        require_in_play(sheet.character)
    if not choices.skill and (skills := _SKILLS.get(values.get("purpose", Purpose.PLAIN))):
        choices = choices.choose("skill", skills[0])
    draft = open_draft(
        change, Draft, choices, sheet=sheet, for_gm=sheet is None and change.seat.is_gm, **values
    )
    _check_skill(draft, choices.skill)
    for bar in Build.now(draft).bars:
        raise Refused(bar)
    return draft


def alter(change: Change, draft: Draft, choices: CheckChoices | None = None, **values: Any) -> None:
    """Change a draft. Whatever would newly stop it being rolled is refused at once."""
    before = Build.now(draft).objections
    for name, value in values.items():
        setattr(draft, name, value)
    if choices:
        draft.keep(choices)
    after = Build.now(draft)
    _check_skill(draft, after.choices.skill)
    if after.choices.opposing_skill:
        after.catalogue.skill(after.choices.opposing_skill)
    if draft.sheet_id and draft.sheet_id in (draft.helper_id, draft.opponent_id):
        raise Refused("That has to be someone else.")
    for objection in after.objections:
        if objection not in before:
            raise Refused(objection)
    save_draft(change, draft)


def choose(change: Change, draft: Draft, field: str, value: str) -> None:
    choices = CheckChoices.model_validate(draft.choices)
    if field == "difficulty":
        choices = choices.choose("opposed", False)
    alter(change, draft, choices.choose(field, value or None if field == "characteristic" else value))


def switch(change: Change, draft: Draft, modifier_id: str, *, on: bool) -> None:
    build = Build.now(draft)
    if modifier_id not in {each.id for each in build.check.modifiers}:
        raise Refused("That modifier no longer applies to this check.")
    alter(change, draft, build.choices.choose("switches", build.choices.switches | {modifier_id: on}))


def volunteer(change: Change, draft: Draft, ally: Sheet, *, helping: bool) -> None:
    """An ally's own tap, which never displaces another ally."""
    require_in_play(ally.character)
    if draft.sheet is None:
        raise Refused("Only a character's check can be helped.")
    if draft.helper and draft.helper != ally:
        raise Refused(f"{draft.helper.name} is already helping.")
    alter(change, draft, helper=ally if helping else None)
