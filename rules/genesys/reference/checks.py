"""Dice, pools, and what symbols buy."""

from collections.abc import Iterator

from rules.genesys.catalogue import Catalogue
from rules.genesys.modifiers import CASTING_STRAIN
from rules.genesys.pool import DIFFICULTIES, Die, Pool, difficulty_name
from rules.genesys.social import TALK
from rules.genesys.spending import OPTIONS, Option
from rules.genesys.symbols import NAMES, face_in_words, in_words
from rules.genesys.words import Family
from rules.reference import Article, Grid, Picture

_SYMBOLS = {
    "s": "One left after failures passes the check.",
    "f": "Cancels a success.",
    "a": "Buys something good, pass or fail.",
    "h": "Cancels an advantage. What is left buys something bad.",
    "T": "A success, and a boon that nothing cancels.",
    "D": "A failure, and a disaster that nothing cancels.",
}


def cost(letters: str) -> str:
    return in_words(letters[0], len(letters))


def difficulty(level: int) -> Picture:
    return Picture(difficulty_name(level), "pool", Die.DIFFICULTY * level)


def _pool(pool: Pool) -> Picture:
    return Picture(str(pool), "pool", pool.letters)


def _faces(die: Die) -> Picture:
    return Picture(", ".join(map(face_in_words, die.faces)), "faces", die)


def articles(catalogue: Catalogue) -> Iterator[Article]:
    symbols = ((Picture(NAMES[each].capitalize(), "symbols", each), _SYMBOLS[each]) for each in NAMES)
    yield Article(
        "symbols",
        "Reading a roll",
        "Cancel failures against successes, and threat against advantage. What is left is the result.",
        (Grid.of(("Symbol", "Means"), symbols),),
        see=("dice", "spending-advantage", "spending-threat"),
        also="symbols",
    )
    yield Article(
        "dice",
        "The dice",
        "Three kinds of die help you, and three work against you.",
        (Grid.of(("Die", "Faces"), ((f"{die.label} d{len(die.faces)}", _faces(die)) for die in Die)),),
        see=("symbols", "pool"),
    )
    yield Article(
        "pool",
        "Building a pool",
        "Take Ability dice for the higher of characteristic and ranks, and turn as many as the lower into "
        "Proficiency dice.",
        (
            Grid.of(
                ("Characteristic, ranks", "Dice"),
                ((f"{a}, {b}", _pool(Pool.for_skill(a, b))) for a, b in ((3, 0), (3, 2), (2, 3))),
            ),
            "Settle the difficulty next. Then add dice, upgrade, downgrade and remove dice, in that order.",
            "In the chat, type a pool by colour (/roll yygpp) or by initial (/roll 2a1p2d).",
        ),
        see=("difficulty", "upgrades"),
        also="check",
    )
    yield Article(
        "difficulty",
        "Difficulty",
        "How many Difficulty dice a check takes. It never drops below none.",
        (
            Grid.of(("Difficulty", "Dice"), ((difficulty(n), n) for n in range(len(DIFFICULTIES)))),
            f"More than that is {difficulty_name(len(DIFFICULTIES))} by the book, but can be rolled.",
        ),
    )
    yield Article(
        "upgrades",
        "Upgrades and downgrades",
        "An upgrade turns an Ability die into Proficiency, or a Difficulty die into Challenge. "
        "With none to turn, it adds one of the smaller dice.",
        ("A downgrade turns one back, and does nothing if there is none.",),
    )
    pairs = [
        (each.name, catalogue.skill(each.opposed_by).name) for each in catalogue.skills if each.opposed_by
    ]
    yield Article(
        "opposed",
        "Opposed checks",
        "The opponent's pool is your difficulty: their Ability dice as Difficulty, and their Proficiency "
        "dice as Challenge.",
        [Grid.of(("Skill", "Usually against"), pairs)] if pairs else [],
        also="social",
    )
    yield Article(
        "help",
        "Helping",
        "A helper lends a characteristic or ranks that beat yours. One who has neither adds a Boost die.",
        also="assist",
    )
    yield Article(
        "story-points",
        "Story points",
        "Each side can spend one on a check to upgrade it once, in its own favour. After the roll, the "
        "point belongs to the other side.",
        ("A session opens with one for each player, and one for the GM.",),
        see=("upgrades",),
    )
    if any(each.group == "magic" for each in catalogue.skills):
        yield Article(
            "magic",
            "Magic",
            "A spell is one action with any effects. Each effect adds to its difficulty, which stops at "
            f"Formidable. Casting takes a rank in the skill, your action and {CASTING_STRAIN} strain.",
            (
                "A spell that lasts goes on through your next turn, "
                "and the Concentrate maneuver in that turn "
                "adds another. Outside an encounter it lasts until it is ended.",
                "Counterspell, a maneuver, upgrades enemy spells within medium range through your next turn.",
                "An implement makes some effects cheaper, and adds to the damage of an attack.",
            ),
        )


def _option(option: Option) -> tuple[Picture, str]:
    name = option.name + (
        " (after a week's rest)" if option.heals_injury else " (on a spell)" if option.scene else ""
    )
    gain = str(option.pending) if option.pending and option.pending.does.family is Family.CHECK else ""
    text = f"{name}: {gain} on the next check" if gain else name
    return Picture(cost(option.cost), "symbols", option.cost), text


def menu(letters: str, *, social: bool = False) -> Grid:
    listed = (
        each for each in OPTIONS.values() if ((each.social or each.task == TALK) if social else not each.task)
    )
    options = (each for each in listed if each.cost[0] in letters)
    ordered = sorted(options, key=lambda each: (letters.index(each.cost[0]), len(each.cost)))
    return Grid.of(("Cost", "Buys"), map(_option, ordered))


def spending() -> Iterator[Article]:
    yield Article(
        "spending-advantage",
        "Spending advantage and Triumph",
        "The roller spends these. One Triumph pays for anything that is priced in advantage.",
        (
            menu("aT"),
            "A cancelled defense stays so for the round. On a hit they also buy a critical injury, at the "
            "weapon's crit rating, or a quality.",
        ),
        "Core Rulebook, page 104",
        see=("critical-injuries", "qualities", "pending"),
    )
    yield Article(
        "spending-threat",
        "Spending threat and Despair",
        "The GM spends these. One Despair pays for anything that is priced in threat.",
        (menu("hD"), "A weapon stays out of ammo until the encounter ends, or the GM restores it."),
        "Core Rulebook, page 104",
        see=("item-damage", "status-prone", "pending"),
    )
    yield Article(
        "pending",
        "Pending modifiers",
        "A die promised to a later check waits on the sheet, and joins that check by itself. Spent symbols, "
        "aiming, assisting and some injuries all work this way.",
    )
