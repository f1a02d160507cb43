"""Finding sheets."""

from django.db.models import QuerySet

from campaign.people import access
from campaign.people.models import Campaign, Seat
from campaign.state.reading import kept_rows
from rules.refusal import Refused
from sheets.characters.actions import require_own
from sheets.characters.lookup import in_play, sheet_at, sheets_at
from sheets.scum.models import Sheet


@kept_rows
def all_sheets(campaign_id: int) -> QuerySet[Sheet]:
    return sheets_at(Sheet, campaign_id)


def sheets_in_play(campaign: Campaign) -> QuerySet[Sheet]:
    return in_play(sheets_at(Sheet, campaign))


@kept_rows
def _in_play(campaign_id: int) -> QuerySet[Sheet]:
    return in_play(sheets_at(Sheet, campaign_id))


def sheet_of(campaign: Campaign, character_id: int | None) -> Sheet:
    return sheet_at(Sheet, campaign, character_id)


def own_sheet(seat: Seat, character_id: int | None) -> Sheet:
    """A sheet that the seat may change."""
    sheet = sheet_of(seat.campaign, character_id)
    require_own(seat, sheet.character)
    return sheet


def crew_sheets(campaign: Campaign) -> list[Sheet]:
    return _in_play(campaign.id)


def aboard(campaign: Campaign) -> list[Sheet]:
    return [sheet for sheet in crew_sheets(campaign) if not sheet.away]


def crewmate(campaign: Campaign, character_id: int | None) -> Sheet:
    """Anyone in play, whoever plays them."""
    if character_id is None:
        raise Refused("Choose a character.")
    return access.one((each for each in crew_sheets(campaign) if each.pk == character_id), "character")


def crew_by_id(campaign: Campaign) -> dict[int, Sheet]:
    return {sheet.pk: sheet for sheet in crew_sheets(campaign)}
