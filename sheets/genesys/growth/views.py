from django import forms
from django.http import HttpRequest, HttpResponse

from campaign.genesys.party import party_of
from campaign.inputs import fields
from campaign.journal.change import Change
from campaign.live.http import dialog, page, reads, writes
from campaign.live.screens import Screen
from campaign.people import access
from rules.genesys.growth import XpStep
from rules.refusal import Refused
from sheets.genesys import sessions
from sheets.genesys.growth import ledger
from sheets.genesys.sheet.lookup import own_sheet, party_sheets
from sheets.genesys.stat_blocks.keeping import following_talents

MOST_AWARDED = 1000


class AwardForm(forms.Form):
    amount = fields.Number(1, MOST_AWARDED, label="XP")
    why = fields.Name(label="For", required=False)


@reads
def advance(request: HttpRequest, screen: Screen, character_id: int) -> HttpResponse:
    return page(request, screen.showing(f"advance:{character_id}"), "genesys/advance.html")


def _buy(request: HttpRequest) -> tuple[XpStep, int | None]:
    shown = fields.read_one(fields.Number(0, 999, label="Rank", required=False), request, "level")
    return XpStep.read(fields.read_with_details(fields.Name(label="Choice"), request)), shown


@writes
def buy(request: HttpRequest, change: Change, character_id: int) -> None:
    sheet = own_sheet(change.seat, character_id)
    with following_talents(change, sheet):
        ledger.buy_step(change, sheet, *_buy(request))


@writes
def refund(request: HttpRequest, change: Change, character_id: int) -> None:
    sheet = own_sheet(change.seat, character_id)
    with following_talents(change, sheet):
        ledger.refund_step(change, sheet, *_buy(request))


@reads
def award_dialog(request: HttpRequest, screen: Screen) -> HttpResponse:
    access.require_gm(screen.seat, "award XP")
    party_of(screen.campaign)  # another game's campaign has none
    return dialog(screen, "genesys/party.html:award", sheets=party_sheets(screen.campaign))


@writes
def award(request: HttpRequest, change: Change) -> None:
    access.require_gm(change.seat, "award XP")
    form = fields.read(AwardForm, request)
    _award_ticked(request, change, form["amount"], form["why"] or "Awarded")


@reads
def ending_dialog(request: HttpRequest, screen: Screen) -> HttpResponse:
    access.require_gm(screen.seat, "end the session")
    party_of(screen.campaign)
    session, sheets = sessions.under_way(screen.campaign.id), party_sheets(screen.campaign)
    return dialog(screen, "genesys/party.html:ending", ended=session, sheets=sheets)


@writes
def end_session(request: HttpRequest, change: Change) -> None:
    access.require_gm(change.seat, "end the session")
    party_of(change.campaign)
    amount = fields.read_one(fields.Number(0, MOST_AWARDED, label="XP", required=False), request, "amount")
    sessions.end_session(change)
    if amount:
        _award_ticked(request, change, amount, "End of session")


def _award_ticked(request: HttpRequest, change: Change, amount: int, why: str) -> None:
    chosen = request.POST.getlist("character")
    sheets = [sheet for sheet in party_sheets(change.campaign) if str(sheet.pk) in chosen]
    if not sheets:
        raise Refused("Tick at least one character to award it to.")
    for sheet in sheets:
        ledger.award(change, sheet, amount, why)
