"""Every answer to "may this seat see or change that?".

An audience is everyone, the GMs, or one seat and the GMs.
"""

from collections.abc import Iterable
from typing import TypeVar

from django.db.models import Model, QuerySet

from campaign.people.models import Seat
from rules.refusal import Refused

EVERYONE = "all"
GMS = "gm"

Row = TypeVar("Row", bound=Model)
Found = TypeVar("Found")


class Denied(Refused):
    """The seat may not do this."""


class NotSeated(Denied):
    """The browser holds no seat at this table."""


class Missing(Refused):
    """No such thing, as far as this seat may know."""


def with_gms(seat_id: int) -> str:
    return f"seat:{seat_id}"


def secret_to(seat: Seat) -> str:
    """Who sees what this seat does in secret."""
    return GMS if seat.is_gm else with_gms(seat.id)


def audiences_of(player: Seat) -> tuple[str, ...]:
    return (EVERYONE, with_gms(player.id))


def may_see(seat: Seat, audience: str) -> bool:
    return seat.is_gm or audience in audiences_of(seat)


def visible(rows: QuerySet[Row], seat: Seat) -> QuerySet[Row]:
    """Narrow rows that have an `audience` column."""
    return rows if seat.is_gm else rows.filter(audience__in=audiences_of(seat))


def found(rows: QuerySet[Row], pk: int | None, noun: str) -> Row:
    return one(rows.filter(pk=pk).order_by(), noun)


def one(rows: Iterable[Found], noun: str) -> Found:
    row = next(iter(rows), None)
    if row is None:
        raise Missing(f"That {noun} is not at this table any more.")
    return row


def require_seeing(seat: Seat, audience: str, noun: str) -> None:
    """What a seat may not see is refused as if it were not there."""
    if not may_see(seat, audience):
        raise Missing(f"That {noun} is not at this table any more.")


def require_gm(seat: Seat, doing: str) -> None:
    if not seat.is_gm:
        raise Denied(f"Only a GM can {doing}.")


def may_act_for(seat: Seat, owner_id: int) -> bool:
    """A seat acts for itself and its characters; a GM, for anyone."""
    return seat.is_gm or seat.id == owner_id


def require_acting_for(seat: Seat, owner_id: int, name: str) -> None:
    if not may_act_for(seat, owner_id):
        raise Denied(f"{name} belongs to another player. Only they or a GM can do that.")


def may_manage(seat: Seat, other: Seat) -> bool:
    """Remove a seat or change its role."""
    return seat.is_gm and not other.is_creator


def may_rename(seat: Seat, other: Seat) -> bool:
    return seat.id == other.id or may_manage(seat, other)


def may_reissue(seat: Seat, other: Seat) -> bool:
    """A GM who could reissue an account's link could take that seat. A guest has no other way back."""
    return seat.is_gm and other.user_id is None and other.id != seat.id
