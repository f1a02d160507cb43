"""A sheet's loadout."""

from typing import cast

from django import forms
from django.http import HttpRequest, HttpResponse

from campaign.genesys import editor, entry_inputs
from campaign.genesys.catalogue import catalogue_of
from campaign.genesys.effect_rows import is_whole
from campaign.inputs import fields
from campaign.journal.change import Change
from campaign.live.http import Reply, dialog, reads, writes
from campaign.live.screens import Screen
from campaign.people import access
from campaign.people.models import Seat
from campaign.state.reading import row_in
from rules.genesys.entries import GEAR_KINDS, Attachment, Gear
from rules.genesys.items import Carry, Condition
from rules.refusal import Refused
from sheets.genesys.abilities.views import choosing, read_overrule
from sheets.genesys.checks import starting
from sheets.genesys.models import Item, Sheet
from sheets.genesys.sheet import fittings, loadout
from sheets.genesys.sheet.lookup import hero_of, own_sheet


class AddForm(forms.Form):
    key = fields.Name(label="Item")
    quantity = fields.Number(1, loadout.MOST_OF_ONE_ITEM, label="How many")
    pay = fields.Flag()
    craft = fields.Name(label="Craftsmanship", required=False)
    find = fields.Flag()


class StateForm(forms.Form):
    quantity = fields.Number(0, loadout.MOST_OF_ONE_ITEM, label="How many")
    condition = fields.Number(0, Condition.DESTROYED, label="Condition")
    out_of_ammo = fields.Flag()


def _item(seat: Seat, character_id: int, item_id: int) -> tuple[Sheet, Item]:
    sheet = own_sheet(seat, character_id)
    return sheet, row_in(sheet.items.all(), item_id, "item")


def _is_only_its_stats(request: HttpRequest) -> bool:
    return is_whole(request.POST) and "quantity" not in request.POST


def _blank(kind: str) -> Gear:
    if kind not in GEAR_KINDS:
        raise access.Missing("An item is a weapon, armor or gear.")
    return cast(Gear, editor.blank(kind).model_copy(update={"id": "custom"}))


@reads
def add_dialog(request: HttpRequest, screen: Screen, character_id: int) -> HttpResponse:
    sheet = own_sheet(screen.seat, character_id)
    catalogue = catalogue_of(screen.campaign)
    crafts = [each for each in catalogue.offered(Attachment) if each.craftsmanship]
    return dialog(screen, "genesys/sheet/items.html:add", sheet=sheet, stock=catalogue.stock, crafts=crafts)


@reads
def custom_dialog(request: HttpRequest, screen: Screen, character_id: int, kind: str) -> HttpResponse:
    sheet, gear = own_sheet(screen.seat, character_id), _blank(kind)
    inputs = entry_inputs.inputs(kind, catalogue_of(screen.campaign))
    return dialog(screen, "genesys/sheet/items.html:custom", sheet=sheet, gear=gear, inputs=inputs)


@reads
def edit_dialog(request: HttpRequest, screen: Screen, character_id: int, item_id: int) -> HttpResponse:
    sheet, item = _item(screen.seat, character_id, item_id)
    catalogue, belonging = catalogue_of(screen.campaign), hero_of(sheet).belonging(item.id) or item.belonging
    fitted = {each.id for each in belonging.attachments}
    stock = [each for each in catalogue.offered(Attachment) if each.id not in fitted and item.kind != "gear"]
    return dialog(
        screen,
        "genesys/sheet/items.html:edit",
        sheet=sheet,
        item=belonging,
        catalogue=catalogue,
        stock=sorted(stock, key=lambda each: each.suits not in ("", item.kind)),
    )


@reads
def stats_dialog(request: HttpRequest, screen: Screen, character_id: int, item_id: int) -> HttpResponse:
    sheet, item = _item(screen.seat, character_id, item_id)
    inputs = entry_inputs.inputs(item.kind, catalogue_of(screen.campaign), item.belonging.plain)
    return dialog(screen, "genesys/sheet/items.html:stats", sheet=sheet, item=item.belonging, inputs=inputs)


@writes
def add(request: HttpRequest, change: Change, character_id: int) -> Reply | None:
    sheet, form, catalogue = (
        own_sheet(change.seat, character_id),
        fields.read(AddForm, request),
        catalogue_of(change.campaign),
    )
    gear, craft = (
        catalogue.take(Gear, form["key"]),
        catalogue.take(Attachment, form["craft"]) if form["craft"] else None,
    )
    if craft and not craft.craftsmanship:
        raise Refused(f"{craft.name} is an attachment. Fit it from the item's details.")
    if form["find"]:
        starting.start_finding(change, sheet, gear)
        return None
    item = loadout.add_item(change, sheet, gear, form["quantity"], pay=form["pay"], craft=craft)
    return choosing(sheet, f"item-{item.id}") if gear.choice else None


@writes
def fit(request: HttpRequest, change: Change, character_id: int, item_id: int) -> None:
    sheet, item = _item(change.seat, character_id, item_id)
    attachment = catalogue_of(change.campaign).take(
        Attachment, fields.read_one(fields.Name(label="Attachment"), request, "key")
    )
    how = fields.read_one(
        fields.Choice(("free", "pay", "check"), label="How", required=False), request, "how"
    )
    if how == "check":
        starting.start_fitting(change, sheet, item, attachment, overrule=read_overrule(request, change))
    else:
        fittings.fit(
            change, sheet, item, attachment, pay=how == "pay", overrule=read_overrule(request, change)
        )


@writes
def take_off(request: HttpRequest, change: Change, character_id: int, item_id: int, key: str) -> None:
    fittings.take_off(change, *_item(change.seat, character_id, item_id), key, overrule=change.seat.is_gm)


@writes
def add_custom(request: HttpRequest, change: Change, character_id: int, kind: str) -> None:
    sheet, start = own_sheet(change.seat, character_id), _blank(kind)
    gear = cast(Gear, editor.read_entry(kind, request, catalogue_of(change.campaign), start))
    loadout.add_item(change, sheet, gear, 1, pay=fields.read_one(fields.Flag(), request, "pay"))


@writes
def edit(request: HttpRequest, change: Change, character_id: int, item_id: int) -> None:
    sheet, item = _item(change.seat, character_id, item_id)
    gear, state = (
        item.belonging.plain,
        {} if _is_only_its_stats(request) else fields.read_changes(StateForm, request),
    )
    if "name" in request.POST:
        gear = cast(Gear, editor.read_entry(item.kind, request, catalogue_of(change.campaign), gear))
    loadout.edit_item(change, sheet, item, loadout.stats_of(gear) | state)


@writes
def set_carry(request: HttpRequest, change: Change, character_id: int, item_id: int) -> None:
    sheet, item = _item(change.seat, character_id, item_id)
    loadout.set_carry(
        change, sheet, item, Carry(fields.read_one(fields.Choice(Carry, label="Place"), request))
    )


@writes
def remove(request: HttpRequest, change: Change, character_id: int, item_id: int) -> None:
    loadout.remove_item(change, *_item(change.seat, character_id, item_id))
