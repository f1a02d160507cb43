"""What every game's sample table needs."""

from campaign.clocks import actions
from campaign.clocks.models import Clock
from campaign.journal.change import changing
from campaign.people.models import Seat


def add_clock(gm: Seat, name: str, segments: int, filled: int, kind: str, secret: bool = False) -> Clock:
    with changing(gm) as change:
        clock = actions.add_clock(change, name, segments, kind, secret)
        actions.set_filled(change, clock, filled)
    return clock
