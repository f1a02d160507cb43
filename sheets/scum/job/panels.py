"""The job's strip, its log, and what a job or a session's end asks of each player."""

from collections.abc import Iterator
from dataclasses import dataclass

from campaign.live.screens import Panel, Screen, on_page
from campaign.people import access
from campaign.people.models import Campaign
from campaign.scum.crew import crew_of
from campaign.scum.models import Faction, StarSystem
from campaign.scum.models.crew import CREW, SHIP
from campaign.scum.models.galaxy import GALAXY
from campaign.scum.models.job import END, JOB, Job
from campaign.scum.models.prepared import PREPARED
from campaign.scum.panels import known
from campaign.scum.prep.actions import unstarted
from campaign.sessions.lookup import sessions_of
from campaign.sessions.models import SESSION_BOUNDS
from rules.scum.job import Step
from sheets.characters.models import ROSTER
from sheets.scum.downtime.ledger import Ledger
from sheets.scum.growth.session import questions_out
from sheets.scum.job.cycle import LOADING
from sheets.scum.job.outstanding import owed
from sheets.scum.models import Sheet
from sheets.scum.models.crew_abilities import crew_abilities_of
from sheets.scum.models.sheet import CHORES
from sheets.scum.sheet.lookup import crew_sheets

LOGGED = 10
_TOPICS = {JOB, CHORES, CREW, SHIP, GALAXY, ROSTER}


@dataclass(frozen=True)
class CrewMember:
    """A character in play, and whether this seat may act for them."""

    sheet: Sheet
    mine: bool


def _members(screen: Screen) -> list[CrewMember]:
    sheets = crew_sheets(screen.campaign)
    return [CrewMember(each, access.may_act_for(screen.seat, each.character.owner_id)) for each in sheets]


def _ledger(campaign: Campaign) -> Ledger | None:
    job = crew_of(campaign).job
    return Ledger(job) if job else None


def _steps_done(job: Job | None, *, all_loaded: bool) -> set[Step]:
    """Those that the strip ticks. The first three are never applied, so they are told by what followed."""
    if job is None:
        return set()
    done = {step: step in job.done for step in Step}
    done[Step.PLAN] = job.plan is not None
    done[Step.LOAD] = all_loaded
    done[Step.ACTION] = Step.PAYOFF in job.done
    done[Step.DOWNTIME] = END in job.done
    return {step for step in done if done[step]}


def job_panels(screen: Screen) -> Iterator[Panel]:
    crew = crew_of(screen.campaign)

    def job() -> dict[str, object]:
        ledger, members = _ledger(screen.campaign), _members(screen)
        loaded = {each.sheet for each in members if ledger and not ledger.owes_load(each.sheet)}
        view = {
            "crew": crew,
            "job": crew.job,
            "members": members,
            "ledger": ledger,
            "owed": list(owed(ledger)) if ledger else [],
            "loaded": loaded,
            "done": _steps_done(crew.job, all_loaded=bool(members) and len(loaded) == len(members)),
            "perks": lambda: crew_abilities_of(screen.campaign).perks.at(*crew.conditions),
            "sessions": sessions_of(screen),
            "stars": known(screen, StarSystem),
            "factions": known(screen, Faction),
        }
        return {"view": view}

    def prepared() -> dict[str, object]:
        jobs = [each for each in unstarted(screen.campaign.id) if access.may_see(screen.seat, each.audience)]
        return {"jobs": jobs, "number": crew.job.number + 1 if crew.job else 1}

    def session() -> dict[str, object]:
        return {"questions": questions_out(screen.campaign), "members": _members(screen)}

    yield Panel("job", "scum/job/frame.html:job", {*_TOPICS, SESSION_BOUNDS, PREPARED}, job)
    yield Panel("prepared", "scum/job/prepared.html:listing", {JOB, PREPARED}, prepared, by_role=True)
    yield Panel("session", "scum/session.html:board", {CHORES, ROSTER}, session)


def chores_panel(screen: Screen) -> Panel:
    """On every page, for the seat's own characters. A GM sees everyone's on the strip instead."""

    def context() -> dict[str, object]:
        sheets = crew_sheets(screen.campaign)
        own = [each for each in sheets if each.character.owner_id == screen.seat.id]
        ledger = _ledger(screen.campaign) if own else None
        questions = questions_out(screen.campaign) if own else None
        loading = bool(ledger and ledger.job.step in LOADING)
        return {
            "sheets": own,
            "ledger": ledger,
            "loading": loading,
            "due": questions.due if questions else (),
        }

    return Panel("chores", "scum/chores.html:chores", _TOPICS, context)


def log_page(screen: Screen, before: int | None = None) -> dict[str, object]:
    jobs = (
        crew_of(screen.campaign).jobs.select_related("system").prefetch_related("steps").order_by("-number")
    )
    newest = list((jobs.filter(number__lt=before) if before else jobs)[: LOGGED + 1])
    return {"jobs": newest[:LOGGED], "older": newest[LOGGED - 1].number if newest[LOGGED:] else None}


@on_page("jobs")
def _jobs(screen: Screen, subject: int) -> Iterator[Panel]:
    yield from job_panels(screen)
    yield Panel("log", "scum/job/frame.html:log", {JOB, GALAXY}, lambda: log_page(screen), by_role=True)
