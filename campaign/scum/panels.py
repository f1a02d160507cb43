"""The ship's page, the page of factions and star systems, and their cards on the dashboard."""

from collections.abc import Iterator
from typing import TypeVar

from django.db.models import QuerySet

from campaign.journal.topics import NOTE_LINKS
from campaign.live.screens import Panel, Screen, on_page
from campaign.people import access
from campaign.scum.crew import crew_of
from campaign.scum.galaxy.listing import Listing
from campaign.scum.models import Faction, StarSystem
from campaign.scum.models.crew import CREW, GAMBITS, SHIP
from campaign.scum.models.galaxy import GALAXY, FactionOrSystem
from campaign.state.reading import kept_rows

Row = TypeVar("Row", bound=FactionOrSystem)


@kept_rows
def _all(model: type[Row], campaign_id: int) -> QuerySet[Row]:
    return model._default_manager.filter(campaign=campaign_id, deleted=False)


def known(screen: Screen, model: type[Row]) -> list[Row]:
    """The factions or star systems that the seat knows of."""
    return [each for each in _all(model, screen.campaign.id) if access.may_see(screen.seat, each.audience)]


def crew_panel(screen: Screen, name: str, macro: str, *topics: str, **more: object) -> Panel:
    def context() -> dict[str, object]:
        return {"crew": crew_of(screen.campaign), **more}

    return Panel(name, f"scum/{macro}", topics, context, by_role=True)


def galaxy_panel(screen: Screen, name: str, model: type[FactionOrSystem], **more: object) -> Panel:
    """One of the macros in `scum/galaxy/panels.html`."""

    def context() -> dict[str, object]:
        return {"crew": crew_of(screen.campaign), "rows": known(screen, model), **more}

    return Panel(name, f"scum/galaxy/panels.html:{name}", {GALAXY, CREW, NOTE_LINKS}, context, by_role=True)


def dashboard_cards(screen: Screen) -> Iterator[Panel]:
    yield crew_panel(screen, "crew", "crew.html:ship", SHIP, "campaign")
    yield galaxy_panel(screen, "heat", StarSystem)
    yield galaxy_panel(screen, "standings", Faction)


@on_page("factions")
def _factions(screen: Screen, subject: int) -> Iterator[Panel]:
    crew_of(screen.campaign)
    yield galaxy_panel(screen, "systems", StarSystem)
    yield galaxy_panel(
        screen, "factions", Faction, asked=Listing.read(screen.page.partition("?")[2], screen.seat)
    )


def _ship_panels(screen: Screen, *, editing: bool) -> Iterator[Panel]:
    crew_of(screen.campaign)
    for part in ("heading", "systems", "stores", "upgrades", "abilities", "ties", "notes"):
        topics = (SHIP, GAMBITS) if part == "stores" else (SHIP,)
        yield crew_panel(screen, f"ship-{part}", f"ship/panels.html:{part}", *topics, editing=editing)


@on_page("ship")
def _ship(screen: Screen, subject: int) -> Iterator[Panel]:
    return _ship_panels(screen, editing=False)


@on_page("ship-edit")
def _ship_edit(screen: Screen, subject: int) -> Iterator[Panel]:
    access.require_gm(screen.seat, "set the ship's numbers by hand")
    yield from _ship_panels(screen, editing=True)
    yield crew_panel(screen, "by-hand", "ship/panels.html:by_hand", SHIP, GAMBITS)
