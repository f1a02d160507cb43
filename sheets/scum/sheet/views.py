"""Taps on a sheet's tracks and boxes, and its texts."""

from django.http import HttpRequest, HttpResponse

from campaign.inputs import fields
from campaign.journal.actions import save_text
from campaign.journal.change import Change
from campaign.live.http import dialog, reads, writes
from campaign.live.screens import Screen
from campaign.people import access
from campaign.state.reading import row_in
from rules.scum.harm import HEALING_SEGMENTS
from rules.scum.position import Position
from rules.scum.tracks import Armor, Load
from sheets.characters.views.character import by_hand
from sheets.scum.consequences.actions import set_position_by_hand
from sheets.scum.job.cycle import note_load
from sheets.scum.rolls import flashbacks
from sheets.scum.sheet import harm, load, numbers, stress
from sheets.scum.sheet.forms import FlashbackForm
from sheets.scum.sheet.lookup import own_sheet

_TEXTS = {
    "alias": fields.Name(label="Alias", required=False),
    "playbook": fields.Name(label="Playbook"),
    "xp_trigger": fields.Name(label="Xp trigger", required=False),
    "heritage": fields.Name(label="Heritage", required=False),
    "background": fields.Name(label="Background", required=False),
    "vice": fields.Name(label="Vice", required=False),
    "vice_detail": fields.Line(label="Vice detail", required=False),
}


@writes
def set_text(request: HttpRequest, change: Change, character_id: int, field: str) -> None:
    sheet = own_sheet(change.seat, character_id)
    if field not in _TEXTS:
        raise access.Missing("A sheet has no such text.")
    text, label = fields.read_one(_TEXTS[field], request), str(_TEXTS[field].label).lower()
    save_text(change, sheet, field, text, line=f"{sheet.name}: {label} is now “{text}”")


@writes
def set_number(request: HttpRequest, change: Change, character_id: int, field: str) -> None:
    sheet = own_sheet(change.seat, character_id)
    if field not in numbers.NUMBERS:
        raise access.Missing("A sheet has no such number.")
    value = numbers.NUMBERS[field].read(request, getattr(sheet, field))
    numbers.mark_track(change, sheet, field, value, by_hand=by_hand(request))


@writes
def set_healing(request: HttpRequest, change: Change, character_id: int) -> None:
    sheet = own_sheet(change.seat, character_id)
    ticks = fields.read_one(fields.Number(0, 3 * HEALING_SEGMENTS, label="Healing"), request)
    harm.tap_healing(change, sheet, ticks, request.GET.get("seen"))


@writes
def set_load(request: HttpRequest, change: Change, character_id: int) -> None:
    sheet = own_sheet(change.seat, character_id)
    size = Load(fields.read_one(fields.Choice(Load, label="Load"), request))
    was = sheet.load
    load.set_load(change, sheet, size, by_hand=by_hand(request))
    note_load(change, sheet, told=was != size)


@writes
def tick_item(request: HttpRequest, change: Change, character_id: int, item_id: int) -> None:
    sheet = own_sheet(change.seat, character_id)
    item = row_in(sheet.items.all(), item_id, "item")
    load.tick_item(
        change, sheet, item, ticked=fields.read_one(fields.Flag(), request), by_hand=by_hand(request)
    )


@writes
def mark_armor(request: HttpRequest, change: Change, character_id: int, kind: str) -> None:
    sheet = own_sheet(change.seat, character_id)
    if kind not in tuple(Armor):
        raise access.Missing("There is no such armor.")
    marked = fields.read_one(fields.Number(0, 9, label="Armor"), request)
    load.mark_armor(change, sheet, Armor(kind), marked, by_hand=by_hand(request))


@writes
def cash_out(request: HttpRequest, change: Change, character_id: int) -> None:
    numbers.cash_out(change, own_sheet(change.seat, character_id))


@writes
def set_position(request: HttpRequest, change: Change, character_id: int) -> None:
    sheet = own_sheet(change.seat, character_id)
    chosen = fields.read_one(fields.Choice(Position, label="Position", required=False), request)
    set_position_by_hand(change, sheet, Position(chosen) if chosen else None)


@writes
def set_away(request: HttpRequest, change: Change, character_id: int) -> None:
    sheet = own_sheet(change.seat, character_id)
    numbers.set_away(change, sheet, away=fields.read_one(fields.Flag(), request))


@reads
def trauma_dialog(request: HttpRequest, screen: Screen, character_id: int) -> HttpResponse:
    return dialog(screen, "scum/sheet/dialogs.html:trauma", sheet=own_sheet(screen.seat, character_id))


@writes
def take_trauma(request: HttpRequest, change: Change, character_id: int) -> None:
    sheet = own_sheet(change.seat, character_id)
    number = fields.read_one(fields.RowId(label="Which trauma"), request, "number")
    stress.take_trauma(change, sheet, fields.read_one(fields.Name(label="Trauma"), request, "name"), number)


@reads
def flashback_dialog(request: HttpRequest, screen: Screen, character_id: int) -> HttpResponse:
    return dialog(screen, "scum/sheet/dialogs.html:flashback", sheet=own_sheet(screen.seat, character_id))


@writes
def flash_back(request: HttpRequest, change: Change, character_id: int) -> None:
    sheet = own_sheet(change.seat, character_id)
    form = fields.read(FlashbackForm, request)
    flashbacks.flash_back(change, sheet, form["story"], form["price"], perk=form["perk"], then=form["then"])


@reads
def gather_dialog(request: HttpRequest, screen: Screen, character_id: int) -> HttpResponse:
    return dialog(screen, "scum/sheet/dialogs.html:gather", sheet=own_sheet(screen.seat, character_id))
