"""The payoff, and sharing it out."""

from collections import Counter
from collections.abc import Mapping

from campaign.journal.change import Change
from campaign.scum.galaxy.factions import set_status
from campaign.scum.models import Faction, Job
from rules.refusal import Refused
from rules.scum.job import Step, deal
from sheets.scum import money
from sheets.scum.job import cycle
from sheets.scum.models import Sheet
from sheets.scum.sheet.lookup import aboard


def pay_off(change: Change, job: Job, statuses: Mapping[Faction, int]) -> None:
    total = job.reckoning.cred(cycle.crew_perks(change))
    cred, why = max(total.value, 0), f" ({total})" if total.changes else ""
    cycle.record(change, job, Step.PAYOFF, f"{cred} cred{why}")
    change.update(job, unshared=job.unshared + cred)
    change.say(f"{job.title} pays {cred} cred{why}", tone="good")
    for faction, step in statuses.items():
        set_status(change, faction, faction.status + step)


def share(change: Change, job: Job, sheet: Sheet | None, field: str, amount: int = 1) -> None:
    if amount > job.unshared:
        raise Refused("The payoff has all been shared out.")
    change.update(job, unshared=job.unshared - amount)
    money.receive(change, sheet, field, amount, "payoff")


def share_evenly(change: Change, job: Job) -> None:
    """The ship and each pocket in turn, and then the stashes."""
    if not job.unshared:
        raise Refused("The payoff has all been shared out.")
    sheets: list[Sheet | None] = [*aboard(change.campaign)]
    for field, takers in (("cred", [None, *sheets]), ("stash", sheets)):
        room = {each: money.room(change, each, field) for each in takers}
        for taker, amount in Counter(deal(job.unshared, room)).items():
            share(change, job, taker, field, amount)
    if job.unshared:
        change.say(f"There is no room anywhere for the last {job.unshared} cred", tone="bad")
