"""Checks being built. Nothing is paid until one is rolled."""

from copy import copy
from typing import Any

from campaign.genesys.catalogue import catalogue_of
from campaign.genesys.party import party_of
from campaign.inputs import fields
from campaign.journal.change import Change
from campaign.people import access
from campaign.people.models import Seat
from rules.genesys.abilities import ARCHETYPES_FIRST
from rules.genesys.check import CheckChoices
from rules.genesys.modifiers import Modifier
from rules.genesys.words import Does
from rules.refusal import Refused, refuse_with_first
from sheets.characters.actions import require_in_play
from sheets.characters.rolls import open_draft, save_draft
from sheets.genesys.attacks.launch import range_to
from sheets.genesys.checks import ticking
from sheets.genesys.checks.build import Build, Purpose
from sheets.genesys.checks.objections import hard_objections, objections
from sheets.genesys.models import CriticalInjury, Draft, Sheet
from sheets.genesys.scene import scene_of
from sheets.genesys.sheet.lookup import audience_for

_HEALING = (Purpose.WOUNDS, Purpose.INJURY, Purpose.RECOVERY, Purpose.REST)
# Choices that belong to someone other than the roller, or that only the rules set.
_RESERVED = (
    *("again", "more_targets", "switches", "points"),
    *("ability", "spell", "spell_effects", "spell_name", "wanted", "item"),
    *("task", "subject", "crowd", "motives"),
)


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


def _check_skill(build: Build) -> None:
    skill = build.skill
    is_wrong = skill is None or (
        skill.group != "magic" if build.spell else build.skills and skill.id not in build.skills
    )
    if is_wrong and (build.draft.sheet or build.skills):
        raise Refused("That check is not made with this skill.")


def with_a_fitting_skill(draft: Draft, choices: CheckChoices) -> CheckChoices:
    """Where its purpose names the skill and none was asked for, or Medicine will not do."""
    trial = copy(draft)
    trial.keep(choices)
    skills = Build.now(trial).skills
    treats = draft.purpose in (Purpose.WOUNDS, Purpose.INJURY) and choices.skill in ("medicine", "mechanics")
    return choices.choose("skill", skills[0]) if skills and (treats or not choices.skill) else choices


def start_check(change: Change, sheet: Sheet | None, choices: CheckChoices, **values: Any) -> Draft:
    if sheet:
        require_in_play(sheet.character)
        if sheet.character.shared:
            raise Refused(f"{sheet.name} makes no checks of its own. Someone has to make them for it.")
    if sheet and "called" not in values and values.get("purpose") in (Purpose.PLAIN, Purpose.TASK):
        values |= ticking.as_last_time(change, sheet, choices.skill, party_of(change.campaign).encounter)
    audience = audience_for(sheet) if sheet else access.EVERYONE
    values = {"audience": audience, "for_gm": sheet.character.npc if sheet else change.seat.is_gm, **values}
    if not choices.skill or values.get("patient"):
        trial = Draft(campaign=change.campaign, seat=change.seat, sheet=sheet, **values)
        choices = with_a_fitting_skill(trial, choices)
    draft = open_draft(change, Draft, choices, sheet=sheet, **values)
    build = Build.now(draft)
    _check_skill(build)
    refuse_with_first(hard_objections(build))
    return draft


def _aimed(build: Build) -> tuple[object, ...]:
    choices = build.choices
    return (
        build.draft.opponent_id,
        choices.range,
        choices.auto_fire,
        choices.more_targets,
        choices.second,
        choices.mode,
        choices.to_strain,
    )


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
    if (
        after.attack
        and was.attack
        and after.choices.auto_fire
        and was.attack.has_auto_fire > after.attack.has_auto_fire
    ):
        draft.keep(after.choices.choose("auto_fire", False))
        after = Build(draft, scene)
    if after.attack and after.choices.skill not in (was.choices.skill, after.attack.weapon.skill):
        raise Refused("An attack is made with its weapon's skill.")
    if draft.follows_id and _aimed(after) != aimed:
        raise Refused("This roll repeats an attack, so its targets and weapons stay as they were.")
    _check_skill(after)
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
    if field == ARCHETYPES_FIRST:
        alter(
            change,
            draft,
            choices.choose("switches", choices.switches | {field: fields.cleaned(fields.Flag(), value)}),
        )
        return
    if field in _RESERVED or field == "dodge":
        raise Refused("That is not the roller's to choose.")
    if field == "overrule":
        access.require_gm(change.seat, "overrule that")
    if field == "rival_point" and not draft.for_gm:
        access.require_gm(change.seat, "spend the GM's story points")
    if field == "difficulty":
        choices = choices.choose("opposed", False)
    choices = choices.choose(field, value or None if field == "characteristic" else value)
    if field == "mode":
        choices = _in_that_mode(change, draft, choices)
    # The builder says what is wrong with these, and the GM may yet overrule it.
    alter(change, draft, choices, strict=field not in ("overrule", "range", "second", "action", "mode"))


def _in_that_mode(change: Change, draft: Draft, choices: CheckChoices) -> CheckChoices:
    item = (
        draft.item.belonging if draft.item and draft.purpose == Purpose.ATTACK and not choices.spell else None
    )
    if item is None or choices.mode > len(item.modes):
        raise Refused("That weapon has no such way of attacking.")
    weapon = item.in_mode(choices.mode, catalogue_of(change.campaign).forms)
    band = range_to(change, draft.roller, weapon, draft.opponent)
    return choices.model_copy(update={"skill": weapon.skill, "range": band, "second": 0, "auto_fire": False})


def modifier_to_set(seat: Seat, build: Build, modifier_id: str) -> Modifier:
    """An ability that is paid for is its holder's to set. The rest are the roller's too."""
    modifier = next((each for each in build.check.modifiers if each.id and each.id == modifier_id), None)
    holder = build.holder_of(modifier).character if modifier and modifier.holder else None
    if holder and modifier and (modifier.paid_for or holder.owner_id == seat.id):
        access.require_acting_for(seat, holder.owner_id, "That ability")
    else:
        access.require_acting_for(seat, build.draft.owner_id, "That roll")
    if modifier is None:
        raise Refused("That modifier no longer applies to this check.")
    if modifier.veiled:
        access.require_gm(seat, "switch a hidden target's defenses")
    if modifier.fixed:
        raise Refused(f"{modifier.source} cannot be switched off. The GM can allow the check anyway.")
    return modifier


def switch(change: Change, draft: Draft, modifier_id: str, *, on: bool, points: int = 1) -> None:
    """A GM can switch on what is spent, and is then asked to allow it."""
    build = Build.now(draft)
    modifier, choices = modifier_to_set(change.seat, build, modifier_id), build.choices
    if modifier.most_points:
        choices = choices.choose("points", choices.points | {modifier_id: points if on else 0})
    else:
        choices = choices.choose("switches", choices.switches | {modifier_id: on})
    if on and any((each.does, each.what) == (Does.QUALITY, "auto-fire") for each in modifier.effects):
        choices = choices.choose("auto_fire", True)
    alter(change, draft, choices, strict=on and not (change.seat.is_gm and build.spent(modifier)))


def at_another_target(choices: CheckChoices) -> CheckChoices:
    """What the last one had switched on goes with it."""
    kept = {
        name: {key: value for key, value in getattr(choices, name).items() if not key.startswith("target-")}
        for name in ("switches", "points")
    }
    return choices.model_copy(update=kept)


def volunteer(change: Change, draft: Draft, ally: Sheet, *, helping: bool) -> None:
    """An ally's own tap, which never displaces another ally."""
    require_in_play(ally.character)
    if draft.sheet is None:
        raise Refused("Only a character's check can be helped.")
    if draft.helper and draft.helper != ally:
        raise Refused(f"{draft.helper.name} is already helping.")
    alter(change, draft, helper=ally if helping else None)
