"""A sheet's abilities: reading one, using it, choosing for it, and ending what it left."""

from django.http import HttpRequest, HttpResponse

from campaign.genesys import catalogue as entries
from campaign.genesys import editor
from campaign.genesys.catalogue import catalogue_of
from campaign.genesys.views import editor_dialog
from campaign.inputs import fields
from campaign.journal.change import Change
from campaign.live.http import Reply, dialog, reads, writes
from campaign.live.screens import Screen
from campaign.people import access
from campaign.state.reading import row_in
from rules.genesys import using
from rules.genesys.abilities import ARCHETYPES_FIRST
from rules.genesys.choosing import slots
from rules.genesys.entries import Ability
from sheets.genesys.abilities import buttons
from sheets.genesys.checks.intent import suits, within_reach
from sheets.genesys.models import Ongoing, Sheet
from sheets.genesys.scene import scene_of
from sheets.genesys.sheet import editing
from sheets.genesys.sheet.lookup import own_sheet, sheet_on_table
from sheets.genesys.sheet.panels import view_of

_DIALOGS = "genesys/abilities/dialogs.html"


def read_overrule(request: HttpRequest, change: Change) -> bool:
    if overrule := bool(fields.read_one(fields.Flag(), request, "overrule")):
        access.require_gm(change.seat, "overrule that")
    return overrule


@reads
def details(request: HttpRequest, screen: Screen, character_id: int, key: str) -> HttpResponse:
    view, scene = view_of(screen, character_id), scene_of(screen.campaign)
    shown = access.one((each for each in view.abilities if each.held.id == key), "ability")
    ability, sheet = shown.held.ability, view.sheet
    able = (each for each in within_reach(scene, ability).values() if suits(ability.aim, sheet, each))
    beside = [each.sheet for each in scene.fight.engaged_with(sheet.pk)] if scene.fight else []
    targets = sorted(able, key=lambda each: each not in beside)
    most = using.most_targets(using.with_improvements(view.hero, shown.held), {}) or 0
    kind = "" if shown.held.item else "talent" if key.startswith("talent-") else "ability"
    listed = kind and ability in view.catalogue.of_kind(kind)
    editable = kind if listed and entries.may_edit(screen.seat, kind, ability) else ""
    return dialog(
        screen, f"{_DIALOGS}:details", view=view, shown=shown, targets=targets, most=most, editable=editable
    )


def _use(request: HttpRequest, change: Change, character_id: int, key: str) -> None:
    sheet = own_sheet(change.seat, character_id)
    held, overrule = buttons.with_button(sheet, key), read_overrule(request, change)
    points = fields.read_one(fields.Number(1, 999, label="Points", required=False), request, "points") or 1
    named = dict.fromkeys(filter(None, fields.read_many(fields.RowId(label="Target"), request, "targets")))
    targets = [sheet_on_table(change.campaign, each) for each in named]
    buttons.use(change, sheet, held, points, targets, overrule=overrule)


@writes
def use(request: HttpRequest, change: Change, character_id: int, key: str) -> None:
    _use(request, change, character_id, key)


@writes
def use_talent(request: HttpRequest, change: Change, character_id: int, key: str) -> None:
    _use(request, change, character_id, f"talent-{key}")


@writes
def use_first(request: HttpRequest, change: Change, character_id: int) -> None:
    _use(request, change, character_id, ARCHETYPES_FIRST)


def _choice_context(sheet: Sheet, key: str) -> dict[str, object]:
    choice = editing.open_choice(sheet, key)
    options = slots(choice.ability, catalogue_of(sheet.character.campaign), choice.rank, choice.taken)
    return {"sheet": sheet, "key": key, "ability": choice.ability, "slots": options}


def choosing(sheet: Sheet, key: str) -> Reply:
    """The answer to a write that has left something to choose."""
    return Reply(dialog=f"{_DIALOGS}:choose", context=_choice_context(sheet, key))


@reads
def choice_dialog(request: HttpRequest, screen: Screen, character_id: int, key: str) -> HttpResponse:
    return dialog(screen, f"{_DIALOGS}:choose", **_choice_context(own_sheet(screen.seat, character_id), key))


@writes
def choose(request: HttpRequest, change: Change, character_id: int, key: str) -> None:
    sheet = own_sheet(change.seat, character_id)
    chosen = fields.read_many(fields.Name(label="Choice"), request, "detail")
    editing.make_choice(change, sheet, editing.open_choice(sheet, key), chosen)


@writes
def set_all(request: HttpRequest, change: Change, character_id: int) -> None:
    sheet, catalogue = own_sheet(change.seat, character_id), catalogue_of(change.campaign)
    keys = filter(None, fields.read_many(fields.Name(label="Ability", required=False), request, "value"))
    had = sheet.power.split()
    editing.set_abilities(
        change, sheet, [(catalogue.get if key in had else catalogue.take)(Ability, key) for key in keys]
    )


@writes
def set_held(request: HttpRequest, change: Change, character_id: int) -> None:
    """Give the sheet one ability from the catalogue, or take it away."""
    sheet, catalogue = own_sheet(change.seat, character_id), catalogue_of(change.campaign)
    key, wanted = (
        fields.read_one(fields.Name(label="Ability"), request, "key"),
        fields.read_one(fields.Flag(), request),
    )
    had = catalogue.abilities(sheet.power)
    now = (*had, catalogue.take(Ability, key)) if wanted else [each for each in had if each.id != key]
    editing.set_abilities(change, sheet, now)


@reads
def add_dialog(request: HttpRequest, screen: Screen, character_id: int) -> HttpResponse:
    own_sheet(screen.seat, character_id)
    return dialog(screen, f"{_DIALOGS}:add", view=view_of(screen, character_id))


@reads
def own_dialog(request: HttpRequest, screen: Screen, character_id: int) -> HttpResponse:
    url = screen.url("genesys-own-ability-add", own_sheet(screen.seat, character_id).pk)
    catalogue, blank = catalogue_of(screen.campaign), editor.blank("ability")
    return editor_dialog(screen, catalogue, "ability", blank, add_url=url, add_text="Add to the sheet")


@writes
def add_own(request: HttpRequest, change: Change, character_id: int) -> None:
    """It is kept in the catalogue, where nobody else is offered it."""
    sheet, catalogue = own_sheet(change.seat, character_id), catalogue_of(change.campaign)
    ability = editor.read_new("ability", request, catalogue)
    assert isinstance(ability, Ability)
    entries.keep_unoffered(change, "ability", ability)
    editing.set_abilities(change, sheet, (*catalogue.abilities(sheet.power), ability))


@writes
def end(request: HttpRequest, change: Change, ongoing_id: int) -> None:
    rows = Ongoing.objects.filter(sheet__character__campaign=change.campaign)
    buttons.end_by_hand(change, row_in(rows, ongoing_id, "effect"))
