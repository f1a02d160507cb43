"""A sheet's loadout."""

from typing import cast

from django import forms
from django.http import HttpRequest, HttpResponse

from campaign.genesys import editor
from campaign.genesys.catalogue import catalogue_of
from campaign.inputs import fields
from campaign.journal.change import Change
from campaign.live.http import dialog, reads, writes
from campaign.live.screens import Screen
from campaign.people import access
from campaign.people.models import Seat
from campaign.state.reading import row_in
from rules.genesys.entries import GEAR_KINDS, Gear
from rules.genesys.hero import Carry, Condition
from sheets.genesys.models import Item, Sheet
from sheets.genesys.sheet import loadout
from sheets.genesys.sheet.lookup import own_sheet


class AddForm(forms.Form):
    key = fields.Name(label="Item")
    quantity = fields.Number(1, loadout.MOST_OF_ONE_ITEM, label="How many")
    pay = fields.Flag()


class StateForm(forms.Form):
    quantity = fields.Number(0, loadout.MOST_OF_ONE_ITEM, label="How many")
    condition = fields.Number(0, Condition.DESTROYED, label="Condition")
    out_of_ammo = fields.Flag()


def _item(seat: Seat, character_id: int, item_id: int) -> tuple[Sheet, Item]:
    sheet = own_sheet(seat, character_id)
    return sheet, row_in(sheet.items.all(), item_id, "item")


def _blank(kind: str) -> Gear:
    if kind not in GEAR_KINDS:
        raise access.Missing("An item is a weapon, armor or gear.")
    return cast(Gear, editor.blank(kind).model_copy(update={"id": "custom"}))


@reads
def add_dialog(request: HttpRequest, screen: Screen, character_id: int) -> HttpResponse:
    sheet = own_sheet(screen.seat, character_id)
    return dialog(
        screen, "genesys/sheet/items.html:add", sheet=sheet, stock=catalogue_of(screen.campaign).offered(Gear)
    )


@reads
def custom_dialog(request: HttpRequest, screen: Screen, character_id: int, kind: str) -> HttpResponse:
    sheet, gear = own_sheet(screen.seat, character_id), _blank(kind)
    inputs = editor.inputs(kind, catalogue_of(screen.campaign))
    return dialog(screen, "genesys/sheet/items.html:custom", sheet=sheet, gear=gear, inputs=inputs)


@reads
def edit_dialog(request: HttpRequest, screen: Screen, character_id: int, item_id: int) -> HttpResponse:
    sheet, item = _item(screen.seat, character_id, item_id)
    inputs = editor.inputs(item.kind, catalogue_of(screen.campaign), item.belonging.gear)
    return dialog(screen, "genesys/sheet/items.html:edit", sheet=sheet, item=item.belonging, inputs=inputs)


@writes
def add(request: HttpRequest, change: Change, character_id: int) -> None:
    sheet, form = own_sheet(change.seat, character_id), fields.read(AddForm, request)
    gear = catalogue_of(change.campaign).take(Gear, form["key"])
    loadout.add_item(change, sheet, gear, form["quantity"], pay=form["pay"])


@writes
def add_custom(request: HttpRequest, change: Change, character_id: int, kind: str) -> None:
    sheet, start = own_sheet(change.seat, character_id), _blank(kind)
    gear = cast(Gear, editor.read_entry(kind, request, catalogue_of(change.campaign), start))
    loadout.add_item(change, sheet, gear, 1, pay=fields.read_one(fields.Flag(), request, "pay"))


@writes
def edit(request: HttpRequest, change: Change, character_id: int, item_id: int) -> None:
    sheet, item = _item(change.seat, character_id, item_id)
    gear = cast(
        Gear, editor.read_entry(item.kind, request, catalogue_of(change.campaign), item.belonging.gear)
    )
    loadout.edit_item(change, sheet, item, loadout.stats_of(gear) | fields.read_changes(StateForm, request))


@writes
def set_carry(request: HttpRequest, change: Change, character_id: int, item_id: int) -> None:
    sheet, item = _item(change.seat, character_id, item_id)
    loadout.set_carry(
        change, sheet, item, Carry(fields.read_one(fields.Choice(Carry, label="Place"), request))
    )


@writes
def remove(request: HttpRequest, change: Change, character_id: int, item_id: int) -> None:
    loadout.remove_item(change, *_item(change.seat, character_id, item_id))
