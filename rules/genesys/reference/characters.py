"""Making a character, and growing one."""

from collections.abc import Iterator

from rules.genesys import growth
from rules.genesys.catalogue import SHIPPED
from rules.genesys.creation import STARTING_MONEY
from rules.genesys.effects import Characteristic
from rules.genesys.entries import Archetype
from rules.genesys.hero import BASE_ENCUMBRANCE
from rules.genesys.items import WORN_ARMOR_RELIEF
from rules.reference import Article, Grid, listed


def articles() -> Iterator[Article]:
    yield Article(
        "creation",
        "Making a character",
        "Pick an archetype and a career, and take a free rank in "
        f"{Archetype.model_fields['career_picks'].default} career skills. "
        f"Then spend the archetype's XP, choose motivations, and buy gear with {STARTING_MONEY}.",
        (
            f"The characteristics are {listed(each.capitalize() for each in Characteristic)}. No skill "
            f"starts above rank {growth.MAX_RANK_AT_CREATION}. You keep unspent money, and add d100.",
        ),
        see=("xp", "motivations"),
        also="creation",
    )
    price = growth.XP_PER_LEVEL
    yield Article(
        "xp",
        "Spending XP",
        f"Buy one step at a time. Characteristics and skills stop at {growth.MAX_RATING}.",
        (
            Grid.of(
                ("To raise", "XP"),
                (
                    ("A characteristic, at creation only", f"{price['characteristic']} × its new value"),
                    ("A career skill", f"{price['skill']} × its new rank"),
                    ("Another skill", f"{price['skill']} × its new rank, + {growth.OUTSIDE_CAREER}"),
                    ("A talent", f"{price['talent']} × its tier"),
                ),
            ),
            "Each tier of talents must hold fewer than the tier below. Each further rank of a ranked talent "
            f"sits one tier higher, up to tier {growth.TIERS[-1]}.",
        ),
        also="experience advancement pyramid",
    )
    yield Article(
        "encumbrance",
        "Encumbrance",
        f"You can carry {BASE_ENCUMBRANCE} plus your Brawn, and more with a pack. Each point over adds a "
        "Setback die to Brawn and Agility checks.",
        (
            "Over by your Brawn or more, you also lose your free maneuver. "
            f"Armor counts {WORN_ARMOR_RELIEF} less while worn, and stowed items count nothing.",
        ),
        also="encumbered weight",
    )
    motivations = ((kind.capitalize(), ", ".join(names)) for kind, names in SHIPPED.motivations.items())
    yield Article(
        "motivations",
        "Motivations",
        "A character has one of each kind. Pick it, roll it or write your own.",
        (Grid.of(("Kind", "For example"), motivations),),
    )
