"""Checking a password, within the limits on guessing, and replacing one.

Guesses at one name are limited whatever address they come from, which alone would let a stranger keep its
owner out. So a browser that signs in gets a cookie, and from then on only its own guesses count against it.
The cookie is signed for one password, so it is no use to someone who knew an earlier one.
"""

from django.conf import settings
from django.contrib.auth import authenticate
from django.db import transaction
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from campaign.accounts import throttle
from campaign.journal.change import changing
from campaign.people import browser
from campaign.people.models import User, new_token

_KNOWN = "tableside_known"


def remember_browser(response: HttpResponse, user: User) -> None:
    response.set_signed_cookie(
        _KNOWN,
        new_token(),
        salt=user.get_session_auth_hash(),
        max_age=settings.SESSION_COOKIE_AGE,
        path=reverse("sign-in"),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def _known_as(request: HttpRequest, name: str) -> str | None:
    """A token for this browser, if it has proved the account before."""
    if request.user.is_authenticated and request.user.username == name:
        return browser.browser_id(request)
    user = User.objects.filter(username__iexact=name).first()
    return request.get_signed_cookie(_KNOWN, None, salt=user.get_session_auth_hash()) if user else None


def account_for(request: HttpRequest, name: str, password: str) -> User | None:
    """The guess is counted before it is checked, so that guesses sent together cannot all slip through."""
    account, known = throttle.account_named(name), _known_as(request, name)
    limits = throttle.OWN_PASSWORD if known else throttle.PASSWORDS
    source = known or throttle.address_of(request)
    limits.count(source, account)
    user = authenticate(username=name, password=password)
    if user:
        limits.forgive(source, account)
    return user


def replace(user: User, password: str) -> None:
    """Django ends the account's sessions. This also ends its streams, and whatever its links let in."""
    user.set_password(password)
    with transaction.atomic():
        for seat in user.seats.filter(removed=False).order_by("campaign_id"):
            with changing(seat) as change:
                change.stamp("seats")
        user.seats.update(epoch=F("epoch") + 1, link_hash="")
        user.save(update_fields=["password"])
    throttle.lift_lock(user.username)
