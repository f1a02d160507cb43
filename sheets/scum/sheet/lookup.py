"""Finding sheets, to change them or to show them."""

from django.db.models import QuerySet, prefetch_related_objects

from campaign.live.screens import Table
from campaign.people import access
from campaign.people.models import Campaign, Seat
from rules.refusal import Refused
from sheets.characters.actions import require_own
from sheets.characters.lookup import in_play, sheets_at
from sheets.scum.models import Sheet

_LISTS = ("traumas", "harms", "catastrophes", "abilities", "items", "friends")


def all_sheets(campaign: Campaign) -> QuerySet[Sheet]:
    return sheets_at(Sheet, campaign)


def sheets_in_play(campaign: Campaign) -> QuerySet[Sheet]:
    return in_play(all_sheets(campaign))


def own_sheet(seat: Seat, character_id: int | None) -> Sheet:
    """A sheet that the seat may change."""
    sheet = access.found(all_sheets(seat.campaign), character_id, "character")
    require_own(seat, sheet.character)
    return seated_at(seat.campaign, sheet)


def seated_at(campaign: Campaign, sheet: Sheet) -> Sheet:
    """Sheets that share one campaign object share one reading of the ship and the crew's abilities."""
    sheet.character.campaign = campaign
    return sheet


def crew_sheets(campaign: Campaign) -> list[Sheet]:
    return [seated_at(campaign, sheet) for sheet in sheets_in_play(campaign)]


def aboard(campaign: Campaign) -> list[Sheet]:
    return [sheet for sheet in crew_sheets(campaign) if not sheet.away]


def crewmate(campaign: Campaign, character_id: int | None) -> Sheet:
    """Anyone in play, whoever plays them."""
    if character_id is None:
        raise Refused("Choose a character.")
    return seated_at(campaign, access.found(sheets_in_play(campaign), character_id, "character"))


def load_crew_sheets(table: Table) -> dict[int, Sheet]:
    return {sheet.pk: sheet for sheet in crew_sheets(table.campaign)}


def load_summaries(table: Table) -> dict[int, Sheet]:
    sheets = table.load(load_crew_sheets)
    prefetch_related_objects(list(sheets.values()), "traumas", "harms", "items")
    return sheets


def load_sheet(table: Table, character_id: int) -> Sheet:
    """One sheet, with its lists."""
    sheet = table.load(load_crew_sheets).get(character_id)
    sheet = sheet or seated_at(
        table.campaign, access.found(all_sheets(table.campaign), character_id, "character")
    )
    # Prompts and builders show other sheets too, so all the lists come at once.
    prefetch_related_objects(list({sheet, *table.load(load_crew_sheets).values()}), *_LISTS)
    return sheet
