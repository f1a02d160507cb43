"""Adding, changing and removing the entries of a sheet's lists."""

from typing import Any, NamedTuple

from django.forms import Form
from django.http import HttpRequest, HttpResponse

from campaign import fields
from campaign.journal.change import Change
from campaign.live.http import dialog, reads, writes
from campaign.live.screens import Screen
from campaign.people import access
from rules.scum.content import CONTENT, find
from sheets.scum.models import Ability, Catastrophe, Friend, Harm, Item, Sheet, Trauma
from sheets.scum.sheet import forms, harm, lists
from sheets.scum.sheet.lookup import own_sheet


class _List(NamedTuple):
    model: Any
    form: type[Form]


_LISTS = {
    "ability": _List(Ability, forms.AbilityForm),
    "item": _List(Item, forms.ItemForm),
    "friend": _List(Friend, forms.FriendForm),
    "trauma": _List(Trauma, forms.NameForm),
    "catastrophe": _List(Catastrophe, forms.NameForm),
    "harm": _List(Harm, forms.HarmForm),
}


def _list(name: str, *, adding: bool = False) -> _List:
    # New harm arrives as a consequence, so that it can overflow and be resisted.
    if name not in _LISTS or (adding and name == "harm"):
        raise access.Missing("A sheet has no such list.")
    return _LISTS[name]


def _part(sheet: Sheet, name: str, part_id: int) -> Any:
    return access.found(_list(name).model.objects.filter(sheet=sheet), part_id, name)


@reads
def add_dialog(request: HttpRequest, screen: Screen, character_id: int, name: str) -> HttpResponse:
    sheet = own_sheet(screen.seat, character_id)
    return dialog(
        screen, "scum/sheet/lists.html:add", sheet=sheet, name=name, part=_list(name, adding=True).model()
    )


@reads
def edit_dialog(
    request: HttpRequest, screen: Screen, character_id: int, name: str, part_id: int
) -> HttpResponse:
    sheet = own_sheet(screen.seat, character_id)
    return dialog(
        screen, "scum/sheet/lists.html:edit", sheet=sheet, name=name, part=_part(sheet, name, part_id)
    )


@writes
def add(request: HttpRequest, change: Change, character_id: int, name: str) -> None:
    sheet = own_sheet(change.seat, character_id)
    model, form = _list(name, adding=True)
    shipped = request.POST.get("shipped", "custom")
    if shipped != "custom" and model is Ability:
        part: Any = lists.ability_from(sheet, find(CONTENT.abilities, shipped, name))
    elif shipped != "custom" and model is Item:
        part = lists.item_from(sheet, find(CONTENT.all_items, shipped, name))
    elif shipped != "custom" and model is Trauma:
        part = Trauma(sheet=sheet, name=find(CONTENT.traumas, shipped, name).name)
    else:
        part = model(sheet=sheet, **fields.read(form, request))
    lists.add_part(change, sheet, part)


@writes
def edit(request: HttpRequest, change: Change, character_id: int, name: str, part_id: int) -> None:
    sheet = own_sheet(change.seat, character_id)
    part, values = _part(sheet, name, part_id), fields.read(_list(name).form, request)
    if isinstance(part, Harm):
        harm.edit_harm(change, sheet, part, **values)
    else:
        lists.edit_part(change, sheet, part, values)


@writes
def remove(request: HttpRequest, change: Change, character_id: int, name: str, part_id: int) -> None:
    sheet = own_sheet(change.seat, character_id)
    lists.remove_part(change, sheet, _part(sheet, name, part_id))
