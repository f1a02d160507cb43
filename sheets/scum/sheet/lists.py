"""Adding to a sheet's lists, and changing their entries by hand."""

from typing import Any

from django.db.models import Q

from campaign.inputs import limits
from campaign.journal.change import Change
from rules.refusal import Refused
from rules.scum import content
from sheets.scum.models import Ability, Item, Sheet
from sheets.scum.models.parts import Part


def ability_from(sheet: Sheet, ability: content.Ability) -> Ability:
    shipped = ability in content.CONTENT.abilities
    return Ability(
        sheet=sheet, content_id=ability.id if shipped else "", **ability.model_dump(exclude={"id", "perks"})
    )


def item_from(sheet: Sheet, item: content.Item) -> Item:
    return Item(sheet=sheet, content_id=item.id, **item.model_dump(exclude={"id", "summary"}))


def _noun(part: Part) -> str:
    return str(part._meta.verbose_name)


def add_part(change: Change, sheet: Sheet, part: Part) -> None:
    names = list(type(part)._default_manager.filter(Q(sheet=sheet)).values_list("name", flat=True))
    limits.check_list(len(names))
    if isinstance(part, Ability) and part.name in names:
        raise Refused(f"{sheet.name} already has {part.name}.")
    change.create(part)
    change.say(f"{sheet.name}: {_noun(part)} added, {part.name}")


def edit_part(change: Change, sheet: Sheet, part: Part, values: dict[str, Any]) -> None:
    if change.update(part, **values):
        change.say(f"{sheet.name}: {_noun(part)} changed, {part.name} (by hand)")


def remove_part(change: Change, sheet: Sheet, part: Part) -> None:
    change.say(f"{sheet.name}: {_noun(part)} removed, {part.name}")
    change.delete(part)
