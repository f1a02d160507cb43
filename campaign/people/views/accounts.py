"""Signing up, in and out."""

from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods, require_POST

from campaign import fields
from campaign.live.hub import HUB
from campaign.people import access, actions, browser
from campaign.people.forms import SignInForm, SignUpForm
from campaign.people.models import User


def _welcome(request: HttpRequest, user: User) -> HttpResponse:
    if request.user.is_authenticated and request.user != user:
        HUB.end_browser(browser.browser_id(request))
    auth.login(request, user)
    browser.browser_id(request)
    onward = request.GET.get("next", "")
    # The front page offers to attach the guest seats that this browser holds.
    if browser.attachable_seats(request) or not url_has_allowed_host_and_scheme(onward, None):
        return redirect("front")
    return redirect(onward if onward.startswith("/") else "front")


@require_http_methods(["GET", "POST"])
def sign_up(request: HttpRequest) -> HttpResponse:
    form = SignUpForm(request.POST if request.method == "POST" else None)
    if form.is_valid() and (user := form.save()):
        return _welcome(request, user)
    return render(request, "people/account.html", {"form": form, "new": True})


@require_http_methods(["GET", "POST"])
def sign_in(request: HttpRequest) -> HttpResponse:
    form = SignInForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        return _welcome(request, form.user)
    return render(request, "people/account.html", {"form": form, "new": False})


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    HUB.end_browser(browser.browser_id(request))
    auth.logout(request)
    return redirect("front")


@require_POST
def attach(request: HttpRequest) -> HttpResponse:
    wanted = fields.read_one(fields.RowId(), request, "seat")
    seat = next((seat for seat in browser.attachable_seats(request) if seat.id == wanted), None)
    if seat is None or not request.user.is_authenticated:
        raise access.Denied("Only a guest seat that this browser holds can be added, once you are signed in.")
    actions.attach(seat, request.user)
    return redirect("front")
