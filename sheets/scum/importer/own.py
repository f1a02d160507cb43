"""Writing and reading a sheet in Tableside's own form."""

from collections.abc import Collection
from typing import Any, TypeVar

from pydantic import ValidationError

from campaign.inputs import limits
from campaign.inputs.loose import LooseJson
from campaign.people.models import Campaign
from rules.refusal import Refused
from rules.scum.content import CONTENT
from sheets.characters.importing import Importable
from sheets.characters.models import Character
from sheets.scum.importer.importable_sheet import ImportableSheet
from sheets.scum.importer.portable import LISTS, PortableAbility, PortableItem, PortableSheet
from sheets.scum.models import Sheet

Shipped = TypeVar("Shipped", PortableAbility, PortableItem)


def export(character: Character) -> dict[str, Any]:
    sheet = Sheet.objects.get(character=character)
    values = {field: getattr(sheet, field) for field in PortableSheet.model_fields}
    for field, part in LISTS.items():
        rows = values[field].values(*part.model_fields)
        # SQLite keeps a longer name than its column allows, and a boon's is made of two.
        values[field] = [row | {"name": row["name"][: limits.NAME]} for row in rows]
    return values


def read_own(sheet: object, name: str, campaign: Campaign | None) -> Importable:
    try:
        portable = PortableSheet.model_validate(sheet)
    except ValidationError as error:
        raise Refused(_problem(error)) from None
    warnings: list[str] = []
    known: dict[str, object] = {
        "abilities": _known(portable.abilities, {each.id for each in CONTENT.abilities}, warnings),
        "items": _known(portable.items, {each.id for each in CONTENT.all_items}, warnings),
    }
    if portable.playbook_id not in ("", *(each.id for each in CONTENT.playbooks)):
        warnings.append(_unknown(portable.playbook))
        known["playbook_id"] = ""
    return ImportableSheet(name, portable.model_copy(update=known), warnings, campaign)


def _problem(error: ValidationError) -> str:
    first = error.errors()[0]
    field = LooseJson(".".join(map(str, ("sheet", *first["loc"])))).line()
    plain = {
        "missing": "it is missing",
        "extra_forbidden": "a sheet has no such field",
        "model_type": "it should be an object",
        "tuple_type": "it should be a list",
        "too_long": "it has too many entries",
    }
    said = first["msg"].removeprefix("Value error, ").removeprefix("Input ").removeprefix("String ")
    return f"The character cannot be read, because of “{field}”: {plain.get(first['type'], f'it {said}')}."


def _unknown(name: str) -> str:
    return f"This release does not know {name}, so it comes as a custom entry."


def _known(parts: tuple[Shipped, ...], ids: Collection[str], warnings: list[str]) -> tuple[Shipped, ...]:
    strange = [each for each in parts if each.content_id and each.content_id not in ids]
    warnings.extend(_unknown(each.name) for each in strange)
    return tuple(each.model_copy(update={"content_id": ""}) if each in strange else each for each in parts)
