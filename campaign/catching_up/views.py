from django.http import HttpRequest, HttpResponse, JsonResponse

from campaign.catching_up.unread import news_for, read_up_to
from campaign.inputs import fields, limits
from campaign.live.http import seated
from campaign.people.models import Seat


@seated("GET", "HEAD")
def news(request: HttpRequest, seat: Seat) -> HttpResponse:
    """For a tab that is out of sight, and so has no stream."""
    _, unread, waiting = news_for(seat)
    answer = {"place": unread.place, "count": unread.entries, "waiting": waiting}
    return JsonResponse(answer, headers={"Cache-Control": "no-store"})


@seated("POST")
def read(request: HttpRequest, seat: Seat) -> HttpResponse:
    read_up_to(seat, fields.read_one(fields.Number(0, limits.ROW_ID, label="Place"), request))
    return HttpResponse()
