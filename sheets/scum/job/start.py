"""Starting a job, which closes whatever the last one left open."""

from campaign.journal.change import Change
from campaign.journal.kinds import Kind
from campaign.scum import crew as crews
from campaign.scum.models import Job, PreparedJob
from campaign.scum.prep import actions as prep
from rules.refusal import Refused
from rules.scum import ship
from sheets.scum.downtime import phase
from sheets.scum.job import cycle, entanglement, payoff
from sheets.scum.models import Group, Roll
from sheets.scum.models.crew_abilities import crew_abilities_of
from sheets.scum.rolls.action import OPEN
from sheets.scum.sheet.lookup import crew_sheets
from sheets.scum.sheet.numbers import set_next_position


def require_next(change: Change, number: int | None) -> None:
    """A New job button names the job that it would start."""
    last = crews.crew_of(change.campaign).job
    if last and number is not None and number <= last.number:
        raise Refused(f"Job {number} has already been started.")


def start_job(change: Change, name: str = "", number: int = 0, prepared: PreparedJob | None = None) -> Job:
    """A `number` past the next counts in the jobs that were played elsewhere."""
    crew = crews.crew_of(change.campaign)
    last = crew.job
    job = Job(crew=crew, number=max(number, last.number + 1 if last else 1), name=name, system=crew.location)
    if prepared:
        job.prepared, job.name = prepared, prepared.name
        job.choices = {} if prepared.cred is None else {"payoff": prepared.cred}
    change.create(job)
    change.say(f"{job.title} begins. Items are unticked, and everyone picks a new load", kind=Kind.TURN)
    change.highlight(Kind.STORY, job.title)
    if prepared:
        prep.start_clocks(change, prepared)
    if last:
        _close(change, last)
    cycle.drop_leftovers(change)
    for roll in Roll.objects.filter(campaign=change.campaign, opening=OPEN):
        change.update(roll, opening="")
    for group in Group.objects.filter(campaign=change.campaign, open=True):
        change.update(group, open=False)
    gambits = ship.gambits(crew.gambits_per_job, crew_abilities_of(change.campaign).perks)
    crews.set_number(change, "gambits", max(gambits.value, 0), str(gambits) if gambits.changes else "reset")
    phase.end_job_effects(change)
    for sheet in crew_sheets(change.campaign):
        set_next_position(change, sheet, None)
        for item in sheet.items.filter(ticked=True):
            change.update(item, ticked=False)
    return job


def _close(change: Change, job: Job) -> None:
    change.rely_on(job, "unshared")  # cred handed back now would have no payoff to be taken from
    if job.entanglement_id:
        entanglement.drop(change, job)
    if job.unshared:
        payoff.share_evenly(change, job)
    if job.in_downtime:
        phase.end(change, job)
    for activity in job.activities.filter(overdone=True):
        change.update(activity, overdone=False)
        change.say(f"Dropped unanswered: {activity.sheet.name}'s overindulgence")
