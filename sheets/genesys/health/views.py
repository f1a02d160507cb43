"""Damage, healing, statuses and pending modifiers, and the GM's buttons that pass time."""

from functools import partial

from django.http import HttpRequest, HttpResponse

from campaign.genesys.party import party_of
from campaign.inputs import fields
from campaign.journal.change import Change
from campaign.live.http import dialog, reads, writes
from campaign.live.screens import Screen
from campaign.people import access
from campaign.sessions import actions as sessions
from campaign.sessions.views import read_after
from campaign.state.reading import row_in
from rules.genesys import health
from rules.genesys.effects import Effect, Status
from rules.genesys.words import QUEUED
from rules.refusal import Refused
from sheets.characters.actions import require_own
from sheets.genesys.encounters import maneuvers
from sheets.genesys.health import forms, healing, offers, queue, time, vitals
from sheets.genesys.models import Pending, Sheet
from sheets.genesys.sheet import limits
from sheets.genesys.sheet.lookup import any_sheet, own_sheet, party_sheets
from sheets.genesys.sheet.panels import SheetView, view_of


def healers(screen: Screen) -> list[SheetView]:
    """The characters that this seat could heal with."""
    sheets: list[Sheet] = party_sheets(screen.campaign)
    return [
        view_of(screen, each.pk)
        for each in sheets
        if access.may_act_for(screen.seat, each.character.owner_id)
    ]


@reads
def damage_dialog(request: HttpRequest, screen: Screen, character_id: int) -> HttpResponse:
    own_sheet(screen.seat, character_id)
    return dialog(screen, "genesys/health.html:damage", view=view_of(screen, character_id))


@writes
def take_damage(request: HttpRequest, change: Change, character_id: int) -> None:
    sheet, form = own_sheet(change.seat, character_id), fields.read(forms.DamageForm, request)
    vitals.take_damage(
        change, sheet, form["amount"], to_strain=form["track"] == "strain", soaked=form["soaked"], hit=True
    )


@reads
def heal_dialog(request: HttpRequest, screen: Screen, character_id: int) -> HttpResponse:
    """Open to everyone, since anyone may be the healer."""
    view = view_of(screen, character_id)
    return dialog(
        screen,
        "genesys/health.html:heal",
        view=view,
        healers=healers(screen),
        difficulty=health.medicine_difficulty(view.hero),
        barred=limits.objection(view.sheet, view.party, limits.MEDICINE),
        dose=partial(health.autohealer_heals, limits.times_used(view.sheet, view.party, limits.AUTOHEALER)),
    )


@writes
def use_autohealer(request: HttpRequest, change: Change, character_id: int) -> None:
    user = own_sheet(change.seat, character_id)
    maneuvers.pay_for_maneuver(change, user, overrule=change.seat.is_gm)
    patient_id = fields.read_one(fields.RowId(label="Patient"), request, "patient")
    patient = any_sheet(change.campaign, patient_id) if patient_id not in (None, user.pk) else user
    item_id = fields.read_one(fields.RowId(label="Item"), request, "item")
    item = row_in(user.items.all(), item_id, "item") if item_id else None
    healing.use_autohealer(change, user, patient, item)


@reads
def status_dialog(request: HttpRequest, screen: Screen, character_id: int) -> HttpResponse:
    sheet = own_sheet(screen.seat, character_id)
    return dialog(screen, "genesys/health.html:status", sheet=sheet, kinds=QUEUED)


@writes
def add_status(request: HttpRequest, change: Change, character_id: int) -> None:
    sheet, form = own_sheet(change.seat, character_id), fields.read(forms.StatusForm, request)
    queue.add_status(change, sheet, Status(form["status"]), form["turns"])


@writes
def end_status(request: HttpRequest, change: Change, character_id: int, status_id: int) -> None:
    sheet = own_sheet(change.seat, character_id)
    queue.end_status(change, sheet, row_in(sheet.statuses.all(), status_id, "status"))


@writes
def add_pending(request: HttpRequest, change: Change, character_id: int) -> None:
    sheet, form = own_sheet(change.seat, character_id), fields.read(forms.PendingForm, request)
    if not form["amount"]:
        raise Refused("Amount: a modifier of 0 would change nothing.")
    effect = Effect(does=form["does"], amount=form["amount"])
    queue.add_pending(change, sheet, form["source"], effect, maneuver=form["maneuver"])


@writes
def clear_pending(request: HttpRequest, change: Change, pending_id: int) -> None:
    pending = row_in(Pending.objects.filter(campaign=change.campaign), pending_id, "modifier")
    if pending.sheet:
        require_own(change.seat, pending.sheet.character)
    elif pending.for_gm:
        access.require_gm(change.seat, "clear what waits for the GM's side")
    queue.clear_pending(change, pending)


@writes
def pass_up(request: HttpRequest, change: Change, character_id: int) -> None:
    sheet = own_sheet(change.seat, character_id)
    offer = fields.read_one(fields.Choice(offers.FOR_PURPOSE.values(), label="Check"), request)
    made_at = fields.read_one(fields.RowId(label="Offer"), request, "offer")
    offers.pass_up(change, sheet, party_of(change.campaign), offer, made_at)


@writes
def pass_time(request: HttpRequest, change: Change) -> None:
    access.require_gm(change.seat, "move time on")
    span = fields.read_one(
        fields.Choice(("session", "encounter", "night", "week", "round"), label="Time"), request
    )
    shown = fields.read_one(fields.RowId(label="Encounter"), request, "encounter")
    if shown not in (None, party_of(change.campaign).encounter):
        raise Refused("Time has moved on since that button was drawn. Look again before moving it further.")
    if span == "session":
        sessions.start(change, read_after(request))
    elif span == "round":
        time.pass_a_round(change)
    elif span == "encounter":
        time.end_encounter(change)
    else:
        time.rest(change, health.WEEK if span == "week" else 1)
