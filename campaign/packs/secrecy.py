"""Which of a campaign's content a player may take away in an export."""

from django.db.models import Q

from campaign.packs.models import CopiedEntry, OwnEntry
from campaign.people.models import Campaign, Seat
from rules.layers import Key
from rules.packs import Data


def _seen(campaign: Campaign) -> set[Key]:
    """What is offered or on a sheet, and what that needs."""
    packs = campaign.game.packs
    format_, catalogue = packs.format, packs.catalogue(campaign)

    def data_of(kind: str, key: str) -> Data | None:
        entry = catalogue.written(kind, key)
        return format_.written(entry) if entry and not catalogue.is_as_shipped(kind, key) else None

    public = (kind for kind in format_.kinds if not format_.is_secret(kind))
    offered = ((kind, key) for kind in public for key in catalogue.ids(kind) if catalogue.offers(kind, key))
    return format_.with_needs((*offered, *packs.held(campaign)), data_of)


def own_entries_seen(model: type[OwnEntry], seat: Seat) -> Q:
    format_, seen = seat.campaign.game.packs.format, _seen(seat.campaign)
    rows = model._default_manager.filter(campaign=seat.campaign).values_list("pk", "kind", "key", "data")
    switches = {pk for pk, kind, key, data in rows if data is None and format_.is_shipped(kind, key)}
    shown = [
        pk
        for pk, kind, key, _ in rows
        if (kind, key) in seen or (pk in switches and not format_.is_secret(kind))
    ]
    return Q(id__in=shown)


def _pack_rows_seen(seat: Seat) -> list[tuple[int, int]]:
    """The id of each row, and of its pack. Of an entry's revisions, only the one in use."""
    seen, rows = (
        _seen(seat.campaign),
        CopiedEntry.objects.filter(pack__campaign=seat.campaign, pack__staged=None),
    )
    latest = {
        (kind, key, borrowed and pack): (pk, pack)
        for pk, pack, kind, key, borrowed in rows.order_by("pack__active", "pack").values_list(
            "id", "pack", "kind", "key", "borrowed"
        )
        if (kind, key) in seen
    }
    return list(latest.values())


def pack_entries_seen(seat: Seat) -> Q:
    return Q(id__in=[pk for pk, _ in _pack_rows_seen(seat)])


def packs_seen(seat: Seat) -> Q:
    return Q(id__in={pack for _, pack in _pack_rows_seen(seat)})
