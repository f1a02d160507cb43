"""Wounds and strain."""

from django.dispatch import Signal

from campaign.genesys.party import party_of
from campaign.journal.change import Change
from campaign.journal.kinds import Kind
from rules.genesys import health
from rules.genesys.hero import Hero
from rules.genesys.words import Does
from rules.reasons import counted, signed
from sheets.genesys.models import Sheet
from sheets.genesys.sheet.lookup import audience_for, hero_of, vehicle_of
from sheets.genesys.sheet.numbers import NUMBERS, set_number

fell = Signal()
"""Sent with a `change`, and the `sheet` of someone who has just been incapacitated."""


def take_wounds(
    change: Change, sheet: Sheet, amount: int, why: str = "", *, vicious: int = 0, injures: bool = True
) -> int:
    """Take wounds, or heal with a negative amount. Returns how far the track moved."""
    hero = hero_of(sheet)
    wounding = health.wound(hero, amount)
    set_number(change, sheet, "wounds", wounding.wounds, why)
    moved = sheet.wounds - hero.wounds
    tell_of_incapacity(change, sheet, hero)
    if wounding.injuries and injures:
        change.rely_on(sheet, "wounds")  # with fewer before these, the threshold might have held
        change.update(sheet, injuries_due=sheet.injuries_due + wounding.injuries)
        change.update(sheet, due_vicious=max(sheet.due_vicious, vicious))
        noun = ("critical hit", "") if sheet.is_vehicle else ("critical injury", "critical injuries")
        sheet.tell(change, f"{sheet.name} must roll {counted(wounding.injuries, *noun)}", tone="bad")
    return moved


def take_strain(change: Change, sheet: Sheet, amount: int, why: str = "", *, exactly: bool = False) -> int:
    """Likewise for strain. `exactly` is for a track that is being set right, to which no curse adds."""
    if not amount:
        return 0
    hero = hero_of(sheet)
    if amount > 0 and not exactly and (more := hero.ranks_with(Does.ENERVATE)):
        amount = max(amount + more, 0)
        why = ", ".join(filter(None, (why, f"{signed(more)} for {hero.source_of(Does.ENERVATE)}")))
    if not hero.has_strain:
        return take_wounds(change, sheet, max(amount, 0), why)
    set_number(change, sheet, "strain", min(max(sheet.strain + amount, 0), NUMBERS["strain"].high), why)
    moved = sheet.strain - hero.strain
    if sheet.is_vehicle and moved > 0:
        change.update(vehicle_of(sheet), strained_on=party_of(change.campaign).day)
    tell_of_incapacity(change, sheet, hero)
    return moved


def take_damage(
    change: Change, sheet: Sheet, damage: int, *, to_strain: bool, soaked: bool, hit: bool = False
) -> None:
    """A `hit` is lessened as an attack's would be, by whatever lessens every one."""
    hero = hero_of(sheet)
    parts = [(hero.soak_name.lower(), max(hero.soak.value, 0))] if soaked else []
    for held, effect in hero.always if soaked and hit else ():
        if effect.does is Does.DAMAGE and effect.against and not (effect.checks or effect.condition):
            parts.append((f"for {held.name}", -effect.amount))
    soak = sum(amount for _, amount in parts)
    why = (
        f"{damage} damage less {' and '.join(f'{amount} {what}' for what, amount in parts)}" if soaked else ""
    )
    change.file_under(Kind.HARM, sheet.character.audience)
    if damage <= soak:
        sheet.tell(change, f"{sheet.subject.does('takes')} nothing: {why}")
    elif to_strain:
        take_strain(change, sheet, damage - soak, why)
    else:
        take_wounds(change, sheet, damage - soak, why)


def tell_of_incapacity(change: Change, sheet: Sheet, before: Hero) -> None:
    after = hero_of(sheet)
    if after.incapacitated != before.incapacitated:
        state = after.rough_state if after.incapacitated else "up again"
        sheet.tell(
            change, f"{sheet.subject.does('is')} {state}", tone="bad" if after.incapacitated else "good"
        )
        if after.incapacitated:  # anyone can see who falls
            change.highlight(Kind.HARM, f"{sheet.subject.does('is')} {state}", audience=audience_for(sheet))
            fell.send(Sheet, change=change, sheet=sheet)
    elif after.standing != before.standing:
        sheet.tell(change, f"{sheet.name}: {after.rough_state}")
