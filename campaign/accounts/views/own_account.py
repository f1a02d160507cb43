"""The account page: changing the password, and deleting the account."""

from collections.abc import Callable
from functools import wraps

from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from campaign.accounts import leaving, links, passwords
from campaign.accounts.forms import NewPasswordForm, PasswordForm
from campaign.accounts.views.form_pages import form_page, posted
from campaign.inputs import fields
from campaign.people.models import Seat, User


def _signed_in(view: Callable[[HttpRequest, User], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    @require_http_methods(["GET", "POST"])
    @wraps(view)
    def with_user(request: HttpRequest) -> HttpResponse:
        if not request.user.is_authenticated:
            return redirect(f"{reverse('sign-in')}?next={request.path}")
        return view(request, request.user)

    return with_user


def _knows_password(request: HttpRequest, user: User, form: PasswordForm) -> bool:
    if passwords.account_for(request, user.username, form.cleaned_data["password"]) is None:
        form.add_error("password", "that is not this account's password.")
    return not form.errors


@_signed_in
def account(request: HttpRequest, user: User) -> HttpResponse:
    form = NewPasswordForm(posted(request))

    def submit() -> HttpResponse | None:
        if not _knows_password(request, user, form):
            return None
        passwords.replace(user, form.cleaned_data["new"])
        auth.update_session_auth_hash(request, user)
        response = redirect(f"{reverse('account')}?changed")
        passwords.remember_browser(response, user)
        return response

    return form_page(request, "accounts/own_account.html", form, submit)


@_signed_in
def delete_account(request: HttpRequest, user: User) -> HttpResponse:
    form = PasswordForm(posted(request))
    heir_links: list[tuple[Seat, dict[str, object]]] = []

    def submit() -> HttpResponse | None:
        heirs, ending, unlinked = (
            fields.read_many(fields.RowId(), request, name) for name in ("heir", "ending", "unlinked")
        )
        if not _knows_password(request, user, form):
            return None
        if made := leaving.link_heirs(user, heirs, unlinked):  # or no GM might be able to reach the campaign
            heir_links.extend((heir, links.shareable(request, path)) for heir, path in made)
            return None
        leaving.delete_account(user, heirs, ending)
        # Signing out would also drop the guest seats that this browser holds, which were not the account's.
        for key in (auth.SESSION_KEY, auth.BACKEND_SESSION_KEY, auth.HASH_SESSION_KEY):
            del request.session[key]
        request.session.cycle_key()
        return redirect(f"{reverse('front')}?deleted=account")

    context = {"seat_outcomes": leaving.seat_outcomes(user), "heir_links": heir_links}
    return form_page(request, "accounts/delete_account.html", form, submit, **context)
