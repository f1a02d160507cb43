from django.http import HttpRequest, HttpResponse

from campaign.chat import actions
from campaign.history.feed import seen_entry
from campaign.improvising.lookup import tables_for
from campaign.inputs import fields, limits
from campaign.journal.change import Change
from campaign.live.http import dialog, reads, writes
from campaign.live.screens import Screen
from campaign.people import access


def _text(request: HttpRequest) -> str:
    field = fields.Text(label="Message", max_length=limits.MESSAGE, strip=True)
    return str(fields.read_one(field, request, "text"))


def _listeners(request: HttpRequest, change: Change) -> actions.Listeners:
    if request.POST.get("to") == access.GMS:
        return actions.the_gms(change.seat)
    if seat_id := fields.read_one(fields.RowId(label="To"), request, "to"):
        return actions.one_player(change.seat, access.found(change.campaign.seats.all(), seat_id, "person"))
    return actions.EVERYONE


@writes
def chat(request: HttpRequest, change: Change) -> None:
    speaker = fields.read_one(fields.Name(label="Speak as", required=False), request, "speaker")
    actions.chat(change, _text(request), speaker, _listeners(request, change))


@reads
def dice_dialog(request: HttpRequest, screen: Screen) -> HttpResponse:
    return dialog(screen, "chat/box.html:dice", tables=tables_for(screen.seat))


@reads
def correcting_dialog(request: HttpRequest, screen: Screen, entry_id: int) -> HttpResponse:
    entry = seen_entry(screen.seat, entry_id)
    actions.require_own_last(screen.seat, entry)
    return dialog(screen, "chat/box.html:correcting", entry=entry)


@writes
def correct(request: HttpRequest, change: Change, entry_id: int) -> None:
    actions.correct(change, seen_entry(change.seat, entry_id), _text(request))
