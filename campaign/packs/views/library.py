"""An account's library of packs."""

import io
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from campaign.inputs import files, limits
from campaign.packs import library, previews
from campaign.packs.models import LibraryPack
from campaign.packs.planning import without
from campaign.packs.views.preview import left_out_in, preview_page
from campaign.people import access
from campaign.people.browser import ask_for_account
from campaign.people.models import GAMES
from rules.refusal import Refused


def _signed_in(*methods: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """The view is given the account's id."""

    def decorate(view: Callable[..., Any]) -> Callable[..., Any]:
        @require_http_methods(list(methods))
        @wraps(view)
        def with_account(request: HttpRequest, **kwargs: Any) -> Any:
            if not request.user.is_authenticated:
                return ask_for_account(request)
            return view(request, request.user.id, **kwargs)

        return with_account

    return decorate


def _kept(user_id: int, pack_id: int) -> LibraryPack:
    return access.found(library.packs_of(user_id), min(pack_id, limits.ROW_ID), "pack")


@_signed_in("GET", "POST")
def packs(request: HttpRequest, user_id: int) -> HttpResponse:
    problem = ""
    if request.method == "POST":
        try:
            pack = previews.read(previews.upload_in(request), f"account {user_id}")
            return redirect("library-preview", previews.keep(pack, f"account {user_id}"))
        except Refused as refusal:
            problem = str(refusal)
    context = {"kept": library.packs_of(user_id), "games": GAMES, "problem": problem}
    return render(request, "packs/library.html", context, status=422 if problem else 200)


@_signed_in("GET", "POST")
def preview(request: HttpRequest, user_id: int, token: str) -> HttpResponse:
    pack, left_out, problem = previews.kept(token), left_out_in(request), ""
    if request.method == "POST":
        try:
            library.keep(user_id, without(pack, left_out))
            return redirect("library")
        except Refused as refusal:
            problem = str(refusal)
    replaces = library.packs_of(user_id).filter(game_id=pack.game, key=pack.id).first()
    return preview_page(
        request, pack, left_out, problem, plan=None, back=reverse("library"), replaces_kept=replaces
    )


@_signed_in("GET")
def file(request: HttpRequest, user_id: int, pack_id: int) -> Any:
    kept = _kept(user_id, pack_id)
    return files.download(io.BytesIO(library.file_of(kept).raw), kept.name, ".pack.json", "application/json")


@_signed_in("POST")
def delete(request: HttpRequest, user_id: int, pack_id: int) -> HttpResponse:
    _kept(user_id, pack_id).delete()
    return redirect("library")
