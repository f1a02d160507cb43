"""Turns, attacks and adversaries."""

from collections.abc import Iterator

from rules.genesys import attack, turns
from rules.genesys.catalogue import Catalogue
from rules.genesys.effects import Status
from rules.genesys.hero import MAX_DEFENSE, MOST_GROUP_RANKS, Hero
from rules.genesys.hits import SECOND_WEAPON_COST
from rules.genesys.pool import difficulty_name
from rules.genesys.reference.checks import cost, difficulty
from rules.genesys.spending import OPTIONS
from rules.genesys.turns import Maneuver
from rules.reasons import signed
from rules.reference import Article, Grid, Link

_MANEUVERS = {
    Maneuver.MOVE: "Change range, engage or disengage. It leaves cover.",
    Maneuver.AIM: f"A Boost die on the next attack. Up to {turns.MOST_AIMS} aims add up.",
    Maneuver.COVER: f"Gives {Status.COVER.meaning}.",
    Maneuver.GUARD: f"Gives {Status.GUARDED.meaning}.",
    Maneuver.ASSIST: "A Boost die on an ally's next check.",
    Maneuver.DRAW: "Brings a carried weapon to hand, which Parry and Defensive need.",
    Maneuver.RELOAD: "Refills a weapon with Limited Ammo.",
    Maneuver.PREPARE: "Counts towards a weapon's Prepare.",
    Maneuver.STAND: "Ends being prone.",
    Maneuver.AUTOHEALER: "Uses one, on yourself or an ally.",
    Maneuver.MOUNT: "Get on or off a mount or a vehicle, or change station.",
    Maneuver.CONCENTRATE: "Keep one of your spells going for another turn.",
    Maneuver.COUNTERSPELL: (
        "With a rank in a magic skill: enemy spells nearby are upgraded through your next turn."
    ),
    Maneuver.COMMAND: "Direct a summoned ally, or give a companion an action and a maneuver.",
}


def articles(catalogue: Catalogue) -> Iterator[Article]:
    yield from _turns()
    yield from _attacks(catalogue)
    yield from _adversaries()


def _turns() -> Iterator[Article]:
    yield Article(
        "initiative",
        "Initiative",
        f"Everyone makes a {difficulty_name(0)} check: Cool if they were ready, Vigilance if not. "
        "Successes set the order, then advantage, and players win ties.",
        ("Each result is a slot for its side. Any of them who has yet to act this round can take it.",),
        see=("turns",),
    )
    yield Article(
        "turns",
        "A turn",
        "You have one action, which is usually a check, and one free maneuver.",
        (
            f"Another maneuver costs {turns.MANEUVER_STRAIN} strain, your action, or "
            f"{cost(OPTIONS['free-maneuver'].cost)}. No turn has more than {turns.MOST_MANEUVERS}.",
        ),
        see=("maneuvers", "attacks"),
        also="round",
    )
    yield Article(
        "maneuvers",
        "Maneuvers",
        "Small things that need no check.",
        (
            Grid.of(
                ("Maneuver", "What it does"), ((each.capitalize(), _MANEUVERS[each]) for each in Maneuver)
            ),
        ),
        see=("turns",),
    )


def _attacks(catalogue: Catalogue) -> Iterator[Article]:
    unarmed = attack.UNARMED
    yield Article(
        "attacks",
        "Attacks and range",
        "An attack is a check with the weapon's skill, and the range sets its difficulty.",
        (
            Grid.of(
                ("Attack", "Difficulty"),
                (
                    ("Melee or brawling", difficulty(attack.MELEE_DIFFICULTY)),
                    *(
                        (f"{band.capitalize()} range", difficulty(n))
                        for band, n in attack.RANGE_DIFFICULTY.items()
                    ),
                ),
            ),
            f"Unarmed, you use {catalogue.skill(unarmed.skill).name}: {unarmed.stats}.",
        ),
        see=("attack-modifiers", "damage", "two-weapons"),
        also="combat shooting",
    )
    shooting = (
        (
            f"{each.name}, while engaged",
            "Not allowed" if each.barred_when_engaged else f"{signed(each.when_engaged)} difficulty",
        )
        for each in catalogue.skills
        if each.when_engaged or each.barred_when_engaged
    )
    yield Article(
        "attack-modifiers",
        "What changes an attack",
        "The builder applies these by itself, and names each one.",
        (
            Grid.of(
                ("When", "The pool"),
                (
                    (Link("The target has defense", "defense"), "A Setback die for each point"),
                    ("The target has Adversary", "A difficulty upgrade for each rank"),
                    *shooting,
                    ("Shooting at someone engaged with an ally", "A difficulty upgrade"),
                    (f"The target is {attack.SIZE_GAP} silhouettes larger", "−1 difficulty"),
                    (f"The target is {attack.SIZE_GAP} silhouettes smaller", "+1 difficulty"),
                    (Link("The target is prone", "status-prone"), "A Boost die in melee, Setback at range"),
                    ("You are prone", "A Setback die in melee"),
                    (Link("You are guarded", "status-guarded"), "A Setback die"),
                ),
            ),
        ),
    )
    yield Article(
        "two-weapons",
        "Two weapons",
        "Roll the lower characteristic and the lower ranks of the two, at +1 difficulty. "
        f"On a hit, {cost(SECOND_WEAPON_COST)} land the second weapon too.",
        also="dual wielding",
    )
    yield Article(
        "damage",
        "Damage",
        "A hit deals the weapon's damage plus every net success, less the target's soak. "
        "Damage written with a plus adds your Brawn.",
        ("Each hit meets soak separately. The crit rating is the advantage that a critical injury costs.",),
        see=("soak", "critical-injuries", "wounds"),
    )
    yield Article(
        "soak",
        "Soak",
        "Comes off every hit. It is your Brawn as it is now, plus one worn armor, plus talents.",
        see=("quality-pierce", "quality-breach"),
    )
    yield Article(
        "defense",
        "Defense",
        "Each point adds a Setback die to attacks on you. Melee and ranged defense are counted apart, "
        f"and each stops at {MAX_DEFENSE}.",
        ("Take the best of armor, cover and a guarded stance. Then add whatever increases it.",),
        see=("quality-defensive", "quality-deflection", "status-cover", "status-guarded"),
    )


def _adversaries() -> Iterator[Article]:
    size, each = 3, 4
    wounds: dict[int, list[int]] = {}
    for taken in range(size * each + 2):
        group = Hero("", {}, kind="minion", size=size, wound_base=each, wounds=taken)
        wounds.setdefault(group.standing, []).append(taken)
    yield Article(
        "minions",
        "Minions",
        "A group acts as one and shares a wound track, and strain counts as wounds. It has a rank in its "
        f"group skills for each member past the first, up to {MOST_GROUP_RANKS}.",
        (
            "A critical injury fells one outright, and a blast hits every member. "
            f"For {size} minions with a threshold of {each}:",
            Grid.of(("Standing", *map(str, wounds)), [("From wounds", *(n[0] for n in wounds.values()))]),
        ),
        "Adversary",
    )
    yield Article(
        "rivals",
        "Rivals and nemeses",
        "Both have ranks and suffer critical injuries. A rival takes strain as wounds, and is out once past "
        "the threshold. A nemesis follows the same rules as a player's character.",
        tag="Adversary",
        also="nemesis",
    )
