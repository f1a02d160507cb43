from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse

from campaign.clocks.forms import ClockForm
from campaign.clocks.models import USUAL_SIZES
from campaign.improvising.forms import read_results
from campaign.inputs import fields
from campaign.journal.change import Change
from campaign.live.http import dialog, reads, writes
from campaign.live.screens import Screen
from campaign.scum.models import PreparedJob
from campaign.scum.prep import actions

_CLOCKS = [f"clock{number}" for number in range(1, 9)]


class PreparedJobForm(forms.Form):
    name = fields.Name(label="Name")
    client = fields.Line(label="Client", required=False)
    target = fields.Line(label="Target", required=False)
    pay = fields.Line(label="Pay", required=False)
    twist = fields.Line(label="Twist", required=False)
    notes = fields.Text(label="Notes", required=False)


def _clocks(request: HttpRequest) -> dict[str, Any]:
    """Nothing, if the dialog's clocks were all left as they were drawn. A row with no name is no clock."""
    drawn = [row for row in _CLOCKS if f"{row}-name" in request.POST]
    if {f"{row}-{name}" for row in drawn for name in ClockForm.base_fields} <= fields.untouched(request):
        return {}
    named = (row for row in drawn if request.POST[f"{row}-name"].strip())
    return {"clocks": [fields.read(ClockForm, request, row) for row in named]}


def _editor(screen: Screen, prepared: PreparedJob) -> HttpResponse:
    return dialog(screen, "scum/job/prepared.html:editor", prepared=prepared, rows=_CLOCKS, sizes=USUAL_SIZES)


@reads
def new_dialog(request: HttpRequest, screen: Screen) -> HttpResponse:
    actions.require_gm(screen.seat)
    return _editor(screen, PreparedJob())


@reads
def edit_dialog(request: HttpRequest, screen: Screen, job_id: int) -> HttpResponse:
    return _editor(screen, actions.prepared_job(screen.seat, job_id))


@writes
def add(request: HttpRequest, change: Change) -> None:
    actions.require_gm(change.seat)
    actions.add(change, **fields.read(PreparedJobForm, request), **_clocks(request))


@writes
def keep_improvised(request: HttpRequest, change: Change) -> None:
    actions.require_gm(change.seat)
    actions.keep_improvised(change, read_results(request))


@writes
def edit(request: HttpRequest, change: Change, job_id: int) -> None:
    prepared = actions.prepared_job(change.seat, job_id)
    actions.edit(change, prepared, **fields.read_changes(PreparedJobForm, request), **_clocks(request))


@writes
def set_offered(request: HttpRequest, change: Change, job_id: int) -> None:
    prepared = actions.prepared_job(change.seat, job_id)
    actions.set_offered(change, prepared, offered=fields.read_one(fields.Flag(), request))


@writes
def discard(request: HttpRequest, change: Change, job_id: int) -> None:
    actions.discard(change, actions.prepared_job(change.seat, job_id))
