from itertools import groupby
from operator import itemgetter

from django.http import HttpRequest, HttpResponse

from campaign.inputs import fields
from campaign.journal.change import Change
from campaign.live.http import dialog, reads, writes
from campaign.live.screens import Screen
from campaign.people import access
from campaign.scum.catalogue import catalogue_of
from campaign.scum.crew import crew_of
from campaign.scum.models import Crew, Feature
from campaign.scum.ship.list_views import read_feature
from campaign.scum.ship.systems import system_of
from rules.scum import advancement
from rules.scum.ship import Kind
from sheets.scum import money
from sheets.scum.growth import advances, session
from sheets.scum.models import Ability, Sheet
from sheets.scum.sheet.list_views import read_ability
from sheets.scum.sheet.lookup import crew_sheets, own_sheet


def _questions(crew: Crew, sheet: Sheet | None) -> tuple[str, ...]:
    if sheet:
        return advancement.questions(sheet.xp_trigger)
    return advancement.crew_questions(crew.xp_trigger, crew.reputation)


@writes
def end_session(request: HttpRequest, change: Change) -> None:
    access.require_gm(change.seat, "end the session")
    session.end_session(change)


@writes
def close_session(request: HttpRequest, change: Change) -> None:
    access.require_gm(change.seat, "close the xp questions")
    session.close(change)


@reads
def questions_dialog(request: HttpRequest, screen: Screen, character_id: int | None = None) -> HttpResponse:
    sheet = None if character_id is None else own_sheet(screen.seat, character_id)
    questions = _questions(crew_of(screen.campaign), sheet)
    return dialog(screen, "scum/session.html:ask", sheet=sheet, questions=questions)


@writes
def answer(request: HttpRequest, change: Change, character_id: int | None = None) -> None:
    sheet = None if character_id is None else own_sheet(change.seat, character_id)
    asked = range(len(_questions(crew_of(change.campaign), sheet)))
    field = fields.Number(0, advancement.MOST_PER_QUESTION, label="Xp")
    session.answer(change, sheet, sum(fields.read_one(field, request, f"answer{each}") for each in asked))


@writes
def place_xp(request: HttpRequest, change: Change, character_id: int) -> None:
    sheet = own_sheet(change.seat, character_id)
    session.place_xp(
        change, sheet, fields.read_one(fields.Choice(advancement.TRACKS, label="Track"), request)
    )


@reads
def ability_dialog(request: HttpRequest, screen: Screen, character_id: int) -> HttpResponse:
    sheet = own_sheet(screen.seat, character_id)
    held = [each.content_id for each in sheet.abilities.all()]
    on_offer = advancement.abilities_to_gain(catalogue_of(screen.campaign), sheet.playbook_id, held)
    groups = [
        (
            "" if book.id == sheet.playbook_id else f"Veteran: from the {book.name}",
            [each for _, each in pairs],
        )
        for book, pairs in groupby(on_offer, itemgetter(0))
    ]
    return dialog(screen, "scum/sheet/advance.html:ability", sheet=sheet, groups=groups, part=Ability())


@writes
def buy_ability(request: HttpRequest, change: Change, character_id: int) -> None:
    sheet = own_sheet(change.seat, character_id)
    advances.buy_ability(change, sheet, read_ability(request, sheet))


@writes
def buy_dot(request: HttpRequest, change: Change, character_id: int) -> None:
    sheet = own_sheet(change.seat, character_id)
    action = fields.read_one(fields.Name(label="Action"), request)
    if perk := request.POST.get("perk"):
        advances.take_dot(change, sheet, perk, action)
    else:
        advances.buy_dot(change, sheet, action)


@reads
def crew_dialog(request: HttpRequest, screen: Screen) -> HttpResponse:
    crew, sheets = crew_of(screen.campaign), crew_sheets(screen.campaign)
    part = Feature(crew=crew, kind=Kind.ABILITY)
    return dialog(screen, "scum/ship/advance.html:advance", crew=crew, sheets=sheets, part=part)


@writes
def advance_crew(request: HttpRequest, change: Change) -> None:
    crew = crew_of(change.campaign)
    gain = fields.read_one(
        fields.Choice(("ability", "boxes", "system", "quality"), label="Advance"), request, "gain"
    )
    if gain == "ability":
        advances.buy_crew_ability(change, read_feature(request, crew))
    elif gain == "boxes":
        advances.buy_boxes(change)
    elif gain == "system":
        advances.buy_system(change, system_of(crew, request.POST.get("system", "")))
    else:
        advances.buy_quality(change, money.read_purse(request, change))
