from collections.abc import Iterator

from campaign.live.screens import Panel, Screen, on_page
from campaign.packs.models import CATALOGUE
from campaign.people import access
from campaign.scum.catalogue import catalogue_of
from campaign.scum.crew import crew_of
from rules.scum.catalogue import GALAXY_KINDS, KINDS

EDITED = [each for each in KINDS if each not in GALAXY_KINDS]


@on_page("scum-catalogue")
def _catalogue(screen: Screen, place: int) -> Iterator[Panel]:
    """The page shows one kind of entry, named by its place."""
    crew_of(screen.campaign)
    access.require_gm(screen.seat, "change the catalogue")
    if place >= len(EDITED):
        raise access.Missing("The catalogue has no such list.")

    def context() -> dict[str, object]:
        return {"catalogue": catalogue_of(screen.campaign), "kind": EDITED[place]}

    yield Panel("catalogue", "scum/catalogue/entries.html:entries", {CATALOGUE}, context, by_role=True)
