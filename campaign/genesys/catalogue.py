"""Reading and changing a campaign's catalogue."""

from collections.abc import Collection
from functools import lru_cache

from django.db.models import TextField
from django.db.models.functions import Cast

from campaign.genesys.editor import differences
from campaign.genesys.models import CATALOGUE, CatalogueEntry, EntryPicture
from campaign.genesys.party import party_of
from campaign.journal.change import Change
from campaign.people import access
from campaign.people.models import Campaign, Seat
from campaign.state.reading import kept
from rules.genesys.catalogue import SHIPPED, Amendment, Catalogue
from rules.genesys.entries import KINDS, Entry, MagicEffect
from rules.refusal import Refused

MOST_ENTRIES = 2_000


def catalogue_of(campaign: Campaign) -> Catalogue:
    party = party_of(campaign)
    return _catalogue(campaign.id, party.setting, party.magic)


@kept
def _catalogue(campaign_id: int, setting: str, magic: bool) -> Catalogue:
    rows = CatalogueEntry.objects.filter(campaign=campaign_id)
    return _amended(
        setting, magic, tuple(rows.values_list("kind", "key", Cast("data", TextField()), "offered"))
    )


@lru_cache
def _amended(
    setting: str, magic: bool, stored: tuple[tuple[str, str, str | None, bool | None], ...]
) -> Catalogue:
    """Campaigns with the same entries, which is usually none, share one."""
    amendments = [
        Amendment(kind, key, KINDS[kind].model_validate_json(data) if data else None, offered)
        for kind, key, data, offered in stored
    ]
    return Catalogue(setting, magic=magic, amendments=amendments)


def audience_of(kind: str) -> str:
    """The library of adversaries is the GM's secret."""
    return access.GMS if kind == "adversary" else access.EVERYONE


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
    """No undo removes it, so it stays readable on any sheet that has taken it."""
    if CatalogueEntry.objects.filter(campaign=change.campaign).count() >= MOST_ENTRIES:
        raise Refused(f"A catalogue holds at most {MOST_ENTRIES:,} entries of the campaign's own.")
    values = {"kind": kind, "key": entry.id, "data": _stored(entry), "author": change.seat, "offered": False}
    change.stamp(CATALOGUE)
    return CatalogueEntry.objects.create(campaign=change.campaign, **values)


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
    data = _stored(catalogue.as_written(kind, entry))
    if entry not in catalogue.of_kind(kind) and _amend(change, kind, entry, data=data):
        audience = _audience_for(change, catalogue, kind, entry)
        was = next(each for each in catalogue.of_kind(kind) if each.id == entry.id)
        for line in (f"Changed in the catalogue: {entry.name}", *differences(kind, catalogue, was, entry)):
            change.say(line, audience=audience)


def differs_from_shipped(campaign: Campaign, kind: str, entry: Entry) -> bool:
    row = _row(campaign, kind, entry.id)
    return bool(row and row.data) and any(each.id == entry.id for each in SHIPPED.of_kind(kind))


def restore_shipped(change: Change, catalogue: Catalogue, kind: str, entry: Entry) -> None:
    if not differs_from_shipped(change.campaign, kind, entry):
        raise Refused(f"{entry.name} has no other version to go back to.")
    _amend(change, kind, entry, data=None)
    change.say(f"{entry.name} is as shipped again", audience=_audience_for(change, catalogue, kind, entry))


def set_offered(change: Change, kind: str, entry: Entry, *, offered: bool) -> None:
    if _amend(change, kind, entry, offered=offered):
        change.say(
            f"{entry.name} is {'now in' if offered else 'taken out of'} the catalogue",
            audience=audience_of(kind),
        )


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


def _stored(entry: Entry) -> dict[str, object]:
    return entry.model_dump(mode="json", exclude_defaults=True)


def _amend(change: Change, kind: str, entry: Entry, **values: object) -> bool:
    row, _ = CatalogueEntry.objects.get_or_create(campaign=change.campaign, kind=kind, key=entry.id)
    return change.update(row, **values)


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
