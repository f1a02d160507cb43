"""The clock that a roll works on, kept in step with the roll's effect."""

from campaign.clocks.actions import tick
from campaign.clocks.models import Clock
from campaign.journal.change import Change
from campaign.people import access
from campaign.people.models import Seat
from rules.refusal import Refused
from sheets.scum.models import Draft, Roll
from sheets.scum.rolls.lifetime import is_of_this_job


def move_ticks(change: Change, old: Clock | None, marked: int, new: Clock | None, wanted: int) -> int:
    """Turn `marked` ticks on one clock into `wanted` on another, or the same. Returns those now marked."""
    if old and old != new:
        tick(change, old, -marked)
        marked = 0
    if new is None:
        return 0
    if wanted > marked and not new.running:
        change.say(f"{new.name} is no longer in play, so it is not ticked", audience=new.audience)
        return marked
    return max(marked + tick(change, new, wanted - marked), 0)


def work_on(change: Change, roll: Roll, clock: Clock | None, ticks: int) -> None:
    change.update(roll, ticks=move_ticks(change, roll.clock, roll.ticks, clock, ticks), clock=clock)


def has_ticked(roll: Roll, seat: Seat) -> bool:
    """As far as this seat may know. To a player, ticks on a GM-only clock are the same as none."""
    clock = roll.clock
    return bool(roll.ticks and clock and not clock.deleted and access.may_see(seat, clock.audience))


def ticks_are_on_offer(roll: Roll, seat: Seat) -> bool:
    """A player has until the next job to use them."""
    return seat.is_gm or is_of_this_job(seat.campaign, roll)


def tick_from_roll(change: Change, roll: Roll, clock: Clock, ticks: int | None = None) -> None:
    """Put a roll's effect on a clock, once. `ticks` overrides the amount."""
    if roll.in_group or roll.type == Roll.Type.DOWNTIME:
        raise Refused("This roll's ticks come from its group's result, or from its downtime activity.")
    if has_ticked(roll, change.seat):
        raise Refused("This roll has already ticked a clock. Undo that to tick another.")
    if not ticks_are_on_offer(roll, change.seat):
        raise Refused("That roll was made before this job, so only the GM can still tick a clock with it.")
    if clock.filled >= clock.segments:
        raise Refused(f"{clock.name} is already full.")
    if not (ticks := ticks or roll.ticks_due):
        raise Refused("This roll had no effect, so it ticks nothing.")
    change.update(roll, clock=None, ticks=0)  # any ticks on a GM-only clock stay there
    work_on(change, roll, clock, ticks)
    Draft.objects.filter(amends=roll).update(clock=clock)  # or finishing it would take the ticks back


def lose_effect(change: Change, roll: Roll, steps: int) -> None:
    was = roll.final_effect
    change.update(roll, effect_lost=roll.effect_lost + steps)
    change.say(f"Effect {was.label} → {roll.final_effect.label}", audience=roll.audience)
    if roll.choices.get("gather"):
        change.say(f"The GM's answer now gives {roll.final_effect.answer}", audience=roll.audience)
    work_on(change, roll, roll.clock, min(roll.ticks, roll.ticks_due))
