from collections.abc import Iterator

from campaign.live.screens import Panel, Screen, on_page
from campaign.people import access
from campaign.reference.lookup import reference_for


@on_page("rules")
def _rules(screen: Screen, place: int) -> Iterator[Panel]:
    """The page shows one section, named by its place from 1, or with none the contents."""
    if place and place > len(reference_for(screen).sections):
        raise access.Missing("The rules have no such section.")

    def context() -> dict[str, object]:
        return {"reference": reference_for(screen), "place": place}

    topics = {"campaign", *screen.game.reference_topics}
    yield Panel("rules", "reference/panels.html:rules", topics, context, by_role=True)
