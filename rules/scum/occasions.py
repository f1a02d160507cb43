"""The occasions that a perk's `on` can name, and the check that a perk names only known things."""

from rules.scum.content import CONTENT
from rules.scum.job import CYCLE
from rules.scum.perks import BUTTONS, CONDITIONS, Does, Perk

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


def check_perk(perk: Perk) -> None:
    """Holds one from a file to what the form for effects can make."""
    if unknown := {*perk.on} - {*OCCASIONS} | {*perk.only} - {*CONDITIONS}:
        raise ValueError(f"should name only known occasions and conditions, and not {min(unknown)[:40]!r}")
    if perk.using not in ([each.id for each in CONTENT.actions] if perk.does is Does.SUBSTITUTE else [""]):
        raise ValueError("should name an action in “using” if it is a substitute, and otherwise none")
    if perk.does in BUTTONS and perk.amount < 0:
        raise ValueError("should have no negative amount, being a button")
    if (perk.does in BUTTONS or perk.price) and not perk.when:
        raise ValueError("should say “when”, being a button or having a price")
