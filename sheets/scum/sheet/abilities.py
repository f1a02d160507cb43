"""Abilities that are a button on the sheet."""

from dataclasses import dataclass

from campaign.journal.change import Change
from campaign.people import access
from campaign.scum import crew as crews
from campaign.state.reading import row_in
from rules.refusal import Refused
from rules.scum.perks import BUTTONS, Does, HeldPerk
from sheets.characters.actions import require_in_play
from sheets.scum import money
from sheets.scum.models import Harm, Sheet
from sheets.scum.sheet.lookup import crewmate, sheets_in_play
from sheets.scum.sheet.numbers import mark_xp
from sheets.scum.sheet.stress import mark_stress, relieve_stress


@dataclass
class Picks:
    """What an ability's dialog asks for."""

    extras: int = 0
    ally_id: int | None = None
    stress: int = 0
    harm_id: int | None = None


def button(sheet: Sheet, key: str | None) -> HeldPerk:
    require_in_play(sheet.character)
    for each in sheet.perks.buttons:
        if each.key == key:
            return each
    raise access.Missing(f"{sheet.name} has no such ability any more.")


def use(change: Change, sheet: Sheet, held: HeldPerk, picks: Picks) -> None:
    perk, why = held.perk, held.source
    if not sheet.perks.at(*perk.on, *crews.crew_of(change.campaign).conditions).fitting(*BUTTONS).count(held):
        raise Refused(f"{why} cannot be used as things stand.")
    amount = perk.amount + picks.extras
    change.say(f"{sheet.name} uses {why}: {perk.when}")
    match perk.does:
        case Does.SPEND_STRESS:
            mark_stress(change, sheet, amount, why)
        case Does.SPEND_CRED:
            money.pay(change, sheet, amount, why)
        case Does.CLEAR_STRESS:
            relieve_stress(change, sheet, amount, why)
        case Does.XP:
            mark_xp(change, sheet, "playbook", amount, why)
        case Does.CREW_XP:
            crews.move(change, "xp", amount, why)
        case Does.SHARE_RELIEF:
            ally = crewmate(change.campaign, picks.ally_id)
            for each in {sheet.pk: sheet, ally.pk: ally}.values():
                relieve_stress(change, each, amount, why)
        case Does.GAMBIT_FOR_STRESS:
            _pay_with_gambit(change, sheet, picks.stress, why)
        case Does.PATCH:
            _patch(change, picks.harm_id)


def _pay_with_gambit(change: Change, sheet: Sheet, cost: int, why: str) -> None:
    if cost > sheet.stress:
        raise Refused(f"{sheet.name} has only {sheet.stress} stress marked.")
    crews.spend_gambit(change, why)
    mark_stress(change, sheet, -cost, why)


def _patch(change: Change, harm_id: int | None) -> None:
    harm = row_in(Harm.objects.filter(sheet__in=sheets_in_play(change.campaign)), harm_id, "harm")
    if not change.update(harm, patched=True):
        raise Refused(f"{harm.name} is already patched.")
    change.say(f"{harm.sheet.name}'s {harm.name} brings no penalty for the rest of the job", tone="good")
