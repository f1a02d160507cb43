from django import forms
from django.http import HttpRequest, HttpResponse

from campaign.genesys.catalogue import catalogue_of
from campaign.inputs import fields
from campaign.journal.change import Change
from campaign.live.http import dialog, reads, writes
from campaign.live.screens import Screen
from campaign.people import access
from campaign.state.reading import row_in
from rules.genesys.entries import Gear
from sheets.genesys.giving import actions
from sheets.genesys.giving.stash import needed_stash, stash_of
from sheets.genesys.models import Item, Sheet
from sheets.genesys.sheet.loadout import MOST_OF_ONE_ITEM
from sheets.genesys.sheet.lookup import own_sheet, party_sheets, party_side, require_on_stage
from sheets.genesys.sheet.numbers import read_sum

_DIALOGS = "genesys/giving.html"
_QUANTITY = fields.Number(1, MOST_OF_ONE_ITEM, label="How many", required=False)
STASH, EVENLY = "stash", "evenly"


class AwardForm(forms.Form):
    key = fields.Name(label="Item", required=False)
    quantity = _QUANTITY


def recipients(screen: Screen, giver: Sheet | None = None) -> list[tuple[object, str]]:
    """As the options of a list."""
    stash = stash_of(screen.campaign)
    sheets = sorted(party_side(screen.campaign), key=lambda each: not each.character.played)
    others: list[tuple[object, str]] = [(each.pk, each.name) for each in sheets if each != giver]
    return (
        others if stash and stash == giver else [*others, (STASH, stash.name if stash else "The party stash")]
    )


def _recipient(change: Change, written: str | None) -> Sheet:
    if written == STASH:
        return needed_stash(change)
    wanted = fields.cleaned(fields.RowId(label="To whom"), written)
    return access.one((each for each in party_side(change.campaign) if each.pk == wanted), "character")


def _ticked(request: HttpRequest, change: Change) -> list[Sheet]:
    return list(dict.fromkeys(_recipient(change, each) for each in request.POST.getlist("to")))


def _sum(request: HttpRequest, name: str, label: str, *, required: bool = True) -> int:
    typed = fields.read_one(fields.Name(label=label, required=required), request, name)
    return read_sum(typed, label) if typed else 0


def _item(change: Change, character_id: int, item_id: int) -> Item:
    return row_in(own_sheet(change.seat, character_id).items.all(), item_id, "item")


def _quantity(request: HttpRequest) -> int:
    return int(fields.read_one(_QUANTITY, request, "quantity") or 1)


@reads
def parting_dialog(request: HttpRequest, screen: Screen, character_id: int, item_id: int) -> HttpResponse:
    sheet = own_sheet(screen.seat, character_id)
    item = row_in(sheet.items.all(), item_id, "item")
    context = {"to": recipients(screen, sheet), "stays": actions.why_it_stays(item)}
    return dialog(screen, f"{_DIALOGS}:parting", item=item, **context)


@writes
def give_item(request: HttpRequest, change: Change, character_id: int, item_id: int) -> None:
    item = _item(change, character_id, item_id)
    require_on_stage(item.sheet)
    actions.give_item(change, item, _recipient(change, request.POST.get("to")), _quantity(request))


@writes
def sell(request: HttpRequest, change: Change, character_id: int, item_id: int) -> None:
    actions.sell(
        change, _item(change, character_id, item_id), _quantity(request), _sum(request, "price", "Price")
    )


@reads
def money_dialog(request: HttpRequest, screen: Screen, character_id: int) -> HttpResponse:
    sheet = own_sheet(screen.seat, character_id)
    return dialog(screen, f"{_DIALOGS}:money", sheet=sheet, to=recipients(screen, sheet))


@writes
def give_money(request: HttpRequest, change: Change, character_id: int) -> None:
    sheet = own_sheet(change.seat, character_id)
    require_on_stage(sheet)
    actions.give_money(change, sheet, _ticked(request, change), _sum(request, "amount", "How much"))


@reads
def award_dialog(request: HttpRequest, screen: Screen) -> HttpResponse:
    access.require_gm(screen.seat, "hand out money and items")
    stock, party = (
        catalogue_of(screen.campaign).stock,
        [each.pk for each in party_sheets(screen.campaign)],
    )
    return dialog(screen, f"{_DIALOGS}:award", stock=stock, to=recipients(screen), ticked=party)


@writes
def award(request: HttpRequest, change: Change) -> None:
    access.require_gm(change.seat, "hand out money and items")
    form, catalogue = fields.read(AwardForm, request), catalogue_of(change.campaign)
    gear, money = (
        catalogue.take(Gear, form["key"]) if form["key"] else None,
        _sum(request, "money", "Money", required=False),
    )
    actions.award(change, _ticked(request, change), money, gear, form["quantity"] or 1)


@reads
def loot_dialog(request: HttpRequest, screen: Screen, character_id: int) -> HttpResponse:
    access.require_gm(screen.seat, "share out loot")
    sheet = own_sheet(screen.seat, character_id)
    return dialog(
        screen, f"{_DIALOGS}:loot", sheet=sheet, items=actions.lootable(sheet), to=recipients(screen)
    )


@writes
def loot(request: HttpRequest, change: Change, character_id: int) -> None:
    """Each `item_<id>` and `money` says who takes it, or is blank to leave it."""
    access.require_gm(change.seat, "share out loot")
    sheet, data, items = own_sheet(change.seat, character_id), request.POST, {}
    for name in (each for each in data if each.startswith("item_") and data[each]):
        item_id = fields.cleaned(fields.RowId(label="Item"), name.removeprefix("item_"))
        items[row_in(sheet.items.all(), item_id, "item")] = _recipient(change, data.get(name))
    money = data.get("money")
    to = party_sheets(change.campaign) if money == EVENLY else [_recipient(change, money)] if money else []
    actions.loot(change, sheet, items, to)
