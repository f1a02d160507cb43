"""Why an ability that someone has written would do nothing, or less than it says."""

from collections.abc import Iterator

from rules.genesys.catalogue import Catalogue
from rules.genesys.effects import Effect
from rules.genesys.entries import Ability, Attachment, Gear, MagicAction, MagicEffect, Skill, Talent
from rules.genesys.sentences import phrase
from rules.genesys.words import (
    ABOUT_THE_ITEM,
    GROWTH,
    ITEM_NUMBERS,
    LASTING,
    Aim,
    Checks,
    Choose,
    Does,
    Family,
    If,
    Lasts,
    Per,
    When,
    Who,
)

_FROM_A_ROLL = (Per.SUCCESS, Per.ODD_SUCCESS, Per.TWO_SUCCESSES, Per.ADVANTAGE)
_GROUPS = {Checks.SOCIAL: "social", Checks.KNOWLEDGE: "knowledge", Checks.SPELL: "magic"}
_OF_THE_SHEET = (If.ARMED, If.STRAINED, If.DOWN, If.EXHAUSTED, If.STANDING, If.UNBURNT)
_CHARACTERISTICS = (Choose.CHARACTERISTIC, Choose.PHYSICAL)


def faults(ability: Ability, catalogue: Catalogue) -> Iterator[str]:
    for place, effect in enumerate(ability.effects, 1):
        found = (
            *_in_itself(effect, catalogue),
            *_for_whom(effect, ability),
            *_how_much(effect, ability),
            *_when(effect, ability),
        )
        yield from (f"Effect {place} ({phrase(effect, catalogue.name_of)}): {each}" for each in found)
    yield from _costs(ability)
    yield from _unused(ability)


def _in_itself(effect: Effect, catalogue: Catalogue) -> Iterator[str]:
    does = effect.does
    if effect.when not in does.moments:
        yield f"it cannot apply {effect.when.label}, only {' or '.join(each.label for each in does.moments)}."
    if not effect.amount:
        yield "an amount of 0 changes nothing."
    if does.names not in ("", "skills", "characteristics") and not effect.what:
        yield f"say which {does.names}."
    if does.names == "skills" and does is not Does.RANKS and not effect.skills:
        yield "name a skill."
    if does is Does.NOTE and not effect.story:
        yield "write what happens."
    skills = filter(None, (catalogue.find(Skill, each) for each in effect.skills))
    if (
        effect.checks in _GROUPS
        and effect.skills
        and all(each.group != _GROUPS[effect.checks] for each in skills)
    ):
        yield f"none of its skills is rolled for {effect.checks.label}."
    narrowed = effect.against or effect.checks or effect.story or (effect.skills and not does.names)
    conditional = effect.when is When.ALWAYS and effect.condition not in (If.ANYWAY, *ABOUT_THE_ITEM)
    if does.family is Family.SHEET and does not in GROWTH and (narrowed or conditional):
        yield "it changes the sheet, so it cannot be narrowed to some checks."


def _for_whom(effect: Effect, ability: Ability) -> Iterator[str]:
    of_an_item = effect.who is Who.ITEM or effect.condition in ABOUT_THE_ITEM
    if of_an_item and not isinstance(ability, Gear | Attachment):
        yield "only an item or an attachment has an item to act on."
    if effect.who is Who.ITEM and effect.does not in ITEM_NUMBERS:
        yield "an item has no such number."
    if effect.does in (Does.ENCUMBRANCE, Does.HARD_POINTS) and effect.who is not Who.ITEM:
        yield "only an item has that, so it must be for the item."
    if effect.condition is If.SMALL_FLYER and effect.who is not Who.VEHICLE:
        yield "that condition is about a vehicle, so it must be for the vehicle that you pilot."
    if effect.who is Who.VEHICLE and effect.does.family is Family.DEED:
        yield "a vehicle gains only what lasts, or what answers a hit."
    if effect.who in (Who.ALLIES, Who.ENEMIES, Who.OTHERS):
        on_their_checks = effect.does.family is Family.CHECK or effect.when is When.ROLLED
        if effect.against or not on_their_checks:
            yield f"only their own checks can be changed for {effect.who.label}. Give it a target instead."
    targeted = ability.aim or ability.requires or isinstance(ability, MagicEffect)
    if effect.who is Who.TARGET and effect.when is not When.HIT:
        if effect.when in (When.ALWAYS, When.ROLL):
            yield "a target gets only what happens when it is used, or on a hit."
        elif not targeted:
            yield "it is for the target, so say whom the ability is used on."
    if effect.checks is Checks.ITS and not (isinstance(ability, Gear | Attachment) or ability.requires):
        yield "no check is made with this, since it is no item and needs no talent."


def _how_much(effect: Effect, ability: Ability) -> Iterator[str]:
    rolled = ability.check_skills or ability.requires or isinstance(ability, MagicEffect)
    if effect.per == Per.PAID and not ability.up_to:
        yield "it counts the points used, so say how many can be."
    if (
        effect.per in _FROM_A_ROLL
        and effect.when is not When.HIT
        and not (rolled and effect.when is When.USED)
    ):
        yield "it counts a roll's symbols, so it must follow the ability's own check, or a hit."
    if effect.price and not (rolled and effect.when in (When.USED, When.ENDS)):
        yield "it is bought with symbols, so it must follow the ability's own check."
    if effect.per in (Per.KNOWLEDGE, Per.CASTING) and not isinstance(ability, MagicAction | MagicEffect):
        yield "only a spell has that measure. Pick a skill or a characteristic by name."
    unnamed = effect.does in GROWTH and not (effect.skills or effect.characteristics)
    by_rating = effect.per == Per.CHOICE or (unnamed and effect.does is Does.CHARACTERISTIC)
    if by_rating and ability.choice not in _CHARACTERISTICS:
        yield "name a characteristic, or have one chosen as it is gained."
    elif (unnamed or effect.checks is Checks.CHOSEN) and not ability.choice:
        yield "it needs something to be chosen as it is gained."


def _when(effect: Effect, ability: Ability) -> Iterator[str]:
    trigger, part_of_another = ability.trigger, ability.requires or isinstance(ability, MagicEffect)
    if (
        effect.when is When.USED
        and ability.passive
        and not (part_of_another or isinstance(ability, MagicAction))
    ):
        yield "a passive ability is never used. Give it an activation, or have the effect apply always."
    must_last = effect.when is When.ENDS or (effect.when is When.USED and effect.does.family in LASTING)
    if effect.when is When.TURN and not ability.passive:
        must_last = True
    if must_last and not (ability.lasts or isinstance(ability, MagicEffect)):
        yield "it would end as it began. Say how long the ability lasts."
    if effect.when in (When.ROLLED, When.MANEUVER) and trigger not in (effect.when, When.USED):
        yield f"the ability is offered {trigger.label}, so this would never be."
    if effect.when is When.HIT and trigger in (When.ROLLED, When.MANEUVER):
        yield f"the ability is offered {trigger.label}, so this would never be."
    at_once = effect.when is When.USED and effect.does.family not in LASTING
    if at_once and effect.condition not in (If.ANYWAY, *_OF_THE_SHEET):
        yield "that condition is about a check, and this happens at once."
    if (
        effect.does.family is Family.MAGIC
        and effect.when is When.ALWAYS
        and not getattr(ability, "implement", 0)
    ):
        yield "only an implement can do that."


def _costs(ability: Ability) -> Iterator[str]:
    trigger = ability.trigger
    costs = ability.strain or ability.story_points or ability.money or ability.symbols or ability.up_to
    if isinstance(ability, MagicAction | MagicEffect):
        return
    if ability.passive and (costs or ability.check_skills or (ability.limit and trigger is not When.ROLL)):
        yield (
            "A passive ability is never paid for, so it can have no cost, "
            "limit or check. Give it an activation."
        )
    elif ability.effects and trigger is When.ALWAYS and not ability.passive:
        yield (
            "All of its effects apply always, so using it would do nothing. "
            "Make it passive, or say when they apply."
        )
    if ability.symbols and trigger not in (When.ROLLED, When.HIT):
        yield "It costs symbols, so it must be offered after a roll or on a hit."
    if ability.money and not (trigger is When.ROLL or ability.check_skills):
        yield "Its price in money follows a check's difficulty, so it must be offered before a roll."
    if ability.up_to and not any(each.per == Per.PAID for each in ability.effects):
        yield "Points can be put into it, but no effect counts them."
    if ability.up_to and (trigger not in (When.ROLL, When.USED) or ability.check_skills):
        yield "Points can be put in only by its button or before a roll, and not with a check of its own."


def _unused(ability: Ability) -> Iterator[str]:
    effects = ability.effects
    if ability.against_skill and not (ability.check_skills and ability.aim):
        yield "It is rolled against a skill, so it needs a check and a target."
    if ability.aim is not Aim.NOBODY and ability.trigger is not When.USED and not ability.requires:
        yield "Only an ability that is used by its button has targets to pick."
    if ability.targets in _FROM_A_ROLL and not ability.check_skills:
        yield "Its targets are counted from a roll, so it needs a check."
    if ability.lasts and effects and not any(each.when is not When.ALWAYS for each in effects):
        yield "It lasts for a time, but all of its effects apply always."
    if ability.ends_if and ability.lasts is Lasts.INSTANT:
        yield "It can end early, so say how long it lasts."
    uses_choice = any(
        each.checks is Checks.CHOSEN or each.per == Per.CHOICE or each.what == "chosen" or each.does in GROWTH
        for each in effects
    )
    if ability.choice and not uses_choice:
        yield "Something is chosen as it is gained, but no effect uses that."
    if ability.choice and not isinstance(ability, Talent | Gear):
        yield "Only a talent or an item asks for a choice."
    if ability.requires == ability.id != "":
        yield "It cannot need itself."
    if isinstance(ability, MagicEffect) and not ability.actions:
        yield "Tick the actions that it can be added to."
    if isinstance(ability, MagicAction) and not ability.check_skills:
        yield "Tick the skills that can cast it."
