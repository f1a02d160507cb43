"""Making a character's choices at random."""

from collections import Counter

from rules.dice import Dice, pick
from rules.genesys.attack import shortfalls
from rules.genesys.catalogue import SHIPPED
from rules.genesys.creation import CharacterChoices, Creation
from rules.genesys.entries import Archetype, Career, Gear
from rules.genesys.growth import MAX_RANK_AT_CREATION, XpStep
from rules.refusal import Refused

_DEAREST_WEAPON = 350  # leaves enough for armor


def roll_motivation(creation: Creation, which: str, dice: Dice) -> Creation:
    if which not in SHIPPED.motivations:
        raise Refused(f"There is no motivation called “{which[:40]}”.")
    return creation.then(which, pick(dice, SHIPPED.motivations[which]))


def surprise(creation: Creation, dice: Dice) -> CharacterChoices:
    """Finish every unfinished step at random, keeping what was chosen, even if it is over budget."""
    catalogue = creation.catalogue
    for step, options in (("archetype", catalogue.offered(Archetype)), ("career", catalogue.offered(Career))):
        if step in creation.problems:
            if not options:
                raise Refused(f"This campaign offers no {step}. Add one with Custom….")
            creation = creation.then(step, pick(dice, [each.id for each in options]))
    creation = _free_ranks(creation, dice)
    if not creation.choices.bought:
        creation = spend_xp(creation, dice)
    if not creation.choices.cart:
        creation = go_shopping(creation, dice)
    for which in SHIPPED.motivations:
        if not getattr(creation.choices, which):
            creation = roll_motivation(creation, which, dice)
    name = creation.choices.name or f"{pick(dice, SHIPPED.first_names)} {pick(dice, SHIPPED.last_names)}"
    return creation.decide("name", name)


def ready_made(blank: Creation, career: str, dice: Dice) -> CharacterChoices:
    """One who is good at their career: trained in any magic that it has, and in a way to fight."""
    creation, catalogue = blank.then("career", career), blank.catalogue
    skills = [catalogue.skill(key) for key in creation.career_skills]
    magic = [each for each in skills if each.group == "magic"]
    uses = Counter(each.characteristic for each in (*skills, *magic * len(skills)))
    if archetypes := catalogue.offered(Archetype):
        suited = max(archetypes, key=lambda each: sum(getattr(each, name) * n for name, n in uses.items()))
        creation = creation.then("archetype", suited.id)
    fighting = [each for each in skills if each.group == "combat" and not each.barred_when_engaged]
    for skill in (*magic, *fighting[:1])[: creation.origin.career_picks]:
        creation = creation.then("career_rank", skill.id)
    creation, best = _free_ranks(creation, dice), XpStep("characteristic", uses.most_common(1)[0][0])
    if not creation.growth.objection(best):
        creation = creation.then("buy", str(best))
    return surprise(spend_xp(creation, dice), dice)


def _free_ranks(creation: Creation, dice: Dice) -> Creation:
    while "ranks" in creation.problems:
        if len(creation.career_ranks) < min(creation.origin.career_picks, len(creation.career_skills)):
            field, options = (
                "career_rank",
                [s for s in creation.career_skills if s not in creation.career_ranks],
            )
        else:
            field = "archetype_rank"
            options = [s.id for s in creation.archetype_options if s.id not in creation.archetype_ranks]
        with_room = [each for each in options if creation.growth.ranks.get(each, 0) < MAX_RANK_AT_CREATION]
        creation = creation.then(field, pick(dice, with_room or options))
    return creation


def spend_xp(creation: Creation, dice: Dice) -> Creation:
    """Characteristics that suit the career first, since they cannot be bought later."""
    skills = [creation.catalogue.skill(key) for key in creation.career_ranks]
    talents = [
        each for each in creation.growth.talents_for(1) if each.passive and each.effects and not each.choice
    ]
    wishes = (
        (3, [XpStep("characteristic", skill.characteristic) for skill in skills]),
        (1, [XpStep("talent", each.id) for each in talents]),
        (20, [XpStep("skill", key) for key in creation.career_skills]),
    )
    for times, buys in wishes:
        for _ in range(times):
            if affordable := [buy for buy in buys if not creation.growth.objection(buy)]:
                creation = creation.then("buy", str(pick(dice, affordable)))
    return creation


def go_shopping(creation: Creation, dice: Dice) -> Creation:
    stock = creation.catalogue.offered(Gear)
    weapons = [each for each in stock if each.kind == "weapon" and not any(shortfalls(creation.hero, each))]
    trained = [each for each in weapons if creation.growth.ranks.get(each.skill)]
    wishes = (
        [each for each in stock if each.medical and creation.growth.ranks.get("medicine")],
        [each for each in trained if each.price <= _DEAREST_WEAPON] or weapons,
        [each for each in stock if each.kind == "armor"],
        [each for each in stock if each.autohealer],
    )
    for options in wishes:
        if affordable := [each for each in options if each.price <= creation.money]:
            creation = creation.then("add_item", pick(dice, affordable).id)
    return creation
