"""The three switches between the quick reference and the rulebook."""

from collections.abc import Collection

from rules.readings import Difference
from rules.values import Frozen

DIFFERENCES = (
    Difference(
        id="pool",
        topic="Dice for an action roll",
        quick="Your rating plus the crew's quality.",
        rulebook="Your rating alone.",
    ),
    Difference(
        id="position",
        topic="After a 1–5 at controlled or risky",
        quick="Your next roll starts one position worse, unless you resist that, or withdraw at controlled.",
        rulebook="A worse position is one consequence that the GM may pick.",
    ),
    Difference(
        id="gambit",
        topic="A risky 6 or critical",
        quick="Always earns the crew a gambit.",
        rulebook="Earns a gambit only if none was spent on the roll.",
    ),
)


class Readings(Frozen):
    """The defaults are the quick reference."""

    quality_adds_dice: bool = True
    position_slides: bool = True
    gambit_always_earned: bool = True

    @classmethod
    def following(cls, rulebook: Collection[str]) -> "Readings":
        """`rulebook` holds the ids of the differences in which the table follows the book."""
        return cls(
            quality_adds_dice="pool" not in rulebook,
            position_slides="position" not in rulebook,
            gambit_always_earned="gambit" not in rulebook,
        )
