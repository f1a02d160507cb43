from typing import Any

from django.http import HttpRequest, HttpResponse

from campaign.inputs import fields, limits
from campaign.journal.change import Change
from campaign.live.http import Reply, dialog, page, reads, writes
from campaign.live.screens import Screen
from campaign.people import access
from campaign.people.models import Seat
from campaign.scum.catalogue import catalogue_of
from rules.scum.catalogue import KINDS
from rules.scum.content import Ability, Item
from rules.scum.ship import Feature
from rules.values import Named
from sheets.scum.catalogue import actions, forms
from sheets.scum.catalogue.panels import EDITED

_EDITOR = "scum/catalogue/editor.html:editor"
_PARTS: dict[str, dict[str, type[Named]]] = {
    "playbook": {"starting": Ability, "abilities": Ability, "items": Item},
    "ship": {"features": Feature},
}


def _kind(seat: Seat, kind: str) -> str:
    catalogue_of(seat.campaign)
    access.require_gm(seat, "change the catalogue")
    return access.one((each for each in EDITED if each == kind), "list")


def _entry(seat: Seat, kind: str, key: str) -> Any:
    return access.one(filter(None, [catalogue_of(seat.campaign).written(_kind(seat, kind), key)]), "entry")


def _start(seat: Seat, kind: str, original: str) -> Named:
    if not original:
        return forms.blank(KINDS[_kind(seat, kind)])
    entry: Named = _entry(seat, kind, original)
    return entry.model_copy(update={"id": "", "name": f"Copy of {entry.name}"[: limits.NAME]})


def _part(entry: Any, kind: str, field: str, part_id: str) -> Any:
    if field not in _PARTS.get(kind, ()):
        raise access.Missing("That has no such list.")
    if field == "starting":
        return entry.starting
    if part_id == "new":
        return forms.blank(_PARTS[kind][field])
    return access.one((each for each in getattr(entry, field) if each.id == part_id), "entry")


def _editor(screen: Screen, kind: str, entry: Named, copy_of: str = "") -> dict[str, object]:
    return {"catalogue": catalogue_of(screen.campaign), "kind": kind, "entry": entry, "copy_of": copy_of}


def _back_to(kind: str, key: str) -> Reply:
    return Reply(
        dialog=_EDITOR, context_for=lambda screen: _editor(screen, kind, _entry(screen.seat, kind, key))
    )


@reads
def catalogue_page(request: HttpRequest, screen: Screen) -> HttpResponse:
    kind = _kind(screen.seat, request.GET.get("kind", EDITED[0]))
    screen = screen.showing(f"scum-catalogue:{EDITED.index(kind)}")
    return page(request, screen, "scum/catalogue/page.html", kind=kind, kinds=EDITED)


@reads
def new_dialog(request: HttpRequest, screen: Screen, kind: str) -> HttpResponse:
    original = request.GET.get("copy_of", "")
    return dialog(screen, _EDITOR, **_editor(screen, kind, _start(screen.seat, kind, original), original))


@reads
def edit_dialog(request: HttpRequest, screen: Screen, kind: str, key: str) -> HttpResponse:
    return dialog(screen, _EDITOR, **_editor(screen, kind, _entry(screen.seat, kind, key)))


@writes
def add(request: HttpRequest, change: Change, kind: str) -> Reply | None:
    """One that has parts stays open, for them to be added."""
    start = _start(change.seat, kind, request.POST.get("copy_of", ""))
    entry = actions.add(change, kind, forms.read(request, start, catalogue_of(change.campaign)))
    return _back_to(kind, entry.id) if kind in _PARTS else None


@writes
def edit(request: HttpRequest, change: Change, kind: str, key: str) -> None:
    actions.edit(
        change, kind, forms.read(request, _entry(change.seat, kind, key), catalogue_of(change.campaign))
    )


@writes
def set_offered(request: HttpRequest, change: Change, kind: str, key: str) -> None:
    entry = _entry(change.seat, kind, key)
    actions.set_offered(change, kind, entry, offered=fields.read_one(fields.Flag(), request))


@writes
def restore(request: HttpRequest, change: Change, kind: str, key: str) -> None:
    actions.restore(change, kind, _entry(change.seat, kind, key))


@reads
def part_dialog(
    request: HttpRequest, screen: Screen, kind: str, key: str, field: str, part_id: str
) -> HttpResponse:
    entry = _entry(screen.seat, kind, key)
    part = _part(entry, kind, field, part_id)
    return dialog(screen, "scum/catalogue/editor.html:part", kind=kind, entry=entry, field=field, part=part)


@writes
def save_part(request: HttpRequest, change: Change, kind: str, key: str, field: str, part_id: str) -> Reply:
    entry = _entry(change.seat, kind, key)
    part = forms.read(request, _part(entry, kind, field, part_id), catalogue_of(change.campaign))
    actions.save_part(change, kind, entry, field, part)
    return _back_to(kind, key)


@writes
def remove_part(request: HttpRequest, change: Change, kind: str, key: str, field: str, part_id: str) -> Reply:
    entry = _entry(change.seat, kind, key)
    actions.remove_part(change, kind, entry, field, _part(entry, kind, field, part_id))
    return _back_to(kind, key)
