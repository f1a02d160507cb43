"""Abilities that are a button on the sheet."""

from django.http import HttpRequest, HttpResponse

from campaign.inputs import fields
from campaign.journal.change import Change
from campaign.live.http import dialog, reads, writes
from campaign.live.screens import Screen
from campaign.people import access
from campaign.scum import crew as crews
from rules.refusal import Refused
from rules.scum.perks import BUTTONS, Does, Held
from sheets.characters.actions import require_in_play
from sheets.scum import money
from sheets.scum.models import Harm, Sheet
from sheets.scum.sheet.lookup import aboard, crewmate, own_sheet, sheets_in_play
from sheets.scum.sheet.numbers import mark_xp
from sheets.scum.sheet.stress import mark_stress, relieve_stress


def _button(sheet: Sheet, key: str | None) -> Held:
    require_in_play(sheet.character)
    for each in sheet.perks.buttons:
        if each.key == key:
            return each
    raise access.Missing(f"{sheet.name} has no such ability any more.")


@reads
def use_dialog(request: HttpRequest, screen: Screen, character_id: int) -> HttpResponse:
    sheet, crew = own_sheet(screen.seat, character_id), aboard(screen.campaign)
    harms = Harm.objects.filter(sheet__in=crew, patched=False).select_related("sheet__character")
    held = _button(sheet, request.GET.get("perk"))
    allies = [each for each in crew if each != sheet]
    return dialog(screen, "scum/sheet/dialogs.html:use", sheet=sheet, held=held, allies=allies, harms=harms)


@writes
def use(request: HttpRequest, change: Change, character_id: int) -> None:
    sheet = own_sheet(change.seat, character_id)
    held = _button(sheet, request.POST.get("perk"))
    perk, why = held.perk, held.source
    if not sheet.perks.at(*perk.on, *crews.crew_of(change.campaign).conditions).fitting(*BUTTONS).count(held):
        raise Refused(f"{why} cannot be used as things stand.")
    extras = fields.read_one(fields.Number(0, perk.extras, label="Extras", required=False), request, "extras")
    amount = perk.amount + (extras or 0)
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
            ally = crewmate(change.campaign, fields.read_one(fields.RowId(label="Ally"), request, "ally"))
            for each in {sheet.pk: sheet, ally.pk: ally}.values():
                relieve_stress(change, each, amount, why)
        case Does.GAMBIT_FOR_STRESS:
            _pay_with_gambit(
                change, sheet, fields.read_one(fields.Number(1, 20, label="Stress"), request, "cost"), why
            )
        case _:
            _patch(change, fields.read_one(fields.RowId(label="Harm", required=True), request, "harm"))


def _pay_with_gambit(change: Change, sheet: Sheet, cost: int, why: str) -> None:
    if cost > sheet.stress:
        raise Refused(f"{sheet.name} has only {sheet.stress} stress marked.")
    crews.spend_gambit(change, why)
    mark_stress(change, sheet, -cost, why)


def _patch(change: Change, harm_id: int) -> None:
    harm = access.found(Harm.objects.filter(sheet__in=sheets_in_play(change.campaign)), harm_id, "harm")
    if not change.update(harm, patched=True):
        raise Refused(f"{harm.name} is already patched.")
    change.say(f"{harm.sheet.name}'s {harm.name} brings no penalty for the rest of the job", tone="good")
