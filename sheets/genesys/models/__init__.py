from sheets.genesys.models.attacks import Attack, AttackPlan
from sheets.genesys.models.checks import Check, Draft
from sheets.genesys.models.encounters import Encounter, Fighter, Slot
from sheets.genesys.models.items import Item
from sheets.genesys.models.ongoing import Ongoing
from sheets.genesys.models.parts import (
    CriticalInjury,
    Pending,
    SkillRank,
    Spell,
    TalentRank,
    TimedStatus,
    Use,
    XpEntry,
)
from sheets.genesys.models.sheet import Sheet

__all__ = [
    "Attack",
    "AttackPlan",
    "Check",
    "CriticalInjury",
    "Draft",
    "Encounter",
    "Fighter",
    "Item",
    "Ongoing",
    "Pending",
    "Sheet",
    "SkillRank",
    "Slot",
    "Spell",
    "TalentRank",
    "TimedStatus",
    "Use",
    "XpEntry",
]
