"""Consequences, and the ways of bearing them."""

from collections.abc import Collection, Iterator

from rules.reasons import counted
from rules.reference import Article, Grid, Link, Reading
from rules.scum import harm, tracks
from rules.scum.action import PUSH_STRESS
from rules.scum.consequences import SEVERITIES
from rules.scum.content import CONTENT
from rules.scum.pool import Throw
from rules.scum.readings import DIFFERENCES
from rules.scum.resistance import stress_cost


def articles(rulebook: Collection[str]) -> Iterator[Article]:
    sizes = ", ".join(f"{name} {ticks}" for ticks, name in SEVERITIES.items())
    yield Article(
        "consequences",
        "Consequences",
        "What a roll short of a full success costs. The position suggests how bad, and the GM picks one or "
        "more, of any size.",
        (
            Grid.of(
                ("Kind", "What it does"),
                (
                    ("Reduced effect", "You get less done than you hoped."),
                    ("Complication", f"New trouble, which never undoes a success. In ticks: {sizes}."),
                    ("Lost opportunity", "That way is closed. Find another."),
                    ("Worse position", "You can try again, in more danger."),
                    (Link("Harm", "harm"), "An injury, written on your sheet."),
                ),
            ),
            Reading.of(DIFFERENCES, "position", rulebook),
        ),
        see=("resistance", "armor"),
    )
    yield Article(
        "resistance",
        "Resistance",
        "You can always resist a consequence, once. It always works: the roll only sets the price in stress.",
        (
            "The GM names the attribute, and says whether the consequence shrinks or goes away. "
            "Roll a die for each point of that attribute.",
            Grid.of(
                ("Highest die", *map(str, range(1, 7))),
                [("Stress", *(stress_cost(Throw(1, (face,))) for face in range(1, 7)))],
            ),
            f"A critical costs nothing, and clears {-stress_cost(Throw(2, (6, 6)))} stress.",
        ),
        see=("armor", *(f"attribute-{each.id}" for each in CONTENT.attributes)),
    )
    yield Article(
        "armor",
        "Armor",
        "Mark a box of armor in place of a resistance roll. It costs no stress, and comes back in downtime.",
        (
            Grid.of(("Box", "Needs"), ((each.label.capitalize(), each.needs) for each in tracks.Armor)),
            "Special armor can also pay for a push, in the situation that its ability names.",
        ),
        see=("resistance", "load"),
    )
    yield Article(
        "harm",
        "Harm",
        "An injury, in one of three rows. A row's penalty counts once, on rolls where the injury matters.",
        (
            Grid.of(
                ("Level", "Slots", "Penalty"),
                ((level, slots, harm.PENALTIES[level]) for level, slots in harm.SLOTS.items()),
            ),
            f"At level {max(harm.SLOTS)} you act only with an ally's help, or by pushing for "
            f"{PUSH_STRESS} stress. Level {harm.FATAL} harm is fatal unless you resist it.",
            "Harm that finds its row full climbs to the next with room. If there is none, the GM chooses "
            "between a lasting catastrophe and death.",
        ),
        see=("healing", "resistance"),
        also="wounds injuries",
    )
    yield Article(
        "healing",
        "Healing",
        f"Recovering ticks a clock of {harm.HEALING_SEGMENTS}. Each time it fills, every harm drops a level.",
        ("Spare ticks carry over. New harm empties the clock.",),
        see=("activity-recover", "harm"),
    )
    yield Article(
        "stress",
        "Stress",
        f"What you spend to push, assist, resist and flash back. Marking the last of your "
        f"{tracks.stress_boxes().value} boxes brings a trauma, and clears the track.",
        see=("trauma", "activity-vice", "push"),
    )
    yield Article(
        "trauma",
        "Trauma",
        "A lasting change, which you pick when your stress fills. "
        f"A character retires at {counted(tracks.trauma_boxes().value, 'trauma')}.",
        (Grid.of(("Trauma", "Means"), ((each.name, each.summary) for each in CONTENT.traumas)),),
        see=("stress", "xp"),
    )
