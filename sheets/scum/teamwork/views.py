from django.http import HttpRequest

from campaign.inputs import fields
from campaign.journal.change import Change
from campaign.live.http import writes
from sheets.characters.rolls import own_draft
from sheets.scum.models import Draft
from sheets.scum.sheet.lookup import own_sheet
from sheets.scum.teamwork import actions


@writes
def lead(request: HttpRequest, change: Change, draft_id: int) -> None:
    actions.lead(change, own_draft(Draft, change.seat, draft_id))


@writes
def join(request: HttpRequest, change: Change, group_id: int) -> None:
    sheet = own_sheet(change.seat, fields.read_one(fields.RowId(label="Character"), request))
    actions.join(change, actions.steered_group(change, group_id), sheet)


@writes
def finish(request: HttpRequest, change: Change, group_id: int) -> None:
    actions.finish(
        change, actions.steered_group(change, group_id, leading=True), request.POST.getlist("perk")
    )


@writes
def call_off(request: HttpRequest, change: Change, group_id: int) -> None:
    actions.call_off(change, actions.steered_group(change, group_id, leading=True))
