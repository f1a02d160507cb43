"""The occasions that a perk's `on` can name, and the check that shipped perks name only known things."""

from rules.scum.content import CONTENT, Ability
from rules.scum.job import CYCLE
from rules.scum.perks import CONDITIONS
from rules.scum.ship import SHIPYARD, Feature

OCCASIONS = {
    "action": "Any action roll",
    "gather": "Gathering information",
    "resistance": "Any resistance roll",
    "fortune": "A fortune roll",
    "engagement": "The engagement roll",
    **{each.id: each.name for each in CONTENT.actions},
    **{each.id: f"{each.name} (resisting or training)" for each in CONTENT.attributes},
    "playbook": "Playbook (training)",
    **{each.id: each.name for each in CYCLE.activities},
}

_entries: tuple[Ability | Feature, ...] = (*CONTENT.abilities, *SHIPYARD.all_features)
for _entry in _entries:
    for _perk in _entry.perks:
        if _unknown := {*_perk.on} - {*OCCASIONS} | {*_perk.only} - {*CONDITIONS}:
            raise ValueError(f"{_entry.id} names {sorted(_unknown)}, which no rule knows")
