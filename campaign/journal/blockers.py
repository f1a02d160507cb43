"""Finding the entries that stand in the way of an Undo, a Redo or an Amend, and naming them."""

from collections.abc import Collection
from typing import NoReturn

from django.db.models import Q, QuerySet

from campaign.journal.models import Entry, RowChange
from campaign.people.models import Seat
from rules.refusal import Refused


def standing_after(entry: Entry, version: int | None = None) -> QuerySet[RowChange]:
    """The records of the standing entries that follow this one, or that follow `version`."""
    return RowChange.objects.filter(
        entry__campaign=entry.campaign_id, entry__version__gt=version or entry.version, entry__undone=False
    )


def undone_beneath(entry: Entry, version: int) -> QuerySet[RowChange]:
    """The records of the older entries that were undone after `version`."""
    return RowChange.objects.filter(
        entry__campaign=entry.campaign_id,
        entry__version__lt=entry.version,
        entry__touched__gt=version,
        entry__undone=True,
    )


def redone_beneath(entry: Entry) -> QuerySet[RowChange]:
    """The records of the older entries that have come back since this one was made."""
    return RowChange.objects.filter(
        entry__campaign=entry.campaign_id,
        entry__version__lt=entry.version,
        entry__touched__gt=entry.version,
        entry__undone=False,
    )


def setting(fields: Collection[str]) -> Q:
    """Picks the records that set one of these fields, or deleted their row."""
    return Q(after__has_any_keys=list(fields)) | Q(after__isnull=True) if fields else Q(pk__in=())


def relying_on(fields: Collection[str]) -> Q:
    return Q(relied__has_any_keys=list(fields)) if fields else Q(pk__in=())


def refuse(seat: Seat, blockers: QuerySet[RowChange], why: str = "") -> NoReturn:
    """Name the newest of the blockers, if the seat may see it, and say what to do about it."""
    why = why or "A later change builds on this."
    record = blockers.select_related("entry").order_by("-entry__version").first()
    summary = record.entry.summary_for(seat) if record else ""
    if record is None or not summary:
        raise Refused(f"{why} {'Set' if seat.is_gm else 'Ask the GM, or set'} it by hand instead.")
    if not record.entry.undone:
        raise Refused(f"{why} Undo “{summary}” first.")
    if record.entry.may_hold_dice:
        raise Refused(f"{why} It needed “{summary}”, which has been undone.")
    raise Refused(f"{why} Redo “{summary}” first.")


def refuse_if_any(seat: Seat, blockers: QuerySet[RowChange], why: str = "") -> None:
    if blockers.exists():
        refuse(seat, blockers, why)
