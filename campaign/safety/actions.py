"""None of these is journalled, since an entry names its seat. Each is harmless to repeat."""

from campaign.inputs import limits
from campaign.journal.change import Change
from campaign.safety.models import BOUNDARIES, PAUSE, Boundary, current_pause
from rules.refusal import Refused


def set_paused(change: Change, *, paused: bool, answering: int | None = None) -> None:
    """Every pause interrupts, even during another. `answering` is the pause that Resume stood under."""
    if not paused and answering and current_pause(change.campaign) not in (answering, None):
        raise Refused("Someone has just asked for another pause, so the scene stays paused.")
    change.campaign.paused = paused
    change.campaign.save(update_fields=["paused"])
    change.stamp(PAUSE)


def add_boundary(change: Change, text: str, kind: str) -> None:
    """Naming one that is listed already brings it back, and can make a veil a line but never the reverse."""
    listed = list(change.campaign.boundaries.all())
    same = next((each for each in listed if each.text.casefold() == text.casefold()), None)
    boundary = same or Boundary(campaign=change.campaign, text=text, removed=True)
    if boundary.removed or kind == Boundary.Kind.LINE:
        boundary.kind = kind
    set_removed(change, boundary, removed=False)


def set_removed(change: Change, boundary: Boundary, *, removed: bool) -> None:
    if boundary.removed and not removed:
        limits.check_list(change.campaign.boundaries.filter(removed=False).count())
    boundary.removed = removed
    boundary.save()
    change.stamp(BOUNDARIES)
