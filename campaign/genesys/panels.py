from collections.abc import Iterator

from campaign.genesys.catalogue import audience_of, load_catalogue
from campaign.genesys.models import CATALOGUE, POINTS, TIME
from campaign.genesys.party import load_party
from campaign.live.screens import Panel, Screen, on_page
from campaign.people import access
from rules.genesys.entries import KINDS

_TOPICS = {"points": {POINTS}, "calendar": {POINTS, TIME}, "setting": {CATALOGUE}}


def party_panel(screen: Screen, name: str) -> Panel:
    """One of the macros in `genesys/party.html`."""
    macro = f"genesys/party.html:{name}"
    return Panel(name, macro, _TOPICS[name], lambda: {"party": screen.table.load(load_party)}, by_role=True)


@on_page("catalogue")
def _catalogue(screen: Screen, place: int) -> Iterator[Panel]:
    """The page shows one kind of entry, named by its place among the kinds."""
    screen.table.load(load_party)
    if place >= len(KINDS) or not access.may_see(screen.seat, audience_of(list(KINDS)[place])):
        raise access.Missing("The catalogue has no such list.")

    def context() -> dict[str, object]:
        return {"catalogue": screen.table.load(load_catalogue), "kind": list(KINDS)[place]}

    yield Panel("catalogue", "genesys/catalogue/entries.html:entries", {CATALOGUE}, context, by_role=True)
