"""Dice, the kinds of roll, position and effect, and teamwork."""

from collections.abc import Collection, Iterator

from rules.reasons import counted, percent
from rules.reference import Article, Grid, Link, Reading, listed, span
from rules.scum import consequences, fortune
from rules.scum.action import ASSIST_STRESS, PUSH_STRESS, VERDICTS, ActionChoices, ActionRoll, Roller
from rules.scum.content import CONTENT
from rules.scum.pool import Outcome, Throw, dice_to_roll, odds
from rules.scum.position import Effect, Position
from rules.scum.readings import DIFFERENCES, Readings

BEST_FIRST = tuple(reversed(Outcome))
_USUAL = ActionChoices(action=CONTENT.actions[0].id)
_POSITIONS = {
    Position.CONTROLLED: "You have the upper hand. Little can go wrong, and you can back out.",
    Position.RISKY: "It could go either way, and a mistake will cost you.",
    Position.DESPERATE: "You are out of your depth. Anything short of a full success will hurt badly.",
}
_EFFECTS = {
    Effect.ZERO: "Even a success changes nothing. Find an edge first.",
    Effect.LIMITED: "A success gets part of the way.",
    Effect.STANDARD: "A success does what anyone would expect of it.",
    Effect.GREAT: "A success does more than expected.",
    Effect.EXTREME: "A step above great, which only bonuses and criticals reach.",
}


def faces(outcome: Outcome) -> str:
    """What the kept die shows: "4–5"."""
    kept = [face for face in range(1, 7) if Throw(1, (face,)).outcome is outcome]
    return span(kept[0], kept[-1]) if kept else "Critical"


def _position(position: Position) -> Link:
    return Link(position.capitalize(), f"position-{position}")


def _effect(effect: Effect) -> Link:
    return Link(effect.label.capitalize(), f"effect-{effect.label}")


def rolling(rulebook: Collection[str]) -> Iterator[Article]:
    yield Article(
        "dice",
        "Dice and results",
        "Roll six-sided dice and read only the highest. Two or more sixes make a critical.",
        (
            Grid.of(("Highest die", "Result"), ((faces(each), VERDICTS[each]) for each in BEST_FIRST)),
            f"With no dice left after every modifier, roll {dice_to_roll(0)} and read the lower. "
            "That roll is never a critical.",
            Grid.of(
                ("Dice", *map(faces, Outcome)),
                ((size, *map(percent, odds(size).values())) for size in range(7)),
            ),
        ),
        see=("action-roll",),
        also="odds chances pool zero dice d6",
    )
    yield Article(
        "action-roll",
        "Action roll",
        "You say what you are after and choose the action. The GM answers with a position and an effect, "
        f"{_USUAL.position} and {_USUAL.effect.label} unless there is a reason for others.",
        (
            Reading.of(DIFFERENCES, "pool", rulebook),
            Grid.of(
                ("Bonus", "Gives", "Costs"),
                (
                    (Link("Assist", "assist"), "+1d", f"{ASSIST_STRESS} stress, to the ally"),
                    (Link("Push", "push"), "+1d or +1 effect", f"{PUSH_STRESS} stress each"),
                    (Link("Devil's bargain", "devils-bargain"), "+1d", "what the GM names"),
                    (Link("Gambit", "gambit"), "+1d", "one of the crew's gambits"),
                ),
            ),
        ),
        see=("position", "effect", "dice"),
        also="bonus dice",
    )
    yield from _bonuses(rulebook)
    yield from _other_rolls()


def _bonuses(rulebook: Collection[str]) -> Iterator[Article]:
    yield Article(
        "push",
        "Push yourself",
        f"{PUSH_STRESS} stress buys one of: +1d, +1 effect, or acting through level 3 harm.",
        ("One roll can take each of them, at full price. A pushed die rules out a devil's bargain.",),
        see=("stress", "devils-bargain"),
    )
    yield Article(
        "devils-bargain",
        "Devil's bargain",
        "Take +1d in return for trouble that the GM names. The trouble comes however the dice fall.",
        ("It takes the place of a pushed die. The card records the price, and can tick a clock for it.",),
        see=("push",),
    )
    yield Article(
        "gambit",
        "Gambits",
        "The crew's shared luck. Spend one for +1d, and no more than one on a roll.",
        (Reading.of(DIFFERENCES, "gambit", rulebook), "Each job resets them to the ship's number."),
        see=("position-risky", "ships"),
    )


def _other_rolls() -> Iterator[Article]:
    sway = "Each major advantage adds a die, and each major disadvantage takes one away."
    yield Article(
        "fortune",
        "Fortune roll",
        "Leaves something to chance, with a die for each point of whatever trait fits.",
        (
            sway,
            Grid.of(
                ("Roll", "Result", "Ticks"),
                (
                    (faces(each), fortune.FORTUNE_RESULT[each], fortune.FORTUNE_EFFECT[each].ticks)
                    for each in BEST_FIRST
                ),
            ),
        ),
    )
    yield Article(
        "engagement",
        "Engagement roll",
        f"Decides how a job opens, starting from {counted(fortune.EngagementChoices().pool().value, 'die')}.",
        (
            sway,
            Grid.of(
                ("Roll", "First rolls start"),
                ((faces(each), _position(fortune.OPENING_POSITION[each])) for each in BEST_FIRST),
            ),
            "On a critical, the first obstacle is already behind you.",
        ),
        see=("job",),
    )
    yield Article(
        "gather-information",
        "Gather information",
        "Ask a question, and make an action roll or a fortune roll. The effect says how much you learn.",
        (
            Grid.of(
                ("Effect", "You get"),
                ((_effect(each), each.answer) for each in reversed(Effect) if each < Effect.EXTREME),
            ),
            "You may ask more about what you hear.",
        ),
        also="follow-up questions",
    )
    yield Article(
        "flashback",
        "Flashback",
        "Show what you did earlier to prepare for this moment. The less likely it is, the more it costs.",
        (
            Grid.of(
                ("The GM finds it", "Stress"),
                (("Ordinary", "none"), ("A stretch", "1"), ("A scheme that needed rare luck", "2 or more")),
            ),
            "Pay first. If it could have gone wrong, then roll for it, usually with an action.",
        ),
        see=("stress",),
    )


def _result(position: Position, outcome: Outcome, readings: Readings) -> str:
    """One cell of the table of results, from what a plain roll would do."""
    roll = ActionRoll(_USUAL.choose("position", position), Roller(rating=1, readings=readings))
    result = roll.result(outcome)
    prices = consequences.suggested(position, outcome, slides=readings.position_slides)
    parts = (
        consequences.meaning(position, outcome),
        prices and f"The GM may pick {listed((each.phrase for each in prices), 'or')}.",
        result.next_position and f"Your next roll starts {result.next_position}.",
        result.earns_gambit
        and f"The crew earns a gambit{'' if readings.gambit_always_earned else ', if none was spent'}.",
    )
    return " ".join(part for part in parts if isinstance(part, str))


def position_and_effect(rulebook: Collection[str], clock_sizes: Collection[int]) -> Iterator[Article]:
    readings, slide = Readings.following(rulebook), Reading.of(DIFFERENCES, "position", rulebook)
    yield Article(
        "position",
        "Position",
        "How much a roll can cost you. The GM sets it, and you may trade a step of it for a step of effect, "
        "either way.",
        (Grid.of(("Position", "Means"), ((_position(each), _POSITIONS[each]) for each in Position)), slide),
        see=("effect", "consequences"),
    )
    for position in Position:
        desperate = position is Position.DESPERATE
        results = ((faces(each), _result(position, each, readings)) for each in BEST_FIRST)
        yield Article(
            f"position-{position}",
            position.capitalize(),
            _POSITIONS[position],
            (
                Grid.of(("Roll", "What happens"), results),
                "Whatever the result, mark 1 xp in the action's attribute." if desperate else slide,
            ),
            "Position",
            see=("position", "consequences", "resistance"),
        )
    yield Article(
        "effect",
        "Effect",
        "How much a success gets done. A critical raises it by one.",
        (
            Grid.of(("Effect", "Ticks on a clock"), ((_effect(each), each.ticks) for each in Effect)),
            "Three things move it up or down: potency (the right gear, a known weakness, a push), quality "
            "or tier (a Fine item, a stronger foe) and scale (numbers and size).",
        ),
        see=("position", "clocks"),
        also="trade",
    )
    for effect in Effect:
        yield Article(
            f"effect-{effect.label}",
            f"{effect.label.capitalize()} effect",
            _EFFECTS[effect],
            (f"It is worth {counted(effect.ticks, 'tick')} on a clock. A question gets {effect.answer}.",),
            see=("effect", "clocks"),
        )
    yield Article(
        "clocks",
        "Clocks",
        "A clock counts progress towards a goal, or a danger closing in. When it fills, the thing happens.",
        (
            f"Harder things take more segments: usually {listed(clock_sizes, 'or')}. "
            "Successes tick it by their effect, and complications by their size.",
        ),
        see=("effect", "consequences"),
    )


def teamwork() -> Iterator[Article]:
    yield Article(
        "assist",
        "Assist",
        f"Take {ASSIST_STRESS} stress to give an ally +1d. Only one person can assist a roll.",
        also="help",
    )
    yield Article(
        "group-action",
        "Group action",
        "Everyone in it rolls the same action, and the best result counts for all.",
        (f"The leader takes 1 stress for each {faces(Outcome.BAD)}, their own among them.",),
    )
    yield Article(
        "protect",
        "Protect",
        "Step in, and a consequence meant for an ally becomes yours. You can resist it as usual.",
        see=("resistance",),
    )
    yield Article(
        "set-up",
        "Set up",
        "Roll to make an opening. If it works, the next ally to roll takes +1 effect or a better position.",
        also="setup",
    )
