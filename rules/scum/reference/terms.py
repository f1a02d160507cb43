"""The names on a roll's card, and the words in any text, that open an article."""

from rules.glossary import Glossary, jargon
from rules.scum.content import CONTENT
from rules.scum.job import CYCLE
from rules.scum.position import Effect, Position

_EITHER_CASE = {
    **{each.value: f"position-{each}" for each in Position},
    **{each.label: f"effect-{each.label}" for each in Effect},
    **{each: each for each in ("fortune", "engagement", "resistance", "upkeep", "downtime")},
    "entanglement": "entanglements",
    "gather information": "gather-information",
}

GLOSSARY = Glossary(
    {
        **_EITHER_CASE,
        **{name.capitalize(): article for name, article in _EITHER_CASE.items()},
        **{each.name: f"action-{each.id}" for each in CONTENT.actions},
        **{each.name: f"attribute-{each.id}" for each in CONTENT.attributes},
        **{each.name: f"activity-{each.id}" for each in CYCLE.activities},
        **{each.name: f"entanglement-{each.id}" for each in CYCLE.entanglements},
    },
    r"(?<!\w)({})(?!\w)",
)


JARGON = jargon(
    {
        **{
            each: each
            for each in ("gambit", "push", "position", "trauma", "heat", "cred", "load", "downtime")
        },
        "+1d": "dice",
        "−1d": "dice",
        "potency": "effect",
        "tick": "clocks",
        "resist": "resistance",
        "resistance": "resistance",
        "devil's bargain": "devils-bargain",
        "special armor": "armor",
    }
)
