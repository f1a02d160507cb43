"""What a weapon, a target and the situation do to an attack's pool."""

from collections.abc import Collection, Iterator

from rules.genesys.effects import Characteristic, Effect, Status
from rules.genesys.entries import VEHICLE_RANGES, Gear, Skill
from rules.genesys.hero import Hero
from rules.genesys.modifiers import Modifier
from rules.genesys.qualities import read_qualities
from rules.genesys.vehicles import FASTEST
from rules.genesys.words import Does

UNARMED = Gear(
    id="unarmed",
    name="Unarmed",
    kind="weapon",
    skill="brawl",
    adds_brawn=True,
    crit=5,
    melee=True,
    qualities="Knockdown",
)
STUNNING_BLOW = UNARMED.model_copy(update={"qualities": "Knockdown, Stun Damage"})
MELEE_DIFFICULTY = 2
RANGE_DIFFICULTY = {"engaged": 1, "short": 1, "medium": 2, "long": 3, "extreme": 4, "strategic": 5}
GUIDED_DIFFICULTY = 2  # of its second roll, by the rulebook
SIZE_GAP = 2  # in silhouette, before it changes the difficulty
_NEEDS = {"cumbersome": Characteristic.BRAWN, "unwieldy": Characteristic.AGILITY}


def rating_of(gear: Gear, quality: str) -> int:
    """0 if the item lacks the quality, and 1 for one that has no rating."""
    return sum(each.rating or 1 for each in read_qualities(gear.qualities) if each.quality.id == quality)


def difficulty(weapon: Gear, band: str) -> tuple[int, str]:
    return (MELEE_DIFFICULTY, "melee") if weapon.melee else (RANGE_DIFFICULTY[band], f"{band} range")


def reaches(weapon: Gear, band: str) -> bool:
    return weapon.melee or VEHICLE_RANGES.index(band) <= VEHICLE_RANGES.index(weapon.range)


def shortfalls(attacker: Hero, weapon: Gear) -> Iterator[tuple[str, Characteristic, int]]:
    """Each rating that the attacker falls short of: the quality, what it needs, and by how much."""
    for quality, characteristic in _NEEDS.items():
        rating = rating_of(weapon, quality)
        if rating > attacker.rating(characteristic):
            yield f"{quality.capitalize()} {rating}", characteristic, rating - attacker.rating(characteristic)


def _modifier(key: str, source: str, does: Does, amount: int = 1) -> Modifier:
    return Modifier(key, source, (Effect(does=does, amount=amount),))


def from_attacker(attacker: Hero, weapon: Gear, skill: Skill, *, engaged: bool) -> Iterator[Modifier]:
    """`engaged` is with an enemy."""
    for name, characteristic, missing in shortfalls(attacker, weapon):
        yield _modifier(f"short-of-{characteristic}", name, Does.DIFFICULTY, missing)
    if engaged and not weapon.melee and skill.when_engaged:
        yield _modifier("engaged", "Shooting while engaged", Does.DIFFICULTY, skill.when_engaged)
    if weapon.melee and Status.PRONE in attacker.statuses:
        yield _modifier("own-prone", "Attacking from prone", Does.SETBACK)
    if Status.GUARDED in attacker.statuses:
        yield _modifier("guarded", "Guarded stance", Does.SETBACK)


def from_target(
    attacker: Hero, weapon: Gear, target: Hero, rulebook: Collection[str], *, hidden: bool, beside_ally: bool
) -> Iterator[Modifier]:
    """What a `hidden` target's numbers do is folded into one modifier that does not give them."""
    defense = target.defense(melee=weapon.melee).value
    if target.kind == "vehicle" and "breach" not in rulebook:
        defense = max(defense - rating_of(weapon, "breach"), 0)
    larger = target.apparent_silhouette - attacker.apparent_silhouette
    numbers = [
        _modifier(key, source, does, amount)
        for key, source, does, amount in (
            ("defense", f"{target.subject.whose} defense", Does.SETBACK, defense),
            ("adversary", f"Adversary {target.adversary}", Does.UPGRADE_DIFFICULTY, target.adversary),
            ("size", "The target's size", Does.DIFFICULTY, (larger <= -SIZE_GAP) - (larger >= SIZE_GAP)),
        )
        if amount
    ]
    if hidden and numbers:
        effects = tuple(effect for each in numbers for effect in each.effects)
        yield Modifier("target", "The target's defenses", effects, veiled=True)
    else:
        yield from numbers
    if target.craft and target.speed >= FASTEST:
        yield _modifier("target-speed", f"The target is at speed {FASTEST}", Does.UPGRADE_DIFFICULTY)
    if Status.PRONE in target.statuses:
        yield _modifier("target-prone", "The target is prone", Does.BOOST if weapon.melee else Does.SETBACK)
    if beside_ally and not weapon.melee:
        yield _modifier("into-melee", "An ally is engaged with the target", Does.UPGRADE_DIFFICULTY)
