"""What the search box finds at a Scum and Villainy table."""

from collections.abc import Iterator

from campaign.games import SearchResult
from campaign.live.screens import Screen
from campaign.people import access
from campaign.people.models import Campaign
from campaign.scum.crew import crew_of
from campaign.scum.models import Faction, StarSystem
from campaign.scum.panels import known
from campaign.scum.prep.actions import unstarted
from campaign.state.reading import list_of
from sheets.scum.sheet.lookup import all_sheets


def descriptions(campaign: Campaign) -> dict[int, list[str]]:
    sheets = all_sheets(campaign.id)
    return {
        each.pk: [
            *(each.playbook, each.alias, each.heritage, each.background, each.vice),
            *(part.name for name in ("friends", "abilities") for part in list_of(each, name)),
        ]
        for each in sheets
    }


def ship_and_galaxy(screen: Screen) -> Iterator[SearchResult]:
    crew, gm, page = crew_of(screen.campaign), screen.seat.is_gm, screen.url("factions")
    if crew.ship_id or crew.name:
        contacts = crew.contacts.values_list("name", flat=True)
        body = " · ".join(filter(None, (crew.model, crew.reputation, *contacts, crew.notes)))
        yield SearchResult(crew.name, "Ship", body, screen.url("ship"))
    for row in known(screen, Faction):
        body = " · ".join(
            filter(None, ((row.goal if gm or not row.goal_secret else ""), row.notes if gm else ""))
        )
        yield SearchResult(row.name, "Faction", body, f"{page}#faction-{row.id}", hidden=row.secret)
    for star in known(screen, StarSystem):
        yield SearchResult(
            star.name,
            "Star system",
            star.notes if gm else "",
            f"{page}#system-{star.id}",
            hidden=star.secret,
        )


def prepared_jobs(screen: Screen) -> Iterator[SearchResult]:
    for each in unstarted(screen.campaign.id):
        if access.may_see(screen.seat, each.audience):
            secrets = (each.twist, each.notes) if screen.seat.is_gm else ()
            body = " · ".join(filter(None, (each.client, each.target, each.pay, *secrets)))
            address = f"{screen.url('jobs')}#prepared-{each.id}"
            yield SearchResult(each.name, "Job", body, address, hidden=not each.offered)
