"""Vehicles, social encounters, fear and hazards."""

from collections.abc import Iterator

from rules.genesys import hazards, social, vehicles
from rules.genesys.hits import VEHICLE_SCALE
from rules.genesys.injuries import WORSE_BY
from rules.genesys.reference.checks import difficulty, menu
from rules.reasons import signed
from rules.reference import Article, Grid

_MANEUVERS = (
    ("Accelerate, Decelerate", "Any change of speed, for system strain of the change less 1."),
    (
        "Brace for Impact",
        "Until the pilot's next turn, system strain up to the silhouette takes as much off a hit, "
        f"or {vehicles.BRACED_CRITICAL} a point off a critical hit.",
    ),
    ("Evade", "At silhouette 4 or less and speed 3 or more: attacks on it and from it are upgraded once."),
    ("Reposition", "At any speed but 0: move one range band."),
)
_ACTIONS = (
    ("Dangerous Driving", "The pilot; as hard as the silhouette", "A stunt works."),
    (
        "Gain the Advantage",
        "The pilot, at speed 4; harder against a faster vehicle",
        "Two upgrades on attacks at it, and two against its attacks back.",
    ),
    (
        "Damage Control",
        "Mechanics; harder the worse it is",
        "Mends a point for each success (hull once an encounter), or one critical hit.",
    ),
    (
        "Emergency Repairs",
        "Hard Mechanics",
        "A hull past its threshold goes to 1 below, with only its drive working.",
    ),
    ("Copilot", "Average, the control skill", "Each success downgrades the pilot's next check."),
    (
        "Plot Course",
        "Average, the control skill; or Hard Perception",
        "Each success removes a terrain Setback.",
    ),
    ("Boost Defenses", "Hard Mechanics", "For 1 system strain, +1 defense for a round per success."),
    (
        "Fire Discipline",
        "Hard Leadership or Discipline",
        "A Boost for a gunner, and one more per 2 extra successes. "
        "For 3 advantages, hits add 1 system strain.",
    ),
    ("Scan the Enemy", "Hard Perception", "Its weapons and thresholds; for 2 advantages, its damage."),
)


def driving() -> Iterator[Article]:
    paces = enumerate(vehicles.PACES)
    yield Article(
        "vehicles",
        "Vehicles",
        "A vehicle has hull trauma, system strain and armor, and its crew roll their own skills. "
        f"One point at its scale is {VEHICLE_SCALE} at a person's.",
        (
            "Handling adds Boost or Setback dice to control checks, and terrain adds Setback. "
            "At speed 5, attacks on it are upgraded once.",
            Grid.of(
                ("Speed", "Bands a round", "Upgrades on control checks", "Collisions"),
                ((speed, each.bands, each.upgrades, signed(each.collision)) for speed, each in paces),
            ),
            "Past either threshold, every component is compromised. "
            "Passing the hull's is also a critical hit.",
            Grid.of(
                ("Compromised", "Means"), ((each.capitalize(), each.meaning) for each in vehicles.Component)
            ),
            f"A calm day heals 1 system strain. In port, hull costs {vehicles.HULL_PRICE} a point.",
        ),
        "Core Rulebook, page 220",
        see=("crewing", "critical-hits", "quality-breach", "quality-tractor"),
    )
    yield Article(
        "crewing",
        "Pilot and crew",
        "In a round a vehicle has one pilot's action and one pilot's maneuver, and each weapon fires once. "
        f"A second maneuver costs it {vehicles.SECOND_MANEUVER_STRAIN} system strain.",
        (Grid.of(("Maneuver", "Does"), _MANEUVERS), Grid.of(("Action", "Check", "On a pass"), _ACTIONS)),
        see=("vehicles",),
    )
    hits = vehicles.CRITICAL_HITS.values()
    glancing, head_on = vehicles.COLLISIONS.values()
    yield Article(
        "critical-hits",
        "Critical hits",
        f"Roll d100, +{WORSE_BY} for each that is unrepaired and for each extra activation.",
        (
            Grid.of(
                ("From", "Severity", "Critical hit"),
                (
                    (
                        each.lowest,
                        difficulty(each.severity) if each.severity else "",
                        f"{each.name}: {each.summary}",
                    )
                    for each in hits
                ),
            ),
            f"A collision is one on each vehicle, "
            f"less {glancing} for each point of defense, or {head_on} if head on.",
        ),
        see=("vehicles",),
    )


def talk() -> Iterator[Article]:
    yield Article(
        "social-encounters",
        "Social encounters",
        "Everyone speaks once a round. A pass deals 1 strain and 1 for each success, past soak. "
        f"A failure costs the speaker {social.FAILURE_STRAIN}.",
        (
            "Past half its threshold an adversary will compromise, and past all of it gives in. "
            "A player's character fails in their goal instead. Talk injures nobody.",
            "Playing on a Strength or Flaw is a Boost die, and on a Desire or Fear two. "
            "Going against one is as many Setback dice.",
            Grid.of(
                ("A crowd of", "Difficulty"), ((size, difficulty(n)) for n, size in social.CROWDS.items())
            ),
            menu("aThD", social=True),
        ),
        "Core Rulebook, page 118",
        also="negotiation motivation",
    )


def dangers() -> Iterator[Article]:
    yield Article(
        "fear-checks",
        "Fear",
        "A Discipline check, once for each source in an encounter.",
        (
            Grid.of(
                ("How afraid", "Difficulty"),
                ((name, difficulty(n)) for n, name in hazards.FEAR_LEVELS.items()),
            ),
            Grid.of(("Roll", "Result"), ((each.when, each.words) for each in hazards.FEAR_RESULTS.values())),
        ),
        "Core Rulebook, page 243",
    )
    yield Article(
        "hazards",
        "Hazards",
        "Falls land at once. The rest stay on a sheet until they are ended, or the encounter is.",
        (
            Grid.of(
                ("Hazard", "Does"),
                (
                    *((each.name, str(each)) for each in hazards.FALLS.values()),
                    ("Fire or acid", "its rating in wounds, as each of their turns starts"),
                    (
                        "Suffocation",
                        f"{hazards.SUFFOCATION_STRAIN} strain a turn; past the threshold, an injury a turn",
                    ),
                    (
                        "Concealment",
                        "its rating in Setback to shoot at or notice them, and in Boost on their Stealth",
                    ),
                ),
            ),
            "Soak counts against a fall's damage. Average Athletics or Coordination takes off "
            "1 damage for each success, and 1 strain for each advantage.",
        ),
        "Core Rulebook, page 110",
        also="falling",
    )
