"""Changing a sheet's numbers, skills, talents and spells directly, with no roll and no XP."""

from collections.abc import Sequence
from typing import NamedTuple

from campaign.genesys.catalogue import catalogue_of
from campaign.inputs import limits
from campaign.journal.change import Change
from campaign.people import access
from campaign.people.models import Campaign
from campaign.state.reading import list_of
from rules.genesys.abilities import BETWEEN_CHOICES
from rules.genesys.choosing import choice_objection, names_of
from rules.genesys.entries import Ability, Skill, Talent
from rules.refusal import Refused
from sheets.genesys.growth import ledger
from sheets.genesys.health import vitals
from sheets.genesys.models import Item, Sheet, SkillRank, Spell, TalentRank
from sheets.genesys.sheet import numbers
from sheets.genesys.sheet.lookup import hero_of


def enter_number(change: Change, sheet: Sheet, field: str, value: int, *, by_hand: bool) -> None:
    """Outside edit mode, wounds and strain have their consequences."""
    if field == "xp":
        ledger.award(change, sheet, value - sheet.xp, "Set by hand")
    elif field == "wounds" and not by_hand:
        vitals.take_wounds(change, sheet, value - sheet.wounds)
    elif field == "strain" and not by_hand:
        vitals.take_strain(change, sheet, value - sheet.strain, exactly=True)
    else:
        numbers.set_number(change, sheet, field, value, "by hand" if by_hand else "")


def skill_and_row(campaign: Campaign, sheet: Sheet, key: str) -> tuple[Skill, SkillRank]:
    """One that the campaign has dropped stays open to whoever has it in their career or has ranks."""
    catalogue = catalogue_of(campaign)
    row = numbers.skill_row(sheet, catalogue.skill(key).id)
    return catalogue.skill(key) if row.ranks or row.career else catalogue.take(Skill, key), row


def set_ranks(change: Change, sheet: Sheet, skill: Skill, row: SkillRank, ranks: int) -> None:
    was = row.ranks
    if change.update(row, ranks=ranks):
        sheet.tell(change, f"{sheet.name}: {skill.name} {was} → {ranks} (by hand)")


def set_career(change: Change, sheet: Sheet, skill: Skill, row: SkillRank, *, career: bool) -> None:
    if change.update(row, career=career):
        when = "now" if career else "no longer"
        sheet.tell(change, f"{sheet.name}: {skill.name} is {when} a career skill (by hand)")


def set_abilities(change: Change, sheet: Sheet, abilities: Sequence[Ability]) -> None:
    limits.check_list(len(abilities) - 1)
    if change.update(sheet, power=" ".join(dict.fromkeys(each.id for each in abilities))):
        names = ", ".join(each.name for each in abilities) or "none"
        sheet.tell(change, f"{sheet.name}'s abilities are now: {names} (by hand)")


def add_talent(change: Change, sheet: Sheet, talent: Talent, chosen: Sequence[str]) -> None:
    """What does not fit the talent's own choice is left for later."""
    if not talent.ranked and sheet.talents.filter(key=talent.id).exists():
        raise Refused(f"{sheet.name} already has {talent.name}.")
    limits.check_list(sheet.talents.count())
    fault = choice_objection(talent, chosen, catalogue_of(change.campaign))
    change.create(
        TalentRank(sheet=sheet, key=talent.id, choice="" if fault else BETWEEN_CHOICES.join(chosen))
    )
    sheet.tell(change, f"{sheet.name} gains {talent.name} (by hand)")


class OpenChoice(NamedTuple):
    row: TalentRank | Item
    ability: Ability
    rank: int = 1
    taken: tuple[str, ...] = ()


def open_choice(sheet: Sheet, key: str) -> OpenChoice:
    """For a talent, its first rank that has chosen nothing. An item can always choose again."""
    kind, _, own = key.partition("-")
    item = next((each for each in list_of(sheet, "items") if (kind, own) == ("item", str(each.id))), None)
    if item and item.belonging.plain.choice:
        return OpenChoice(item, item.belonging.plain)
    learned = next(
        (each for each in hero_of(sheet).talents if each.held.id == key and each.talent.choice), None
    )
    ranks = [each for each in list_of(sheet, "talents") if each.key == own]
    for place, row in enumerate(ranks if learned else (), 1):
        if learned and not row.choice:
            return OpenChoice(row, learned.talent, place, learned.chosen)
    raise Refused("That has nothing left to choose.")


def make_choice(change: Change, sheet: Sheet, choice: OpenChoice, chosen: Sequence[str]) -> None:
    catalogue, row = catalogue_of(change.campaign), choice.row
    if fault := choice_objection(choice.ability, chosen, catalogue, choice.rank, choice.taken):
        raise Refused(fault)
    values = {"choices": list(chosen)} if isinstance(row, Item) else {"choice": BETWEEN_CHOICES.join(chosen)}
    if change.update(row, **values):
        sheet.tell(
            change,
            f"{sheet.subject.whose} {choice.ability.name}: {names_of(choice.ability, chosen, catalogue)}",
        )


def remove_talent(change: Change, sheet: Sheet, key: str) -> None:
    talent, rank = catalogue_of(change.campaign).get(Talent, key), sheet.talents.filter(key=key).last()
    if rank is None:
        raise access.Missing(f"{sheet.name} does not have {talent.name}.")
    change.delete(rank)
    sheet.tell(change, f"{sheet.name} loses {'a rank of ' if talent.ranked else ''}{talent.name} (by hand)")


def add_spell(change: Change, sheet: Sheet, spell: Spell) -> None:
    skill = catalogue_of(change.campaign).take(Skill, spell.skill)
    if skill.group != "magic":
        raise Refused(f"{skill.name} is not a magic skill.")
    limits.check_list(sheet.spells.count())
    change.create(spell)
    sheet.tell(change, f"{sheet.name} saves a spell: {spell.name}")


def remove_spell(change: Change, sheet: Sheet, spell: Spell) -> None:
    sheet.tell(change, f"{sheet.name} forgets a spell: {spell.name}")
    change.delete(spell)
