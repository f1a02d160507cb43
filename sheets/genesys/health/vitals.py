"""Wounds and strain."""

from dataclasses import replace

from campaign.journal.change import Change
from campaign.journal.kinds import Kind
from rules.genesys import health
from rules.genesys.hero import Hero
from rules.reasons import counted
from sheets.genesys.models import Sheet
from sheets.genesys.sheet.lookup import audience_for, hero_of
from sheets.genesys.sheet.numbers import NUMBERS, set_number


def take_wounds(
    change: Change, sheet: Sheet, amount: int, why: str = "", *, vicious: int = 0, injures: bool = True
) -> int:
    """Take wounds, or heal with a negative amount. Returns how far the track moved."""
    hero = hero_of(sheet)
    wounding = health.wound(hero, amount)
    set_number(change, sheet, "wounds", wounding.wounds, why)
    _tell_of_incapacity(change, sheet, hero)
    if wounding.injuries and injures:
        change.rely_on(sheet, "wounds")  # with fewer before these, the threshold might have held
        change.update(sheet, injuries_due=sheet.injuries_due + wounding.injuries)
        change.update(sheet, due_vicious=max(sheet.due_vicious, vicious))
        sheet.tell(
            change,
            f"{sheet.name} must roll {counted(wounding.injuries, 'critical injury', 'critical injuries')}",
            tone="bad",
        )
    return sheet.wounds - hero.wounds


def take_strain(change: Change, sheet: Sheet, amount: int, why: str = "") -> int:
    """Likewise for strain."""
    if not amount:
        return 0
    hero = hero_of(sheet)
    if not hero.has_strain:
        return take_wounds(change, sheet, max(amount, 0), why)
    set_number(change, sheet, "strain", min(max(sheet.strain + amount, 0), NUMBERS["strain"].high), why)
    _tell_of_incapacity(change, sheet, hero)
    return sheet.strain - hero.strain


def take_damage(change: Change, sheet: Sheet, damage: int, *, to_strain: bool, soaked: bool) -> None:
    hero = hero_of(sheet)
    soak = max(hero.soak.value, 0) if soaked else 0
    why = f"{damage} damage less {soak} {hero.soak_name.lower()}" if soaked else ""
    if damage <= soak:
        sheet.tell(change, f"{sheet.subject.does('takes')} nothing: {why}")
    elif to_strain:
        take_strain(change, sheet, damage - soak, why)
    else:
        take_wounds(change, sheet, damage - soak, why)


def _tell_of_incapacity(change: Change, sheet: Sheet, before: Hero) -> None:
    after = replace(before, wounds=sheet.wounds, strain=sheet.strain)
    if after.incapacitated != before.incapacitated:
        state = after.rough_state if after.incapacitated else "up again"
        sheet.tell(
            change, f"{sheet.subject.does('is')} {state}", tone="bad" if after.incapacitated else "good"
        )
        if after.incapacitated:  # anyone can see who falls
            change.highlight(Kind.HARM, f"{sheet.subject.does('is')} {state}", audience=audience_for(sheet))
    elif after.standing != before.standing:
        sheet.tell(change, f"{sheet.name}: {after.rough_state}")
