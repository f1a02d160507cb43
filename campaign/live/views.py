from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse

from campaign.inputs import limits
from campaign.live.finding import Search
from campaign.live.http import read_version, reads, seated
from campaign.live.hub import HUB
from campaign.live.screens import Screen
from campaign.live.streaming import SESSION_KEY, SUBSCRIBER
from campaign.live.subscribers import Subscriber
from campaign.people import browser
from campaign.people.models import Seat
from rules.refusal import Refused


@seated("GET", "HEAD")
def stream(request: HttpRequest, seat: Seat) -> HttpResponse:
    return open_stream(request, seat, request.GET.get("page", ""), browser.browser_id(request))


def open_stream(request: HttpRequest, seat: Seat, page: str, browser_id: str = "") -> HttpResponse:
    """Authorise a stream. `campaign.live.streaming` carries it."""
    if HUB.streams(seat.campaign_id, seat.id) >= limits.STREAMS_PER_SEAT:
        raise Refused(f"One seat can have {limits.STREAMS_PER_SEAT} live screens at once. Close another tab.")
    if isinstance(request, ASGIRequest) and request.method == "GET":
        # A page drawn for one role has to be loaded again for the other.
        seat.is_gm = request.GET.get("role", "gm" if seat.is_gm else "player") == "gm"
        subscriber = Subscriber(
            seat=seat,
            browser=browser_id,
            page=page,
            since=read_version(request.GET.get("since")),
            redraw="redraw" in request.GET,
        )
        request.scope.update({SUBSCRIBER: subscriber, SESSION_KEY: request.session.session_key})  # type: ignore[attr-defined]
    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return HttpResponse(content_type="text/event-stream", headers=headers)


@reads
def find(request: HttpRequest, screen: Screen) -> HttpResponse:
    """Searches a list on the asking page. `in` names the elements round it, one of which is its panel."""
    search, screen = screen.search or Search(), screen.showing(request.headers.get("X-Page", ""))
    panels = [screen.panels[each] for each in request.GET.getlist("in") if each in screen.panels]
    if not panels:
        return HttpResponse()
    return HttpResponse(
        search.answer(lambda root: screen.render(panels[0].macro, panel=root, **panels[0].context()))
    )
