"""The people at one table."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from campaign.accounts import actions, links
from campaign.inputs import fields
from campaign.journal.change import Change
from campaign.live.http import Reply, dialog, page, reads, seated, writes
from campaign.live.screens import Screen
from campaign.people import access, browser
from campaign.people.models import Campaign, Seat


@reads
def home(request: HttpRequest, screen: Screen) -> HttpResponse:
    return redirect(screen.url("dashboard") if screen.seat.is_gm else screen.game.home(screen.seat))


@seated("POST")
def sit(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Move to another seat that this browser holds."""
    wanted = fields.read_one(fields.RowId(), request, "seat")
    for other in browser.held_seats(request, seat.campaign_id):
        if other.id == wanted:
            browser.sit(request, other)
            return redirect("table", seat.campaign_id)
    raise access.Denied("This browser does not hold that seat. Open its personal link first.")


@reads
def people(request: HttpRequest, screen: Screen) -> HttpResponse:
    return page(request, screen.showing("people"), "accounts/people.html")


def _invite(request: HttpRequest, campaign: Campaign) -> Reply:
    link = links.shareable(request, reverse("join", args=[campaign.invite]))
    return Reply(dialog="accounts/dialogs.html:invite", context={"link": link})


@reads
def invite(request: HttpRequest, screen: Screen) -> HttpResponse:
    access.require_gm(screen.seat, "invite people")
    reply = _invite(request, screen.campaign)
    return dialog(screen, reply.dialog, **reply.context)


@writes
def replace_invite(request: HttpRequest, change: Change) -> Reply:
    access.require_gm(change.seat, "replace the invite")
    actions.replace_invite(change)
    return _invite(request, change.campaign)


def _personal_link(request: HttpRequest, seat: Seat, path: str) -> Reply:
    context = {"link": links.shareable(request, path), "seat": seat}
    return Reply(dialog="accounts/dialogs.html:personal_link", context=context)


@writes
def my_link(request: HttpRequest, change: Change) -> Reply:
    return _personal_link(request, change.seat, links.new_personal_link(change.seat))


def _managed(change: Change, seat_id: int, doing: str) -> Seat:
    access.require_gm(change.seat, doing)
    seat = access.found(change.campaign.seats.all(), seat_id, "person")
    if not access.may_manage(change.seat, seat):
        raise access.Denied(f"{seat.name} created this campaign, and always keeps a GM's seat at it.")
    return seat


@writes
def rename(request: HttpRequest, change: Change, seat_id: int) -> None:
    seat = access.found(change.campaign.seats.all(), seat_id, "person")
    if not access.may_rename(change.seat, seat):
        raise access.Denied(f"That name is {seat.name}'s to change.")
    actions.rename(change, seat, fields.read_one(fields.Name(label="Name"), request))


@writes
def set_role(request: HttpRequest, change: Change, seat_id: int) -> None:
    seat = _managed(change, seat_id, "change someone's role")
    actions.set_role(change, seat, is_gm=fields.read_one(fields.Flag(), request))


@writes
def set_removed(request: HttpRequest, change: Change, seat_id: int) -> Reply | None:
    seat = _managed(change, seat_id, "remove someone or bring them back")
    actions.set_removed(change, seat, removed=fields.read_one(fields.Flag(), request))
    return Reply(dialog="accounts/dialogs.html:removed", context={"seat": seat}) if seat.removed else None


@writes
def reissue_link(request: HttpRequest, change: Change, seat_id: int) -> Reply:
    access.require_gm(change.seat, "reissue a link")
    seat = access.found(change.campaign.seats.all(), seat_id, "person")
    if not access.may_reissue(change.seat, seat):
        raise access.Denied(f"Only another guest's link can be reissued. {seat.name} can make their own.")
    return _personal_link(request, seat, actions.reissue_link(change, seat))
