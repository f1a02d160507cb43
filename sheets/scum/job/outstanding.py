"""What a job has left open, and what the next one would make of it."""

from collections.abc import Iterator
from dataclasses import dataclass

from campaign.people.models import Campaign
from campaign.scum.crew import crew_of
from rules.reasons import counted
from rules.scum.job import CYCLE, Step
from sheets.scum.downtime.ledger import Ledger
from sheets.scum.models import Consequence, Group, Mark
from sheets.scum.sheet.lookup import aboard


@dataclass(frozen=True)
class Outstanding:
    what: str
    fate: str  # if a new job starts
    step: Step | None = None  # where it is dealt with


def owed(ledger: Ledger) -> Iterator[Outstanding]:
    """What the job's own steps wait for."""
    job = ledger.job
    if job.unshared:
        fate = "It is shared evenly, and any that fits nowhere is lost."
        yield Outstanding(f"{job.unshared} cred of the payoff is not shared.", fate, Step.PAYOFF)
    if job.entanglement_id:
        name = CYCLE.entanglement(job.entanglement_id).name
        yield Outstanding(f"The entanglement, {name}, is not settled.", "It is dropped.", Step.ENTANGLEMENT)
    for activity in ledger.overdone:
        what = f"{activity.sheet.name} has still to choose what overindulging costs."
        yield Outstanding(what, "It is dropped.", Step.DOWNTIME)


def before_a_new_job(campaign: Campaign) -> Iterator[Outstanding]:
    if job := crew_of(campaign).job:
        ledger = Ledger(job)
        yield from owed(ledger)
        for sheet in aboard(campaign) if job.in_downtime else ():
            if (free := ledger.slots(sheet).free) and not ledger.marked(sheet, Mark.Kind.DONE):
                what = f"{sheet.name} has {counted(free, 'free activity', 'free activities')} left."
                yield Outstanding(what, "Downtime ends.", Step.DOWNTIME)
            if stress := ledger.withdrawal(sheet):
                what = f"{sheet.name} has gone without their vice."
                yield Outstanding(what, f"They take {stress} stress.", Step.DOWNTIME)
    waiting = Consequence.objects.filter(campaign=campaign, state=Consequence.State.WAITING, automatic=False)
    for each in waiting.select_related("sheet__character"):
        yield Outstanding(f"{each.sheet.name} has not answered {each.phrase}.", "It is dropped.")
    if Group.objects.filter(campaign=campaign, open=True).exists():
        yield Outstanding("A group action is not finished.", "It ends with no result.")
