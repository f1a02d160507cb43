from django.http import HttpRequest, HttpResponse

from campaign.discord import actions
from campaign.discord.addresses import read_address
from campaign.discord.models import TOPICS, WAITING, Post, Webhook
from campaign.inputs import fields
from campaign.journal.change import Change
from campaign.live.http import reads, writes
from campaign.live.screens import Screen
from campaign.live.updates import partial
from campaign.people import access
from campaign.sessions.lookup import numbered
from campaign.sessions.models import all_sessions

_DOING = "set up Discord"
_FAILURES_SHOWN = 5


@writes
def set_address(request: HttpRequest, change: Change) -> None:
    access.require_gm(change.seat, _DOING)
    if text := fields.read_one(fields.Line(label="Webhook address", required=False), request):
        actions.connect(change, read_address(text), request.build_absolute_uri("/").rstrip("/"))
    else:
        actions.disconnect(change)


@writes
def set_topic(request: HttpRequest, change: Change, topic: str) -> None:
    access.require_gm(change.seat, _DOING)
    known = access.one((each for each in TOPICS if each == topic), "choice")
    actions.set_topic(change, known, sent=fields.read_one(fields.Flag(), request))


@writes
def send_test(request: HttpRequest, change: Change) -> None:
    access.require_gm(change.seat, _DOING)
    actions.send_test(change)


@writes
def try_again(request: HttpRequest, change: Change) -> None:
    access.require_gm(change.seat, _DOING)
    actions.try_again(change)


@writes
def give_up(request: HttpRequest, change: Change) -> None:
    access.require_gm(change.seat, _DOING)
    actions.give_up(change)


@writes
def send_recap(request: HttpRequest, change: Change, number: int) -> None:
    access.require_gm(change.seat, "post a recap")
    actions.send_recap(change, numbered(all_sessions(change.campaign.id), number))


@reads
def status(request: HttpRequest, screen: Screen) -> HttpResponse:
    access.require_gm(screen.seat, _DOING)
    posts = Post.objects.filter(campaign=screen.campaign, due__isnull=False)
    failed = posts.exclude(failed="").select_related("entry", "session").order_by("-due")
    webhook = Webhook.objects.filter(campaign=screen.campaign).values("trouble", "stopped", "last_sent")
    html = screen.render(
        "discord/settings.html:status",
        webhook=webhook.first(),
        waiting=posts.filter(WAITING).count(),
        failed=failed[:_FAILURES_SHOWN],
        failures=failed.count(),
    )
    return HttpResponse(partial("discord-status", html))
