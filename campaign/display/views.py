from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaign.accounts import links
from campaign.accounts.views.joining import follow
from campaign.inputs import fields
from campaign.journal.change import Change
from campaign.live.http import Reply, writes
from campaign.live.screens import viewing
from campaign.live.views import open_stream
from campaign.notes.lookup import note_on_screen
from campaign.notes.views import picture_of
from campaign.people import access


@require_safe
def show(request: HttpRequest, token: str) -> HttpResponse:
    campaign = follow(request, links.campaign_for_screen, token)
    with viewing(campaign.table_screen_seat()) as screen:
        context = {"screen": screen.showing("display"), "overlay": "overlay" in request.GET}
        return render(request, "display/page.html", context)


@require_safe
def stream(request: HttpRequest, token: str) -> HttpResponse:
    """Misses are not throttled here: a screen left on with an old link would lock its whole network out."""
    return open_stream(request, links.campaign_for_screen(token).table_screen_seat(), "display")


@require_safe
def picture(request: HttpRequest, token: str, picture_id: int) -> HttpResponse:
    return picture_of(note_on_screen(links.campaign_for_screen(token)), picture_id)


@writes
def link(request: HttpRequest, change: Change) -> Reply:
    """A campaign has no such link until a GM first asks for it."""
    access.require_gm(change.seat, "share the table screen")
    campaign = change.campaign
    replacing = fields.read_one(fields.Flag(), request, "replace")
    shown = request.POST.get("link", campaign.screen_key)  # one that has been replaced since stays replaced
    links.share_screen(campaign, replacing=shown if replacing else None)
    shared = links.shareable(request, reverse("display", args=[campaign.screen_key]))
    return Reply(dialog="display/panels.html:link", context={"link": shared})
