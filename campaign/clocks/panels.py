from collections.abc import Iterator

from campaign.clocks.actions import running
from campaign.clocks.models import Clock
from campaign.journal.topics import NOTE_LINKS
from campaign.live.screens import Panel, Screen, on_every_page
from campaign.people import access


def running_clocks(screen: Screen) -> list[Clock]:
    return [clock for clock in running(screen.campaign.id) if access.may_see(screen.seat, clock.audience)]


def clock_panels(screen: Screen, group: str, one: str) -> Iterator[Panel]:
    """A list of clocks, and each clock in it."""

    def single(clock: Clock) -> Panel:
        macro = f"clocks/panels.html:{one}"
        return Panel(
            f"clock-{clock.id}", macro, {f"clock:{clock.id}"}, lambda: {"clock": clock}, by_role=True
        )

    clocks = [single(clock) for clock in running_clocks(screen)]
    yield Panel(
        "clocks",
        f"clocks/panels.html:{group}",
        {"clocks", NOTE_LINKS},
        lambda: {"clocks": clocks},
        by_role=True,
    )
    yield from clocks


@on_every_page
def _clocks(screen: Screen) -> Iterator[Panel]:
    """Large on the dashboard, small beside the feed everywhere else."""
    if screen.page == "dashboard":
        return clock_panels(screen, "board", "large")
    return clock_panels(screen, "strip", "small")
