"""Telling a Foundry Scum and Villainy actor by its content."""

from campaign.inputs import limits
from campaign.inputs.foundry import body_of, documents_in, system_of, type_of
from campaign.inputs.loose import LooseJson, folded
from campaign.people.models import Campaign
from rules.refusal import Refused
from rules.scum.ship import SYSTEMS
from sheets.characters.importing import Importable
from sheets.scum.importer.actor import Actor
from sheets.scum.importer.foundry_character import read_character, stored_actions
from sheets.scum.importer.foundry_ship import read_ship
from sheets.scum.importer.importable_sheet import catalogue_at


def read(file: LooseJson, campaign: Campaign | None) -> list[Importable] | None:
    """One actor, or those of a world's database, whose other documents are passed over."""
    documents = documents_in(file)
    if isinstance(file.value, list):
        documents = [each for each in documents if type_of(each) in ("character", "ship")]
        if len(documents) > limits.SEATS:
            raise Refused(f"That file has more than {limits.SEATS} actors. Export fewer at a time.")
    return [each for document in documents for each in _actor(document, campaign) or ()] or None


def _actor(document: LooseJson, campaign: Campaign | None) -> list[Importable] | None:
    body, kind, made_by = body_of(document), type_of(document), system_of(document)
    ours = folded(made_by) == "scumandvillainy"
    if body.has("characteristics") or folded(made_by) == "genesys":
        return None
    has_systems = sum(body["systems"].has(each) for each in SYSTEMS) > 1
    if (kind in ("ship", "") and has_systems) or (kind == "ship" and ours):
        return [read_ship(Actor(document, catalogue_at(campaign)), campaign)]
    if body["attributes"].items():
        if "doctor" not in stored_actions(body):
            raise Refused(
                "This Foundry actor is from another game: it has no Doctor action, "
                "which every Scum and Villainy character has."
            )
    elif not ours:
        return None
    elif kind != "character":
        raise Refused("This Foundry Scum and Villainy file is neither a character nor a ship.")
    return [read_character(Actor(document, catalogue_at(campaign)), campaign)]
