from django.db.models import Max, QuerySet

from campaign.clocks.models import Clock
from campaign.journal.change import Change
from campaign.journal.kinds import Kind
from campaign.people import access
from campaign.people.models import Seat
from campaign.state.reading import kept_rows
from rules.refusal import Refused


@kept_rows
def running(campaign_id: int) -> QuerySet[Clock]:
    return Clock.objects.filter(campaign=campaign_id, archived=False, deleted=False)


def running_clock(seat: Seat, clock_id: int | None) -> Clock:
    """A clock that is in play, and that the seat knows of."""
    clock = access.one((each for each in running(seat.campaign_id) if each.id == clock_id), "clock")
    access.require_seeing(seat, clock.audience, "clock")
    return clock


def _audience(secret: bool) -> str:
    return access.GMS if secret else access.EVERYONE


def add_clock(change: Change, name: str, segments: int, kind: str, secret: bool) -> Clock:
    last = change.campaign.clocks.aggregate(last=Max("order"))["last"] or 0
    # Born deleted, so that undoing this hides the clock instead of erasing it.
    clock = change.campaign.clocks.create(
        name=name, segments=segments, kind=kind, audience=_audience(secret), order=last + 1, deleted=True
    )
    change.update(clock, deleted=False)
    change.say(f"New clock: {name}, {segments} segments", audience=clock.audience, kind=Kind.CLOCK)
    return clock


def set_filled(change: Change, clock: Clock, filled: int) -> None:
    if filled > clock.segments:
        raise Refused(f"{clock.name} has only {clock.segments} segments.")
    was = clock.filled
    if change.update(clock, filled=filled):
        full = filled == clock.segments
        change.say(
            f"{clock.name}: {was} → {filled} of {clock.segments}{', full' if full else ''}",
            audience=clock.audience,
            tone=("bad" if clock.kind == Clock.Kind.DANGER else "good") if full else "",
            kind=Kind.CLOCK,
        )
        if clock.segments in (was, filled):
            change.highlight(
                Kind.CLOCK, clock.name, 1 if full else -1, audience=clock.audience, about=clock.id
            )


def tick(change: Change, clock: Clock, ticks: int) -> int:
    """Move a clock either way, as far as it goes. Returns the ticks that fitted."""
    was = clock.filled
    set_filled(change, clock, min(max(was + ticks, 0), clock.segments))
    return clock.filled - was


def edit_clock(
    change: Change,
    clock: Clock,
    *,
    name: str = "",
    segments: int = 0,
    kind: str = "",
    secret: bool | None = None,
    place: int | None = None,
    archive: bool = False,
) -> None:
    """Whatever is not given stays as it is."""
    if secret:
        set_secret(change, clock, secret=True)
    _describe(change, clock, name or clock.name, segments or clock.segments, kind or clock.kind)
    if secret is False:
        set_secret(change, clock, secret=False)
    if place is not None:
        move(change, clock, place)
    if archive:
        set_archived(change, clock, archived=True)


def _describe(change: Change, clock: Clock, name: str, segments: int, kind: str) -> None:
    was = clock.name
    if clock.secret and name != was:
        change.rely_on(clock, "audience")  # or undoing its hiding would show the new name
    if change.update(clock, name=name, segments=segments, kind=kind, filled=min(clock.filled, segments)):
        change.say(
            f"{was} is now: {name}, {kind}, {clock.filled} of {segments}",
            audience=clock.audience,
            kind=Kind.CLOCK,
        )


def set_secret(change: Change, clock: Clock, *, secret: bool) -> None:
    if change.update(clock, audience=_audience(secret)):
        if not secret:
            change.rely_on(clock, "name")  # or an undo would show a name that it had in secret
        news = "is now GM-only" if secret else f"is revealed, at {clock.filled} of {clock.segments}"
        change.say(f"{clock.name} {news}", audience=clock.audience, kind=Kind.CLOCK)


def set_archived(change: Change, clock: Clock, *, archived: bool) -> None:
    if change.update(clock, archived=archived):
        change.say(
            f"{clock.name} is {'archived' if archived else 'back in play'}",
            audience=clock.audience,
            kind=Kind.CLOCK,
        )


def move(change: Change, clock: Clock, place: int) -> None:
    """Put a clock at a place, counted from 0, among the running ones."""
    clocks = running(change.campaign.id)
    orders = [each.order for each in clocks]
    clocks.remove(clock)
    clocks.insert(place, clock)
    moved = [change.update(each, order=order) for each, order in zip(clocks, orders, strict=True)]
    if any(moved):
        change.say(
            f"{clock.name} moved to place {clocks.index(clock) + 1}", audience=access.GMS, kind=Kind.CLOCK
        )
