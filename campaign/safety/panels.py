from collections.abc import Iterator

from campaign.live.screens import Panel, Screen, on_every_page, on_page
from campaign.safety.models import BOUNDARIES, PAUSE, current_pause


@on_every_page
def pause_panels(screen: Screen) -> Iterator[Panel]:
    yield Panel(
        "pause", "safety/panels.html:pause", {PAUSE}, lambda: {"number": current_pause(screen.campaign)}
    )


@on_page("safety")
def _safety(screen: Screen, subject: int) -> Iterator[Panel]:
    def context() -> dict[str, object]:
        """By the alphabet, since the order of writing could point to a writer."""
        return {"listed": sorted(screen.campaign.boundaries.all(), key=lambda each: each.text.casefold())}

    yield Panel("boundaries", "safety/panels.html:boundaries", {BOUNDARIES}, context, by_role=True)
