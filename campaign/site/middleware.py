import logging
from collections.abc import Callable

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse

from campaign.live.pace import TooFast
from campaign.people.access import Denied, Missing, NotSeated
from campaign.people.throttle import Throttled
from campaign.site.bodies import TOO_LARGE
from campaign.site.errors import database_trouble, explain, throttled, too_fast
from rules.refusal import Refused

_POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"

log = logging.getLogger(__name__)


class SiteMiddleware:
    """Adds the headers that every answer carries, and turns a refusal into an answer."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        too_large = getattr(request, "scope", {}).get(TOO_LARGE)
        response = explain(request, 413, too_large) if too_large else self._get_response(request)
        response.headers.setdefault("Content-Security-Policy", _POLICY)
        response.headers.setdefault("Cache-Control", "private, no-cache")
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, TooFast):
            return too_fast(request, error)
        if isinstance(error, Throttled):
            return throttled(request, error)
        if isinstance(error, Refused):
            status = 404 if isinstance(error, Missing) else 403 if isinstance(error, Denied) else 422
            return explain(request, status, str(error), offer_sign_in=isinstance(error, NotSeated))
        if isinstance(error, OperationalError):
            log.error("The database refused a request: %s", error)
            return database_trouble(request, error)
        return None
