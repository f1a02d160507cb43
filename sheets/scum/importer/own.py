"""Writing and reading a sheet in Tableside's own form."""

from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import ValidationError

from campaign.inputs import limits
from campaign.inputs.loose import LooseJson
from campaign.people.models import Campaign
from rules.refusal import Refused
from rules.values import Named
from sheets.characters.importing import Importable
from sheets.characters.models import Character
from sheets.scum.importer import matching
from sheets.scum.importer.importable_sheet import ImportableSheet, catalogue_at
from sheets.scum.importer.portable import LISTS, PortableAbility, PortableItem, PortableSheet
from sheets.scum.models import Sheet

Copied = TypeVar("Copied", PortableAbility, PortableItem)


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
    catalogue = catalogue_at(campaign)
    known: dict[str, object] = {
        "abilities": _known(portable.abilities, catalogue.abilities, warnings),
        "items": _known(portable.items, catalogue.items, warnings),
    }
    if portable.playbook_id and not catalogue.written("playbook", portable.playbook_id):
        book = matching.same(portable.playbook, catalogue.playbooks)
        warnings.append(_taken_for(book) if book else _unknown(portable.playbook))
        known["playbook_id"] = book.id if book else ""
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
    return f"This campaign does not know {name}, so it comes as a custom entry."


def _taken_for(entry: Named) -> str:
    return f"{entry.name} is taken to be this campaign's entry of that name."


def _known(
    parts: tuple[Copied, ...], entries: Mapping[str, Named], warnings: list[str]
) -> tuple[Copied, ...]:
    """Each has its own numbers and effects, so only its link to the catalogue can be lost."""
    by_name = {each.name: each for each in entries.values()}

    def relinked(part: Copied) -> Copied:
        entry = by_name.get(part.name)
        warnings.append(_taken_for(entry) if entry else _unknown(part.name))
        own: dict[str, bool] = (
            {"own_perks": True} if entry and isinstance(part, PortableAbility) and part.custom_perks else {}
        )
        return part.model_copy(update={"content_id": entry.id if entry else "", **own})

    return tuple(
        relinked(each) if each.content_id and each.content_id not in entries else each for each in parts
    )
