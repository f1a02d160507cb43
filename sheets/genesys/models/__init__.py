from sheets.genesys.models.checks import Check, Draft
from sheets.genesys.models.parts import (
    CriticalInjury,
    Item,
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
    "Check",
    "CriticalInjury",
    "Draft",
    "Item",
    "Pending",
    "Sheet",
    "SkillRank",
    "Spell",
    "TalentRank",
    "TimedStatus",
    "Use",
    "XpEntry",
]
