"""Answers to requests that fail: a page for a visit, a plain sentence for a tap."""

from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from campaign.accounts.throttle import Throttled
from campaign.inputs import limits
from campaign.live.http import page
from campaign.live.screens import viewing
from campaign.people import browser
from campaign.people.access import NotSeated
from campaign.people.models import Seat

POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
_HEADINGS = {
    400: "That request made no sense here",
    403: "That is not open to you",
    404: "Nothing is here",
    413: "That is too large",
    429: "That was too fast",
    500: "Something broke",
    503: "That could not be saved",
}
_OFF_THE_TABLE = "What this page showed is not on the table just now. You still have your seat."


def explain(request: HttpRequest, status: int, message: str, *, offer_sign_in: bool = False) -> HttpResponse:
    if "HX-Request" in request.headers:
        # The same write may well succeed once the browser is signed in again.
        headers = {"X-May-Retry": "1"} if offer_sign_in else {}
        return HttpResponse(message, status=status, content_type="text/plain; charset=utf-8", headers=headers)
    context = {
        "heading": _HEADINGS.get(status, "That cannot be done"),
        "message": message,
        "come_back_to": request.path if offer_sign_in and request.method == "GET" else "",
    }
    if status in (403, 404) and not offer_sign_in and (seat := _visiting_seat(request)):
        return _at_the_table(request, seat, status, message)
    return HttpResponse(render_to_string("site/error.html", context), status=status)


def _visiting_seat(request: HttpRequest) -> Seat | None:
    campaign_id = request.resolver_match.kwargs.get("campaign_id") if request.resolver_match else None
    if request.method != "GET" or campaign_id is None or campaign_id > limits.ROW_ID:
        return None
    try:
        return browser.current_seat(request, campaign_id)
    except NotSeated:
        return None


def _at_the_table(request: HttpRequest, seat: Seat, status: int, message: str) -> HttpResponse:
    """The reader keeps the header, Pause and the feed. What is hidden, deleted or unknown all reads alike."""
    shown = _OFF_THE_TABLE if status == 404 else message
    with viewing(seat) as screen:
        response = page(request, screen, "site/error_at_table.html", heading=_HEADINGS[status], message=shown)
    response.status_code = status
    return response


def too_fast(request: HttpRequest, error: Exception) -> HttpResponse:
    response = explain(request, 429, str(error))
    response["Retry-After"] = response["X-May-Retry"] = "1"
    return response


def throttled(request: HttpRequest, error: Throttled) -> HttpResponse:
    response = explain(request, 429, str(error))
    response["Retry-After"] = error.seconds
    return response


def database_trouble(request: HttpRequest, error: Exception) -> HttpResponse:
    cause = str(error).partition("\n")[0]  # PostgreSQL goes on to quote the statement
    if "lock" in cause:
        advice = "Another program may have it open. Try again in a moment."
    elif "disk" in cause:
        advice = "Ask whoever runs Tableside to check that its disk has room, then try again."
    else:
        advice = "Tell whoever runs Tableside, then try again."
    start = "Not saved: the" if request.method == "POST" else "The"
    return explain(request, 503, f"{start} server's database is not working just now ({cause}). {advice}")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = "The browser sent something that Tableside could not read. Reload the page and try again."
    if isinstance(exception, DisallowedHost):
        message = (
            "Tableside does not know itself by this address. Whoever runs it can start it with --lan "
            "for the home network, or add this name to TABLESIDE_HOSTS."
        )
    elif isinstance(exception, RequestDataTooBig):
        message = f"That is too much text to save: the limit is {limits.NOTE:,} characters."
    return explain(request, 400, message)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return explain(request, 404, "No page has this address. If someone sent it, check that it came whole.")


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return explain(
        request,
        403,
        "Nothing was saved, because this page is older than your sign-in or cookies are blocked. "
        "Open Tableside in another tab, then try again here.",
        offer_sign_in=True,
    )


def server_error(request: HttpRequest) -> HttpResponse:
    return explain(
        request, 500, "Tableside hit a fault of its own. Try again; the server's log has the details."
    )
