"""Signing up, in and out."""

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods, require_POST

from campaign.accounts import actions, passwords, throttle
from campaign.accounts.forms import SignInForm, SignUpForm
from campaign.accounts.views.form_pages import form_page, posted
from campaign.inputs import fields
from campaign.live.hub import HUB
from campaign.people import access, browser
from campaign.people.models import User
from rules.refusal import Refused


def _welcome(request: HttpRequest, user: User) -> HttpResponse:
    if request.user.is_authenticated and request.user != user:
        HUB.end_browser(browser.browser_id(request))
    auth.login(request, user)
    browser.browser_id(request)
    response = redirect(_onward(request))
    passwords.remember_browser(response, user)
    return response


def _onward(request: HttpRequest) -> str:
    onward = request.GET.get("next", "")
    # The front page offers to attach the guest seats that this browser holds.
    if browser.attachable_seats(request) or not url_has_allowed_host_and_scheme(onward, None):
        return "front"
    return onward if onward.startswith("/") else "front"


@require_http_methods(["GET", "POST"])
def sign_up(request: HttpRequest) -> HttpResponse:
    if not settings.SIGN_UP_OPEN:
        return render(request, "accounts/closed.html", status=403)
    form = SignUpForm(posted(request))

    def submit() -> HttpResponse | None:
        throttle.SIGN_UPS.count(throttle.address_of(request))
        user = form.save()
        return _welcome(request, user) if user else None

    return form_page(request, "accounts/account.html", form, submit, new=True)


@require_http_methods(["GET", "POST"])
def sign_in(request: HttpRequest) -> HttpResponse:
    form = SignInForm(posted(request))

    def submit() -> HttpResponse:
        user = passwords.account_for(request, form.cleaned_data["username"], form.cleaned_data["password"])
        if user is None:
            raise Refused("That name and password do not match an account.")
        return _welcome(request, user)

    return form_page(request, "accounts/account.html", form, submit, new=False)


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    """With `ask`, a browser that holds guest seats is first asked whether to `keep` them."""
    guests = browser.guest_seats(request)
    if guests and fields.read_one(fields.Flag(), request, "ask"):
        return render(request, "accounts/sign_out.html", {"seats": guests})
    HUB.end_browser(browser.browser_id(request))
    auth.logout(request)
    for seat in guests if fields.read_one(fields.Flag(), request, "keep") else ():
        browser.hold(request, seat)
    return redirect("front")


@require_POST
def attach(request: HttpRequest) -> HttpResponse:
    wanted = fields.read_one(fields.RowId(), request, "seat")
    seat = next((seat for seat in browser.attachable_seats(request) if seat.id == wanted), None)
    if seat is None or not request.user.is_authenticated:
        raise access.Denied("Only a guest seat that this browser holds can be added, once you are signed in.")
    actions.attach(seat, request.user)
    return redirect("front")
