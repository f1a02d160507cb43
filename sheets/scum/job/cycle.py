"""Moving through a job's steps, each of which is applied at most once."""

from campaign.journal.change import Change
from campaign.journal.kinds import Kind
from campaign.people import access
from campaign.scum.crew import crew_of
from campaign.scum.models import Job, JobStep
from campaign.scum.models.job import END, JOB
from rules.refusal import Refused
from rules.scum.job import Step
from rules.scum.perks import Perks
from sheets.scum.consequences.actions import State, drop
from sheets.scum.models import Consequence, Mark, Sheet
from sheets.scum.models.crew_abilities import crew_abilities_of

LOADING = (Step.LOAD, Step.ENGAGEMENT)
"""The steps during which players are asked for their load."""


def current_job(change: Change, job_id: int | None = None) -> Job:
    """A screen names the job that it shows, so that a tap meant for the last job cannot land on the next."""
    crew = crew_of(change.campaign)
    if crew.job is None:
        raise Refused("No job has been started yet.")
    if job_id not in (None, crew.job.id):
        raise access.Missing("That job is over: a new one has started.")
    return crew.job


def crew_perks(change: Change) -> Perks:
    return crew_abilities_of(change.campaign).perks.at(*crew_of(change.campaign).conditions)


def set_unjournalled(change: Change, job: Job, **values: object) -> None:
    """Set the job's `step` or `choices`, which are not play."""
    for name, value in values.items():
        setattr(job, name, value)
    job.save(update_fields=values)
    change.stamp(JOB)


def require_undone(job: Job, step: str) -> None:
    if step in job.done:
        what = "Downtime has already ended" if step == END else f"This job's {step} is already done"
        raise Refused(f"{what}. Undo that to do it again, or start a new job.")


def record(change: Change, job: Job, step: str, summary: str) -> None:
    require_undone(job, step)
    change.create(JobStep(job=job, step=step, summary=summary, entry=change.entry))
    change.file_under(Kind.STORY)
    if step not in (Step.DOWNTIME, Step.UPKEEP):
        what = "Downtime" if step == END else step.capitalize()
        change.highlight(Kind.STORY, f"{job.title}\n{what}: {summary}")


def set_mark(change: Change, job: Job, sheet: Sheet, kind: Mark.Kind, *, on: bool = True) -> bool:
    """Says whether that changed anything."""
    mark = job.marks.filter(sheet=sheet, kind=kind).first()
    if mark and not on:
        change.delete(mark)
    elif on and not mark:
        change.create(Mark(job=job, sheet=sheet, kind=kind))
    return on != bool(mark)


def note_load(change: Change, sheet: Sheet, *, told: bool) -> None:
    job = crew_of(change.campaign).job
    if job and job.step in (Step.PLAN, *LOADING) and set_mark(change, job, sheet, Mark.Kind.LOAD):
        change.say(f"{sheet.name} is ready" + (f", with a {sheet.load} load" if not told else ""))


def drop_leftovers(change: Change) -> None:
    """Consequences that nobody answered do not follow the crew into the next job."""
    for consequence in Consequence.objects.filter(campaign=change.campaign, state=State.WAITING):
        drop(change, consequence, "Dropped unanswered")
