"""Finding sheets, to change them or to show them."""

from django.db.models import QuerySet

from campaign.live.screens import TableState
from campaign.people import access
from campaign.people.models import Campaign, Seat
from campaign.plumbing.queries import Lists, Prepared
from rules.refusal import Refused
from sheets.characters.actions import require_own
from sheets.characters.lookup import in_play, sheets_at
from sheets.scum.models import Sheet


def all_sheets(campaign: Campaign) -> QuerySet[Sheet]:
    return sheets_at(Sheet, campaign)


def sheets_in_play(campaign: Campaign) -> QuerySet[Sheet]:
    return in_play(all_sheets(campaign))


_in_play = Prepared(lambda campaign_id: in_play(sheets_at(Sheet, campaign_id)))
_one = Prepared(lambda campaign_id, character_id: sheets_at(Sheet, campaign_id).filter(pk=character_id))


def _sheet(campaign: Campaign, character_id: int | None) -> Sheet:
    return with_campaign(campaign, access.one(_one(campaign.id, character_id or 0), "character"))


def own_sheet(seat: Seat, character_id: int | None) -> Sheet:
    """A sheet that the seat may change."""
    sheet = _sheet(seat.campaign, character_id)
    require_own(seat, sheet.character)
    return sheet


def with_campaign(campaign: Campaign, sheet: Sheet) -> Sheet:
    """Sheets that share one campaign object share one reading of the ship and the crew's abilities."""
    sheet.character.campaign = campaign
    return sheet


def crew_sheets(campaign: Campaign) -> list[Sheet]:
    return [with_campaign(campaign, sheet) for sheet in _in_play(campaign.id)]


def aboard(campaign: Campaign) -> list[Sheet]:
    return [sheet for sheet in crew_sheets(campaign) if not sheet.away]


def crewmate(campaign: Campaign, character_id: int | None) -> Sheet:
    """Anyone in play, whoever plays them."""
    if character_id is None:
        raise Refused("Choose a character.")
    return with_campaign(campaign, access.found(sheets_in_play(campaign), character_id, "character"))


def load_crew_sheets(table: TableState) -> dict[int, Sheet]:
    sheets = crew_sheets(table.campaign)
    Lists(sheets).attach()
    return {sheet.pk: sheet for sheet in sheets}


def load_sheet(table: TableState, character_id: int) -> Sheet:
    sheet = table.load(load_crew_sheets).get(character_id)
    if sheet is None:
        sheet = _sheet(table.campaign, character_id)
        Lists([sheet]).attach()
    return sheet
