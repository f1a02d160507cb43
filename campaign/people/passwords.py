"""Checking a password, within the limits on guessing.

Guesses at one name are limited whatever address they come from, which alone would let a stranger keep its
owner out. So a browser that signs in gets a cookie, and from then on only its own guesses count against it.
"""

from django.conf import settings
from django.contrib.auth import authenticate
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from campaign.people import browser, throttle
from campaign.people.models import User, new_token

_KNOWN = "tableside_known"


def remember_browser(response: HttpResponse, user: User) -> None:
    response.set_signed_cookie(
        _KNOWN,
        new_token(),
        salt=throttle.account_named(user.username),
        max_age=settings.SESSION_COOKIE_AGE,
        path=reverse("sign-in"),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def account_for(request: HttpRequest, name: str, password: str) -> User | None:
    """The guess is counted before it is checked, so that guesses sent together cannot all slip through."""
    account = throttle.account_named(name)
    known = request.get_signed_cookie(_KNOWN, None, salt=account)
    if request.user.is_authenticated and request.user.username == name:
        known = browser.browser_id(request)
    limits = throttle.OWN_PASSWORD if known else throttle.PASSWORDS
    source = known or throttle.address_of(request)
    limits.count(source, account)
    user = authenticate(username=name, password=password)
    if user:
        limits.forgive(source, account)
    return user
