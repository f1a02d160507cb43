"""Reading and changing a campaign's catalogue."""

from collections.abc import Collection

from campaign.genesys.editor import differences
from campaign.genesys.models import CatalogueEntry, EntryPicture
from campaign.genesys.party import party_of
from campaign.journal.change import Change
from campaign.packs import own_entries
from campaign.packs.layers import read_catalogue
from campaign.people import access
from campaign.people.models import Campaign, Seat
from campaign.state.reading import kept
from rules.genesys.catalogue import Catalogue
from rules.genesys.entries import Entry, MagicEffect
from rules.genesys.packs import FORMAT
from rules.refusal import Refused


def catalogue_of(campaign: Campaign) -> Catalogue:
    party = party_of(campaign)
    return _catalogue(campaign.id, party.setting, party.magic)


@kept
def _catalogue(campaign_id: int, setting: str, magic: bool) -> Catalogue:
    return read_catalogue(FORMAT, CatalogueEntry, campaign_id, Catalogue, setting=setting, magic=magic)


def audience_of(kind: str) -> str:
    """The library of adversaries is the GM's secret."""
    return access.GMS if FORMAT.is_secret(kind) else access.EVERYONE


def _row(campaign: Campaign, kind: str, key: str) -> CatalogueEntry | None:
    return CatalogueEntry.objects.filter(campaign=campaign, kind=kind, key=key).first()


def may_edit(seat: Seat, kind: str, entry: Entry) -> bool:
    """An entry changes every sheet that holds it, so a player changes only what they added."""
    row = _row(seat.campaign, kind, entry.id)
    return row.may_be_changed_by(seat) if row else seat.is_gm


def require_may_edit(seat: Seat, kind: str, entry: Entry) -> None:
    if not may_edit(seat, kind, entry):
        access.require_gm(seat, f"change {entry.name}")


def keep_unoffered(change: Change, kind: str, entry: Entry) -> CatalogueEntry:
    return own_entries.keep_unoffered(change, CatalogueEntry, kind, entry, author=change.seat)


def add_entry(
    change: Change, catalogue: Catalogue, kind: str, entry: Entry, ignored: Collection[str] = ()
) -> None:
    """It can share its name with the `ignored` entries."""
    _check_name(catalogue, kind, entry, ignored)
    change.update(keep_unoffered(change, kind, entry), offered=True)
    change.say(f"New in the catalogue: {entry.name}", audience=audience_of(kind))


def _audience_for(change: Change, catalogue: Catalogue, kind: str, entry: Entry) -> str:
    """Of what is not offered, only the GMs and its author hear."""
    if catalogue.offers(kind, entry.id):
        return audience_of(kind)
    return access.GMS if change.seat.is_gm else access.with_gms(change.seat.id)


def edit_entry(change: Change, catalogue: Catalogue, kind: str, entry: Entry) -> None:
    if entry.name != catalogue.name_of(kind, entry.id):
        _check_name(catalogue, kind, entry)
    was, data = catalogue.entry(kind, entry.id), FORMAT.written(catalogue.as_written(kind, entry))
    if was and entry != was and _amend(change, kind, entry, data=data):
        audience = _audience_for(change, catalogue, kind, entry)
        for line in (f"Changed in the catalogue: {entry.name}", *differences(kind, catalogue, was, entry)):
            change.say(line, audience=audience)


def restore(change: Change, catalogue: Catalogue, kind: str, entry: Entry) -> None:
    audience = _audience_for(change, catalogue, kind, entry)
    own_entries.restore(change, CatalogueEntry, catalogue, kind, entry, audience)


def set_offered(change: Change, kind: str, entry: Entry, *, offered: bool) -> None:
    own_entries.set_offered(change, CatalogueEntry, kind, entry, offered=offered, audience=audience_of(kind))


@kept
def pictures_of(campaign: Campaign) -> dict[str, int]:
    """The id of each adversary's picture, by its key."""
    rows = CatalogueEntry.objects.filter(campaign=campaign, kind="adversary", picture__isnull=False)
    return dict(rows.values_list("key", "picture"))


def picture_of(campaign: Campaign, key: str) -> bytes | None:
    picture_id = pictures_of(campaign).get(key)
    return bytes(EntryPicture.objects.get(id=picture_id).webp) if picture_id else None


def set_picture(change: Change, entry: Entry, webp: bytes | None) -> None:
    picture = EntryPicture.objects.create(campaign=change.campaign, webp=webp) if webp else None
    if _amend(change, "adversary", entry, picture=picture):
        change.say(f"{entry.name} has {'a new' if webp else 'no'} picture", audience=access.GMS)


def _amend(change: Change, kind: str, entry: Entry, **values: object) -> bool:
    return own_entries.amend(change, CatalogueEntry, kind, entry, **values)


def _check_name(catalogue: Catalogue, kind: str, entry: Entry, ignored: Collection[str] = ()) -> None:
    """Effects of different actions can share one."""
    for other in catalogue.of_kind(kind):
        apart = isinstance(entry, MagicEffect) and set(entry.actions).isdisjoint(
            getattr(other, "actions", ())
        )
        if (
            not apart
            and other.id not in (entry.id, *ignored)
            and other.name.casefold() == entry.name.casefold()
            and catalogue.offers(kind, other.id)
        ):
            raise Refused(f"The catalogue already has {other.name}.")
