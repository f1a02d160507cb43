"""Handing cred to the ship, a stash or a crewmate."""

from django.http import HttpRequest, HttpResponse

from campaign.inputs import fields
from campaign.journal.change import Change
from campaign.live.http import dialog, reads, writes
from campaign.live.screens import Screen
from campaign.scum.crew import crew_of
from sheets.scum import money
from sheets.scum.sheet.lookup import crew_sheets, crewmate, own_sheet


@reads
def move_dialog(request: HttpRequest, screen: Screen, character_id: int) -> HttpResponse:
    sheet = own_sheet(screen.seat, character_id)
    allies = [each for each in crew_sheets(screen.campaign) if each != sheet]
    crew = crew_of(screen.campaign)
    return dialog(screen, "scum/sheet/dialogs.html:move_cred", sheet=sheet, allies=allies, crew=crew)


@writes
def move(request: HttpRequest, change: Change, character_id: int) -> None:
    sheet, to = own_sheet(change.seat, character_id), request.POST.get("to")
    amount = fields.read_one(fields.Number(1, 99, label="Cred"), request, "amount")
    if to in ("ship", "pocket", "stash"):
        money.move_own(change, sheet, to, amount)
    else:
        ally = crewmate(change.campaign, fields.read_one(fields.RowId(label="Where to"), request, "to"))
        money.give(change, sheet, ally, amount)
