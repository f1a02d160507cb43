"""What follows a downtime roll: its ticks, raising it with cred, and the price of overindulging."""

from campaign.clocks.actions import tick
from campaign.journal.change import Change
from campaign.journal.kinds import Kind
from campaign.scum import crew as crews
from campaign.scum.galaxy import heat
from rules.refusal import Refused
from rules.scum import downtime
from rules.scum.harm import FATAL
from sheets.scum import money
from sheets.scum.downtime.ledger import running_downtime
from sheets.scum.models import Activity
from sheets.scum.sheet import harm, numbers

PRICES = {
    "stash": ("Rash Action, from savings", f"Lose {downtime.RASH_STASH} stash."),
    "debt": ("Rash Action, on credit", f"The crew takes on {downtime.RASH_DEBT} debt."),
    "heat": ("Big Talk", f"+{downtime.BIG_TALK_HEAT} heat where the crew is."),
    "lost": ("Lost", "Away for weeks, and back with no harm."),
    "dismiss": ("Let it go", "The table agrees that nothing comes of it."),
}


def make_progress(change: Change, activity: Activity, ticks: int) -> None:
    if activity.clock:
        tick(change, activity.clock, ticks)
    elif activity.star:
        heat.lie_low(change, activity.star, ticks)
    else:
        harm.set_healing(change, activity.sheet, activity.sheet.healing + ticks)


def _nothing_to_gain(activity: Activity) -> bool:
    if activity.asset:
        return activity.asset.gone
    if clock := activity.clock:
        return clock.archived or clock.deleted or clock.filled >= clock.segments
    return not (activity.star.wanted if activity.star else activity.sheet.harms.exists())


def worth_raising(activity: Activity) -> bool:
    return activity.raisable and not _nothing_to_gain(activity)


def raise_result(change: Change, activity: Activity, purse: money.Purse) -> None:
    ledger = running_downtime(crews.crew_of(change.campaign))
    if activity not in ledger.activities(activity.sheet) or activity.step is None or not activity.raisable:
        raise Refused("Cred cannot raise that result any further.")
    if _nothing_to_gain(activity):
        raise Refused("A better result would gain nothing more.")
    step = activity.step + 1
    reached = f" to a {downtime.RESULTS[step]}" if step < len(downtime.RESULTS) else ""
    change.say(f"{activity.sheet.name} raises {activity.name}{reached}", tone="good")
    money.pay(change, purse, 1, "raising a result")
    change.update(activity, step=step)
    if asset := activity.asset:
        change.update(asset, quality=asset.quality + 1)
        change.say(f"{asset.name}: quality {asset.quality - 1} → {asset.quality}")
    else:
        make_progress(change, activity, downtime.ticks(step) - downtime.ticks(step - 1))


def pay_for_excess(change: Change, activity: Activity, price: str) -> None:
    sheet, crew, why = activity.sheet, crews.crew_of(change.campaign), PRICES[price][0]
    if not change.update(activity, overdone=False):
        raise Refused(f"{sheet.name}'s overindulgence has already been settled.")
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
