"""A pack's entries are stored in short batches, outside the table's turn, while nothing reads them."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta

from django.db import DatabaseError, IntegrityError
from django.db.models import QuerySet
from django.utils import timezone

from campaign.journal.turns import between_taps
from campaign.packs import layers
from campaign.packs.models import CopiedEntry, PackCopy
from campaign.packs.planning import Plan
from campaign.people import access
from rules.refusal import Refused

MOST_ROWS = 60_000
"""In a campaign, with those of its earlier packs."""

_REVISIONS_KEPT = 2  # whole, besides the one in use, so that an update can be undone
_ROWS_AT_ONCE = 150
_ABANDONED_AFTER = timedelta(hours=1)


@contextmanager
def staged(plan: Plan, left_out: Collection[str] = ()) -> Iterator[PackCopy]:
    """It is cleared away unless the block makes it active."""
    pack, campaign, rows = plan.pack, plan.campaign, plan.rows(left_out)
    if plan.is_already_there(rows):
        raise Refused(f"This campaign already has {pack.name}, just as it is here.")
    if CopiedEntry.objects.filter(pack__campaign=campaign).count() + len(rows) > MOST_ROWS:
        raise Refused(f"This campaign has had {MOST_ROWS:,} entries in packs, which is the limit.")
    heading = {"key": pack.id, "name": pack.name, "author": pack.author, "revision": pack.revision}
    copy = PackCopy(
        campaign=campaign, size=len(rows), staged=timezone.now(), left_out=sorted(left_out), **heading
    )
    try:
        _store(copy, rows)
        _read_ahead(plan, copy)
        yield copy
    finally:
        with suppress(DatabaseError):  # then it is swept away later
            _clear(PackCopy.objects.filter(id=copy.id or 0, staged__isnull=False))
    _thin_old_revisions(copy)


def _store(copy: PackCopy, rows: list[CopiedEntry]) -> None:
    try:
        with between_taps():
            copy.save()
        for row in rows:
            row.pack = copy
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            with between_taps():
                CopiedEntry.objects.bulk_create(rows[start : start + _ROWS_AT_ONCE])
    except IntegrityError:
        raise access.Missing("That campaign has just been deleted.") from None


def _read_ahead(plan: Plan, copy: PackCopy) -> None:
    """Or the change that lands it would parse it, while other tables wait."""
    others = (
        each._replace(active=each.active and each.key != copy.key)
        for each in layers.copies_of(copy.campaign_id)
    )
    new = layers.Copy(copy.id, copy.token, copy.key, copy.name, active=True)
    layers.packs_from(plan.campaign.game.packs.format, (*others, new))


def _delete(rows: QuerySet[CopiedEntry], ids: list[int]) -> None:
    for start in range(0, len(ids), _ROWS_AT_ONCE):
        with between_taps():
            rows.filter(id__in=ids[start : start + _ROWS_AT_ONCE]).delete()


def _clear(copies: QuerySet[PackCopy]) -> None:
    for copy in copies:
        _delete(copy.entries.all(), list(copy.entries.values_list("id", flat=True)))
        with between_taps():
            copy.delete()


def _thin_old_revisions(newest: PackCopy) -> None:
    """They keep only the entries that no later one has, which a sheet may hold."""
    copies = PackCopy.objects.filter(campaign=newest.campaign_id, key=newest.key, staged=None).order_by("-id")
    later: set[tuple[str, str]] = set()
    for place, copy in enumerate(copies):
        rows = list(copy.entries.filter(borrowed=False).values_list("id", "kind", "key"))
        if place > _REVISIONS_KEPT:
            superseded = [pk for pk, kind, key in rows if (kind, key) in later]
            _delete(copy.entries.filter(pack__active=False), superseded)
        later.update((kind, key) for _, kind, key in rows)


def sweep(now: datetime) -> None:
    """Clear away what a landing left when its process was stopped."""
    _clear(PackCopy.objects.filter(staged__lt=now - _ABANDONED_AFTER))
