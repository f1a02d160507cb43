"""Answering and closing a call for a roll. Each game has its own form for making one."""

from django.http import HttpRequest

from campaign.inputs import fields
from campaign.journal.change import Change
from campaign.live.http import writes
from campaign.people import access
from campaign.state.reading import row_in
from rules.refusal import Refused
from sheets.characters import calls
from sheets.characters.actions import require_in_play
from sheets.characters.game import game_of
from sheets.characters.models import Call, Called


@writes
def answer(request: HttpRequest, change: Change, called_id: int) -> None:
    called = row_in(Called.objects.filter(call__campaign=change.campaign), called_id, "call")
    access.require_acting_for(change.seat, called.character.owner_id, called.character.name)
    if fault := calls.lapsed(called):
        raise Refused(fault)
    require_in_play(called.character)
    ways = list(dict(called.call.ways))
    way = fields.read_one(fields.Choice(ways, label="Roll", required=False), request, "way") or ways[0]
    in_builder = fields.read_one(fields.Flag(), request, "build")
    game_of(change.campaign).answer_call(change, called, way, at_once=not in_builder)


@writes
def close(request: HttpRequest, change: Change, call_id: int) -> None:
    access.require_gm(change.seat, "close a call for a roll")
    call = row_in(Call.objects.filter(campaign=change.campaign), call_id, "call")
    if not call.open:
        raise Refused("That call has already been closed.")
    calls.close(change, call)
