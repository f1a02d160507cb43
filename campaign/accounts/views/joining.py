"""The ways to a table: your list, a new campaign, a sample, an invite, a personal link."""

import re
from collections.abc import Callable
from typing import TypeVar

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaign.accounts import actions, links, throttle
from campaign.accounts.forms import CampaignForm, JoinForm
from campaign.accounts.views.form_pages import form_page, posted
from campaign.catching_up.unread import most_pressing_first, start_at_the_present
from campaign.packs import library, previews
from campaign.packs.models import check_room
from campaign.people import access, browser
from campaign.people.browser import ask_for_account
from campaign.people.models import GAMES
from rules.refusal import Refused

Target = TypeVar("Target")


@require_safe
def front(request: HttpRequest) -> HttpResponse:
    held = browser.held_seats(request)
    # Whoever opens a sample holds all its seats, and needs it listed once.
    samples = {seat.campaign_id for seat in held if seat.is_creator and seat.campaign.is_sample}
    seats = [seat for seat in held if seat.is_creator or seat.campaign_id not in samples]
    if "resume" in request.GET and len(seats) == 1:
        return redirect("table", seats[0].campaign_id)
    context = {"seats": seats, "attachable": browser.attachable_seats(request), "games": GAMES.values()}
    return render(request, "accounts/front.html", context | {"news": most_pressing_first(seats)})


@require_http_methods(["GET", "POST"])
def new_campaign(request: HttpRequest) -> HttpResponse:
    user = request.user
    if not user.is_authenticated:
        return ask_for_account(request)
    form, kept = CampaignForm(posted(request)), list(library.packs_of(user.id))

    def submit() -> HttpResponse:
        game, ticked = GAMES[form.cleaned_data["game"]], request.POST.getlist("packs")
        chosen = [each for each in kept if each.game_id == game.id and str(each.id) in ticked]
        check_room([each.size for each in chosen])
        packs = [previews.read(library.file_of(each), f"account {user.id}", game.id) for each in chosen]
        seat = actions.create_campaign(
            form.cleaned_data["name"], game, user.username, user, form.rulebook(), form.options()
        )
        actions.start_with(seat, packs)
        return redirect("table", seat.campaign_id)

    return form_page(request, "accounts/new_campaign.html", form, submit, games=GAMES.values(), kept=kept)


@require_POST
def sample(request: HttpRequest, game_id: str) -> HttpResponse:
    """This browser's sample table for a game, made on the first visit."""
    if game_id not in GAMES:
        raise access.Missing("Tableside has no game by that name.")
    for seat in browser.held_seats(request):
        if seat.is_creator and seat.campaign.is_sample and seat.campaign.game_id == game_id:
            return redirect("table", seat.campaign_id)
    if not (settings.SIGN_UP_OPEN or request.user.is_authenticated):
        raise access.Denied("Sign-up is closed on this site, so its sample tables need an account.")
    throttle.SAMPLES.count(throttle.address_of(request))
    campaign = GAMES[game_id].make_sample()
    start_at_the_present(campaign)
    browser.hold(request, *campaign.seats.order_by("id"))
    return redirect("table", campaign.id)


def follow(request: HttpRequest, find: Callable[[str], Target], token: str) -> Target:
    """After too many wrong links, a right one waits too. Otherwise guessing could simply go on."""
    address = throttle.address_of(request)
    throttle.WRONG_LINKS.check(address)
    try:
        return find(token)
    except access.Missing:
        throttle.WRONG_LINKS.count(address)
        raise


@require_http_methods(["GET", "POST"])
def join(request: HttpRequest, token: str) -> HttpResponse:
    campaign = follow(request, links.campaign_for_invite, token)
    if browser.held_seats(request, campaign.id):
        return redirect("table", campaign.id)
    if browser.was_removed_from(request, campaign.id):
        raise access.Denied(actions.REMOVED)
    user = request.user if request.user.is_authenticated else None
    form = JoinForm(posted(request), initial={"name": user.username if user else ""})

    def submit() -> HttpResponse:
        throttle.JOINS.count(throttle.address_of(request))
        seat = actions.join(campaign, form.cleaned_data["name"], user)
        if user is None:
            browser.hold(request, seat)
        return redirect("table", campaign.id)

    return form_page(request, "accounts/join.html", form, submit, campaign=campaign)


@require_http_methods(["GET", "POST"])
def personal_link(request: HttpRequest, token: str) -> HttpResponse:
    """Asks first, so that a chat app's preview of the link takes no seat."""
    seat = follow(request, links.seat_for_link, token)
    if request.method == "GET":
        return render(request, "accounts/continue.html", {"seat": seat})
    throttle.JOINS.count(throttle.address_of(request))
    browser.hold(request, seat)
    return redirect("table", seat.campaign_id)


@require_POST
def pasted_link(request: HttpRequest) -> HttpResponse:
    """An app on the home screen has no address bar, and may not share the browser's cookies."""
    found = re.search(r"/(seat|join)/([\w-]+)", request.POST.get("link", ""), re.ASCII)
    if found is None:
        raise Refused("That is not an invite or a personal link. Those have /join/ or /seat/ in them.")
    return redirect("join" if found[1] == "join" else "personal-link", found[2])
