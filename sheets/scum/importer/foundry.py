"""Telling a Foundry Scum and Villainy actor by its content."""

from campaign.inputs.loose import LooseJson, folded
from campaign.people.models import Campaign
from rules.refusal import Refused
from rules.scum.ship import SYSTEMS
from sheets.characters.importing import Importable
from sheets.scum.importer.actor import Actor, body_of
from sheets.scum.importer.foundry_character import read_character, stored_actions
from sheets.scum.importer.foundry_ship import read_ship


def read(document: LooseJson, campaign: Campaign | None) -> list[Importable] | None:
    body, kind = body_of(document), folded(document["type"].line())
    made_by = document["_stats"]["systemId"].line() or document["flags"]["exportSource"]["system"].line()
    ours = folded(made_by) == "scumandvillainy"
    if body.has("characteristics") or folded(made_by) == "genesys":
        return None
    has_systems = sum(body["systems"].has(each) for each in SYSTEMS) > 1
    if (kind in ("ship", "") and has_systems) or (kind == "ship" and ours):
        return [read_ship(Actor(document), campaign)]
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
    return [read_character(Actor(document), campaign)]
