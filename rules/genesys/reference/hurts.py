"""Statuses, wounds, healing and critical injuries."""

from collections.abc import Collection, Iterator
from itertools import count, takewhile

from rules.genesys import health
from rules.genesys.effects import Status
from rules.genesys.hero import Hero
from rules.genesys.injuries import D10, INJURIES, WORSE_BY, Injury
from rules.genesys.modifiers import ON_ONESELF, WITHOUT_TOOLS
from rules.genesys.pool import difficulty_name
from rules.genesys.readings import DIFFERENCES
from rules.genesys.reference.checks import difficulty
from rules.genesys.turns import escape_from
from rules.genesys.words import Does
from rules.reference import Article, Block, Grid, Link, Reading, listed, span

_MEDICINE = (
    f"Treating yourself adds {ON_ONESELF} to the difficulty, and having no tools adds {WITHOUT_TOOLS}."
)


def escape(cause: str) -> str:
    """How to end what a quality has caused."""
    check = escape_from(cause, 0, vehicle=False)
    if check is None:
        return ""
    level = (
        "Easy or Average, by the ground" if check.difficulty is None else difficulty_name(check.difficulty)
    )
    return f"{check.name} with an action and a check of {check.skill.capitalize()} ({level})."


def status_id(status: Status) -> str:
    return f"status-{status.name.lower()}"


def statuses(rulebook: Collection[str]) -> Iterator[Article]:
    timed = "With no length given, it ends with the victim's next turn. A repeat adds to the time."
    more: dict[Status, tuple[Block, ...]] = {
        Status.PRONE: (
            "Melee attacks on them gain a Boost die, and ranged attacks take a Setback die. Their own melee "
            "attacks take a Setback die. Standing up is a maneuver.",
        ),
        Status.BURNING: (
            f"The damage is the weapon's base, less soak. {escape('burn')}",
            Reading.of(DIFFERENCES, "burn", rulebook),
        ),
        Status.COVER: ("It takes a maneuver, lasts until they move, and does not add to armor's defense.",),
        Status.GUARDED: ("It takes a maneuver, lasts through their next turn, and does not add to armor's.",),
    }
    see = {Status.BURNING: ["quality-burn"], Status.COVER: ["defense"], Status.GUARDED: ["defense"]}
    for status in Status:
        yield Article(
            status_id(status),
            status.capitalize(),
            f"{status.meaning[0].upper()}{status.meaning[1:]}.",
            more.get(status, (timed,)),
            "Status",
            see.get(status, ["turns"]),
        )


def healing() -> Iterator[Article]:
    patient = Hero("", {})
    threshold = patient.wound_threshold.value
    yield Article(
        "wounds",
        "Wounds and strain",
        "With either above its threshold, you are incapacitated until it comes back down. Exactly at the "
        "threshold, you still stand.",
        (
            "Wounds that pass the threshold also bring a critical injury. They count up to "
            f"{health.most_wounds(patient) // threshold} times the threshold.",
            "Your thresholds are your archetype's, plus Brawn or Willpower as it stood after creation.",
        ),
        see=("critical-injuries", "medicine", "rest", "soak"),
    )
    cases = (health.medicine_difficulty(Hero("", {}, wounds=n)) for n in (1, threshold, threshold + 1))
    yield Article(
        "medicine",
        "Treating wounds",
        "A Medicine check heals a wound for each success and, if it passes, a strain for each advantage. "
        "A patient can be treated once an encounter.",
        (
            Grid.of(("Patient has", "Check"), ((why.capitalize(), difficulty(n)) for n, why in cases)),
            _MEDICINE,
        ),
        "Core Rulebook, page 116",
        see=("treating-injuries", "autohealer"),
        also="healing first aid",
    )
    yield Article(
        "treating-injuries",
        "Treating an injury",
        "A Medicine check, as hard as the injury's severity, heals it. Each injury can be tried once a week.",
        (_MEDICINE,),
        "Core Rulebook, page 116",
        see=("critical-injuries", "rest"),
        also="healing",
    )
    doses = list(takewhile(bool, map(health.autohealer_heals, count())))
    yield Article(
        "autohealer",
        "Autohealers",
        "Using one is a maneuver, and uses it up. Each dose that a patient takes in a day heals less.",
        (Grid.of(("Dose", *map(str, range(1, len(doses) + 2))), [("Wounds", *doses, 0)]),),
        also="painkiller healing",
    )
    yield Article(
        "recovery",
        "Recovering strain",
        f"As an encounter ends, make one {difficulty_name(0)} Cool or Discipline check. "
        "Each success heals 1 strain.",
        also="healing",
    )
    yield Article(
        "rest",
        "Rest",
        "A night heals 1 wound and all strain, and starts a new day.",
        (
            f"A week is {health.WEEK} nights, and earns a Resilience check at one injury's severity. "
            "Pass, and that injury heals. Fail, and 1 wound does. A Triumph heals a second injury.",
            "The campaign counts encounters, days and weeks, so each limit on healing lifts by itself.",
        ),
        also="healing sleep",
    )


def _rolls(injury: Injury) -> str:
    above = [each.lowest for each in INJURIES.values() if each.lowest > injury.lowest]
    return span(injury.lowest, min(above) - 1) if above else f"{injury.lowest}+"


def _injury(injury: Injury) -> Article:
    body: list[Block] = []
    if injury.needs == "characteristic":
        faces = {each: [face for face, name in enumerate(D10, 1) if name is each] for each in D10}
        picks = (f"{span(rolls[0], rolls[-1])} {name.capitalize()}" for name, rolls in faces.items())
        body.append(f"A d10 picks it: {listed(picks, 'or')}.")
    if injury.needs == "limb":
        body.append(
            "The GM picks the limb." + (" Nothing that needs it can be done." if injury.loses_limb else "")
        )
    if any(effect.does is Does.BLEEDS for effect in injury.effects):
        body.append(f"A second {injury.name} is rolled again.")
    if injury.moves_story_point:
        body.append("When an adversary suffers it, the point goes the other way.")
    tag = f"Critical injury · {_rolls(injury)}"
    if injury.severity:
        tag += f" · severity {injury.severity}, {difficulty_name(injury.severity)} to heal"
    status = injury.status or injury.lasting_status
    see = (*([status_id(status)] if status else []), "critical-injuries", "treating-injuries")
    return Article(f"injury-{injury.id}", injury.name, injury.summary, body, tag, see)


def injuries() -> Iterator[Article]:
    yield Article(
        "critical-injuries",
        "Critical injuries",
        f"Roll d100, and add {WORSE_BY} for each unhealed injury, each extra activation and each point of "
        "Vicious. Durable lowers it, but never below 1.",
        (
            "An attack can cause one only if some damage gets past soak. An injury counts against later "
            "rolls until it is healed, even when its effect is over. Severity is how hard it is to heal.",
            Grid.of(
                ("Roll", "Injury", "Severity"),
                (
                    (_rolls(each), Link(each.name, f"injury-{each.id}"), each.severity or "–")
                    for each in INJURIES.values()
                ),
            ),
        ),
        "Core Rulebook, page 115",
        see=("treating-injuries", "quality-vicious", "talent-durable"),
        also="crits",
    )
    yield from map(_injury, INJURIES.values())
