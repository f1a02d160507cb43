"""Calling for a roll, hazards, and the choices of a check that is a task."""

from django import forms
from django.http import HttpRequest, HttpResponse

from campaign.clocks.actions import running, running_clock
from campaign.genesys.catalogue import catalogue_of
from campaign.inputs import fields
from campaign.journal.change import Change
from campaign.live.http import dialog, reads, writes
from campaign.live.screens import Screen
from campaign.people import access
from campaign.people.models import Campaign
from rules.genesys import hazards, social
from rules.genesys.check import CheckChoices
from rules.genesys.entries import Skill
from rules.refusal import Refused
from sheets.characters import rolls
from sheets.genesys.encounters import social as talking
from sheets.genesys.encounters.fight import fight_of, needed_fight
from sheets.genesys.models import Draft, Sheet
from sheets.genesys.sheet.lookup import own_sheet, party_sheets, sheet_on_table, table_sheets
from sheets.genesys.tasks import calling, starting


class CallForm(forms.Form):
    what = fields.Choice(("check", "fear", "fall", *hazards.HAZARDS), label="What")
    skill = fields.Name(label="Skill", required=False)
    other_skill = fields.Name(label="Or", required=False)
    difficulty = fields.Number(0, 5, label="Difficulty", required=False)
    goal = fields.Name(label="For what", required=False)
    clock = fields.RowId(label="Clock")
    source = fields.Name(label="Fear of what", required=False)
    fear = fields.Number(1, 5, label="How frightening", required=False)
    height = fields.Choice(hazards.FALLS, label="How far", required=False)
    mounted = fields.Flag()
    rating = fields.Number(1, 99, label="Rating", required=False)


def _usually_called(campaign: Campaign) -> list[Sheet]:
    """The party or, in an encounter, those of it who are there."""
    fight = fight_of(campaign)
    return [each for each in party_sheets(campaign) if fight is None or fight.fighter(each.pk)]


@reads
def call_dialog(request: HttpRequest, screen: Screen) -> HttpResponse:
    access.require_gm(screen.seat, "call for a roll")
    return dialog(
        screen,
        "genesys/call.html:call",
        skills=catalogue_of(screen.campaign).skills,
        sheets=[each for each in table_sheets(screen.campaign).values() if not each.is_vehicle],
        ticked=_usually_called(screen.campaign),
        clocks=running(screen.campaign.id),
    )


@writes
def call(request: HttpRequest, change: Change) -> None:
    access.require_gm(change.seat, "call for a roll")
    form, catalogue = fields.read(CallForm, request), catalogue_of(change.campaign)
    ticked = dict.fromkeys(fields.read_many(fields.RowId(label="Who"), request, "character"))
    sheets = [sheet_on_table(change.campaign, each) for each in ticked]
    if not sheets or any(each.is_vehicle for each in sheets):
        raise Refused("Tick at least one character, and no vehicle.")
    if form["what"] == "check":
        skills = [
            catalogue.take(Skill, each).id for each in (form["skill"], form["other_skill"] or form["skill"])
        ]
        difficulty = 2 if form["difficulty"] is None else form["difficulty"]
        choices = CheckChoices(task=calling.ASKED, difficulty=difficulty, goal=form["goal"])
        clock = running_clock(change.seat, form["clock"]) if form["clock"] else None
        calling.call_for(change, sheets, skills, choices, clock)
    elif form["what"] == "fear":
        if not form["source"]:
            raise Refused("Fear of what: name it, since a fear check is once for each source.")
        calling.call_for_fear(change, sheets, form["source"], form["fear"] or 2)
    elif form["what"] == "fall":
        calling.fall(change, sheets, form["height"] or "short", mounted=form["mounted"])
    else:
        calling.expose(change, sheets, form["what"], form["rating"] or 1)


@writes
def frighten(request: HttpRequest, change: Change, character_id: int) -> None:
    """The fear check that an adversary's ability calls for."""
    access.require_gm(change.seat, "call for a roll")
    calling.frighten(change, sheet_on_table(change.campaign, character_id), _usually_called(change.campaign))


@writes
def aim(request: HttpRequest, change: Change, draft_id: int) -> None:
    draft = rolls.own_draft(Draft, change.seat, draft_id)
    who = fields.read_one(fields.RowId(label="Target"), request)
    starting.aim(change, draft, sheet_on_table(change.campaign, who).pk if who else None)


@writes
def set_crowd(request: HttpRequest, change: Change, draft_id: int) -> None:
    draft = rolls.own_draft(Draft, change.seat, draft_id)
    size = fields.read_one(fields.Choice(map(str, (0, *social.CROWDS)), label="Crowd"), request)
    starting.set_crowd(change, draft, int(size))


@writes
def make_plain(request: HttpRequest, change: Change, draft_id: int) -> None:
    starting.make_plain(change, rolls.own_draft(Draft, change.seat, draft_id))


@writes
def play_on(request: HttpRequest, change: Change, draft_id: int, which: str) -> None:
    draft = rolls.own_draft(Draft, change.seat, draft_id)
    starting.play_on(change, draft, which, fields.read_one(fields.Number(-1, 1, label="Which way"), request))


@writes
def set_learned(request: HttpRequest, change: Change, character_id: int, which: str) -> None:
    access.require_gm(change.seat, "say what has been learned")
    sheet = own_sheet(change.seat, character_id)
    if which not in social.SECRETS:
        raise access.Missing("Nobody has such a motivation.")
    (talking.learn if fields.read_one(fields.Flag(), request) else talking.forget)(change, sheet, which)


@writes
def come_to_blows(request: HttpRequest, change: Change, encounter_id: int) -> None:
    access.require_gm(change.seat, "run an encounter")
    fight = needed_fight(change.campaign)
    if fight.encounter.id != encounter_id:
        raise access.Missing(f"That encounter has ended. This is {fight.encounter.name}.")
    talking.turn_to_fight(change, fight)
