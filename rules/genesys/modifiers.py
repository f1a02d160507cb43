"""What a sheet brings to a check, each piece named and able to be switched off."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rules.genesys.effects import Characteristic, Does, Effect, Status
from rules.genesys.entries import Skill
from rules.genesys.hero import Belonging, Condition, Hero, PendingModifier

CASTING_STRAIN = 2
ON_ONESELF = 2  # added to the difficulty of Medicine
WITHOUT_TOOLS = 1
DAMAGED = {Condition.MINOR: Does.SETBACK, Condition.MODERATE: Does.DIFFICULTY}
_PHYSICAL = (Characteristic.BRAWN, Characteristic.AGILITY)


@dataclass(frozen=True)
class Modifier:
    id: str
    source: str
    effects: tuple[Effect, ...] = ()
    on: bool = True
    strain: int = 0
    by_choice: bool = True  # whether its strain is spent rather than suffered
    veiled: bool = False  # its amounts are a secret

    def __str__(self) -> str:
        if self.veiled:
            return self.source
        totals: Counter[Does] = Counter()
        for effect in self.effects:
            totals[effect.does] += effect.amount
        summed = (Effect.model_construct(does=does, amount=amount) for does, amount in totals.items())
        does = [*filter(None, map(str, summed)), *([f"{self.strain} strain"] if self.strain else [])]
        return f"{self.source}: {', '.join(does)}"


def from_sheet(
    hero: Hero, skill: Skill, characteristic: Characteristic, *, action: bool = True
) -> Iterator[Modifier]:
    def touching(effects: Iterable[Effect]) -> tuple[Effect, ...]:
        return tuple(effect for effect in effects if effect.touches(skill.id, characteristic))

    for hurt in (each for each in hero.injuries if each.active):
        effects = touching(hurt.injury.effects)
        strain = sum(effect.amount for effect in effects if effect.does is Does.STRAIN_PER_ACTION)
        if effects and (action or not strain):
            yield Modifier(f"injury-{hurt.id}", hurt.name, effects, strain=strain, by_choice=False)
        if hurt.injury.with_limb:
            yield Modifier(
                f"limb-{hurt.id}", hurt.name, (hurt.injury.with_limb,), on=characteristic in _PHYSICAL
            )
    if Status.DISORIENTED in hero.statuses:
        source = hero.statuses[Status.DISORIENTED] or "Disoriented"
        yield Modifier("disoriented", source, (Effect(does=Does.SETBACK),))
    if hero.overload and characteristic in _PHYSICAL:
        yield Modifier("encumbered", "Encumbered", (Effect(does=Does.SETBACK).times(hero.overload),))
    for learned in hero.talents:
        if effects := touching(learned.effects):
            talent = learned.talent
            yield Modifier(
                f"talent-{talent.id}", learned.name, effects, on=talent.passive, strain=talent.strain
            )
    if skill.group == "magic":
        yield Modifier("casting", "Casting", strain=CASTING_STRAIN)
    yield from from_queue(hero.pending, skill.id, characteristic)


def from_queue(
    queue: Iterable[PendingModifier], skill: str, characteristic: Characteristic
) -> Iterator[Modifier]:
    for waiting in queue:
        if waiting.effect.touches(skill, characteristic):
            yield Modifier(f"pending-{waiting.id}", waiting.source, (waiting.effect,))


def from_item(item: Belonging, skill: Skill) -> Iterator[Modifier]:
    """For the tool or weapon that the check is made with."""
    penalty = DAMAGED.get(item.condition)
    if penalty:
        yield Modifier("condition", f"{item.gear.name}, {item.condition.label}", (Effect(does=penalty),))
    for rated in item.qualities:
        if effects := tuple(each for each in rated.effects if each.touches(skill.id, skill.characteristic)):
            yield Modifier(f"quality-{rated.quality.id}", str(rated), effects)


def for_medicine(healer: Hero, *, on_self: bool) -> Iterator[Modifier]:
    if on_self:
        yield Modifier("self", "On oneself", (Effect(does=Does.DIFFICULTY, amount=ON_ONESELF),))
    harder = (Effect(does=Does.DIFFICULTY, amount=WITHOUT_TOOLS),)
    yield Modifier("tools", "No medical tools", harder, on=not healer.has_medical_tools)


def warnings(hero: Hero, characteristic: Characteristic) -> Iterator[str]:
    """Reasons that the check might not be possible. They never stop it: the table decides."""
    if hero.incapacitated:
        yield f"{hero.subject.does('is')} incapacitated."
    if Status.STAGGERED in hero.statuses:
        yield f"{hero.subject.does('is')} staggered, and can take no actions."
    if hero.lost_limbs and characteristic in _PHYSICAL:
        yield f"{hero.name} has lost their {' and '.join(hero.lost_limbs)}, and can do nothing that needs it."
