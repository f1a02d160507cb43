from sheets.scum.models.parts import Ability, Catastrophe, Friend, Harm, Item, Trauma
from sheets.scum.models.rolls import Consequence, Draft, Roll
from sheets.scum.models.sheet import Sheet

__all__ = [
    "Ability",
    "Catastrophe",
    "Consequence",
    "Draft",
    "Friend",
    "Harm",
    "Item",
    "Roll",
    "Sheet",
    "Trauma",
]
