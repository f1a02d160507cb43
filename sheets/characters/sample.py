"""What every game's sample table needs."""

from collections.abc import Iterable
from typing import Any

from campaign.clocks import actions
from campaign.clocks.models import Clock
from campaign.journal.change import changing
from campaign.notes import actions as notes
from campaign.notes.lookup import link_kinds
from campaign.people.models import Seat


def add_clock(gm: Seat, name: str, segments: int, filled: int, kind: str, secret: bool = False) -> Clock:
    with changing(gm) as change:
        clock = actions.add_clock(change, name, segments, kind, secret)
        actions.set_filled(change, clock, filled)
    return clock


def add_notes(gm: Seat, told: Iterable[dict[str, Any]]) -> None:
    """Each may name a clock, or something of the game's, under that thing's noun."""
    for each in told:
        with changing(gm) as change:
            note = notes.add_note(change, each["name"], each["kind"], each["text"], each.get("secrets", ""))
            for noun, kind in link_kinds(gm.campaign.game).items():
                for target in kind.targets(gm).filter(name=each.get(noun, "")):
                    notes.set_link(change, note, kind, target, linked=True)
        if each.get("revealed"):
            with changing(gm) as change:
                notes.set_revealed(change, note, revealed=True)
