"""Requests that reach an HTTPS site as plain HTTP.

Django redirects them. Behind a proxy that does not pass on the scheme, every request looks plain and the
redirects would never end, so this says what is wrong instead.
"""

import logging
import re
from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse

from campaign.site.errors import POLICY, explain

_REDIRECTED = "tableside_redirected"
_REDIRECTED_SECONDS = 5

log = logging.getLogger(__name__)


class PlainHttpMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        if not settings.SECURE_SSL_REDIRECT:
            raise MiddlewareNotUsed
        self._get_response = get_response
        self._exempt = re.compile("|".join(settings.SECURE_REDIRECT_EXEMPT))
        self._logged = False

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.is_secure() or self._exempt.search(request.path.lstrip("/")):
            return self._get_response(request)
        if _would_loop(request):
            return self._explain(request)
        response = self._get_response(request)
        # A proxy that adds no header at all is known only by the browser's coming straight back.
        response.set_cookie(_REDIRECTED, "1", max_age=_REDIRECTED_SECONDS, httponly=True)
        response["Cache-Control"] = "no-store"
        return response

    def _explain(self, request: HttpRequest) -> HttpResponse:
        message = (
            f"Tableside is at {settings.PUBLIC_URL}, but this request reached it as plain HTTP. If that is "
            "the address you opened, its proxy must send the header “X-Forwarded-Proto: https”, from the "
            "same machine or from an address in TABLESIDE_PROXIES."
        )
        if not self._logged:
            log.error("%s The request came from %s.", message, request.META.get("REMOTE_ADDR"))
            self._logged = True
        response = explain(request, 400, message)
        response["Content-Security-Policy"] = POLICY
        return response


def _would_loop(request: HttpRequest) -> bool:
    scheme = request.headers.get("X-Forwarded-Proto")
    proxied = "X-Forwarded-For" in request.headers or request.headers.get("Host") == settings.SECURE_SSL_HOST
    return _REDIRECTED in request.COOKIES or (scheme != "http" if scheme else proxied)
