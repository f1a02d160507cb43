"""A sheet's rows as a `PortableSheet`."""

from collections.abc import Mapping
from typing import Any

from django.db.models import Model

from campaign.genesys.catalogue import catalogue_of
from campaign.genesys.party import party_of
from campaign.people.models import Campaign
from rules.genesys.entries import GEAR_KINDS
from rules.genesys.packs import FORMAT
from rules.values import Frozen
from sheets.genesys.importer import portable
from sheets.genesys.importer.portable import Custom, F, PortableSheet
from sheets.genesys.models import Sheet, Use
from sheets.genesys.sheet.limits import in_force


def portable_of(sheet: Sheet) -> PortableSheet:
    campaign = sheet.character.campaign
    injuries = list(sheet.injuries.order_by("id"))
    places: dict[int | None, int] = {each.id: place for place, each in enumerate(injuries)}
    items = list(sheet.items.all())
    slots: dict[int | None, int] = {each.id: place for place, each in enumerate(items)}
    uses = (_used(each, places, slots) for each in in_force(sheet, party_of(campaign)))
    bare = PortableSheet(
        **_fields(portable.SheetFields, sheet),
        skills=tuple(
            copy_of(portable.PortableSkill, each)
            for each in sorted(sheet.skills.all(), key=lambda each: each.key)
            if each.ranks or each.career
        ),
        talents=tuple(copy_of(portable.PortableTalent, each) for each in sheet.talents.order_by("id")),
        spells=tuple(copy_of(portable.PortableSpell, each) for each in sheet.spells.order_by("id")),
        ledger=tuple(copy_of(portable.PortableXp, each) for each in sheet.ledger.order_by("id")),
        items=tuple(copy_of(portable.PortableItem, each, gear=each.belonging.plain) for each in items),
        injuries=tuple(copy_of(portable.PortableInjury, each) for each in injuries),
        statuses=tuple(
            copy_of(portable.PortableStatus, each, injury=places.get(each.injury_id))
            for each in sheet.statuses.order_by("id")
        ),
        pending=tuple(
            copy_of(portable.PortableModifier, each, injury=places.get(each.injury_id))
            for each in sheet.pending.all()
        ),
        uses=tuple(filter(None, uses)),
        ongoing=tuple(
            copy_of(portable.PortableOngoing, each, item=slots.get(each.item_id))
            for each in sheet.ongoing.all()
        ),
    )
    return _with_custom(bare, campaign)


def _fields(form: type[Frozen], row: Model, **given: object) -> dict[str, Any]:
    return {name: given[name] if name in given else getattr(row, name) for name in form.model_fields}


def copy_of(form: type[F], row: Model, **given: object) -> F:
    return form.model_validate(_fields(form, row, **given))


def _used(
    use: Use, injuries: Mapping[int | None, int], items: Mapping[int | None, int]
) -> portable.PortableUse | None:
    """Rounds are not counted where the sheet is going."""
    what, _, rest = use.what.partition(":")
    if use.period == Use.Period.ROUND or what == "ongoing":
        return None
    if what not in ("injury", "item"):
        return copy_of(portable.PortableUse, use, injury=None)
    row_id, dash, attachment = rest.partition("-")
    place = (items if what == "item" else injuries).get(int(row_id))
    named = (
        {"what": what, "injury": place}
        if what == "injury"
        else {"what": f"item:{place}{dash}{attachment}", "injury": None}
    )
    return None if place is None else copy_of(portable.PortableUse, use, **named)


def _with_custom(sheet: PortableSheet, campaign: Campaign) -> PortableSheet:
    """A campaign's changes to shipped skills and gear stay with it. Its changes to abilities travel."""
    catalogue = catalogue_of(campaign)

    def travels(kind: str, key: str) -> bool:
        stays = kind in ("skill", *GEAR_KINDS) and FORMAT.is_shipped(kind, key)
        return not (stays or catalogue.is_as_shipped(kind, key))

    held: set[tuple[str, str]] = {(each.gear.kind, each.gear.id) for each in sheet.items}
    held |= {(kind, key) for kind in ("skill", "effect") for key in sheet.chosen()}
    while True:  # one entry can name another
        named = sorted((each for each in held | sheet.named() if travels(*each)), key=lambda each: each[::-1])
        lists = {
            field: [catalogue.written(kind, key) for kind, key in named if kind in kinds]
            for field, kinds in portable.CUSTOM_KINDS.items()
        }
        custom = Custom.model_validate(lists)
        if custom == sheet.custom:
            return sheet
        sheet = sheet.model_copy(update={"custom": custom})
