"""The clocks that a check ticks."""

from campaign.clocks.actions import running, tick
from campaign.clocks.models import Clock
from campaign.journal.change import Change
from campaign.people import access
from campaign.people.models import Seat
from rules.genesys.symbols import NetSymbols
from rules.refusal import Refused
from sheets.genesys.models import Check, Draft, Sheet

LINKS = {"clock": "ticks", "failure_clock": "failure_ticks"}


def ticks_due(net: NetSymbols, link: str) -> int:
    """One for each net success; or, on a failure, for each net failure, and at least one."""
    if link == "clock":
        return max(net.successes, 0)
    return 0 if net.passed else max(-net.successes, 1)


def settle(change: Change, check: Check) -> None:
    """Bring each clock from what this check has put on it so far to what its result is worth."""
    for link, field in LINKS.items():
        clock, done = getattr(check, link), getattr(check, field)
        if clock and clock.running and (due := ticks_due(check.net, link)) != done:
            change.rely_on(clock, "deleted")
            change.update(check, **{field: done + tick(change, clock, due - done)})


def require_changeable(seat: Seat, draft: Draft, link: str) -> None:
    """A clock that a GM called for, or keeps secret, is theirs to take off."""
    clock = getattr(draft, link)
    called_for = draft.called and clock and draft.called.call.clock == clock
    if clock and (called_for or not access.may_see(seat, clock.audience)):
        access.require_gm(seat, "change what this check ticks")


def link_of(check: Check) -> str:
    """The one that its result would tick, if no clock has been named for that."""
    link = "clock" if check.net.passed else "failure_clock"
    return "" if getattr(check, f"{link}_id") else link


def tick_afterwards(change: Change, check: Check, clock: Clock) -> None:
    if not (link := link_of(check)):
        raise Refused("That roll has already ticked a clock.")
    if clock.filled == clock.segments:
        raise Refused(f"{clock.name} is full.")
    change.keep_to(check.audience)
    change.update(check, **{link: clock})
    settle(change, check)


def as_last_time(change: Change, sheet: Sheet, skill: str, encounter: int) -> dict[str, Clock]:
    """A chase or a search goes on with the clocks of their last check with that skill, until one is full.

    A clock that the seat cannot see is not kept, since they could not take it off again.
    """
    clocks = {
        each.id: each for each in running(change.campaign.id) if access.may_see(change.seat, each.audience)
    }
    if not clocks:
        return {}
    earlier = Check.objects.filter(sheet=sheet, encounter=encounter, choices__skill=skill, called=None)
    last = zip(LINKS, earlier.values_list("clock", "failure_clock").last() or (), strict=False)
    linked = {link: clocks[number] for link, number in last if number in clocks}
    return {} if any(each.filled == each.segments for each in linked.values()) else linked
