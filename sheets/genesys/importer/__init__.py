"""Genesys sheets in files. Every reader gives a `PortableSheet`, so they all land in one way."""

from typing import Any

from campaign.inputs.loose import LooseJson
from campaign.people.models import Campaign
from sheets.characters.importing import Importable, Importer
from sheets.characters.models import Character
from sheets.genesys.importer import emporium, foundry
from sheets.genesys.importer.exporting import portable_of
from sheets.genesys.importer.fitting import index_of
from sheets.genesys.importer.importables import importable_of
from sheets.genesys.importer.kept import export_kept, read_kept
from sheets.genesys.importer.portable import validated
from sheets.genesys.models import Sheet


def read(document: LooseJson, campaign: Campaign | None) -> list[Importable] | None:
    """None for a document that is neither Genesys Emporium's nor Foundry's Genesys."""
    for reader in (foundry, emporium):
        if reader.recognises(document):
            return [draft.importable() for draft in reader.read(document, index_of(campaign))]
    return None


def export(character: Character) -> dict[str, Any]:
    sheet = Sheet.objects.get(character=character)
    kept = export_kept(sheet)
    return portable_of(sheet).model_dump(mode="json") | ({"kept": kept} if kept else {})


def read_own(sheet: object, name: str, campaign: Campaign | None) -> Importable:
    """What `export` wrote."""
    kept = []
    if isinstance(sheet, dict):
        kept, sheet = read_kept(sheet.get("kept", [])), {key: sheet[key] for key in sheet if key != "kept"}
    return importable_of(name, validated(sheet), index_of(campaign), kept=kept)


IMPORTER = Importer(("Genesys Emporium", "Foundry"), read, export, read_own)
