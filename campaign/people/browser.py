"""Which seats a browser holds: those of its account, and those it was given by an invite or a link."""

from collections.abc import Iterable

from django.conf import settings
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from campaign.people.access import NotSeated
from campaign.people.models import Seat, new_token

_HELD = "held"  # seat id → the seat's epoch when this browser was given it
_SITTING = "sitting"  # campaign id → the seat last chosen there


def browser_id(request: HttpRequest) -> str:
    """Unlike the session's key, this outlives signing in.

    It is made as the browser gains a seat or an account, before its tabs can each make their own.
    """
    return str(request.session.setdefault("browser", new_token()))


def held_seats(request: HttpRequest, campaign_id: int | None = None) -> list[Seat]:
    if campaign_id is not None:
        return held_among(
            request, Seat.objects.raw('SELECT * FROM "people_seat" WHERE "campaign_id" = %s', [campaign_id])
        )
    mine = Q(user=request.user.pk or 0) | Q(id__in=list(request.session.get(_HELD, {})))
    return held_among(request, Seat.objects.filter(mine).select_related("campaign"))


def held_among(request: HttpRequest, seats: Iterable[Seat]) -> list[Seat]:
    held, user_id = request.session.get(_HELD, {}), request.user.pk
    mine = (
        each
        for each in seats
        if (user_id and each.user_id == user_id) or held.get(str(each.id)) == each.epoch
    )
    return sorted((each for each in mine if not each.removed), key=lambda each: (-each.campaign_id, each.id))


def was_removed_from(request: HttpRequest, campaign_id: int) -> bool:
    mine = Q(user=request.user.pk or 0) | Q(id__in=list(request.session.get(_HELD, {})))
    return Seat.objects.filter(mine, campaign=campaign_id, removed=True).exists()


def guest_seats(request: HttpRequest) -> list[Seat]:
    """Those that no account would bring back."""
    return [seat for seat in held_seats(request) if seat.user_id is None and not seat.campaign.is_sample]


def hold(request: HttpRequest, *seats: Seat) -> None:
    """Give this browser some seats at one table, and sit in the first."""
    request.session.cycle_key()
    browser_id(request)
    request.session[_HELD] = request.session.get(_HELD, {}) | {str(seat.id): seat.epoch for seat in seats}
    sit(request, seats[0])


def sit(request: HttpRequest, seat: Seat) -> None:
    request.session[_SITTING] = request.session.get(_SITTING, {}) | {str(seat.campaign_id): seat.id}


def current_seat(request: HttpRequest, campaign_id: int) -> Seat:
    """The seat that this request acts as.

    An open tab names its own, so it stays itself when another tab of the browser changes seats.
    """
    seats = {str(seat.id): seat for seat in held_seats(request, campaign_id)}
    named = request.headers.get("X-Seat") or request.GET.get("seat")
    if not seats or (named and named not in seats):
        raise NotSeated(
            "This browser has no seat at that table. Sign in or open your personal link, "
            "or ask the GM for an invite."
        )
    sitting = str(request.session.get(_SITTING, {}).get(str(campaign_id)))
    return seats.get(named or sitting) or next(iter(seats.values()))


def attachable_seats(request: HttpRequest) -> list[Seat]:
    """Guest seats that the signed-in account could take over."""
    if not request.user.is_authenticated:
        return []
    seated = set(Seat.objects.filter(user=request.user).values_list("campaign_id", flat=True))
    return [seat for seat in guest_seats(request) if seat.campaign_id not in seated]


def ask_for_account(request: HttpRequest) -> HttpResponse:
    return redirect(f"{reverse('sign-up' if settings.SIGN_UP_OPEN else 'sign-in')}?next={request.path}")
