"""Checks being built. Nothing is paid until one is rolled."""

from typing import Any

from campaign.journal.change import Change
from campaign.people import access
from rules.genesys.check import CheckChoices
from rules.refusal import Refused, refuse_with_first
from sheets.characters.actions import require_in_play
from sheets.characters.rolls import open_draft, save_draft
from sheets.genesys.checks.build import Build, Purpose
from sheets.genesys.checks.objections import hard_objections, objections
from sheets.genesys.models import CriticalInjury, Draft, Sheet
from sheets.genesys.scene import scene_of
from sheets.genesys.sheet.lookup import audience_for

_SKILLS = {
    Purpose.WOUNDS: ("medicine",),
    Purpose.INJURY: ("medicine",),
    Purpose.RECOVERY: ("cool", "discipline"),
    Purpose.REST: ("resilience",),
    Purpose.INITIATIVE: ("vigilance", "cool"),
    Purpose.REPAIR: ("mechanics",),
}
_HEALING = (Purpose.WOUNDS, Purpose.INJURY, Purpose.RECOVERY, Purpose.REST)
# Choices that belong to someone other than the roller, or that only the rules set.
_RESERVED = ("dodge", "again", "more_targets", "switches")


def aimed_at(
    purpose: str, roller: Sheet | None, patient: Sheet | None, injury: CriticalInjury | None
) -> dict[str, Any]:
    """A draft's fields for a purpose."""
    if roller is None and purpose != Purpose.PLAIN:
        raise Refused("That check needs a character to make it.")
    if roller is None or purpose not in _HEALING:
        return {"purpose": purpose, "patient": None, "injury": None}
    patient = patient if patient and purpose in (Purpose.WOUNDS, Purpose.INJURY) else roller
    treats_injury = purpose in (Purpose.INJURY, Purpose.REST)
    if treats_injury and (injury is None or injury.sheet_id != patient.pk):
        raise Refused(f"Pick one of {patient.name}'s injuries.")
    return {"purpose": purpose, "patient": patient, "injury": injury if treats_injury else None}


def _check_skill(draft: Draft, skill: str) -> None:
    allowed = _SKILLS.get(Purpose(draft.purpose))
    if draft.status and draft.status.escape:
        allowed = (draft.status.escape.skill,)
    if (allowed and skill not in allowed) or (draft.sheet and not skill):
        raise Refused("That check is not made with this skill.")


def start_check(change: Change, sheet: Sheet | None, choices: CheckChoices, **values: Any) -> Draft:
    if sheet:
        require_in_play(sheet.character)
    if not choices.skill and (skills := _SKILLS.get(values.get("purpose", Purpose.PLAIN))):
        choices = choices.choose("skill", skills[0])
    audience = audience_for(sheet) if sheet else access.EVERYONE
    values = {"audience": audience, "for_gm": sheet.character.npc if sheet else change.seat.is_gm, **values}
    draft = open_draft(change, Draft, choices, sheet=sheet, **values)
    _check_skill(draft, choices.skill)
    refuse_with_first(hard_objections(Build.now(draft)))
    return draft


def _aimed(build: Build) -> tuple[object, ...]:
    choices = build.choices
    return build.draft.opponent_id, choices.range, choices.auto_fire, choices.more_targets, choices.second


def alter(
    change: Change, draft: Draft, choices: CheckChoices | None = None, *, strict: bool = True, **values: Any
) -> None:
    """Change a draft. If `strict`, whatever would newly stop it being rolled is refused at once."""
    scene = scene_of(change.campaign)
    was = Build(draft, scene)
    before, aimed = objections(was), _aimed(was)
    for name, value in values.items():
        setattr(draft, name, value)
    if choices:
        draft.keep(choices)
    after = Build(draft, scene)
    if after.attack and after.choices.skill != was.choices.skill:
        raise Refused("An attack is made with its weapon's skill.")
    if draft.follows_id and _aimed(after) != aimed:
        raise Refused("This roll repeats an attack, so its targets and weapons stay as they were.")
    _check_skill(draft, after.choices.skill)
    if after.choices.opposing_skill:
        after.catalogue.skill(after.choices.opposing_skill)
    if draft.sheet_id and draft.sheet_id in (draft.helper_id, draft.opponent_id):
        raise Refused("That has to be someone else.")
    for objection in objections(after):
        if strict and objection not in before:
            raise Refused(objection)
    save_draft(change, draft)


def choose(change: Change, draft: Draft, field: str, value: str) -> None:
    choices = CheckChoices.model_validate(draft.choices)
    if field in _RESERVED:
        raise Refused("That is not the roller's to choose.")
    if field == "overrule":
        access.require_gm(change.seat, "overrule that")
    if field == "rival_point" and not draft.for_gm:
        access.require_gm(change.seat, "spend the GM's story points")
    if field == "difficulty":
        choices = choices.choose("opposed", False)
    choices = choices.choose(field, value or None if field == "characteristic" else value)
    # The builder says what is wrong with these, and the GM may yet overrule it.
    alter(change, draft, choices, strict=field not in ("overrule", "range", "second", "action"))


def switch(change: Change, draft: Draft, modifier_id: str, *, on: bool) -> None:
    build = Build.now(draft)
    modifier = next((each for each in build.check.modifiers if each.id == modifier_id), None)
    if modifier is None:
        raise Refused("That modifier no longer applies to this check.")
    if modifier.veiled:
        access.require_gm(change.seat, "switch a hidden target's defenses")
    alter(change, draft, build.choices.choose("switches", build.choices.switches | {modifier_id: on}))


def volunteer(change: Change, draft: Draft, ally: Sheet, *, helping: bool) -> None:
    """An ally's own tap, which never displaces another ally."""
    require_in_play(ally.character)
    if draft.sheet is None:
        raise Refused("Only a character's check can be helped.")
    if draft.helper and draft.helper != ally:
        raise Refused(f"{draft.helper.name} is already helping.")
    alter(change, draft, helper=ally if helping else None)
