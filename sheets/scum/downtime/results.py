"""What follows a downtime roll: its ticks, raising it with cred, and the price of overindulging."""

from django.db.models import QuerySet

from campaign.clocks.actions import tick
from campaign.journal.blockers import refuse, refuse_if_any, setting, standing_after
from campaign.journal.change import Change
from campaign.journal.kinds import Kind
from campaign.journal.models import RowChange
from campaign.scum import crew as crews
from campaign.scum.galaxy import heat
from campaign.state.reading import list_of
from rules.refusal import Refused
from rules.scum import downtime
from rules.scum.harm import FATAL
from rules.scum.job import Step
from sheets.scum import money
from sheets.scum.models import Activity, Harm
from sheets.scum.sheet import harm, numbers

PRICES = {
    "stash": ("Rash Action, from savings", f"Lose {downtime.RASH_STASH} stash."),
    "debt": ("Rash Action, on credit", f"The crew takes on {downtime.RASH_DEBT} debt."),
    "heat": ("Big Talk", f"+{downtime.BIG_TALK_HEAT} heat where the crew is."),
    "lost": ("Lost", "Away for weeks, and back with no harm."),
    "dismiss": ("Let it go", "The table agrees that nothing comes of it."),
}

_HURT_AGAIN = "{} has taken new harm since, which emptied the healing clock."


def make_progress(change: Change, activity: Activity, ticks: int) -> None:
    """Add ticks to the clock that it works on, or take some back."""
    fitted = ticks
    if activity.clock:
        change.rely_on(activity.clock, "deleted")  # or the activity would be spent on nothing
        fitted = tick(change, activity.clock, ticks)
        if fitted < ticks:
            change.rely_on(activity.clock, "filled")  # with fewer ticks before them, more would have fitted
    elif activity.star:
        fitted = heat.lie_low(change, activity.star, ticks)
    else:
        harm.set_healing(change, activity.sheet, activity.sheet.healing + ticks)
    change.update(activity, marked=max(activity.marked + fitted, 0))


def amend_progress(change: Change, activity: Activity, was: int, due: int) -> None:
    """Its result was worth `was` ticks, of which `marked` fitted, and is now worth `due`."""
    ticks = due - was if due >= was else min(due - activity.marked, 0)
    if not ticks or had_no_clock(activity):
        return
    if activity.kind == "recover":
        why = _HURT_AGAIN.format(activity.sheet.name)
        refuse_if_any(change.seat, _harm_since(activity), why)
    if clock := activity.clock:
        if clock.archived:
            raise Refused(f"{clock.name} is archived. A GM can bring it back into play first.")
    elif (activity.star.lying_low if activity.star else activity.sheet.healing) + ticks < 0:
        raise Refused("The clock has filled or been emptied, and no longer holds those ticks. Undo the roll.")
    make_progress(change, activity, ticks)


def set_overdone(change: Change, activity: Activity, *, overdone: bool) -> None:
    """An indulgence turns out to be an overindulgence or, once amended, not to be."""
    if overdone and crews.crew_of(change.campaign).job != activity.job:
        raise Refused("That would be an overindulgence, and the next job has begun. Settle it by hand.")
    if not change.update(activity, overdone=overdone):
        paid = _since(activity).filter(setting(["overdone"]), **_records_of(activity))
        refuse(change.seat, paid, "The overindulgence has been settled.")
    if overdone:
        change.say(f"{activity.sheet.name} overindulges, and must choose what it costs", tone="bad")


def _records_of(activity: Activity) -> dict[str, object]:
    return {"model": Activity._meta.label_lower, "row_id": activity.id}


def _since(activity: Activity) -> QuerySet[RowChange]:
    """The journal's records after it was taken up. An imported table has none of that."""
    made = RowChange.objects.filter(before__isnull=True, **_records_of(activity)).order_by("id").last()
    return standing_after(made.entry) if made else RowChange.objects.none()


def _harm_since(activity: Activity) -> QuerySet[RowChange]:
    harms = _since(activity).filter(model=Harm._meta.label_lower)
    return harms.filter(before__isnull=True, after__sheet_id=activity.sheet_id)


def had_no_clock(activity: Activity) -> bool:
    """The system had no wanted level to lie low from, whatever it has now."""
    return bool(activity.star_id and activity.roll_id and not activity.marked)


def _nothing_to_gain(activity: Activity) -> bool:
    if activity.asset:
        return activity.asset.gone
    if clock := activity.clock:
        return clock.archived or clock.deleted or clock.filled >= clock.segments
    if activity.star:
        return not activity.star.wanted or had_no_clock(activity)
    return not list_of(activity.sheet, "harms")


def worth_raising(activity: Activity) -> bool:
    return activity.raisable and not _nothing_to_gain(activity)


def raise_result(change: Change, activity: Activity, purse: money.Purse, shown: int | None = None) -> None:
    """The offer lasts as long as that downtime. `shown` is the result that it offered to raise."""
    job = crews.crew_of(change.campaign).job
    if job is None or job.id != activity.job_id or not job.in_downtime:
        raise Refused("That downtime is over, so its results stand.")
    if shown not in (None, activity.step):
        raise Refused(f"{activity.name} has already been raised or amended.")
    if activity.step is None or not activity.raisable:
        raise Refused("Cred cannot raise that result any further.")
    if _nothing_to_gain(activity):
        raise Refused("A better result would gain nothing more.")
    if activity.kind == "recover" and _harm_since(activity).exists():
        raise Refused(_HURT_AGAIN.format(activity.sheet.name))
    step = activity.step + 1
    reached = f" to a {downtime.RESULTS[step]}" if step < len(downtime.RESULTS) else ""
    change.say(f"{activity.sheet.name} raises {activity.name}{reached}", tone="good")
    money.pay(change, purse, 1, "raising a result")
    change.rely_on(activity, "step")
    change.rely_on(job.done[Step.DOWNTIME])
    change.update(activity, step=step)
    if asset := activity.asset:
        change.update(asset, quality=asset.quality + 1)
        change.say(f"{asset.name}: quality {asset.quality - 1} → {asset.quality}")
    else:
        make_progress(change, activity, downtime.ticks(step) - downtime.ticks(step - 1))


def require_overdone(activity: Activity) -> None:
    if not activity.overdone:
        raise Refused(f"{activity.sheet.name}'s overindulgence has already been settled.")


def pay_for_excess(change: Change, activity: Activity, price: str) -> None:
    sheet, crew, why = activity.sheet, crews.crew_of(change.campaign), PRICES[price][0]
    require_overdone(activity)
    change.update(activity, overdone=False)
    change.announce(
        Kind.HARM, f"{sheet.name}'s overindulgence: {why}", tone="" if price == "dismiss" else "bad"
    )
    if price == "stash":
        if sheet.stash < downtime.RASH_STASH:
            raise Refused(f"That takes {downtime.RASH_STASH} stash, and {sheet.name} has {sheet.stash}.")
        numbers.move(change, sheet, "stash", -downtime.RASH_STASH, why)
    elif price == "debt":
        crews.mark_track(change, "debt", crew.debt + downtime.RASH_DEBT, by_hand=False)
    elif price == "heat":
        heat.add_heat(change, crew.location, downtime.BIG_TALK_HEAT)
    elif price == "lost":
        numbers.set_away(change, sheet, away=True, why="for weeks")
        harm.clear_harm(change, sheet, up_to=FATAL)
        harm.set_healing(change, sheet, 0)
