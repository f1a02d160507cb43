"""Talents and archetype abilities that are used outside a check."""

from campaign.genesys.party import party_of, spend_points
from campaign.journal.change import Change
from rules.genesys.effects import ON_CHECKS, Does
from rules.genesys.entries import Power
from rules.genesys.hero import HeroTalent
from rules.refusal import Refused
from sheets.characters.actions import require_in_play
from sheets.genesys.health import queue, vitals
from sheets.genesys.models import Sheet
from sheets.genesys.sheet import limits
from sheets.genesys.sheet.lookup import hero_of


def ready_for_anything(change: Change, sheet: Sheet) -> None:
    require_in_play(sheet.character)
    if sheet.power != Power.READY:
        raise Refused(f"{sheet.name} does not have {Power.READY.label}.")
    party = party_of(change.campaign)
    limits.use_once(change, sheet, party, limits.of_power(Power.READY))
    spend_points(change, party, f"{sheet.name} is {Power.READY.label}", gm=1)


def has_button(learned: HeroTalent) -> bool:
    """A talent that only changes checks is switched on in the builder instead."""
    effects = learned.talent.effects
    heals = any(effect.does is Does.HEAL_STRAIN for effect in effects)
    return heals or not (
        learned.talent.passive or (effects and all(each.does in ON_CHECKS for each in effects))
    )


def use_talent(change: Change, sheet: Sheet, key: str) -> None:
    """Pay for a talent. Whatever it changes, other than strain, waits in the queue."""
    require_in_play(sheet.character)
    hero = hero_of(sheet)
    learned = next((each for each in hero.talents if each.talent.id == key and has_button(each)), None)
    if learned is None:
        raise Refused(f"{sheet.name} has no such talent to use.")
    healing = sum(effect.amount for effect in learned.effects if effect.does is Does.HEAL_STRAIN)
    if healing and not sheet.strain:
        raise Refused(f"{sheet.name} has no strain to heal.")
    if learned.talent.strain and (fault := hero.strain_objection):
        raise Refused(fault)
    limits.use_once(change, sheet, party_of(change.campaign), limits.of_talent(learned.talent))
    sheet.tell(change, f"{sheet.name} uses {learned.name}")
    vitals.take_strain(change, sheet, learned.talent.strain - healing, learned.talent.name)
    for effect in learned.effects:
        if not (learned.talent.passive or effect.does is Does.HEAL_STRAIN or effect.does in ON_CHECKS):
            queue.add_pending(change, sheet, learned.name, effect)
