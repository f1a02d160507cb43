"""Changing a sheet's numbers, skills, talents and spells directly, with no roll and no XP."""

from campaign.genesys.catalogue import catalogue_of
from campaign.inputs import limits
from campaign.journal.change import Change
from campaign.people import access
from campaign.people.models import Campaign
from rules.genesys.entries import Power, Skill, Talent
from rules.genesys.growth import needs_choice
from rules.refusal import Refused
from sheets.genesys.growth import ledger
from sheets.genesys.health import vitals
from sheets.genesys.models import Sheet, SkillRank, Spell, TalentRank
from sheets.genesys.sheet import numbers


def enter_number(change: Change, sheet: Sheet, field: str, value: int, *, by_hand: bool) -> None:
    """Outside edit mode, wounds and strain have their consequences."""
    if field == "xp":
        ledger.award(change, sheet, value - sheet.xp, "Set by hand")
    elif field == "wounds" and not by_hand:
        vitals.take_wounds(change, sheet, value - sheet.wounds)
    elif field == "strain" and not by_hand:
        vitals.take_strain(change, sheet, value - sheet.strain)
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


def set_power(change: Change, sheet: Sheet, power: Power) -> None:
    if change.update(sheet, power=power):
        sheet.tell(change, f"{sheet.name}'s archetype ability is now {power.label} (by hand)")


def add_talent(change: Change, sheet: Sheet, talent: Talent, choice: str) -> None:
    if not talent.ranked and sheet.talents.filter(key=talent.id).exists():
        raise Refused(f"{sheet.name} already has {talent.name}.")
    limits.check_list(sheet.talents.count())
    change.create(TalentRank(sheet=sheet, key=talent.id, choice=choice if needs_choice(talent) else ""))
    sheet.tell(change, f"{sheet.name} gains {talent.name} (by hand)")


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
