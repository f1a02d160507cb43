from django.http import HttpRequest, HttpResponse

from campaign.inputs import fields
from campaign.journal.change import Change
from campaign.live.http import dialog, reads, writes
from campaign.live.screens import Screen
from rules.scum.perks import Does, Perk
from sheets.scum.models import Harm
from sheets.scum.sheet import abilities
from sheets.scum.sheet.lookup import aboard, own_sheet


@reads
def use_dialog(request: HttpRequest, screen: Screen, character_id: int) -> HttpResponse:
    sheet, crew = own_sheet(screen.seat, character_id), aboard(screen.campaign)
    harms = Harm.objects.filter(sheet__in=crew, patched=False).select_related("sheet__character")
    held = abilities.button(sheet, request.GET.get("perk"))
    allies = [each for each in crew if each != sheet]
    return dialog(screen, "scum/sheet/dialogs.html:use", sheet=sheet, held=held, allies=allies, harms=harms)


@writes
def use(request: HttpRequest, change: Change, character_id: int) -> None:
    sheet = own_sheet(change.seat, character_id)
    held = abilities.button(sheet, request.POST.get("perk"))
    abilities.use(change, sheet, held, _picks(request, held.perk))


def _picks(request: HttpRequest, perk: Perk) -> abilities.Picks:
    extras = fields.read_one(fields.Number(0, perk.extras, label="Extras", required=False), request, "extras")
    picks = abilities.Picks(extras=extras or 0)
    if perk.does is Does.SHARE_RELIEF:
        picks.ally_id = fields.read_one(fields.RowId(label="Ally"), request, "ally")
    elif perk.does is Does.GAMBIT_FOR_STRESS:
        picks.stress = fields.read_one(fields.Number(1, 20, label="Stress"), request, "cost")
    elif perk.does is Does.PATCH:
        picks.harm_id = fields.read_one(fields.RowId(label="Harm", required=True), request, "harm")
    return picks
