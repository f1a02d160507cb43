from collections.abc import Iterator

from campaign.genesys.catalogue import catalogue_of
from campaign.live.screens import Panel, Screen, on_page
from campaign.packs.models import CATALOGUE
from sheets.characters.actions import require_own
from sheets.characters.models import part_topic
from sheets.genesys.growth import ledger
from sheets.genesys.sheet.lookup import sheet_of


@on_page("advance")
def _advance(screen: Screen, character_id: int) -> Iterator[Panel]:
    sheet = sheet_of(screen.campaign, character_id)
    require_own(screen.seat, sheet.character, even_deleted=True)

    def context() -> dict[str, object]:
        return {"sheet": sheet, "growth": ledger.growth_of(sheet, catalogue_of(screen.campaign))}

    topics = {CATALOGUE, *(part_topic(character_id, part) for part in ("identity", "traits", "talents"))}
    yield Panel("advance", "genesys/growth.html:advance", topics, context)
