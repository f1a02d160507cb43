from campaign.people import access
from campaign.people.models import Campaign, Seat
from rules.random_tables import TABLE, RandomTable
from rules.reference import listed
from rules.refusal import Refused

_NAMED = 12  # in a refusal


def tables_in(campaign: Campaign, *, offered: bool = True) -> list[RandomTable]:
    catalogue = campaign.game.packs.catalogue(campaign)
    keys = (key for key in catalogue.ids(TABLE) if catalogue.offers(TABLE, key) == offered)
    return list(filter(None, (catalogue.written(TABLE, key) for key in keys)))


def tables_for(seat: Seat) -> list[RandomTable]:
    return [each for each in tables_in(seat.campaign) if seat.is_gm or each.open]


def table_at(seat: Seat, key: str) -> RandomTable:
    access.require_gm(seat, "read or change the random tables")
    found: RandomTable | None = seat.campaign.game.packs.catalogue(seat.campaign).written(TABLE, key)
    return access.one(filter(None, [found]), "table")


def table_called(seat: Seat, typed: str) -> RandomTable:
    """By its name, or by any part of it that no other has. Of namesakes, the campaign's own wins."""
    tables, wanted = tables_for(seat), _plain(typed)
    if not tables:
        raise Refused("There is no table that you can roll. A GM can open one to the players.")
    exact = [each for each in tables if _plain(each.name) == wanted][-1:]
    found = exact or [each for each in tables if wanted and wanted in _plain(each.name)]
    if len(found) != 1:
        names = listed(each.name for each in (found or tables)[:_NAMED])
        raise Refused(f"Name one table after /table. You can roll {names}.")
    return found[0]


def _plain(name: str) -> str:
    return name.casefold().replace("’", "'")
