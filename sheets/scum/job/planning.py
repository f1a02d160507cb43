"""A job's plan and place, and the choices that its later steps read."""

from typing import Any

from campaign.journal.change import Change
from campaign.journal.kinds import Kind
from campaign.scum.galaxy import heat
from campaign.scum.models import Job, StarSystem
from rules.scum.content import find
from rules.scum.job import CYCLE, Plan
from sheets.scum.job import cycle


def set_plan(change: Change, job: Job, plan: Plan) -> None:
    if change.update(job, plan_id=plan.id):
        change.say(f"The plan: {plan.name}", kind=Kind.STORY)


def set_system(change: Change, job: Job, system: StarSystem) -> None:
    heat.travel(change, system)
    if change.update(job, system=system):
        change.say(f"{job.title} is in {system.name}")


def choose(change: Change, job: Job, field: str, value: Any, *, on: bool | None) -> None:
    """For a field that holds several, `on` says whether `value` is to be among them."""
    choices = job.chosen
    if field == "perks":
        value = cycle.crew_perks(change).at(chosen=choices.perks).switched(value, on)
    elif field == "aggravations":
        value = choices.aggravated(value, on)
    elif field == "exposure":
        find(CYCLE.exposures, value, "exposure")
    cycle.set_unjournalled(change, job, choices=choices.choose(field, value).model_dump(mode="json"))
