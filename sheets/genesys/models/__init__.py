from sheets.genesys.models.attacks import Attack, AttackPlan
from sheets.genesys.models.checks import Check, Draft
from sheets.genesys.models.encounters import Encounter, Fighter, Slot
from sheets.genesys.models.items import Item
from sheets.genesys.models.ongoing import Ongoing
from sheets.genesys.models.parts import (
    CriticalInjury,
    Learned,
    Pending,
    SkillRank,
    Spell,
    TalentRank,
    TimedStatus,
    Use,
    XpEntry,
)
from sheets.genesys.models.sheet import Sheet
from sheets.genesys.models.vehicles import CriticalHit, Place, Vehicle

__all__ = [
    "Attack",
    "AttackPlan",
    "Check",
    "CriticalHit",
    "CriticalInjury",
    "Draft",
    "Encounter",
    "Fighter",
    "Item",
    "Learned",
    "Ongoing",
    "Pending",
    "Place",
    "Sheet",
    "SkillRank",
    "Slot",
    "Spell",
    "TalentRank",
    "TimedStatus",
    "Use",
    "Vehicle",
    "XpEntry",
]
