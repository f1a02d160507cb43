"""Adding to a sheet's lists, and changing their entries by hand."""

from typing import Any

from django.db.models import Q

from campaign.inputs import limits
from campaign.journal.change import Change
from rules.refusal import Refused
from rules.scum import content
from rules.scum.creation import CUSTOM
from sheets.scum.models import Ability, Item, Sheet
from sheets.scum.models.parts import Part


def ability_from(sheet: Sheet, ability: content.Ability) -> Ability:
    content_id = "" if ability.id == CUSTOM else ability.id
    return Ability(sheet=sheet, content_id=content_id, **Ability.copied_from(ability))


def item_from(sheet: Sheet, item: content.Item) -> Item:
    return Item(sheet=sheet, content_id=item.id, **Item.copied_from(item))


def _noun(part: Part) -> str:
    return str(part._meta.verbose_name)


def add_part(change: Change, sheet: Sheet, part: Part) -> None:
    limits.check_list(type(part)._default_manager.filter(Q(sheet=sheet)).count())
    if isinstance(part, Ability):
        held = list(sheet.abilities.all())
        for each in held:
            if each.name == part.name or "" != each.content_id == part.content_id:
                raise Refused(f"{sheet.name} already has {each.name}.")
        part.set_apart_from(held)
    change.create(part)
    change.say(f"{sheet.name}: {_noun(part)} added, {part.name}")


def edit_part(change: Change, sheet: Sheet, part: Part, values: dict[str, Any]) -> None:
    if change.update(part, **(part.keeping_origin(values) if isinstance(part, Ability) else values)):
        change.say(f"{sheet.name}: {_noun(part)} changed, {part.name} (by hand)")


def remove_part(change: Change, sheet: Sheet, part: Part) -> None:
    change.say(f"{sheet.name}: {_noun(part)} removed, {part.name}")
    change.delete(part)
