"""A campaign's packs, which are its GMs' to see and change."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.inputs import fields, files, spreadsheets
from campaign.journal.change import Change
from campaign.live.http import Reply, is_a_repeat, page, reads, seated, write, writes
from campaign.live.screens import Screen, viewing
from campaign.packs import actions, library, previews
from campaign.packs.models import PackCopy
from campaign.packs.planning import Plan, without
from campaign.packs.reading import require_game
from campaign.packs.staging import staged
from campaign.packs.views.preview import download, left_out_in, preview_page
from campaign.packs.writing import own_pack, pack_of
from campaign.people import access
from campaign.people.models import Seat
from campaign.state.reading import row_in
from rules.refusal import Refused


def _account(request: HttpRequest) -> int | None:
    return request.user.id if request.user.is_authenticated else None


def _url(seat: Seat, name: str, *args: object) -> str:
    """A plain form has no header by which to name its seat."""
    return f"{seat.campaign.url(name, *args)}?seat={seat.id}"


def _packs_page(request: HttpRequest, screen: Screen, problem: str = "") -> HttpResponse:
    kept = library.packs_of(_account(request)).filter(game_id=screen.game.id)
    response = page(request, screen.showing("packs"), "packs/page.html", kept=kept, problem=problem)
    response.status_code = 422 if problem else 200
    return response


def _refused(request: HttpRequest, seat: Seat, refusal: Refused) -> HttpResponse:
    with viewing(seat) as screen:
        return _packs_page(request, screen, str(refusal))


@reads
def packs(request: HttpRequest, screen: Screen) -> HttpResponse:
    return _packs_page(request, screen)


@seated("POST")
def choose(request: HttpRequest, seat: Seat) -> HttpResponse:
    """A file, pasted cells, or a pack from the library."""
    access.require_gm(seat, "add a pack")
    kept_id = fields.read_one(fields.RowId(label="Pack"), request, "kept")
    kept = access.found(library.packs_of(_account(request)), kept_id, "pack") if kept_id else None
    try:
        upload = library.file_of(kept) if kept else previews.upload_in(request)
        pack = previews.read(upload, f"campaign {seat.campaign_id}", seat.campaign.game_id)
        token = previews.keep(pack, f"seat {seat.id}")
    except Refused as refusal:
        return _refused(request, seat, refusal)
    return redirect(_url(seat, "pack-preview", token) + ("&kept=1" if kept else ""))


@seated("GET", "POST")
def preview(request: HttpRequest, seat: Seat, token: str) -> HttpResponse:
    access.require_gm(seat, "add a pack")
    pack, account = previews.kept(token), _account(request)
    require_game(pack.game, seat.campaign.game_id)
    plan, problem = Plan(pack, seat.campaign), ""
    left_out = set(plan.replaces.left_out if plan.replaces else ())
    if request.method == "POST":
        left_out = left_out_in(request)
        try:
            return _land(request, seat, plan, left_out)
        except Refused as refusal:
            problem = str(refusal)
    return preview_page(
        request,
        pack,
        left_out,
        problem,
        plan=plan,
        back=_url(seat, "packs"),
        may_keep=account and "kept" not in request.GET,
        replaces_kept=library.packs_of(account).filter(game_id=pack.game, key=pack.id).first(),
        pasted=pack.name == previews.PASTED,
    )


def _land(request: HttpRequest, seat: Seat, plan: Plan, left_out: set[str]) -> HttpResponse:
    if is_a_repeat(request, seat):
        return write(request, seat, lambda change: None)
    replaces = fields.read_one(fields.RowId(label="Pack"), request, "replaces")
    if fields.read_one(fields.Flag(), request, "beside"):
        plan, replaces = plan.as_another(), None
    account = _account(request) if fields.read_one(fields.Flag(), request, "keep") else None
    if account:
        library.check_room(account, plan.pack)

    def arrive(change: Change) -> Reply:
        actions.land(change, copy.id, replaces)
        return Reply(_url(seat, "packs"))

    with staged(plan, left_out) as copy:
        if account:
            library.keep(account, without(plan.pack, left_out))
        return write(request, seat, arrive)


@writes
def remove(request: HttpRequest, change: Change, pack_id: int) -> None:
    access.require_gm(change.seat, "remove a pack")
    actions.remove(
        change, row_in(PackCopy.objects.filter(campaign=change.campaign, staged=None), pack_id, "pack")
    )


@seated("GET")
def copy_file(request: HttpRequest, seat: Seat, pack_id: int) -> Any:
    access.require_gm(seat, "download a pack")
    return download(pack_of(access.found(seat.campaign.packs.filter(active=True), pack_id, "pack")))


@seated("POST")
def save_own(request: HttpRequest, seat: Seat) -> Any:
    """As a file or, with `keep`, in the library."""
    access.require_gm(seat, "save the campaign's content")
    try:
        name = fields.read_one(fields.Name(label="The pack's name"), request, "name")
        author = fields.read_one(fields.Name(label="Author", required=False), request, "author")
        pack, account = own_pack(seat.campaign, name, author), _account(request)
        if pack.skipped:
            raise Refused(f"One entry cannot go in a pack. Change it, or stop offering it. {pack.skipped[0]}")
        if not fields.read_one(fields.Flag(), request, "keep"):
            return download(pack)
        if account is None:
            raise Refused("Only an account has a library. Sign in, or download the pack.")
        if library.would_replace(account, pack) and not fields.read_one(fields.Flag(), request, "replace"):
            raise Refused(
                f"Your library already has a pack called {name}. Tick “In place of”, or choose another name."
            )
        library.keep(account, pack)
    except Refused as refusal:
        return _refused(request, seat, refusal)
    return redirect(_url(seat, "packs") + "&saved=1")


@seated("GET")
def spreadsheet(request: HttpRequest, seat: Seat, layout_id: str) -> Any:
    """A template with one example or, with `own`, the campaign's own entries."""
    access.require_gm(seat, "download a spreadsheet")
    game_packs = seat.campaign.game.packs
    layout = access.one((each for each in game_packs.layouts if each.id == layout_id), "template")
    example = [[each.example for each in layout.columns]]
    rows = game_packs.rows(layout, seat.campaign) if "own" in request.GET else example
    return files.download(spreadsheets.workbook(layout, rows), layout.id, ".xlsx", "application/octet-stream")
