"""Casting, aiming an ability's check, landing it, and answering a roll."""

from django.http import HttpRequest, HttpResponse

from campaign.inputs import fields
from campaign.journal.change import Change
from campaign.live.http import dialog, reads, writes
from campaign.live.screens import Screen
from campaign.people import access
from campaign.people.models import Seat
from campaign.state.reading import row_in
from rules.refusal import Refused
from sheets.characters import rolls
from sheets.genesys.checks import amending, reactions, starting
from sheets.genesys.checks.outcome import Outcome
from sheets.genesys.checks.reactions import Reaction
from sheets.genesys.checks.views import typed_faces
from sheets.genesys.models import Check, Draft, Item
from sheets.genesys.scene import scene_of
from sheets.genesys.sheet.lookup import own_sheet, sheet_of
from sheets.genesys.tasks import kinds as tasks


def _name(request: HttpRequest, label: str, name: str = "value", *, required: bool = True) -> str:
    return str(fields.read_one(fields.Name(label=label, required=required), request, name))


@writes
def cast(request: HttpRequest, change: Change, character_id: int) -> None:
    sheet, spell_id = (
        own_sheet(change.seat, character_id),
        fields.read_one(fields.RowId(label="Spell"), request, "spell"),
    )
    saved = row_in(sheet.spells.all(), spell_id, "spell") if spell_id else None
    starting.start_spell(change, sheet, _name(request, "Skill", "skill", required=False), saved)


@writes
def set_action(request: HttpRequest, change: Change, draft_id: int) -> None:
    starting.set_action(change, rolls.own_draft(Draft, change.seat, draft_id), _name(request, "Action"))


@writes
def set_effect(request: HttpRequest, change: Change, draft_id: int, key: str) -> None:
    draft = rolls.own_draft(Draft, change.seat, draft_id)
    starting.set_effect(change, draft, key, fields.read_one(fields.Number(0, 5, label="How often"), request))


@writes
def set_implement(request: HttpRequest, change: Change, draft_id: int) -> None:
    draft = rolls.own_draft(Draft, change.seat, draft_id)
    item_id = fields.read_one(fields.RowId(label="Implement"), request)
    items = Item.objects.filter(sheet=draft.sheet_id or 0)
    starting.set_implement(change, draft, row_in(items, item_id, "implement") if item_id else None)


@writes
def set_wanted(request: HttpRequest, change: Change, draft_id: int) -> None:
    starting.set_wanted(change, rolls.own_draft(Draft, change.seat, draft_id), _name(request, "What"))


@writes
def aim_at(request: HttpRequest, change: Change, draft_id: int, character_id: int) -> None:
    draft, who = rolls.own_draft(Draft, change.seat, draft_id), sheet_of(change.campaign, character_id)
    starting.aim_at(change, draft, who.pk, on=fields.read_one(fields.Flag(), request))


@reads
def save_dialog(request: HttpRequest, screen: Screen, draft_id: int) -> HttpResponse:
    draft = rolls.own_draft(Draft, screen.seat, draft_id)
    intent = starting.intent_of(draft, spell=True)
    return dialog(
        screen,
        "genesys/builder/spell.html:saving",
        draft=draft,
        spell=intent.spell,
        name=intent.choices.spell_name,
    )


@writes
def save_spell(request: HttpRequest, change: Change, draft_id: int) -> None:
    draft = rolls.own_draft(Draft, change.seat, draft_id)
    starting.save_spell(change, draft, _name(request, "Name", "name", required=False))


@writes
def land(request: HttpRequest, change: Change, entry_id: int) -> None:
    check = rolls.own_roll(Check, change.seat, entry_id)
    if check.purpose == Check.Purpose.TASK:
        tasks.apply(change, check)
        return
    if not check.abilities:
        raise Refused("That check was not made for an ability or a spell.")
    ticked = (
        fields.read_many(fields.RowId(label="Target"), request, "targets")
        if "ticked" in request.POST
        else None
    )
    picked = fields.read_many(fields.Name(label="Choice"), request, "picked")
    Outcome(check, scene_of(change.campaign)).apply(change, ticked, picked)


def _reaction(seat: Seat, entry_id: int, key: str) -> tuple[Check, Reaction]:
    check = rolls.seen_roll(Check, seat, entry_id)
    found = (each for each in reactions.reactions_to(check, scene_of(seat.campaign)) if each.id == key)
    reaction = next((each for each in found if access.may_see(seat, each.sheet.character.audience)), None)
    if reaction is None:
        raise Refused("That can no longer be done to this roll.")
    access.require_acting_for(seat, reaction.sheet.character.owner_id, "That ability")
    return check, reaction


@reads
def answer_dialog(request: HttpRequest, screen: Screen, entry_id: int, key: str) -> HttpResponse:
    check, reaction = _reaction(screen.seat, entry_id, key)
    dice = [
        each
        for does in reactions.TURNS_A_DIE
        if reaction.does(does)
        for each in reactions.turnable(check, does)
    ]
    return dialog(
        screen, "genesys/abilities/cards.html:answering", check=check, reaction=reaction, turnable=dice
    )


@writes
def answer(request: HttpRequest, change: Change, entry_id: int, key: str) -> None:
    check, reaction = _reaction(change.seat, entry_id, key)
    amending.answer(
        change, check, reaction, _name(request, "Die", "turn", required=False), typed_faces(request)
    )
