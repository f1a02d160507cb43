import logging
from collections.abc import Callable

from django.core.exceptions import ObjectDoesNotExist
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

from campaign.accounts.throttle import Throttled
from campaign.live.write_limit import TooFast
from campaign.live.writer import Busy
from campaign.people.access import Denied, Missing, NotSeated
from campaign.people.models import Campaign
from campaign.server.bodies import TOO_LARGE
from campaign.site.errors import POLICY, database_trouble, explain, throttled, too_fast
from rules.refusal import Refused

log = logging.getLogger(__name__)


class SiteMiddleware:
    """Adds the headers that every answer carries, and turns a refusal into an answer."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        too_large = getattr(request, "scope", {}).get(TOO_LARGE)
        response = explain(request, 413, too_large) if too_large else self._get_response(request)
        response.headers.setdefault("Content-Security-Policy", POLICY)
        response.headers.setdefault("Cache-Control", "private, no-cache")
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, TooFast):
            return too_fast(request, error)
        if isinstance(error, Throttled):
            return throttled(request, error)
        if isinstance(error, Busy):
            return explain(request, 503, str(error))
        if isinstance(error, Refused):
            status = 404 if isinstance(error, Missing) else 403 if isinstance(error, Denied) else 422
            return explain(request, status, str(error), offer_sign_in=isinstance(error, NotSeated))
        if isinstance(error, OperationalError):
            log.error("The database refused a request: %s", error)
            return database_trouble(request, error)
        if isinstance(error, ObjectDoesNotExist) and _lost_its_campaign(request, error):
            return explain(request, 404, "That campaign has just been deleted.")
        return None


class GzipTextMiddleware(GZipMiddleware):
    """Pictures and exports are packed already."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        packed = response.get("Content-Type") in ("image/webp", "application/octet-stream")
        return response if packed else super().process_response(request, response)


def _lost_its_campaign(request: HttpRequest, error: ObjectDoesNotExist) -> bool:
    """A request that was let in may then have waited its turn behind the deletion."""
    campaign_id = request.resolver_match.kwargs.get("campaign_id") if request.resolver_match else None
    if campaign_id is None:
        return isinstance(error, Campaign.DoesNotExist)
    return not Campaign.objects.filter(id=campaign_id, hidden_at=None).exists()
