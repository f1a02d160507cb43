"""Genesys sheets in files. Every reader gives a `PortableSheet`, so they all land in one way."""

from campaign.inputs.loose import LooseJson
from campaign.people.models import Campaign
from sheets.characters.importing import Importable, Importer
from sheets.genesys.importer import emporium, foundry
from sheets.genesys.importer.exporting import export
from sheets.genesys.importer.fitting import index_of
from sheets.genesys.importer.importables import importable_of
from sheets.genesys.importer.portable import validated


def read(document: LooseJson, campaign: Campaign | None) -> list[Importable] | None:
    """None for a document that is neither Genesys Emporium's nor Foundry's Genesys."""
    for reader in (foundry, emporium):
        if reader.recognises(document):
            return [draft.importable() for draft in reader.read(document, index_of(campaign))]
    return None


def read_own(sheet: object, name: str, campaign: Campaign | None) -> Importable:
    """What `export` wrote."""
    return importable_of(name, validated(sheet), index_of(campaign))


IMPORTER = Importer(("Genesys Emporium", "Foundry"), read, export, read_own)
