"""The payoff, and sharing it out."""

from collections.abc import Mapping

from django.db.models import Sum

from campaign.journal.change import Change
from campaign.journal.kinds import Kind
from campaign.scum.galaxy.factions import set_status
from campaign.scum.models import Faction, Job
from rules.refusal import Refused
from rules.scum.job import Step, deal
from sheets.scum import money
from sheets.scum.job import cycle
from sheets.scum.models import Share, Sheet
from sheets.scum.sheet.lookup import aboard


def pay_off(change: Change, job: Job, statuses: Mapping[Faction, int]) -> None:
    total = job.chosen.cred(cycle.crew_perks(change))
    cred, why = max(total.value, 0), f" ({total})" if total.changes else ""
    cycle.record(change, job, Step.PAYOFF, f"{cred} cred{why}")
    change.update(job, unshared=job.unshared + cred)
    change.say(f"{job.title} pays {cred} cred{why}", tone="good", kind=Kind.TURN)
    for faction, step in statuses.items():
        set_status(change, faction, faction.status + step)


def _take(change: Change, job: Job, sheet: Sheet | None, amount: int) -> None:
    if amount > job.unshared:
        raise Refused("The payoff has all been shared out.")
    change.update(job, unshared=job.unshared - amount)
    change.create(Share(job=job, sheet=sheet, cred=amount))


def share(change: Change, job: Job, sheet: Sheet | None, field: str) -> None:
    _take(change, job, sheet, 1)
    money.receive(change, sheet, field, 1, "payoff")


def share_evenly(change: Change, job: Job) -> None:
    """Brings the ship's and each character's part of this payoff as near to equal as it can."""
    if not job.unshared:
        raise Refused("The payoff has all been shared out.")
    sheets = {each.pk: each for each in aboard(change.campaign)}
    room: dict[int | None, int] = {None: money.room(change, None)}
    room |= {pk: money.room(change, each) + money.room(change, each, "stash") for pk, each in sheets.items()}
    taken = dict(job.shares.values_list("sheet").annotate(Sum("cred")).order_by())
    for taker, amount in deal(job.unshared, room, taken).items():
        sheet = sheets[taker] if taker else None
        _take(change, job, sheet, amount)
        if sheet:
            money.earn(change, sheet, amount, "payoff")
        else:
            money.receive(change, None, "cred", amount, "payoff")
    if job.unshared:
        change.say(f"There is no room anywhere for the last {job.unshared} cred", tone="bad")
