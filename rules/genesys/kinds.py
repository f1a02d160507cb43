"""Every kind of entry in a catalogue, with its model."""

from rules.genesys.adversary import Adversary
from rules.genesys.entries import (
    Ability,
    Archetype,
    Attachment,
    Career,
    Entry,
    Gear,
    MagicAction,
    MagicEffect,
    Skill,
    Talent,
)

KINDS: dict[str, type[Entry]] = {
    "skill": Skill,
    "archetype": Archetype,
    "career": Career,
    "talent": Talent,
    "weapon": Gear,
    "armor": Gear,
    "gear": Gear,
    "adversary": Adversary,
    "ability": Ability,
    "attachment": Attachment,
    "action": MagicAction,
    "effect": MagicEffect,
}
