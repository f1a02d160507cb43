from django import forms
from django.http import HttpRequest, HttpResponse

from campaign.clocks.actions import running, running_clock
from campaign.clocks.models import LARGEST
from campaign.inputs import fields
from campaign.journal.change import Change
from campaign.live.http import dialog, reads, writes
from campaign.live.screens import Screen
from campaign.people import access
from campaign.scum.crew import crew_of
from campaign.scum.galaxy.actions import find_known
from campaign.scum.models import StarSystem
from campaign.state.reading import row_in
from rules.scum.position import Effect, Position
from sheets.characters import rolls
from sheets.characters.lookup import in_play, sheets_at
from sheets.scum.models import Consequence, Draft, Roll, Sheet
from sheets.scum.rolls import action, calling, drafts, progress, rolling
from sheets.scum.rolls.panels import next_steps
from sheets.scum.sheet.lookup import own_sheet, sheet_of


class CallForm(forms.Form):
    what = fields.Name(label="Roll")
    goal = fields.Name(label="For what", required=False)
    position = fields.Choice(Position, label="Position", required=False)
    effect = fields.Number(0, Effect.EXTREME, label="Effect", required=False)
    clock = fields.RowId(label="Clock")


@writes
def start(request: HttpRequest, change: Change) -> None:
    crew_of(change.campaign)  # another game's campaign has none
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
    draft = rolls.own_draft(Draft, change.seat, draft_id)
    if field == "secret":
        rolls.set_visibility(change, draft, rolls.read_visibility(request))
    elif field == "assistant":
        wanted = fields.read_one(fields.RowId(label="Ally"), request)
        ally = sheet_of(change.campaign, wanted) if wanted else None
        drafts.set_assistant(change, draft, ally)
    elif field in ("clock", "price_clock"):
        wanted = fields.read_one(fields.RowId(label="Clock"), request)
        drafts.set_link(change, draft, field, running_clock(change.seat, wanted) if wanted else None)
    elif field == "star":
        wanted = fields.read_one(fields.RowId(label="Star system"), request)
        drafts.set_link(change, draft, field, find_known(StarSystem, change.seat, wanted) if wanted else None)
    elif field == "consequence":
        wanted = fields.read_one(fields.RowId(label="Consequence"), request)
        faced = Consequence.objects.filter(sheet=draft.sheet_id or 0)
        drafts.set_consequence(change, draft, row_in(faced, wanted, "consequence") if wanted else None)
    elif "by" in request.POST:
        number = rolls.read_step(request, drafts.build_of(draft).choices_type, draft, field)
        drafts.choose(change, draft, field, number)
    else:
        label = field.replace("_", " ").capitalize()
        value = fields.read_one(fields.Line(label=label, required=False), request)
        on = fields.read_one(fields.Flag(), request, "on") if "on" in request.POST else None
        drafts.choose(change, draft, field, value, on=on)


@writes
def assist(request: HttpRequest, change: Change, draft_id: int, character_id: int) -> None:
    ally = own_sheet(change.seat, character_id)
    assisting = fields.read_one(fields.Flag(), request)
    drafts.volunteer(change, rolls.seen_draft(Draft, change.seat, draft_id), ally, assisting=assisting)


@writes
def cancel(request: HttpRequest, change: Change, draft_id: int) -> None:
    rolls.cancel_draft(change, Draft, draft_id)


@writes
def roll(request: HttpRequest, change: Change, draft_id: int) -> None:
    faces = fields.Line(label="Real dice", required=False)
    typed, retyped = (fields.read_one(faces, request, name) for name in ("faces", "retyped"))
    draft = rolls.own_draft(Draft, change.seat, draft_id)
    if set_up := fields.read_one(fields.RowId(label="Set-up"), request, "set_up"):
        drafts.require_set_up(draft, set_up)
    rolling.roll_draft(change, draft, typed, retyped)


@reads
def steps_dialog(request: HttpRequest, screen: Screen, entry_id: int) -> HttpResponse:
    return dialog(
        screen,
        "scum/cards.html:follow_up",
        steps=next_steps(screen, rolls.own_roll(Roll, screen.seat, entry_id)),
    )


@reads
def tick_dialog(request: HttpRequest, screen: Screen, entry_id: int) -> HttpResponse:
    return dialog(
        screen,
        "scum/cards.html:tick",
        steps=next_steps(screen, rolls.own_roll(Roll, screen.seat, entry_id)),
    )


@writes
def tick(request: HttpRequest, change: Change, entry_id: int) -> None:
    rolled = rolls.own_roll(Roll, change.seat, entry_id)
    clock = running_clock(change.seat, fields.read_one(fields.RowId(label="Clock"), request, "clock"))
    ticks = fields.read_one(fields.Number(1, LARGEST, label="Ticks", required=False), request, "ticks")
    if ticks and ticks != rolled.ticks_due:
        access.require_gm(change.seat, "tick more or less than the roll's effect")
    progress.tick_from_roll(change, rolled, clock, ticks)


@writes
def amend(request: HttpRequest, change: Change, entry_id: int) -> None:
    drafts.start_amending(change, rolls.own_roll(Roll, change.seat, entry_id))


@writes
def withdraw(request: HttpRequest, change: Change, entry_id: int) -> None:
    action.withdraw(change, rolls.own_roll(Roll, change.seat, entry_id))


@reads
def call_dialog(request: HttpRequest, screen: Screen) -> HttpResponse:
    access.require_gm(screen.seat, "call for a roll")
    crew_of(screen.campaign)
    sheets = list(in_play(sheets_at(Sheet, screen.campaign)).select_related("character"))
    return dialog(screen, "scum/call.html:call", sheets=sheets, clocks=running(screen.campaign.id))


@writes
def call(request: HttpRequest, change: Change) -> None:
    access.require_gm(change.seat, "call for a roll")
    crew_of(change.campaign)
    form = fields.read(CallForm, request)
    ticked = dict.fromkeys(fields.read_many(fields.RowId(label="Who"), request, "character"))
    sheets = [own_sheet(change.seat, each) for each in ticked]
    calling.call_for(
        change,
        [each for each in sheets if each.character.in_play],
        form["what"],
        goal=form["goal"],
        position=Position(form["position"] or Position.RISKY),
        effect=Effect.STANDARD if form["effect"] is None else Effect(form["effect"]),
        clock=running_clock(change.seat, form["clock"]) if form["clock"] else None,
    )
