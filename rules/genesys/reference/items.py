"""Item qualities, and damage to items."""

from collections.abc import Collection, Iterator

from rules.genesys.effects import Effect
from rules.genesys.hits import ACTIVE, VEHICLE_SCALE, activation_cost
from rules.genesys.items import Condition
from rules.genesys.modifiers import DAMAGED
from rules.genesys.qualities import QUALITIES, Quality
from rules.genesys.readings import DIFFERENCES
from rules.genesys.reference.checks import cost, difficulty
from rules.genesys.reference.hurts import escape
from rules.reference import Article, Block, Grid, Reading

# What a quality's summary leaves out.
_DETAILS = {
    "auto-fire": "Name your targets first, and roll against the hardest. Activate it as often as you can "
    "pay. Each hit does full damage to any of them, and can cause its own injury.",
    "blast": f"Soak counts against it. After a miss it can still go off, for "
    f"{cost(activation_cost('blast', hit=False))}, and deals just its rating. The GM has the last word on "
    "who is caught.",
    "breach": f"Against a vehicle each point is worth one, at {VEHICLE_SCALE} times a person's scale.",
    "burn": f"Soak counts against it, and a target can be set alight once by an attack. {escape('burn')}",
    "ensnare": f"It works once on each target. {escape('ensnare')}",
    "limited-ammo": "A thrown weapon, such as a grenade, is used up instead.",
    "stun-damage": "Minions and rivals take that strain as wounds.",
    "sunder": "Each activation is one more step of damage, always to the same item.",
    "tractor": "A vehicle breaks away with a Piloting check, at a difficulty equal to the rating. "
    "A person is immobilized until released.",
}
_SEE = {
    "blast": ("minions",),
    "breach": ("soak", "vehicles"),
    "burn": ("status-burning",),
    "concussive": ("status-staggered",),
    "defensive": ("defense",),
    "deflection": ("defense",),
    "disorient": ("status-disoriented",),
    "ensnare": ("status-immobilized",),
    "knockdown": ("status-prone",),
    "pierce": ("soak",),
    "prepare": ("maneuvers",),
    "reinforced": ("quality-sunder", "quality-pierce", "quality-breach"),
    "sunder": ("item-damage",),
    "tractor": ("status-immobilized",),
    "vicious": ("critical-injuries",),
}
_DIFFERENCE_FOR = {each.id: each.id for each in DIFFERENCES} | {"cumbersome": "unwieldy"}


ATTACHMENTS = Article(
    "attachments",
    "Hard points",
    (
        "A weapon or armor has hard points equal to half its own encumbrance, "
        "rounded up. Each attachment takes some."
    ),
    (
        (
            "Fitting one is an Average Mechanics check. An item can also "
            "have one craftsmanship, which takes none."
        ),
    ),
    "Core Rulebook, page 206",
)


def _quality(quality: Quality, rulebook: Collection[str]) -> Article:
    body: list[Block] = [_DETAILS[quality.id]] if quality.id in _DETAILS else []
    if quality.id in _DIFFERENCE_FOR:
        body.append(Reading.of(DIFFERENCES, _DIFFERENCE_FOR[quality.id], rulebook))
    tag = f"Active · {cost(activation_cost(quality.id))} or a Triumph" if quality.id in ACTIVE else "Passive"
    see = (*_SEE.get(quality.id, ()), "qualities")
    return Article(f"quality-{quality.id}", quality.name, quality.summary, body, tag, see)


def articles(rulebook: Collection[str]) -> Iterator[Article]:
    yield Article(
        "qualities",
        "How qualities work",
        "A passive quality always holds. An active one is bought from an attack's advantage, or with a "
        "Triumph, and needs a hit unless it says otherwise.",
        ("The number after a quality's name is its rating.",),
        "Core Rulebook, page 86",
        see=("spending-advantage",),
    )
    yield from (_quality(each, rulebook) for each in QUALITIES.values())
    repairable = (each for each in Condition if Condition.SOUND < each < Condition.DESTROYED)
    yield Article(
        "item-damage",
        "Damaged items",
        "Damage comes in steps, and the one after major destroys the item. A Mechanics check repairs it.",
        (
            Grid.of(
                ("Step", "Penalty", "To repair"),
                (
                    (
                        each.label.capitalize(),
                        str(Effect(does=DAMAGED[each])) if each in DAMAGED else "Unusable",
                        difficulty(each),
                    )
                    for each in repairable
                ),
            ),
        ),
        see=("quality-sunder",),
    )
