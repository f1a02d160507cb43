from collections.abc import Iterator

from campaign.improvising.lookup import tables_in
from campaign.live.screens import Panel, Screen, on_page
from campaign.packs.models import CATALOGUE
from campaign.people import access


def improvise_panel(screen: Screen) -> Panel:
    """For the dashboard."""

    def context() -> dict[str, object]:
        return {"tables": tables_in(screen.campaign)}

    return Panel("improvise", "improvising/panels.html:buttons", {CATALOGUE}, context, by_role=True)


@on_page("tables")
def _tables(screen: Screen, subject: int) -> Iterator[Panel]:
    access.require_gm(screen.seat, "read or change the random tables")

    def context() -> dict[str, object]:
        return {"tables": tables_in(screen.campaign), "removed": tables_in(screen.campaign, offered=False)}

    yield Panel("tables", "improvising/panels.html:listing", {CATALOGUE}, context, by_role=True)
