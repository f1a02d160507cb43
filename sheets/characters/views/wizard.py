from django.http import HttpRequest, HttpResponse

from campaign import fields
from campaign.journal.change import Change
from campaign.live.http import Reply, page, reads, writes
from campaign.live.screens import Screen
from sheets.characters.wizard import Progress


@reads
def wizard(request: HttpRequest, screen: Screen) -> HttpResponse:
    return page(request, screen.showing("wizard"), "characters/new.html")


@writes
def decide(request: HttpRequest, change: Change, field: str) -> None:
    progress = Progress(change.seat)
    kind = fields.Line if field in progress.wizard.long_fields else fields.Name
    label = field.removeprefix("custom_").replace("_", " ").capitalize()
    progress.decide(change, field, fields.read_one(kind(label=label, required=False), request))


@writes
def go_to(request: HttpRequest, change: Change) -> None:
    progress = Progress(change.seat)
    step = fields.read_one(fields.Choice((each.id for each in progress.steps), label="Step"), request, "step")
    progress.go_to(change, step, after=request.POST.get("after", ""))


@writes
def surprise(request: HttpRequest, change: Change) -> None:
    Progress(change.seat).surprise(change, afresh="afresh" in request.POST)


@writes
def discard(request: HttpRequest, change: Change) -> None:
    Progress(change.seat).discard(change)


@writes
def finish(request: HttpRequest, change: Change) -> Reply:
    character = Progress(change.seat).finish(change)
    return Reply(change.campaign.url("sheet", character.id))
