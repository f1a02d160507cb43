"""Abilities as someone holds them, and the occasions on which their effects apply."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.genesys.effects import Characteristic, Effect, any_that
from rules.genesys.entries import Ability, Gear, Skill, Talent
from rules.genesys.items import Belonging
from rules.genesys.qualities import read_qualities
from rules.genesys.symbols import NetSymbols
from rules.genesys.words import ABOUT_THE_ITEM, GROWTH, Checks, Does, Family, If, Per, When, Who

ARCHETYPES_FIRST = "power"
"""The id of a sheet's first ability, by which requests and stored limits name it."""
BETWEEN_CHOICES = "+"


@dataclass(frozen=True)
class Held:
    """`id` tells it from the holder's others: "talent-parry", "item-7", "item-7-bipod-mount"."""

    id: str
    ability: Ability
    name: str
    ranks: int = 1
    choices: tuple[str, ...] = ()
    item: int = 0
    by: int = 0  # the sheet that put it on its holder
    left_by: str = ""  # the ability or the magic action that did

    @property
    def most_points(self) -> int:
        return self.ability.up_to * self.ranks

    def with_choices(self, effect: Effect) -> Effect | None:
        """Narrowed to what was chosen. None while that is still to be chosen."""
        unnamed = effect.does in GROWTH and not (effect.characteristics or effect.skills)
        if not (unnamed or effect.checks is Checks.CHOSEN):
            return effect
        ratings = tuple(Characteristic(each) for each in self.choices if each in tuple(Characteristic))
        skills = tuple(each for each in self.choices if each not in ratings)
        # Each rank has its own choice, so the amount is not multiplied as well.
        per = Per.ONCE.value if unnamed and effect.per == Per.RANK else effect.per
        chosen = {"characteristics": ratings, "skills": skills, "checks": Checks.ANY, "per": per}
        return effect.model_copy(update=chosen) if self.choices else None


class HeroTalent(NamedTuple):
    talent: Talent
    choices: tuple[str, ...]  # for each rank, what was chosen with it, or blank

    @property
    def ranks(self) -> int:
        return len(self.choices)

    @property
    def name(self) -> str:
        return f"{self.talent.name} {self.ranks}" if self.talent.ranked else self.talent.name

    @property
    def chosen(self) -> tuple[str, ...]:
        return tuple(one for each in self.choices for one in each.split(BETWEEN_CHOICES) if one)

    @property
    def raises(self) -> tuple[str, ...]:
        """The characteristics that it raises for good."""
        return self.chosen if raises_a_characteristic(self.talent) else ()

    @property
    def held(self) -> Held:
        return Held(f"talent-{self.talent.id}", self.talent, self.name, self.ranks, self.chosen)


def raises_a_characteristic(talent: Talent) -> bool:
    lasting = (each for each in talent.effects if each.when is When.ALWAYS and not each.characteristics)
    return any_that(Does.CHARACTERISTIC, lasting)


def held_in(item: Belonging) -> Iterator[Held]:
    """An item's own ability, and those of what is fitted to it."""
    for entry in (item.plain, *item.attachments):
        if entry.effects or not entry.passive:
            effects = tuple(
                each.model_copy(update={"condition": If.ANYWAY}) if each.condition in ABOUT_THE_ITEM else each
                for each in entry.effects
                if item.suits(each)
            )
            key = f"item-{item.id}" if entry is item.plain else f"item-{item.id}-{entry.id}"
            own = entry.model_copy(update={"effects": effects})
            yield Held(key, own, entry.name, choices=item.choices, item=item.id)


def measures_of(net: NetSymbols) -> dict[str, int]:
    successes = max(net.successes, 0)
    return {
        Per.SUCCESS: successes,
        Per.ODD_SUCCESS: (successes + 1) // 2,
        Per.TWO_SUCCESSES: successes // 2,
    }


def kinds_of(skill: Skill | None, weapon: Gear | None = None, *more: str) -> frozenset[str]:
    """The `Checks` that a check is among. `more` may hold other words, which match nothing."""
    kinds: set[str] = {*more}
    if skill:
        kinds.add(Checks.SPELL if skill.group == "magic" else skill.group)
    if weapon:
        ranged = not weapon.melee and not weapon.magic
        its = {
            Checks.ATTACK: True,
            Checks.MELEE: weapon.melee,
            Checks.RANGED: not weapon.melee,
            Checks.UNARMED: weapon.id == "unarmed",
            Checks.PISTOL: ranged and weapon.hands_needed == 1 and not (weapon.thrown or weapon.adds_brawn),
            Checks.GRENADE: ranged and weapon.thrown,
            Checks.MAGIC_ATTACK: weapon.magic,
        }
        kinds.update(kind for kind, holds in its.items() if holds)
    return frozenset(kinds)


@dataclass(frozen=True)
class Occasion:
    """A check, as effects ask about it."""

    skill: str = ""
    characteristic: str = ""
    kinds: frozenset[str] = frozenset()
    facts: Mapping[If, bool] = field(default_factory=dict)  # those left out cannot be told
    item: int = 0  # that it is made with
    ability: str = ""  # that it is made for
    weapon: Gear | None = None

    def fits(self, effect: Effect, held: Held | None = None) -> bool:
        if effect.does.family is Family.WEAPON and not self._has_weapon_for(effect):
            return False
        if effect.skills and self.skill not in effect.skills:
            return False
        if effect.characteristics and self.characteristic not in effect.characteristics:
            return False
        if held and (effect.checks is Checks.ITS or effect.who is Who.ITEM):
            named = (held.ability.id, held.ability.requires)
            return held.item == self.item if held.item else bool(self.ability) and self.ability in named
        return not effect.checks or effect.checks in self.kinds

    def _has_weapon_for(self, effect: Effect) -> bool:
        if self.weapon and effect.does is Does.QUALITY and effect.amount < 0:
            return any(each.quality.id == effect.what for each in read_qualities(self.weapon.qualities))
        return self.weapon is not None


def facts_of(net: NetSymbols) -> dict[If, bool]:
    return {If.THREAT: net.advantage < 0, If.BACKFIRES: net.advantage <= -3 or net.despairs > 0}
