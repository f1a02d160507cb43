"""The checks that anyone can make about an item: finding one for sale, and fitting an attachment."""

from rules.genesys.entries import Ability
from rules.genesys.words import Activation

FINDING = Ability(
    id="finding",
    name="Finding",
    activation=Activation.INCIDENTAL,
    check_skills=("negotiation", "streetwise"),
    summary="Negotiation, or Streetwise if it is illegal.",
)
FITTING = Ability(
    id="fitting", name="Fitting", activation=Activation.INCIDENTAL, check_skills=("mechanics",), difficulty=2
)
ERRANDS = {each.id: each for each in (FINDING, FITTING)}
RAREST_IMPROVISED = 8


def finding_difficulty(rarity: int) -> int:
    return max(rarity, 0) // 2


def improvising_difficulty(rarity: int) -> int:
    return max((rarity + 1) // 2, 1) + (rarity >= RAREST_IMPROVISED)
