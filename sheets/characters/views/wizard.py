from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path

from campaign.inputs import fields
from campaign.journal.change import Change
from campaign.live.http import Reply, dialog, page, reads, writes
from campaign.live.screens import Screen
from campaign.people.models import Seat
from sheets.characters.wizard import Progress, character_progress


@writes
def take_ready_made(request: HttpRequest, change: Change) -> Reply:
    progress = character_progress(change.seat)
    calling = fields.read_one(fields.Name(label=progress.wizard.calling.capitalize()), request)
    return Reply(progress.wizard.home(progress.take_ready_made(change, calling)))


def routes(name: str, makes: str, progress_of: Callable[[Seat], Progress]) -> list[URLPattern]:
    """A wizard's page, and the writes that move its draft."""

    @reads
    def show(request: HttpRequest, screen: Screen) -> HttpResponse:
        return page(request, screen.showing(name), "characters/new.html", makes=makes, route=name)

    @writes
    def decide(request: HttpRequest, change: Change, field: str) -> None:
        progress = progress_of(change.seat)
        if "by" in request.POST and (stepper := progress.wizard.steppers.get(field)):
            progress.decide(change, field, str(stepper.read(request, getattr(progress.choices, field))))
            return
        kind = fields.Line if field in progress.wizard.long_fields else fields.Name
        label = field.removeprefix("custom_").replace("_", " ").capitalize()
        value = fields.read_with_details(kind(label=label, required=False), request)
        progress.decide(change, field, value)
        if "onward" in request.GET and value not in progress.wizard.lingers_on:
            progress_of(change.seat).move_on(change, request.GET["onward"])

    @writes
    def go_to(request: HttpRequest, change: Change) -> None:
        progress = progress_of(change.seat)
        steps = fields.Choice((each.id for each in progress.steps), label="Step")
        progress.go_to(change, fields.read_one(steps, request, "step"), after=request.POST.get("after", ""))

    @writes
    def surprise(request: HttpRequest, change: Change) -> None:
        progress_of(change.seat).surprise(change, afresh="afresh" in request.POST)

    @writes
    def discard(request: HttpRequest, change: Change) -> None:
        progress_of(change.seat).discard(change)

    @writes
    def finish(request: HttpRequest, change: Change) -> Reply:
        progress = progress_of(change.seat)
        return Reply(progress.wizard.home(progress.finish(change)))

    @reads
    def entering(request: HttpRequest, screen: Screen) -> HttpResponse:
        return dialog(screen, "characters/wizard.html:entering", wizard=progress_of(screen.seat).wizard)

    @writes
    def enter(request: HttpRequest, change: Change) -> Reply:
        progress = progress_of(change.seat)
        asked = ("name", *progress.wizard.essentials)
        answers = {
            each: fields.read_one(fields.Name(label=each.capitalize()), request, each) for each in asked
        }
        return Reply(progress.wizard.home(progress.enter(change, answers), editing=True))

    return [
        path("experienced/", entering, name=f"{name}-entering"),
        path("experienced/enter/", enter, name=f"{name}-enter"),
        path("", show, name=name),
        path("set/<slug:field>/", decide, name=f"{name}-decide"),
        path("step/", go_to, name=f"{name}-step"),
        path("surprise/", surprise, name=f"{name}-surprise"),
        path("discard/", discard, name=f"{name}-discard"),
        path("finish/", finish, name=f"{name}-finish"),
    ]
