from sheets.scum.models.cycle import Activity, Answer, Mark, Question, Session, Share, ShipDraft
from sheets.scum.models.parts import Ability, Boon, Catastrophe, Friend, Harm, Item, Trauma
from sheets.scum.models.rolls import Consequence, Draft, Group, Roll
from sheets.scum.models.sheet import Sheet

__all__ = [
    "Ability",
    "Activity",
    "Answer",
    "Boon",
    "Catastrophe",
    "Consequence",
    "Draft",
    "Friend",
    "Group",
    "Harm",
    "Item",
    "Mark",
    "Question",
    "Roll",
    "Session",
    "Share",
    "Sheet",
    "ShipDraft",
    "Trauma",
]
