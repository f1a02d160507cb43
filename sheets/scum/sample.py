"""A table in the middle of its third job, played through the same actions as any other."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction

from campaign.accounts.actions import create_campaign
from campaign.chat.actions import chat
from campaign.clocks.models import Clock
from campaign.games import Game
from campaign.journal.change import Change, changing
from campaign.people.models import Campaign, Seat
from campaign.scum.crew import crew_of
from campaign.scum.galaxy import actions, factions
from campaign.scum.models import Crew, Faction, Job, StarSystem
from campaign.sessions import actions as sessions
from rules.dice import ScriptedDice
from rules.scum.consequences import Kind, Severity
from rules.scum.creation import CharacterChoices
from rules.scum.downtime import DowntimeChoices
from rules.scum.job import Step
from rules.scum.ship_creation import ShipChoices
from rules.values import read_data
from sheets.characters.rolls import open_draft, own_draft
from sheets.characters.sample import add_clock, add_notes
from sheets.scum.consequences import actions as consequences
from sheets.scum.downtime import phase, plain
from sheets.scum.growth import session
from sheets.scum.job import aftermath, cycle, entanglement, payoff
from sheets.scum.job.start import start_job
from sheets.scum.models import Draft, Group, Harm, Mark, Roll, Sheet, Trauma
from sheets.scum.rolls import drafts
from sheets.scum.rolls.rolling import roll_draft
from sheets.scum.sheet.lookup import crew_sheets, own_sheet
from sheets.scum.ship_wizard import ShipWizard
from sheets.scum.teamwork import actions as teamwork
from sheets.scum.wizard import ScumWizard


@transaction.atomic
def make_sample(game: Game) -> Campaign:
    data = read_data("sheets.scum", "sample")
    gm = create_campaign(data["name"], game, "GM")
    seats = {player["seat"]: _seat_player(gm.campaign, player) for player in data["players"]}
    _chart(gm, data)
    *past, current = data["jobs"]
    with changing(gm) as change:
        sessions.begin(change)
    for job in past:
        _start(gm, job)
        if "group" in job:
            _act_together(seats, **job["group"])
        _finish_job(gm, job)
        _rest(gm, seats, job["activities"])
    _end_session(gm)
    with changing(gm) as change:
        sessions.begin(change)
    _start(gm, current)
    Crew.objects.filter(campaign=gm.campaign).update(**data["crew"])
    for player in data["players"]:
        _wear_in(seats[player["seat"]], player)
    gate, *_ = [add_clock(gm, **clock) for clock in data["clocks"]]
    add_notes(gm, data["notes"])

    pilot, mechanic, *_ = seats.values()
    _roll(mechanic, "hack", [6, 2], goal="Give the patrol a false trail", clock=gate)
    with changing(gm) as change:
        chat(change, "The patrol turns away. Ahead is the wreck of an old convoy, and it is still moving.")
    roll = _roll(pilot, "helm", [5, 3, 1], goal="Thread the debris field", push_die=True)
    with changing(gm) as change:
        sheet = own_sheet(change.seat, roll.sheet_id)
        consequences.give(change, sheet, Severity(Kind.HARM, 2), roll=roll, text="Whiplash")
    return gm.campaign


def _seat_player(campaign: Campaign, player: dict[str, Any]) -> Seat:
    seat = campaign.seats.create(name=player["seat"])
    with changing(seat) as change:
        ScumWizard(campaign).make(change, CharacterChoices.model_validate(player["choices"]))
    return seat


def _sheet(seat: Seat) -> Sheet:
    return own_sheet(seat, seat.characters.get().id)


def _wear_in(seat: Seat, player: dict[str, Any]) -> None:
    """Stands for the rolls of past jobs, which the sample leaves out."""
    sheet = _sheet(seat)
    Sheet.objects.filter(pk=sheet.pk).update(**player["sheet"])
    sheet.items.filter(content_id__in=player["ticked"]).update(ticked=True)
    Harm.objects.bulk_create(Harm(sheet=sheet, slot=0, **harm) for harm in player.get("harm", ()))
    Trauma.objects.bulk_create(Trauma(sheet=sheet, name=name) for name in player.get("trauma", ()))


def _chart(gm: Seat, data: dict[str, Any]) -> None:
    with changing(gm) as change:
        ShipWizard(change.campaign).make(change, ShipChoices.model_validate(data["ship"]))
    home, *others = data["systems"]
    StarSystem.objects.filter(campaign=gm.campaign).update(**home)
    for model, rows in ((StarSystem, others), (Faction, data["factions"])):
        with changing(gm) as change:
            for row in rows:
                actions.add(change, model, **{"secret": False} | row)


@contextmanager
def _running(gm: Seat, *faces: int) -> Iterator[tuple[Change, Job]]:
    with changing(gm, ScriptedDice(faces)) as change:
        yield change, cycle.current_job(change)


def _start(gm: Seat, told: dict[str, Any]) -> None:
    with changing(gm) as change:
        system = actions.known(StarSystem, change.seat).get(name=told["system"])
        change.update(crew_of(change.campaign), location=system)
        job = start_job(change, told["name"])
        change.update(job, plan_id=told["plan"], detail=told["detail"])
        for sheet in crew_sheets(change.campaign):
            cycle.set_mark(change, job, sheet, Mark.Kind.LOAD)
        cycle.set_unjournalled(change, job, step=Step.ACTION, choices=told.get("choices", {}))
    _roll(gm, "engagement", told["engagement"], advantages=len(told["engagement"]) - 1)


def _act_together(seats: dict[str, Seat], action: str, goal: str, faces: dict[str, list[int]]) -> None:
    """The first seat leads."""
    leader = seats[next(iter(faces))]
    with changing(leader) as change:
        teamwork.lead(change, drafts.start_roll(change, _sheet(change.seat), action, goal=goal))
    group = Group.objects.get(campaign=leader.campaign, open=True)
    for name, rolled in faces.items():
        with changing(seats[name], ScriptedDice(rolled)) as change:
            teamwork.join(change, group, _sheet(change.seat))
            roll_draft(change, own_draft(Draft, change.seat, Draft.objects.get(seat=change.seat).id))
    with changing(leader) as change:
        teamwork.finish(change, teamwork.steered_group(change, group.id), [])


def _end_session(gm: Seat) -> None:
    with changing(gm) as change:
        session.end_session(change)
    with changing(gm) as change:
        for sheet in crew_sheets(change.campaign):
            session.answer(change, sheet, 1)
            session.place_xp(change, sheet, "playbook")
        session.answer(change, None, 5)


def _finish_job(gm: Seat, told: dict[str, Any]) -> None:
    named = {each.name: each for each in actions.known(Faction, gm)}
    with _running(gm) as (change, job):
        payoff.pay_off(change, job, {named[name]: step for name, step in told["statuses"].items()})
        payoff.share_evenly(change, job)
    with _running(gm, *told.get("skip", ())) as (change, job):
        if "skip" in told:
            aftermath.skip_upkeep(change, job, "engines")
        else:
            aftermath.pay_upkeep(change, job, "ship")
    with _running(gm) as (change, job):
        aftermath.take_heat(change, job)
    with _running(gm, told["entanglement"]) as (change, job):
        entanglement.roll(change, job)
    with _running(gm) as (change, job):
        entanglement.settle(change, job, told["settled"], entanglement.Picks(purse="crew"))
    with _running(gm, 5, 2, 1, 3, 4) as (change, job):
        factions.roll_goals(change, dict.fromkeys(list(named.values())[:2]))


def _rest(gm: Seat, seats: dict[str, Seat], activities: list[dict[str, Any]]) -> None:
    with _running(gm) as (change, job):
        phase.start(change, job)
    for told in activities:
        with changing(seats[told["seat"]], ScriptedDice(told.get("faces", ()))) as change:
            sheet = _sheet(change.seat)
            if "train" in told:
                plain.train(change, sheet, sheet, told["train"])
            else:
                choices = DowntimeChoices.model_validate(told["choices"])
                roll_draft(change, open_draft(change, Draft, choices, type=Draft.Type.DOWNTIME, sheet=sheet))
    with _running(gm) as (change, job):
        phase.end(change, job)


def _roll(seat: Seat, what: str, faces: list[int], clock: Clock | None = None, **choices: object) -> Roll:
    with changing(seat, ScriptedDice(faces)) as change:
        draft = drafts.start_roll(change, None if seat.is_gm else _sheet(change.seat), what)
        draft.choices |= choices
        draft.clock = clock
        return roll_draft(change, draft)
