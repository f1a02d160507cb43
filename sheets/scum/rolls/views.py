from django.http import HttpRequest, HttpResponse

from campaign import fields
from campaign.clocks.actions import running_clock
from campaign.clocks.models import LARGEST
from campaign.journal.change import Change
from campaign.live.http import dialog, reads, writes
from campaign.live.screens import Screen
from campaign.people import access
from campaign.people.models import Seat
from sheets.scum.models import Draft, Roll
from sheets.scum.rolls import action, drafts, progress, rolling
from sheets.scum.rolls.panels import next_steps, steward
from sheets.scum.sheet.lookup import all_sheets, own_sheet


def _seen_draft(seat: Seat, draft_id: int) -> Draft:
    draft = access.visible(Draft.objects.filter(campaign=seat.campaign, id=draft_id), seat).first()
    if draft is None:
        raise access.Missing("That roll has already been made, or was cancelled.")
    draft.campaign = seat.campaign
    return draft


def _draft(seat: Seat, draft_id: int) -> Draft:
    draft = _seen_draft(seat, draft_id)
    access.require_acting_for(seat, steward(draft), "That roll")
    return draft


def _roll(seat: Seat, entry_id: int) -> Roll:
    """Rolls are named by their card, which is all that the feed knows of them."""
    roll = access.visible(Roll.objects.filter(campaign=seat.campaign, entry_id=entry_id), seat).first()
    if roll is None:
        raise access.Missing("That roll has been amended or undone. Use its newest card.")
    access.require_acting_for(seat, steward(roll), "That roll")
    return roll


@writes
def start(request: HttpRequest, change: Change) -> None:
    character_id = fields.read_one(fields.RowId(label="Character"), request, "character")
    drafts.start_roll(
        change,
        own_sheet(change.seat, character_id) if character_id else None,
        fields.read_one(fields.Name(label="Roll"), request, "what"),
        goal=fields.read_one(fields.Line(label="Question", required=False), request, "goal"),
        gather=fields.read_one(fields.Flag(), request, "gather"),
    )


@writes
def choose(request: HttpRequest, change: Change, draft_id: int, field: str) -> None:
    draft = _draft(change.seat, draft_id)
    if field == "secret":
        drafts.set_secret(change, draft, secret=fields.read_one(fields.Flag(), request))
    elif field == "assistant":
        wanted = fields.read_one(fields.RowId(label="Ally"), request)
        ally = access.found(all_sheets(change.campaign), wanted, "character") if wanted else None
        drafts.set_assistant(change, draft, ally)
    elif field in ("clock", "price_clock"):
        wanted = fields.read_one(fields.RowId(label="Clock"), request)
        drafts.set_clock(change, draft, field, running_clock(change.seat, wanted) if wanted else None)
    else:
        label = field.replace("_", " ").capitalize()
        drafts.choose(
            change, draft, field, fields.read_one(fields.Line(label=label, required=False), request)
        )


@writes
def assist(request: HttpRequest, change: Change, draft_id: int, character_id: int) -> None:
    ally = own_sheet(change.seat, character_id)
    assisting = fields.read_one(fields.Flag(), request)
    drafts.volunteer(change, _seen_draft(change.seat, draft_id), ally, assisting=assisting)


@writes
def cancel(request: HttpRequest, change: Change, draft_id: int) -> None:
    own = Draft.objects.filter(seat=change.seat, id=draft_id).first()
    drafts.cancel(change, own or _draft(change.seat, draft_id))


@writes
def roll(request: HttpRequest, change: Change, draft_id: int) -> None:
    typed = fields.read_one(fields.Line(label="Real dice", required=False), request, "faces")
    rolling.roll_draft(change, _draft(change.seat, draft_id), typed)


@reads
def steps_dialog(request: HttpRequest, screen: Screen, entry_id: int) -> HttpResponse:
    return dialog(screen, "scum/cards.html:follow_up", steps=next_steps(screen, _roll(screen.seat, entry_id)))


@reads
def tick_dialog(request: HttpRequest, screen: Screen, entry_id: int) -> HttpResponse:
    return dialog(screen, "scum/cards.html:tick", steps=next_steps(screen, _roll(screen.seat, entry_id)))


@writes
def tick(request: HttpRequest, change: Change, entry_id: int) -> None:
    rolled = _roll(change.seat, entry_id)
    clock = running_clock(change.seat, fields.read_one(fields.RowId(label="Clock"), request, "clock"))
    ticks = fields.read_one(fields.Number(1, LARGEST, label="Ticks", required=False), request, "ticks")
    if ticks and ticks != rolled.final_effect.ticks:
        access.require_gm(change.seat, "tick more or less than the roll's effect")
    progress.tick_from_roll(change, rolled, clock, ticks)


@writes
def amend(request: HttpRequest, change: Change, entry_id: int) -> None:
    drafts.start_amending(change, _roll(change.seat, entry_id))


@writes
def withdraw(request: HttpRequest, change: Change, entry_id: int) -> None:
    action.withdraw(change, _roll(change.seat, entry_id))
