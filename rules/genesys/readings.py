"""The six switches between the quick reference and the rulebook."""

from rules.readings import Difference

DIFFERENCES = (
    Difference(
        id="blast",
        topic="Blast catches",
        quick="Those engaged with the attacker.",
        rulebook="Those engaged with the target.",
    ),
    Difference(
        id="breach",
        topic="Breach, against a vehicle",
        quick="Ignores its defense.",
        rulebook="Ignores its armor.",
    ),
    Difference(
        id="burn",
        topic="Burn hurts",
        quick="At the start of each round.",
        rulebook="At the start of the victim's turn.",
    ),
    Difference(
        id="guided",
        topic="Guided's second roll",
        quick="Adds its rating in Ability dice to the attack.",
        rulebook="Is only those dice, at Average.",
    ),
    Difference(
        id="knockdown",
        topic="Knockdown costs",
        quick="Two advantages.",
        rulebook="Two advantages, and one more for each silhouette above 1.",
    ),
    Difference(
        id="unwieldy",
        topic="Below a Cumbersome or Unwieldy rating",
        quick="The weapon cannot be used, unless the GM allows the penalty.",
        rulebook="Each missing point adds 1 to the difficulty.",
    ),
)
