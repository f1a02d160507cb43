"""A sheet's rows as a `PortableSheet`."""

from collections.abc import Mapping
from typing import Any, TypeVar

from django.db.models import Model

from campaign.genesys.models import CatalogueEntry
from campaign.genesys.party import party_of
from campaign.people.models import Campaign
from rules.genesys.catalogue import SHIPPED
from rules.genesys.entries import GEAR_KINDS, Gear, Skill, Talent
from rules.values import Frozen
from sheets.characters.models import Character
from sheets.genesys.importer import portable
from sheets.genesys.importer.portable import Custom, PortableSheet
from sheets.genesys.models import Sheet, Use
from sheets.genesys.sheet.limits import in_force

F = TypeVar("F", bound=Frozen)


def export(character: Character) -> dict[str, Any]:
    sheet = Sheet.objects.get(character=character)
    injuries = list(sheet.injuries.order_by("id"))
    places: dict[int | None, int] = {each.id: place for place, each in enumerate(injuries)}
    uses = (_used(each, places) for each in in_force(sheet, party_of(character.campaign)))
    bare = PortableSheet(
        **_fields(portable.SheetFields, sheet),
        skills=tuple(
            _copy(portable.PortableSkill, each)
            for each in sorted(sheet.skills.all(), key=lambda each: each.key)
            if each.ranks or each.career
        ),
        talents=tuple(_copy(portable.PortableTalent, each) for each in sheet.talents.order_by("id")),
        spells=tuple(_copy(portable.PortableSpell, each) for each in sheet.spells.order_by("id")),
        ledger=tuple(_copy(portable.PortableXp, each) for each in sheet.ledger.order_by("id")),
        items=tuple(
            _copy(portable.PortableItem, each, gear=each.belonging.gear) for each in sheet.items.all()
        ),
        injuries=tuple(_copy(portable.PortableInjury, each) for each in injuries),
        statuses=tuple(
            _copy(portable.PortableStatus, each, injury=places.get(each.injury_id))
            for each in sheet.statuses.order_by("id")
        ),
        pending=tuple(
            _copy(portable.PortableModifier, each, injury=places.get(each.injury_id))
            for each in sheet.pending.all()
        ),
        uses=tuple(filter(None, uses)),
    )
    return _with_custom(bare, character.campaign).model_dump(mode="json")


def _fields(form: type[Frozen], row: Model, **given: object) -> dict[str, Any]:
    return {name: given[name] if name in given else getattr(row, name) for name in form.model_fields}


def _copy(form: type[F], row: Model, **given: object) -> F:
    return form.model_validate(_fields(form, row, **given))


def _used(use: Use, places: Mapping[int | None, int]) -> portable.PortableUse | None:
    what, _, row_id = use.what.partition(":")
    if what != "injury":
        return _copy(portable.PortableUse, use, injury=None)
    place = places.get(int(row_id))
    return None if place is None else _copy(portable.PortableUse, use, what=what, injury=place)


def _with_custom(sheet: PortableSheet, campaign: Campaign) -> PortableSheet:
    """A campaign's changes to shipped skills and gear stay with it. A talent that it filled in travels."""
    rows = CatalogueEntry.objects.filter(campaign=campaign, data__isnull=False).exclude(kind="adversary")
    ordered = sorted(rows, key=lambda row: row.key)
    taken = {each.key for each in sheet.talents}
    held = {each.gear.id for each in sheet.items} - {each.id for each in SHIPPED.items}
    shipped_skills = {each.id for each in SHIPPED.skill}
    own_skills = [
        Skill.model_validate(row.data)
        for row in ordered
        if row.kind == "skill" and row.key not in shipped_skills
    ]
    talents = tuple(
        Talent.model_validate(row.data) for row in ordered if row.kind == "talent" and row.key in taken
    )
    gear = tuple(
        Gear.model_validate(row.data) for row in ordered if row.kind in GEAR_KINDS and row.key in held
    )
    skills: tuple[Skill, ...] = ()
    while True:  # one skill can name another
        sheet = sheet.model_copy(update={"custom": Custom(skills=skills, talents=talents, gear=gear)})
        named = set(sheet.skills_named())
        skills = tuple(each for each in own_skills if each.id in named)
        if skills == sheet.custom.skills:
            return sheet
