"""Genesys sheets in files. Every reader gives a `Portable`, so they all land in one way."""

from campaign.inputs.loose import Loose
from campaign.people.models import Campaign
from sheets.characters.importing import Arrival, Importer
from sheets.genesys.importer import emporium, foundry
from sheets.genesys.importer.exporting import export
from sheets.genesys.importer.fitting import shelf_of
from sheets.genesys.importer.importables import arrival_of
from sheets.genesys.importer.portable import validated


def read(document: Loose, campaign: Campaign | None) -> list[Arrival] | None:
    """None for a document that is neither Genesys Emporium's nor Foundry's Genesys."""
    for reader in (foundry, emporium):
        if reader.recognises(document):
            return [draft.arrival() for draft in reader.read(document, shelf_of(campaign))]
    return None


def read_own(sheet: object, name: str, campaign: Campaign | None) -> Arrival:
    """What `export` wrote."""
    return arrival_of(name, validated(sheet), shelf_of(campaign))


IMPORTER = Importer(("Genesys Emporium", "Foundry"), read, export, read_own)
