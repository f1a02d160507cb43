"""Opening the builder for an ability, an errand or a spell, and changing what it is for."""

from collections.abc import Sequence

from campaign.genesys.catalogue import catalogue_of
from campaign.inputs import limits
from campaign.journal.change import Change
from campaign.people import access
from campaign.state.reading import list_of
from rules.genesys import errands
from rules.genesys.abilities import Held
from rules.genesys.adversary import Adversary
from rules.genesys.check import CheckChoices
from rules.genesys.effects import any_that
from rules.genesys.entries import Attachment, Gear, MagicAction, MagicEffect
from rules.genesys.magic import can_use, magic_skills, summon_size
from rules.genesys.words import Aim, Does
from rules.refusal import Refused
from sheets.genesys.attacks import launch
from sheets.genesys.checks import drafts
from sheets.genesys.checks.build import Build
from sheets.genesys.checks.intent import Intent, wanted_in
from sheets.genesys.models import Draft, Item, Sheet, Spell
from sheets.genesys.scene import scene_of
from sheets.genesys.sheet.lookup import audience_for, hero_of, item_of, require_on_stage

Purpose = Draft.Purpose
MOST_EFFECTS = 12


def _usual_targets(intent: Intent) -> tuple[int, ...]:
    """Everyone who fits, if it can reach them all. Otherwise the likeliest one."""
    likely, most = intent.likely_targets, intent.most_targets
    if audience_for(intent.sheet) != access.EVERYONE:
        return ()
    if intent.ability.aim is Aim.FRIEND:
        likely = sorted(likely, key=lambda each: each != intent.sheet)[:1]
    elif intent.ability.aim is Aim.ANYONE:
        likely = sorted(likely, key=lambda each: each.hostile == intent.sheet.hostile)[:1]
    return tuple(each.pk for each in likely[:most])


def _aimed(
    change: Change, sheet: Sheet, choices: CheckChoices, item: Item | None
) -> tuple[CheckChoices, dict[str, object]]:
    """Its choices and its draft's fields, with the targets that it would usually have."""
    trial = Draft(campaign=change.campaign, seat=change.seat, sheet=sheet, item=item)
    intent = Intent(trial, choices.choose("more_targets", ()), scene_of(change.campaign))
    if intent.spell and intent.spell.action.attack:
        target = launch.likeliest_target(change, sheet)
        return intent.choices, {"purpose": Purpose.ATTACK, "item": item, "opponent": target}
    aimed = choices.choose("more_targets", _usual_targets(intent)).choose("auto_fire", False)
    return aimed, {"purpose": Purpose.ABILITY, "item": item, "opponent": None}


def _start(change: Change, sheet: Sheet, choices: CheckChoices, item: Item | None) -> Draft:
    choices, values = _aimed(change, sheet, choices, item)
    return drafts.start_check(change, sheet, choices, **values)


def start_ability(change: Change, sheet: Sheet, held: Held, *, overrule: bool = False) -> Draft:
    """It starts on the best of its skills."""
    hero, items = hero_of(sheet), list_of(sheet, "items")
    item = item_of(sheet, held)
    if any_that(Does.OVERCHARGE, held.ability.effects):
        item = next((each for each in items if each.belonging.plain.implant and each.belonging.in_use), None)
        if item is None:
            raise Refused(f"{held.name} needs an implant that is installed and working.")
    skill = max(held.ability.check_skills, key=hero.ranks_in)
    return _start(change, sheet, CheckChoices(skill=skill, ability=held.id, overrule=overrule), item)


def start_finding(change: Change, sheet: Sheet, gear: Gear) -> Draft:
    errand = errands.FINDING
    choices = CheckChoices(skill=errand.check_skills[0], ability=errand.id, wanted=f"{gear.kind}:{gear.id}")
    return _start(change, sheet, choices, None)


def start_fitting(
    change: Change, sheet: Sheet, item: Item, attachment: Attachment, *, overrule: bool
) -> Draft:
    if not overrule and (fault := item.belonging.no_room_for(attachment)):
        raise Refused(fault)
    errand, wanted = errands.FITTING, f"attachment:{attachment.id}"
    choices = CheckChoices(skill=errand.check_skills[0], ability=errand.id, wanted=wanted, overrule=overrule)
    return _start(change, sheet, choices, item)


def implements_of(sheet: Sheet) -> list[Item]:
    """Those at hand, with any that is being held first."""
    able = (
        each for each in list_of(sheet, "items") if each.belonging.plain.implement and each.belonging.at_hand
    )
    return sorted(able, key=lambda each: not each.belonging.in_use)


def start_spell(change: Change, sheet: Sheet, skill: str = "", saved: Spell | None = None) -> Draft:
    catalogue = catalogue_of(change.campaign)
    if saved and not saved.action:
        plain = CheckChoices(skill=saved.skill, difficulty=saved.difficulty, goal=saved.name)
        return drafts.start_check(change, sheet, plain)
    if saved:
        own = {"spell_effects": saved.effects, "spell_name": saved.name, "wanted": saved.wanted}
        choices = CheckChoices(skill=saved.skill, spell=saved.action, **own)
    else:
        skills = [catalogue.skill(skill)] if skill else magic_skills(hero_of(sheet), catalogue.skills)
        if not skills:
            raise Refused(f"Casting takes a rank in a magic skill, and {sheet.subject.does('has')} none.")
        action = next((each for each in catalogue.offered(MagicAction) if can_use(skills[0], each)), None)
        if action is None:
            raise Refused(
                f"No magic action can be cast with {skills[0].name}. The GM can set that in the catalogue."
            )
        choices = CheckChoices(skill=skills[0].id, spell=action.id)
    return _start(change, sheet, choices, next(iter(implements_of(sheet)), None))


def intent_of(draft: Draft, *, spell: bool = False) -> Intent:
    intent = Build.now(draft).intent
    if intent is None or (spell and intent.spell is None):
        raise Refused(f"That check is not {'a spell' if spell else 'for an ability or a spell'}.")
    return intent


def set_action(change: Change, draft: Draft, key: str) -> None:
    intent, catalogue = intent_of(draft, spell=True), catalogue_of(change.campaign)
    action = catalogue.take(MagicAction, key)
    if action.id == intent.choices.spell:
        return
    if not (
        change.seat.is_gm or intent.choices.overrule or can_use(catalogue.skill(intent.choices.skill), action)
    ):
        raise Refused(f"{action.name} cannot be cast with {catalogue.skill(intent.choices.skill).name}.")
    fresh = {"spell": action.id, "spell_effects": (), "spell_name": "", "wanted": ""}
    choices = drafts.at_another_target(intent.choices).model_copy(update=fresh)
    choices, values = _aimed(change, draft.roller, choices, draft.item)
    drafts.alter(change, draft, choices, strict=False, **values)


def set_skill(change: Change, draft: Draft, key: str) -> None:
    """What the new skill cannot cast is dropped."""
    intent, catalogue = intent_of(draft, spell=True), catalogue_of(change.campaign)
    skill, spell = catalogue.skill(key), intent.spell
    assert spell
    kept = [each.id for each in spell.effects if can_use(skill, each)]
    drafts.alter(
        change, draft, intent.choices.choose("skill", skill.id).choose("spell_effects", kept), strict=False
    )
    castable = (each for each in catalogue.offered(MagicAction) if can_use(skill, each))
    if not can_use(skill, spell.action) and (action := next(castable, None)):
        set_action(change, draft, action.id)


def set_effect(change: Change, draft: Draft, key: str, times: int) -> None:
    intent, catalogue = intent_of(draft, spell=True), catalogue_of(change.campaign)
    choices, had = intent.choices, intent.choices.spell_effects.count(key)
    effect = catalogue.take(MagicEffect, key) if times > had else catalogue.get(MagicEffect, key)
    if times > had and choices.spell not in effect.actions:
        raise Refused(f"{effect.name} is no effect of {catalogue.name_of('action', choices.spell)}.")
    if times > max(had, 1) and not effect.repeats:
        raise Refused(f"{effect.name} can be added only once.")
    effects = (*(each for each in choices.spell_effects if each != key), *[key] * times)
    if len(effects) > MOST_EFFECTS:
        raise Refused(f"A spell holds at most {MOST_EFFECTS} effects.")
    choices = choices.model_copy(update={"spell_effects": effects, "spell_name": ""})
    after = Intent(draft, choices, intent.scene)
    if draft.purpose == Purpose.ABILITY:
        targets = tuple(each.pk for each in after.targets[: after.most_targets])
        raises_the_dead = after.does(Does.RESURRECT) != intent.does(Does.RESURRECT)
        choices = choices.choose("more_targets", _usual_targets(after) if raises_the_dead else targets)
    _require_castable(change, intent, after)
    drafts.alter(change, draft, choices, strict=False)


def _require_castable(change: Change, before: Intent, after: Intent) -> None:
    """An effect that the rules forbid is refused to a player. A GM is asked to allow it."""
    assert before.spell
    assert after.spell
    grown = len(after.spell.effects) > len(before.spell.effects)
    new = [each for each in after.spell.objections if each not in set(before.spell.objections)]
    if grown and new and not (change.seat.is_gm or before.choices.overrule):
        raise Refused(new[0])


def set_implement(change: Change, draft: Draft, item: Item | None) -> None:
    intent = intent_of(draft, spell=True)
    if item and item not in implements_of(draft.roller):
        raise Refused(f"{item.name} is no implement that is at hand.")
    drafts.alter(change, draft, intent.choices, strict=False, item=item)


def conjurable(intent: Intent, *, for_gm: bool) -> list[Adversary | Gear]:
    """The library is the GM's secret, apart from the creatures that it marks as known to casters."""
    catalogue = intent.scene.catalogue
    creatures = (each for each in catalogue.offered(Adversary) if for_gm or each.conjurable)
    known: list[Adversary | Gear] = [*creatures, *catalogue.offered(Gear)]
    return list(filter(summon_size, known))


def set_wanted(change: Change, draft: Draft, written: str) -> None:
    intent = intent_of(draft)
    catalogue, entry = intent.scene.catalogue, wanted_in(intent.scene.catalogue, written)
    offered: Sequence[object] = ()
    if intent.does(Does.SUMMON):
        offered = conjurable(intent, for_gm=change.seat.is_gm)
    elif intent.does(Does.IMPROVISE):
        offered = catalogue.offered(Gear)
    if entry not in offered:
        raise Refused(f"{intent.name} cannot bring that.")
    drafts.alter(change, draft, intent.choices.choose("wanted", written), strict=False)


def aim_at(change: Change, draft: Draft, who: int, *, on: bool) -> None:
    """Where it reaches only one, a new target takes the place of the last."""
    intent = intent_of(draft)
    if on and who not in intent.candidates:
        raise Refused(f"{intent.name} cannot be aimed at them.")
    if on:
        require_on_stage(draft.roller)
    others = [each.pk for each in intent.targets if each.pk != who and not (on and intent.most_targets == 1)]
    choices = drafts.at_another_target(intent.choices).choose(
        "more_targets", [*others, who] if on else others
    )
    drafts.alter(change, draft, choices, strict=on and not change.seat.is_gm)


def save_spell(change: Change, draft: Draft, name: str) -> None:
    """One of the same name is replaced."""
    intent, sheet = intent_of(draft, spell=True), draft.roller
    assert intent.spell
    choices = intent.choices
    secret = isinstance(intent.wanted, Adversary) and not intent.wanted.conjurable
    values = {
        "name": name or intent.spell.name[: limits.NAME],
        "skill": choices.skill,
        "difficulty": min(intent.spell.difficulty[0], 10),
        "action": choices.spell,
        "effects": list(choices.spell_effects),
        "wanted": "" if secret else choices.wanted,
    }
    known = next((each for each in list_of(sheet, "spells") if each.name == values["name"]), None)
    if known is None:
        limits.check_list(len(list_of(sheet, "spells")))
        change.create(Spell(sheet=sheet, **values))
    elif not change.update(known, **values):
        raise Refused(f"{sheet.name} has already saved that as {known.name}.")
    sheet.tell(change, f"{sheet.name} saves a spell: {values['name']}")
    drafts.alter(change, draft, choices.choose("spell_name", values["name"]), strict=False)
