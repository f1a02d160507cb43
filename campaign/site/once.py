"""A plain form applies once, however often it is sent.

A browser that is tapped again on a slow link drops the first answer, cookies and all. So a repeat is given
that same answer. Writes at a table have `RequestKey` for this, which is stored with their change.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.utils.crypto import salted_hmac

from campaign.people.models import Receipt
from campaign.site.errors import database_trouble, explain

RECEIPTS_LAST = timedelta(minutes=10)
PATIENCE_SECONDS = 20
_PLAIN_FORM = "application/x-www-form-urlencoded"


def _digest(value: object) -> str:
    return salted_hmac("receipt", repr(value), algorithm="sha256").hexdigest()


class OnceMiddleware:
    """It stands outside sessions and the CSRF check, since signing in replaces the cookies of both."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        token = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
        plain = request.method == "POST" and request.content_type == _PLAIN_FORM
        if not (plain and token and "HX-Request" not in request.headers and "request_key" in request.POST):
            return self._get_response(request)
        try:
            return self._once(request, _digest(token))
        except OperationalError as error:
            return database_trouble(request, error)

    def _once(self, request: HttpRequest, browser: str) -> HttpResponse:
        digest = _digest((request.path, sorted(request.POST.lists())))
        Receipt.objects.filter(expires__lt=timezone.now()).delete()
        fresh = {"browsers": [browser], "expires": timezone.now() + RECEIPTS_LAST}
        give_up = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < give_up:
            receipt, is_first = Receipt.objects.get_or_create(digest=digest, defaults=fresh)
            if is_first:
                return self._answer(request, receipt)
            if browser not in receipt.browsers:  # another site could have made it send a stranger's key
                return self._get_response(request)
            if receipt.location:
                repeat = _repeat(receipt)
                return self._answer(request, receipt) if _session_has_ended(repeat) else repeat
            time.sleep(0.1)
        return explain(request, 503, "That is still being done. Reload this page in a moment.")

    def _answer(self, request: HttpRequest, receipt: Receipt) -> HttpResponse:
        response = self._get_response(request)
        with suppress(OperationalError):  # the form has been dealt with, so its own answer is the true one
            _record(receipt, response)
        return response


def _record(receipt: Receipt, response: HttpResponse) -> None:
    if "Location" not in response:  # it was refused, or shows a step, so it can be sent again
        receipt.delete()
        return
    receipt.location = response["Location"]
    receipt.cookies = [each.OutputString() for each in response.cookies.values()]
    if token := response.cookies.get(settings.CSRF_COOKIE_NAME):
        receipt.browsers.append(_digest(token.value))
    receipt.save()


def _session_has_ended(answer: HttpResponse) -> bool:
    """Then the browser had this answer, moved on, and has come Back to the form."""
    cookie = answer.cookies.get(settings.SESSION_COOKIE_NAME)
    return bool(cookie and cookie.value and not Session.objects.filter(pk=cookie.value).exists())


def _repeat(receipt: Receipt) -> HttpResponse:
    response = HttpResponseRedirect(receipt.location)
    for cookie in receipt.cookies:
        response.cookies.load(cookie)
    return response
