"""A sheet's numbers, texts, skills, talents and spells."""

from django import forms
from django.http import HttpRequest, HttpResponse

from campaign.genesys.catalogue import catalogue_of
from campaign.inputs import fields
from campaign.journal.actions import save_text
from campaign.journal.change import Change
from campaign.live.http import Reply, dialog, reads, writes
from campaign.live.screens import Screen
from campaign.people import access
from campaign.state.reading import row_in
from rules.genesys.catalogue import SHIPPED
from rules.genesys.effects import Characteristic
from rules.genesys.entries import Talent
from rules.genesys.growth import MAX_RATING
from sheets.characters.views.character import by_hand
from sheets.genesys.abilities.views import choosing
from sheets.genesys.growth import careers
from sheets.genesys.models import Spell
from sheets.genesys.sheet import editing, numbers
from sheets.genesys.sheet import limits as use_limits
from sheets.genesys.sheet.lookup import own_sheet
from sheets.genesys.sheet.panels import view_of
from sheets.genesys.stat_blocks.keeping import following_talents

_TEXTS = {
    "archetype": fields.Name(label="Archetype", required=False),
    "career": fields.Name(label="Career", required=False),
    **{each: fields.Line(label=each.capitalize(), required=False) for each in SHIPPED.motivations},
    "goal": fields.Line(label="True goal", required=False),
}


class SpellForm(forms.Form):
    name = fields.Name(label="Name")
    skill = fields.Name(label="Skill")
    difficulty = fields.Number(0, 10, label="Difficulty")
    summary = fields.Line(label="What it does", required=False)


@reads
def sources_dialog(request: HttpRequest, screen: Screen, character_id: int) -> HttpResponse:
    return dialog(screen, "genesys/sheet/dialogs.html:sources", view=view_of(screen, character_id))


@reads
def skills_dialog(request: HttpRequest, screen: Screen, character_id: int) -> HttpResponse:
    own_sheet(screen.seat, character_id)
    return dialog(screen, "genesys/blocks/block.html:other_skills", view=view_of(screen, character_id))


@writes
def set_text(request: HttpRequest, change: Change, character_id: int, field: str) -> None:
    sheet = own_sheet(change.seat, character_id)
    if field not in _TEXTS:
        raise access.Missing("A sheet has no such text.")
    text = fields.read_one(_TEXTS[field], request)
    if field == "career" and careers.change_to(change, sheet, text):
        return
    line = f"{sheet.name}: {field} edited"
    save_text(change, sheet, field, text, line=line, audience=sheet.character.audience)


@writes
def set_number(request: HttpRequest, change: Change, character_id: int, field: str) -> None:
    sheet = own_sheet(change.seat, character_id)
    if field not in numbers.NUMBERS:
        raise access.Missing("A sheet has no such number.")
    if field == "money":
        value = numbers.money_after(sheet, fields.read_one(fields.Line(label="Money"), request))
    else:
        value = numbers.NUMBERS[field].read(request, getattr(sheet, field))
    editing.enter_number(change, sheet, field, value, by_hand=by_hand(request))


@writes
def set_ranks(request: HttpRequest, change: Change, character_id: int, key: str) -> None:
    sheet = own_sheet(change.seat, character_id)
    skill, row = editing.skill_and_row(change.campaign, sheet, key)
    ranks = fields.Range("Ranks", 0, MAX_RATING).read(request, row.ranks)
    editing.set_ranks(change, sheet, skill, row, ranks)


@writes
def set_career(request: HttpRequest, change: Change, character_id: int, key: str) -> None:
    sheet = own_sheet(change.seat, character_id)
    skill, row = editing.skill_and_row(change.campaign, sheet, key)
    editing.set_career(change, sheet, skill, row, career=fields.read_one(fields.Flag(), request))


@reads
def talent_dialog(request: HttpRequest, screen: Screen, character_id: int) -> HttpResponse:
    own_sheet(screen.seat, character_id)
    view = view_of(screen, character_id)
    return dialog(
        screen, "genesys/sheet/dialogs.html:talent", view=view, talents=view.catalogue.offered(Talent)
    )


@writes
def add_talent(request: HttpRequest, change: Change, character_id: int) -> Reply | None:
    """By hand: with no XP, and no regard for the pyramid."""
    sheet = own_sheet(change.seat, character_id)
    talent = catalogue_of(change.campaign).take(
        Talent, fields.read_one(fields.Name(label="Talent"), request, "key")
    )
    choice = fields.read_one(
        fields.Choice(Characteristic, label="Characteristic", required=False), request, "choice"
    )
    with following_talents(change, sheet):
        editing.add_talent(change, sheet, talent, [choice] if choice else [])
    return (
        choosing(sheet, f"talent-{talent.id}")
        if talent.choice and not sheet.talents.latest("id").choice
        else None
    )


@writes
def remove_talent(request: HttpRequest, change: Change, character_id: int, key: str) -> None:
    sheet = own_sheet(change.seat, character_id)
    with following_talents(change, sheet):
        editing.remove_talent(change, sheet, key)


@writes
def lift_limit(request: HttpRequest, change: Change, character_id: int, use_id: int) -> None:
    access.require_gm(change.seat, "lift a limit")
    sheet = own_sheet(change.seat, character_id)
    use_limits.lift(change, sheet, row_in(sheet.uses.all(), use_id, "limit"))


@reads
def spell_dialog(request: HttpRequest, screen: Screen, character_id: int) -> HttpResponse:
    own_sheet(screen.seat, character_id)
    return dialog(screen, "genesys/sheet/dialogs.html:spell", view=view_of(screen, character_id))


@writes
def add_spell(request: HttpRequest, change: Change, character_id: int) -> None:
    sheet, form = own_sheet(change.seat, character_id), fields.read(SpellForm, request)
    editing.add_spell(change, sheet, Spell(sheet=sheet, **form))


@writes
def remove_spell(request: HttpRequest, change: Change, character_id: int, spell_id: int) -> None:
    sheet = own_sheet(change.seat, character_id)
    editing.remove_spell(change, sheet, row_in(sheet.spells.all(), spell_id, "spell"))
