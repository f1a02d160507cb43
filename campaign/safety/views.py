from functools import partial

from django import forms
from django.http import HttpRequest, HttpResponse

from campaign.inputs import fields
from campaign.journal.change import Change
from campaign.live.http import page, reads, seated, write
from campaign.live.screens import Screen
from campaign.people import access
from campaign.people.models import Seat
from campaign.safety import actions
from campaign.safety.models import Boundary


class BoundaryForm(forms.Form):
    text = fields.Name(label="Subject")
    kind = fields.Choice(Boundary.Kind.values, label="Kind")


@reads
def safety(request: HttpRequest, screen: Screen) -> HttpResponse:
    return page(request, screen.showing("safety"), "safety/page.html")


@seated("POST")
def set_paused(request: HttpRequest, seat: Seat) -> HttpResponse:
    paused = fields.read_one(fields.Flag(), request)
    answering = fields.read_one(fields.RowId(label="Pause"), request, "pause")
    return write(
        request, seat, partial(actions.set_paused, paused=paused, answering=answering), anonymous=True
    )


@seated("POST")
def add_boundary(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = fields.read(BoundaryForm, request)
    return write(request, seat, lambda change: actions.add_boundary(change, **form), anonymous=True)


@seated("POST")
def set_removed(request: HttpRequest, seat: Seat, boundary_id: int) -> HttpResponse:
    def save(change: Change) -> None:
        boundary = access.found(change.campaign.boundaries.all(), boundary_id, "line or veil")
        actions.set_removed(change, boundary, removed=fields.read_one(fields.Flag(), request))

    return write(request, seat, save, anonymous=True)
