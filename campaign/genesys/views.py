from django.http import HttpRequest, HttpResponse

from campaign.genesys import catalogue as entries
from campaign.genesys import editor, party
from campaign.genesys.catalogue import catalogue_of
from campaign.genesys.party import party_of
from campaign.inputs import fields
from campaign.journal.change import Change
from campaign.live.http import dialog, page, reads, writes
from campaign.live.screens import Screen
from campaign.people import access
from campaign.people.models import Seat
from rules.genesys.catalogue import Catalogue
from rules.genesys.entries import KINDS, SETTINGS, Entry


def _kind(seat: Seat, kind: str) -> str:
    if kind not in KINDS or not access.may_see(seat, entries.audience_of(kind)):
        raise access.Missing("The catalogue has no such list.")
    return kind


def _entry(seat: Seat, catalogue: Catalogue, kind: str, key: str) -> Entry:
    entry = next((each for each in catalogue.of_kind(_kind(seat, kind)) if each.id == key), None)
    if entry is None:
        raise access.Missing("That is not in this campaign's catalogue.")
    return entry


@reads
def catalogue_page(request: HttpRequest, screen: Screen) -> HttpResponse:
    kind = _kind(screen.seat, request.GET.get("kind", "skill"))
    screen = screen.showing(f"catalogue:{list(KINDS).index(kind)}")
    return page(request, screen, "genesys/catalogue/page.html", kind=kind)


def editor_dialog(screen: Screen, catalogue: Catalogue, kind: str, entry: Entry, **more: str) -> HttpResponse:
    context = {"inputs": editor.inputs(kind, catalogue, entry), "offered": catalogue.offers(kind, entry.id)}
    return dialog(screen, "genesys/catalogue/editor.html:editor", kind=kind, entry=entry, **context, **more)


@reads
def new_dialog(request: HttpRequest, screen: Screen, kind: str) -> HttpResponse:
    return editor_dialog(screen, catalogue_of(screen.campaign), kind, editor.blank(_kind(screen.seat, kind)))


@reads
def edit_dialog(request: HttpRequest, screen: Screen, kind: str, key: str) -> HttpResponse:
    catalogue = catalogue_of(screen.campaign)
    entry = _entry(screen.seat, catalogue, kind, key)
    if entries.may_edit(screen.seat, kind, entry):
        return editor_dialog(screen, catalogue, kind, entry)
    if not catalogue.offers(kind, key):
        raise access.Missing("That is not in this campaign's catalogue.")
    return dialog(screen, "genesys/catalogue/entries.html:read", catalogue=catalogue, kind=kind, entry=entry)


@writes
def add(request: HttpRequest, change: Change, kind: str) -> None:
    catalogue = catalogue_of(change.campaign)
    entries.add_entry(change, catalogue, kind, editor.read_new(_kind(change.seat, kind), request, catalogue))


@writes
def edit(request: HttpRequest, change: Change, kind: str, key: str) -> None:
    catalogue = catalogue_of(change.campaign)
    entry = _entry(change.seat, catalogue, kind, key)
    entries.require_may_edit(change.seat, kind, entry)
    entries.edit_entry(change, catalogue, kind, editor.read_entry(kind, request, catalogue, entry))


@writes
def set_offered(request: HttpRequest, change: Change, kind: str, key: str) -> None:
    access.require_gm(change.seat, "choose what the catalogue offers")
    entry = _entry(change.seat, catalogue_of(change.campaign), kind, key)
    entries.set_offered(change, kind, entry, offered=fields.read_one(fields.Flag(), request))


@writes
def set_setting(request: HttpRequest, change: Change) -> None:
    access.require_gm(change.seat, "change the setting")
    row = party_of(change.campaign)
    party.set_setting(
        change, row, fields.read_one(fields.Choice(SETTINGS, label="Setting"), request), magic=row.magic
    )


@writes
def set_magic(request: HttpRequest, change: Change) -> None:
    access.require_gm(change.seat, "change the setting")
    row = party_of(change.campaign)
    party.set_setting(change, row, row.setting, magic=fields.read_one(fields.Flag(), request))


@writes
def spend_point(request: HttpRequest, change: Change) -> None:
    """For what a story point buys outside a check."""
    gm = fields.read_one(fields.Choice(("players", "gm"), label="Side"), request) == "gm"
    if gm:
        access.require_gm(change.seat, "spend the GM's story points")
    party.spend_points(
        change, party_of(change.campaign), f"spent by {change.seat.name}", players=not gm, gm=gm
    )


@writes
def set_points(request: HttpRequest, change: Change, side: str) -> None:
    access.require_gm(change.seat, "set story points")
    row = party_of(change.campaign)
    points = {"players": row.player_points, "gm": row.gm_points}
    if side not in points:
        raise access.Missing("Story points belong to the players or the GM.")
    points[side] = fields.Range("Story points", 0, party.MOST_POINTS).read(request, points[side])
    party.set_points(change, row, points["players"], points["gm"], "by hand")
