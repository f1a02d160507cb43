"""Adding, changing and removing the entries of a sheet's lists."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.forms import Form
from django.http import HttpRequest, HttpResponse

from campaign.inputs import fields
from campaign.journal.change import Change
from campaign.live.http import dialog, reads, writes
from campaign.live.screens import Screen
from campaign.people import access
from campaign.scum.catalogue import catalogue_of
from campaign.scum.perk_form import perks_changed, read_perks
from campaign.state.reading import row_in
from rules.scum.content import CONTENT, find
from rules.values import Named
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
    return row_in(_list(name).model.objects.filter(sheet=sheet), part_id, name)


def _values(request: HttpRequest, name: str) -> dict[str, Any]:
    values = fields.read(_list(name).form, request)
    return values | {"custom_perks": read_perks(request)} if name == "ability" else values


def _on_offer(sheet: Sheet, name: str) -> list[tuple[str, list[Named]]]:
    """What the sheet does not have yet, under its headings."""
    catalogue = catalogue_of(sheet.character.campaign)
    books = catalogue.playbooks_for(sheet.playbook_id)
    groups: dict[str, list[tuple[str, Sequence[Named]]]] = {
        "trauma": [("Traumas", CONTENT.traumas)],
        "ability": [
            *((each.name, (*each.abilities, each.starting)) for each in books),
            ("Anyone", [CONTENT.xeno]),
        ],
        "item": [*((each.name, each.items) for each in books), ("Anyone", catalogue.listed("item"))],
    }
    rows = _list(name).model.objects.filter(sheet=sheet)
    held = {word for row in rows for word in (row.name, getattr(row, "content_id", ""))}
    return [
        (heading, [each for each in entries if held.isdisjoint((each.name, each.id))])
        for heading, entries in groups.get(name, ())
    ]


def read_ability(request: HttpRequest, sheet: Sheet) -> Ability:
    shipped = request.POST.get("shipped", "custom")
    if shipped == "custom":
        return Ability(sheet=sheet, **_values(request, "ability"))
    on_offer = catalogue_of(sheet.character.campaign).abilities_for(sheet.playbook_id)
    return lists.ability_from(sheet, find(on_offer, shipped, "ability"))


@reads
def add_dialog(request: HttpRequest, screen: Screen, character_id: int, name: str) -> HttpResponse:
    sheet = own_sheet(screen.seat, character_id)
    part, groups = _list(name, adding=True).model(), _on_offer(sheet, name)
    return dialog(screen, "scum/sheet/lists.html:add", sheet=sheet, name=name, part=part, groups=groups)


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
    model = _list(name, adding=True).model
    shipped = request.POST.get("shipped", "custom")
    if model is Ability:
        part: Any = read_ability(request, sheet)
    elif shipped != "custom" and model is Item:
        on_offer = catalogue_of(change.campaign).items_for(sheet.playbook_id)
        part = lists.item_from(sheet, find(on_offer, shipped, name))
    elif shipped != "custom" and model is Trauma:
        part = Trauma(sheet=sheet, name=find(CONTENT.traumas, shipped, name).name)
    else:
        part = model(sheet=sheet, **_values(request, name))
    lists.add_part(change, sheet, part)


@writes
def edit(request: HttpRequest, change: Change, character_id: int, name: str, part_id: int) -> None:
    sheet = own_sheet(change.seat, character_id)
    part, values = _part(sheet, name, part_id), fields.read_changes(_list(name).form, request)
    if isinstance(part, Ability) and not part.content_id and perks_changed(request):
        values["custom_perks"] = read_perks(request)
    if isinstance(part, Harm):
        harm.edit_harm(change, sheet, part, **values)
    else:
        lists.edit_part(change, sheet, part, values)


@writes
def remove(request: HttpRequest, change: Change, character_id: int, name: str, part_id: int) -> None:
    sheet = own_sheet(change.seat, character_id)
    lists.remove_part(change, sheet, _part(sheet, name, part_id))
