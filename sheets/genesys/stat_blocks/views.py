"""Stat blocks: in the library, on a sheet, and as the party's companions and vehicles."""

from typing import cast

from django.http import HttpRequest, HttpResponse

from campaign.genesys import catalogue as entries
from campaign.genesys import editor
from campaign.genesys.catalogue import catalogue_of
from campaign.genesys.views import block_form, editor_dialog
from campaign.inputs import fields
from campaign.journal.change import Change
from campaign.live.http import Reply, dialog, reads, writes
from campaign.live.screens import Screen
from campaign.people import access
from campaign.people.models import Seat
from rules.genesys.adversary import Adversary
from rules.genesys.entries import Ability
from sheets.characters.actions import require_keeping
from sheets.genesys.models import Sheet
from sheets.genesys.sheet.lookup import own_sheet, party_sheets, played_by, sheet_of
from sheets.genesys.stat_blocks import editing, keeping, library
from sheets.genesys.stat_blocks.sheets import block_of

NEW = "new"
_READ = "genesys/blocks/library.html:read"
_FORM = "genesys/blocks/form.html:for_a_sheet"


def _entry(seat: Seat, key: str) -> Adversary:
    access.require_gm(seat, "open the library")
    return access.one(filter(None, [catalogue_of(seat.campaign).find(Adversary, key)]), "adversary")


def _sheet(seat: Seat, character_id: int) -> Sheet:
    sheet = own_sheet(seat, character_id)
    editing.require_block(sheet)
    return sheet


def _fixed(sheet: Sheet) -> tuple[str, ...]:
    return editing.fixed_for(npc=sheet.character.npc, vehicle=sheet.is_vehicle)


def _ability(entry: Adversary, ability_id: str) -> Ability:
    if ability_id == NEW:
        return cast(Ability, editor.blank("ability"))
    return access.one((each for each in entry.abilities if each.id == ability_id), "ability")


def _ability_dialog(screen: Screen, entry: Adversary, ability_id: str, url: str) -> HttpResponse:
    ability = _ability(entry, ability_id).model_copy(update={"id": ""})
    return editor_dialog(
        screen, catalogue_of(screen.campaign), "ability", ability, add_url=url, add_text="Save"
    )


def _with_ability(request: HttpRequest, change: Change, entry: Adversary, ability_id: str) -> Adversary:
    catalogue = catalogue_of(change.campaign)
    if ability_id == NEW:
        ability = editor.read_new("ability", request, catalogue)
    else:
        ability = editor.read_entry("ability", request, catalogue, _ability(entry, ability_id))
    return editing.with_ability(entry, cast(Ability, ability))


@reads
def read_dialog(request: HttpRequest, screen: Screen, key: str) -> HttpResponse:
    return dialog(screen, _READ, key=_entry(screen.seat, key).id)


@writes
def duplicate_entry(request: HttpRequest, change: Change, key: str) -> Reply:
    entry = _entry(change.seat, key).model_copy(update={"settings": (), "magic": False})
    copy = library.add_as_new(change, entry, entries.picture_of(change.campaign, key))
    return Reply(dialog=_READ, context={"key": copy.id})


@reads
def entry_ability_dialog(request: HttpRequest, screen: Screen, key: str, ability_id: str) -> HttpResponse:
    url = screen.url("genesys-entry-ability-save", key, ability_id)
    return _ability_dialog(screen, _entry(screen.seat, key), ability_id, url)


@writes
def save_entry_ability(request: HttpRequest, change: Change, key: str, ability_id: str) -> Reply:
    entry = _with_ability(request, change, _entry(change.seat, key), ability_id)
    entries.edit_entry(change, catalogue_of(change.campaign), "adversary", entry)
    return Reply(dialog=_READ, context={"key": key})


@reads
def edit_dialog(request: HttpRequest, screen: Screen, character_id: int) -> HttpResponse:
    sheet = _sheet(screen.seat, character_id)
    form = block_form(catalogue_of(screen.campaign), block_of(sheet), _fixed(sheet))
    return dialog(screen, _FORM, title=sheet.name, form=form, url=screen.url("genesys-block-save", sheet.pk))


@writes
def edit(request: HttpRequest, change: Change, character_id: int) -> None:
    sheet = _sheet(change.seat, character_id)
    editing.edit(
        change,
        sheet,
        editor.read_block(request, catalogue_of(change.campaign), block_of(sheet), _fixed(sheet)),
    )


@reads
def ability_dialog(request: HttpRequest, screen: Screen, character_id: int, ability_id: str) -> HttpResponse:
    url = screen.url("genesys-block-ability-save", character_id, ability_id)
    return _ability_dialog(screen, block_of(_sheet(screen.seat, character_id)), ability_id, url)


@writes
def save_ability(request: HttpRequest, change: Change, character_id: int, ability_id: str) -> None:
    sheet = _sheet(change.seat, character_id)
    editing.edit(change, sheet, _with_ability(request, change, block_of(sheet), ability_id))


@writes
def save_back(request: HttpRequest, change: Change, character_id: int) -> None:
    access.require_gm(change.seat, "change the library")
    as_new = fields.read_one(fields.Flag(), request, "as_new")
    library.save_back(change, _sheet(change.seat, character_id), as_new=as_new)


def _keeper(seat: Seat, keeper: object) -> Sheet | None:
    keeper_id = fields.cleaned(fields.RowId(label="Whose"), keeper)
    return own_sheet(seat, keeper_id) if keeper_id else None


@reads
def acquire_dialog(request: HttpRequest, screen: Screen) -> HttpResponse:
    """For a vehicle or, with `companion` in the query, for that."""
    seat, keeper = screen.seat, _keeper(screen.seat, request.GET.get("keeper"))
    vehicles = "companion" not in request.GET or keeper is None
    return dialog(
        screen,
        "genesys/blocks/kept.html:acquiring",
        entries=keeping.on_offer(screen.campaign, vehicles=vehicles, for_gm=seat.is_gm),
        vehicles=vehicles,
        keeper=keeper,
        keepers=party_sheets(screen.campaign) if seat.is_gm else played_by(seat),
    )


@writes
def acquire(request: HttpRequest, change: Change) -> Reply | None:
    """One that is to be the group's own starts plain, and its stat block opens."""
    keeper, catalogue = _keeper(change.seat, request.POST.get("keeper")), catalogue_of(change.campaign)
    key, name = (
        fields.read_one(fields.Name(label=each, required=False), request, each) for each in ("key", "name")
    )
    sheet = keeping.acquire_by_key(change, key, keeper, name)
    if key not in keeping.PLAIN:
        return None
    form = block_form(catalogue, block_of(sheet), _fixed(sheet))
    url = change.campaign.url("genesys-block-save", sheet.pk)
    return Reply(dialog=_FORM, context={"title": sheet.name, "form": form, "url": url})


@reads
def keeper_dialog(request: HttpRequest, screen: Screen, character_id: int) -> HttpResponse:
    sheet = _sheet(screen.seat, character_id)
    require_keeping(screen.seat, sheet.character)
    return dialog(
        screen, "genesys/blocks/kept.html:keeper", sheet=sheet, keepers=party_sheets(screen.campaign)
    )


@writes
def set_keeper(request: HttpRequest, change: Change, character_id: int) -> None:
    """The value is a character, "gm", or blank for the party."""
    sheet = _sheet(change.seat, character_id)
    require_keeping(change.seat, sheet.character)
    if request.POST.get("value") == "gm":
        access.require_gm(change.seat, "take a vehicle from the party")
        keeping.seize(change, sheet)
    else:
        keeper_id = fields.read_one(fields.RowId(label="Whose"), request)
        keeper = sheet_of(change.campaign, keeper_id) if keeper_id else None
        keeping.hand_over(change, sheet, keeper)
