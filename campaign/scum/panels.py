from campaign.live.screens import Panel, Screen, Table
from campaign.scum.actions import crew_of
from campaign.scum.models import Crew


def load_crew(table: Table) -> Crew:
    return crew_of(table.campaign)


def crew_panel(screen: Screen, name: str) -> Panel:
    """One of the macros in `scum/crew.html`."""

    def context() -> dict[str, object]:
        return {"crew": screen.table.load(load_crew)}

    return Panel(name, f"scum/crew.html:{name}", {"gambits", "campaign"}, context, by_role=True)
