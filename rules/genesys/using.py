"""An ability as one holder uses it: with their numbers filled in, and whatever improves it."""

from collections.abc import Iterable, Mapping, Sequence

from rules.genesys.abilities import Held
from rules.genesys.effects import Effect, any_that
from rules.genesys.entries import Ability
from rules.genesys.hero import Hero
from rules.genesys.words import LASTING, Does, Family, If, Lasts, Per, When, Who

MOST_TURNS = 20
_KEPT_WHILE_IT_LASTS = (Does.STATUS, Does.NOTE)


def with_targets_counted(ability: Ability, targets: Effect) -> Ability:
    """How many it reaches becomes an effect like those that add more."""
    reaches = ability.aim or any_that(Does.SUMMON, ability.effects)
    return ability.model_copy(update={"effects": (*ability.effects, targets)}) if reaches else ability


def as_used(hero: Hero, held: Held, points: int = 0) -> Ability:
    """What is left open is what only a roll can tell."""
    ability = held.ability
    values = {name: getattr(ability, name) for name in Ability.model_fields} | {"summary": "", "text": ""}
    effects = hero.resolved(held, (each for each in ability.effects if each.when is not When.ALWAYS))
    values["effects"] = tuple(each.measured({Per.PAID: points}) for each in effects)
    if (factor := hero.measure(ability.turns_per, held)) is not None:
        values |= {"turns": min(max(ability.turns * factor, 1), MOST_TURNS), "turns_per": Per.ONCE.value}
        values["lasts"] = ability.lasts if factor else Lasts.INSTANT
    (targets,) = hero.resolved(held, [Effect(does=Does.MORE_TARGETS, when=When.USED, per=ability.targets)])
    return with_targets_counted(Ability.model_construct(**values), targets.measured({Per.PAID: points}))


def with_improvements(hero: Hero, held: Held, points: int = 0) -> list[Ability]:
    improving = (
        each
        for each in hero.held
        if each.ability.passive and each.ability.requires and f"talent-{each.ability.requires}" == held.id
    )
    return [as_used(hero, held, points), *(as_used(hero, each) for each in improving)]


def most_targets(abilities: Iterable[Ability], measures: Mapping[str, int]) -> int | None:
    """None while that waits on a roll."""
    counts = [
        effect.measured(measures)
        for each in abilities
        for effect in each.effects
        if effect.does is Does.MORE_TARGETS and not effect.price
    ]
    return sum(each.amount for each in counts) if all(each.per == Per.ONCE for each in counts) else None


def lasts(effect: Effect, ability: Ability) -> bool:
    """Whether it sits on a sheet, as against happening once."""
    if effect.when is not When.USED:
        return True
    return effect.does.family in LASTING or (effect.does in _KEPT_WHILE_IT_LASTS and bool(ability.lasts))


def as_ongoing(effects: Iterable[Effect]) -> list[Effect]:
    """As the sheet that they sit on reads them."""
    return [
        each.model_copy(
            update={
                "when": When.ALWAYS if each.when in (When.USED, When.ROLL) else each.when,
                "who": Who.SELF if each.who is Who.TARGET else each.who,
                "condition": If.ANYWAY if _is_asked_once(each) else each.condition,
                "price": "",
                "bound": None if each.price else each.bound,
            }
        )
        for each in effects
    ]


def _is_asked_once(effect: Effect) -> bool:
    return effect.when is When.USED and effect.does.family not in (Family.CHECK, Family.WEAPON)


def that_hold(hero: Hero, effects: Sequence[Effect]) -> list[Effect]:
    """Without those whose condition fails as the ability is used."""
    return [each for each in effects if not _is_asked_once(each) or hero.holds(each.condition) is not False]


def untimely(hero: Hero, ability: Ability) -> str:
    """Why using it now would be for nothing, or blank."""
    effects = [each for each in ability.at(When.USED) if each.does is not Does.MORE_TARGETS]
    for effect in () if ability.check_skills else effects:
        if effect.condition in (If.DOWN, If.EXHAUSTED) and not hero.holds(effect.condition):
            return f"{ability.name} is for when {hero.subject.does('is')} {effect.condition.label}."
    for does, track, hurt in (
        (Does.HEAL_STRAIN, "strain", hero.strain),
        (Does.HEAL_WOUNDS, "wounds", hero.wounds),
    ):
        if effects and not hurt and all((each.does, each.who) == (does, Who.SELF) for each in effects):
            return f"{hero.subject.does('has')} no {track} to heal."
    return ""
