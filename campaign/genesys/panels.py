from collections.abc import Iterator

from campaign.genesys.catalogue import audience_of, catalogue_of
from campaign.genesys.models import POINTS, TIME
from campaign.genesys.party import party_of
from campaign.live.screens import Panel, Screen, on_page
from campaign.packs.models import CATALOGUE
from campaign.people import access
from rules.genesys.kinds import KINDS

_TOPICS = {"points": {POINTS}, "calendar": {POINTS, TIME}, "setting": {CATALOGUE}}


def party_panel(screen: Screen, name: str) -> Panel:
    """One of the macros in `genesys/party.html`."""
    macro = f"genesys/party.html:{name}"

    def context() -> dict[str, object]:
        more = {"catalogue": catalogue_of(screen.campaign)} if name == "setting" else {}
        return {"party": party_of(screen.campaign), **more}

    return Panel(name, macro, _TOPICS[name], context, by_role=True)


@on_page("catalogue")
def _catalogue(screen: Screen, place: int) -> Iterator[Panel]:
    """The page shows one kind of entry, named by its place among the kinds."""
    party_of(screen.campaign)
    if place >= len(KINDS) or not access.may_see(screen.seat, audience_of(list(KINDS)[place])):
        raise access.Missing("The catalogue has no such list.")

    def context() -> dict[str, object]:
        return {"catalogue": catalogue_of(screen.campaign), "kind": list(KINDS)[place]}

    yield Panel("catalogue", "genesys/catalogue/entries.html:entries", {CATALOGUE}, context, by_role=True)
