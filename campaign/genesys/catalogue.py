"""Reading and changing a campaign's catalogue."""

from functools import lru_cache

from campaign.genesys.models import CatalogueEntry, Party
from campaign.genesys.party import load_party, party_of
from campaign.journal.change import Change
from campaign.live.screens import Table
from campaign.people import access
from campaign.people.models import Campaign, Seat
from rules.genesys.catalogue import Amendment, Catalogue
from rules.genesys.entries import KINDS, Entry
from rules.refusal import Refused

MOST_ENTRIES = 2_000


@lru_cache
def _as_shipped(setting: str, magic: bool) -> Catalogue:
    return Catalogue(setting, magic=magic)


def catalogue_of(campaign: Campaign, party: Party | None = None) -> Catalogue:
    party = party or party_of(campaign)
    amendments = [
        Amendment(row.kind, row.key, row.data and KINDS[row.kind].model_validate(row.data), row.offered)
        for row in CatalogueEntry.objects.filter(campaign=campaign)
    ]
    if not amendments:
        return _as_shipped(party.setting, party.magic)
    return Catalogue(party.setting, magic=party.magic, amendments=amendments)


def load_catalogue(table: Table) -> Catalogue:
    return catalogue_of(table.campaign, table.load(load_party))


def audience_of(kind: str) -> str:
    """The library of adversaries is the GM's secret."""
    return access.GMS if kind == "adversary" else access.EVERYONE


def _row(campaign: Campaign, kind: str, key: str) -> CatalogueEntry | None:
    return CatalogueEntry.objects.filter(campaign=campaign, kind=kind, key=key).first()


def require_may_edit(seat: Seat, kind: str, entry: Entry) -> None:
    """Anyone may fill in a talent from the book, or correct what they added themselves."""
    row = _row(seat.campaign, kind, entry.id)
    if kind != "talent" and not (row and row.author_id == seat.id):
        access.require_gm(seat, f"change {entry.name}")


def add_entry(change: Change, catalogue: Catalogue, kind: str, entry: Entry) -> None:
    _check_name(catalogue, kind, entry)
    if CatalogueEntry.objects.filter(campaign=change.campaign).count() >= MOST_ENTRIES:
        raise Refused(f"A catalogue holds at most {MOST_ENTRIES:,} entries of the campaign's own.")
    # Born withheld, so that undoing this leaves it readable on any sheet that has taken it since.
    row = CatalogueEntry.objects.create(
        campaign=change.campaign,
        kind=kind,
        key=entry.id,
        data=_stored(entry),
        author=change.seat,
        offered=False,
    )
    change.update(row, offered=True)
    change.say(f"New in the catalogue: {entry.name}", audience=audience_of(kind))


def edit_entry(change: Change, catalogue: Catalogue, kind: str, entry: Entry) -> None:
    _check_name(catalogue, kind, entry)
    data = _stored(catalogue.as_written(kind, entry))
    if entry not in catalogue.of_kind(kind) and _amend(change, kind, entry, data=data):
        change.say(f"Changed in the catalogue: {entry.name}", audience=audience_of(kind))


def set_offered(change: Change, kind: str, entry: Entry, *, offered: bool) -> None:
    if _amend(change, kind, entry, offered=offered):
        change.say(
            f"{entry.name} is {'now in' if offered else 'taken out of'} the catalogue",
            audience=audience_of(kind),
        )


def _stored(entry: Entry) -> dict[str, object]:
    return entry.model_dump(mode="json", exclude_defaults=True)


def _amend(change: Change, kind: str, entry: Entry, **values: object) -> bool:
    row, _ = CatalogueEntry.objects.get_or_create(campaign=change.campaign, kind=kind, key=entry.id)
    return change.update(row, **values)


def _check_name(catalogue: Catalogue, kind: str, entry: Entry) -> None:
    for other in catalogue.of_kind(kind):
        if (
            other.id != entry.id
            and other.name.casefold() == entry.name.casefold()
            and catalogue.offers(kind, other.id)
        ):
            raise Refused(f"The catalogue already has {other.name}.")
