from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from campaign.accounts.erasing import erase_campaign
from campaign.accounts.forms import READINGS, DeleteCampaignForm
from campaign.accounts.views.form_pages import form_page, posted
from campaign.dashboard import actions
from campaign.inputs import fields
from campaign.journal.actions import save_text
from campaign.journal.change import Change
from campaign.live.http import page, reads, seated, writes
from campaign.live.screens import Screen
from campaign.people import access
from campaign.people.models import Seat


@reads
def dashboard(request: HttpRequest, screen: Screen) -> HttpResponse:
    return page(request, screen.showing("dashboard"), f"{screen.game.id}/dashboard.html")


@reads
def settings(request: HttpRequest, screen: Screen) -> HttpResponse:
    screen = screen.showing("settings")
    return page(request, screen, "dashboard/settings.html", own=list(screen.game.settings_panels(screen)))


@writes
def rename(request: HttpRequest, change: Change) -> None:
    access.require_gm(change.seat, "rename the campaign")
    name = fields.read_one(fields.Name(label="Campaign name"), request)
    save_text(change, change.campaign, "name", name, line=f"The campaign is now called {name}")


@writes
def set_reading(request: HttpRequest, change: Change, difference_id: str) -> None:
    access.require_gm(change.seat, "change the rules")
    difference = next((each for each in change.campaign.game.differences if each.id == difference_id), None)
    if difference is None:
        raise access.Missing("This game has no such switch.")
    reading = fields.read_one(fields.Choice(READINGS, label="Reading"), request)
    actions.set_reading(change, difference, rulebook=reading == "rulebook")


@seated("GET", "POST")
def delete(request: HttpRequest, seat: Seat) -> HttpResponse:
    if not seat.is_creator:
        raise access.Denied("Only the GM who created this campaign can delete it.")
    campaign, form = seat.campaign, DeleteCampaignForm(posted(request))

    def submit() -> HttpResponse | None:
        if not form.names(campaign):
            return None
        erase_campaign(campaign.id)
        return redirect(f"{reverse('front')}?deleted=campaign")

    others = [each.name for each in campaign.seats.filter(removed=False).exclude(id=seat.id).order_by("id")]
    return form_page(
        request, "dashboard/delete.html", form, submit, campaign=campaign, seat=seat, others=others
    )
