"""A Foundry character, as a portable sheet."""

from typing import Any

from campaign.inputs import limits
from campaign.inputs.loose import LooseJson, folded
from campaign.people.models import Campaign
from rules.scum import harm, tracks
from rules.scum.content import CONTENT, Playbook
from rules.scum.tracks import Armor
from sheets.scum.importer import foundry_lists as lists
from sheets.scum.importer import matching
from sheets.scum.importer.actor import Actor
from sheets.scum.importer.importable_sheet import ImportableSheet, crew_at
from sheets.scum.importer.portable import ACTIONS, PortableItem, PortableSheet
from sheets.scum.sheet.numbers import NUMBERS


def stored_actions(body: LooseJson) -> dict[str, LooseJson]:
    return {
        folded(name): each for attribute in body["attributes"] for name, each in attribute["skills"].items()
    }


def read_character(actor: Actor, campaign: Campaign | None) -> ImportableSheet:
    body, name = actor.body, actor.name("Unnamed")
    book, calling = _playbook(actor)
    items = lists.items(actor, book)
    sheet = PortableSheet(
        **calling,
        **_origins(actor),
        **_counts(actor),
        alias=body["alias"].line(),
        ratings=_ratings(actor, book),
        stress=_stress(actor, campaign),
        healing=actor.count(body["healing-clock"], "The healing clock", harm.HEALING_SEGMENTS - 1),
        load=_load(actor, items),
        traumas=lists.traumas(actor),
        harms=lists.harms(actor),
        catastrophes=lists.catastrophes(actor),
        abilities=lists.abilities(actor, book),
        items=items,
        friends=lists.friends(actor),
    )
    look, notes = body["look"].prose(limits.LINE), body["description"].prose()
    return ImportableSheet(name, sheet, actor.finish(), campaign, look=look, notes=notes)


def _playbook(actor: Actor) -> tuple[Playbook | None, dict[str, Any]]:
    stored = actor.take_one("class")
    name = stored.name or actor.body["character_class"].line()
    if book := actor.match(name, actor.catalogue.playbooks):
        return book, {"playbook_id": book.id, "playbook": book.name, "xp_trigger": book.xp_trigger}
    actor.warn(f"{name} comes as a custom playbook." if name else "The file names no playbook.")
    trigger = " ".join(stored.body["experience_clues"].prose(limits.NAME).split())
    return None, {"playbook": name or "No playbook", "xp_trigger": trigger}


def _origins(actor: Actor) -> dict[str, Any]:
    stored = {kind: actor.take_one(kind) for kind in ("heritage", "background", "vice")}
    return {
        kind: (matching.same(each.name, actor.catalogue.listed(kind)) or each).name
        for kind, each in stored.items()
    }


def _counts(actor: Actor) -> dict[str, Any]:
    body = actor.body
    amounts = {
        **{f"{each.id}_xp": body["attributes"][each.id]["exp"] for each in CONTENT.attributes},
        "playbook_xp": body["experience"],
        "cred": body["coins"],
        "stash": body["coins_stashed"],
    }
    return {
        **{
            field: actor.count(stored, NUMBERS[field].label.capitalize(), NUMBERS[field].high)
            for field, stored in amounts.items()
        },
        **{f"{kind}_used": int(body["armor-uses"][kind].flag()) for kind in Armor},
    }


def _ratings(actor: Actor, book: Playbook | None) -> dict[str, int]:
    stored = stored_actions(actor.body)
    ratings = {
        action: actor.count(stored.get(action, LooseJson()), action.capitalize(), NUMBERS[action].high)
        for action in ACTIONS
    }
    unstored = {
        action: dots for action, dots in (book.dots if book else {}).items() if dots > ratings[action]
    }
    actor.warn_of("Raised to the playbook's own dots", [f"{a.capitalize()} {n}" for a, n in unstored.items()])
    actor.warn_of("Missing from the file", [each.capitalize() for each in ACTIONS if each not in stored])
    strange = [each[: limits.NAME].capitalize() for each in stored if each not in ACTIONS]
    actor.warn_of("Left out, not being among the twelve actions", strange)
    return ratings | unstored


def _stress(actor: Actor, campaign: Campaign | None) -> int:
    """Foundry's longer tracks may come from the ship, which would then count twice, so they stay behind."""
    crew, usual = crew_at(campaign), {"stress": tracks.stress_boxes(), "trauma": tracks.trauma_boxes()}
    for track, boxes in usual.items():
        stored = actor.body[track]["max"].number()
        if stored not in (None, boxes.value):
            actor.warn(
                f"The file has {stored:.6g} {track} boxes. Here there are {boxes.value} and any that "
                "the ship gives; the sheet's edit mode can change that."
            )
    here = tracks.stress_boxes(0, crew.perks) if crew else usual["stress"]
    longest = min(max(here.value, actor.body["stress"]["max"].number() or 0), NUMBERS["stress"].high)
    return actor.count(actor.body["stress"], "Stress", longest)


def _load(actor: Actor, items: tuple[PortableItem, ...]) -> tracks.Load:
    planned = actor.body["loadout"]["planned"].number() or tracks.Load.NORMAL.limit().value
    carried = sum(each.load for each in items if each.ticked)
    if carried > tracks.HEAVY_LOAD:
        actor.warn(
            f"The items carried come to {carried} load, and a heavy load is usually {tracks.HEAVY_LOAD}."
        )
    fitting = (each for each in tracks.Load if each.limit().value >= max(planned, carried))
    return next(fitting, tracks.Load.HEAVY)
