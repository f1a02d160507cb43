"""What is chosen as a talent or an item is gained."""

from collections.abc import Collection, Sequence

from rules.genesys.catalogue import Catalogue
from rules.genesys.effects import Characteristic
from rules.genesys.entries import Ability, MagicEffect, Skill
from rules.genesys.words import Choose
from rules.reasons import counted

Options = list[tuple[str, str]]
_EFFECT_COSTS = (1, 1, 2)  # of the first spell effect that is chosen, the second and the third


def _effect_name(effect: MagicEffect, catalogue: Catalogue) -> str:
    return f"{effect.name} ({', '.join(catalogue.name_of('action', each) for each in effect.actions)})"


def _options(ability: Ability, catalogue: Catalogue, place: int) -> Options:
    if ability.choice is Choose.EFFECT:
        effects = (each for each in catalogue.offered(MagicEffect) if each.difficulty == _EFFECT_COSTS[place])
        return [(each.id, _effect_name(each, catalogue)) for each in effects]
    if ability.choice in (Choose.SKILL, Choose.MUNDANE):
        barred = ("combat", "magic") if ability.choice is Choose.MUNDANE else ()
        return [(each.id, each.name) for each in catalogue.skills if each.group not in barred]
    ratings = list(Characteristic)[: 2 if ability.choice is Choose.PHYSICAL else None]
    return [(each.value, each.capitalize()) for each in ratings]


def slots(
    ability: Ability, catalogue: Catalogue, rank: int = 1, taken: Collection[str] = ()
) -> list[Options]:
    """The options for each choice that a rank brings."""
    count = 0 if not ability.choice else ability.choice_count if rank == 1 else ability.choice_later
    return [
        [each for each in _options(ability, catalogue, place) if each[0] not in taken]
        for place in range(count)
    ]


def choice_objection(
    ability: Ability, chosen: Sequence[str], catalogue: Catalogue, rank: int = 1, taken: Collection[str] = ()
) -> str:
    """Why these cannot be chosen, or blank."""
    wanted, noun = slots(ability, catalogue, rank), ability.choice.label
    if len(chosen) != len(wanted):
        needs = f"needs {counted(len(wanted), 'choice')} of {noun}" if wanted else "has nothing to choose"
        return f"{ability.name} {needs}."
    for key, options in zip(chosen, wanted, strict=True):
        if key not in dict(options):
            return f"{ability.name} cannot take “{key[:40]}” as its {noun}."
    if len({*chosen, *taken}) < len(chosen) + len(set(taken)):
        return f"{ability.name} takes a different {noun} each time."
    if ability.choice is Choose.EFFECT:
        lists = [catalogue.get(MagicEffect, key).check_skills for key in chosen]
        if not any(all(not each or skill.is_among(each) for each in lists) for skill in catalogue.all(Skill)):
            return f"The effects of {ability.name} must all belong to one magic skill."
    return ""


def names_of(ability: Ability, chosen: Sequence[str], catalogue: Catalogue) -> str:
    kind = "effect" if ability.choice is Choose.EFFECT else "skill"
    return ", ".join(
        each.capitalize() if each in tuple(Characteristic) else catalogue.name_of(kind, each)
        for each in chosen
    )
