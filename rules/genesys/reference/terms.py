"""The names on a sheet or a card, and the words in any text, that open an article."""

from rules.genesys.effects import Status
from rules.genesys.injuries import INJURIES
from rules.genesys.qualities import QUALITIES
from rules.genesys.reference.hurts import status_id
from rules.glossary import Glossary, jargon

GLOSSARY = Glossary(
    {
        **{each.name: f"quality-{each.id}" for each in QUALITIES.values()},
        **{each.name: f"injury-{each.id}" for each in INJURIES.values()},
        **{each.capitalize(): status_id(each) for each in Status},
        "Attacking from prone": status_id(Status.PRONE),
        "The target is prone": status_id(Status.PRONE),
        "Guarded stance": status_id(Status.GUARDED),
        "Encumbered": "encumbrance",
        "Incapacitated": "wounds",
        "Two weapons": "two-weapons",
    },
    # A whole name, with any rating or limb, alone or before a colon. A Stun Gun is not Stun.
    r"^({})(?: \d+| \([^)]*\))?(?=:|$)",
)


JARGON = jargon(
    {
        **{each: each for each in ("soak", "defense", "encumbrance")},
        **dict.fromkeys(("Boost", "Setback"), "dice"),
        **dict.fromkeys(("advantage", "Triumph"), "spending-advantage"),
        **dict.fromkeys(("threat", "Despair"), "spending-threat"),
        "story point": "story-points",
        "maneuver": "maneuvers",
        "upgrade": "upgrades",
        "threshold": "wounds",
    }
)
