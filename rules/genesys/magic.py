"""A spell: one action with any effects, as a caster with an implement would cast it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from rules.genesys.abilities import Held
from rules.genesys.adversary import Adversary
from rules.genesys.attack import rating_of
from rules.genesys.effects import Effect, amount_of, any_that
from rules.genesys.entries import Ability, Gear, MagicAction, MagicEffect, Skill
from rules.genesys.hero import HANDS, Hero
from rules.genesys.items import Belonging, Carry, changed, further
from rules.genesys.modifiers import Modifier
from rules.genesys.pool import difficulty_name
from rules.genesys.sentences import about, phrase
from rules.genesys.words import Activation, Checks, Does, Lasts, Per, When, Who

HARDEST = 5
HEAVY_ARMOR = 2  # soak
SIMPLE_TOOL = 3  # the highest rarity
COUNTERSPELL = Ability(
    id="counterspell",
    name="Counterspell",
    lasts=Lasts.TURNS,
    effects=(Effect(does=Does.UPGRADE_DIFFICULTY, when=When.USED, who=Who.ENEMIES, checks=Checks.SPELL),),
)
_DISCOUNTED = {"range": Does.RANGE, "targets": Does.MORE_TARGETS, "ally": Does.OBEYS}


def magic_skills(hero: Hero, skills: list[Skill]) -> list[Skill]:
    """Those that they can cast with, the best first."""
    trained = (each for each in skills if each.group == "magic" and hero.ranks_in(each.id))
    return sorted(trained, key=lambda each: -hero.ranks_in(each.id))


def can_use(skill: Skill, part: Ability) -> bool:
    return not part.check_skills or skill.is_among(part.check_skills)


@dataclass(frozen=True)
class Spell:
    action: MagicAction
    effects: tuple[MagicEffect, ...]
    skill: Skill
    caster: Hero
    knowledge: int = 0
    implement: Belonging | None = None
    conjures: Adversary | Gear | None = None

    @property
    def name(self) -> str:
        names = list(dict.fromkeys(each.name for each in self.effects))
        return self.action.name + (f" with {', '.join(names)}" if names else "")

    @property
    def _implement_effects(self) -> list[Effect]:
        return self.implement.plain.at(When.ALWAYS) if self.implement else []

    def _is_discounted(self, effect: MagicEffect, discount: Effect) -> bool:
        if discount.what == "chosen":
            return bool(self.implement) and effect.id in getattr(self.implement, "choices", ())
        if discount.what == "skill":
            return len(effect.check_skills) == 1 and effect.check_skills[0] in discount.skills
        on_a_thing = discount.what == "ally" and isinstance(self.conjures, Gear)
        return not on_a_thing and any(each.does is _DISCOUNTED.get(discount.what) for each in effect.effects)

    def cost_of(self, effect: MagicEffect, *, again: bool = False) -> int:
        """An implement lowers an effect only the first time that it is added."""
        discounts = (each for each in self._implement_effects if each.does is Does.DISCOUNT and not again)
        return max(
            effect.difficulty - sum(each.amount for each in discounts if self._is_discounted(effect, each)), 0
        )

    @cached_property
    def costs(self) -> list[tuple[MagicEffect, int]]:
        return [
            (each, self.cost_of(each, again=each in self.effects[:place]))
            for place, each in enumerate(self.effects)
        ]

    @property
    def difficulty(self) -> tuple[int, str]:
        parts = (f"{each.name} +{cost}" if cost else f"{each.name} free" for each, cost in self.costs)
        total = self.action.difficulty + sum(cost for _, cost in self.costs)
        return total, ", ".join((f"{self.action.name} {self.action.difficulty}", *parts))

    def numbers_of(self, part: Ability) -> list[Effect]:
        """Its effects, with all that is known before the roll filled in."""
        own = {
            Per.KNOWLEDGE.value: self.knowledge,
            Per.CASTING.value: self.caster.rating(self.skill.characteristic),
        }
        return [each.measured(own) for each in self.caster.resolved(Held("", part, part.name), part.effects)]

    def about(self, part: Ability) -> str:
        """In this caster's own numbers, where it has any."""
        own = any(each.per in (Per.KNOWLEDGE, Per.CASTING) for each in part.effects)
        return ", ".join(map(phrase, self.numbers_of(part))) if own else about(part)

    @cached_property
    def ability(self) -> Ability:
        """The whole of it, as one ability."""
        effects = [each for part in (self.action, *self.effects) for each in self.numbers_of(part)]
        shared = {name: getattr(self.action, name) for name in Ability.model_fields}
        own = {"effects": tuple(each for each in effects if each.amount), "activation": Activation.ACTION}
        stays = any_that(Does.STAYS, self._implement_effects) and any_that(Does.OBEYS, effects)
        if stays and isinstance(self.conjures, Adversary):
            own["lasts"] = Lasts.ENCOUNTER
        reach = further(self.action.reach, effects) if self.action.reach else ""
        whole = shared | own | {"reach": reach, "check_skills": (self.skill.id,), "summary": "", "text": ""}
        return Ability.model_construct(**whole)

    def has(self, does: Does) -> bool:
        return any_that(does, self.ability.effects)

    @property
    def weapon(self) -> Gear:
        """What an attack hits with. It has no crit rating of its own, so that only a Triumph injures."""
        damage = self.caster.rating(self.skill.characteristic) + (
            self.implement.gear.damage if self.implement else 0
        )
        bare = Gear(
            id="spell",
            name=self.name[:120],
            kind="weapon",
            magic=True,
            skill=self.skill.id,
            damage=min(damage, 99),
            range=self.action.reach or "short",
            hands="natural",
        )
        return changed(bare, [(self.name, each) for each in self.ability.at(When.ROLL)])

    @property
    def objections(self) -> Iterator[str]:
        """What the GM can overrule."""
        if not self.caster.ranks_in(self.skill.id):
            yield f"Casting with {self.skill.name} takes a rank in it."
        for part in dict.fromkeys((self.action, *self.effects)):
            if not can_use(self.skill, part):
                yield f"{part.name} cannot be cast with {self.skill.name}."
        if (difficulty := self.difficulty[0]) > HARDEST:
            yield (
                f"That makes the difficulty {difficulty}, and a spell stops at {HARDEST}: "
                f"{difficulty_name(HARDEST)}."
            )
        alone = next((each for each in self.effects if each.one_target), None)
        if alone and self.has(Does.MORE_TARGETS):
            yield f"{alone.name} works on one target only."
        if self.conjures and not self.can_conjure(self.conjures):
            yield f"{self.conjures.name} is too much for this spell. Add a larger summon."

    def can_conjure(self, entry: Adversary | Gear) -> bool:
        return 0 < summon_size(entry) <= amount_of(Does.SUMMON, self.ability.effects)

    @property
    def penalties(self) -> Iterator[Modifier]:
        caster, setback = self.caster, Effect(does=Does.SETBACK)
        in_hand = self.implement is not None and self.implement.carry is Carry.WORN
        full = sum(each.hands_taken for each in caster.belongings) >= HANDS and not in_hand
        shield = any(rating_of(each.gear, "deflection") for each in caster.belongings if each.hands_taken)
        heavy = shield or (caster.armor is not None and caster.armor.soak >= HEAVY_ARMOR)
        yield Modifier("no-hand", "No free hand", (setback,), on=full)
        yield Modifier("heavy-armor", "Heavy armor or a shield", (setback,), on=heavy)
        yield Modifier("silenced", "Cannot speak", (setback.times(2),), on=False)
        yield Modifier("distracted", "Hard to concentrate", (Effect(does=Does.UPGRADE_DIFFICULTY),), on=False)


def summon_size(entry: Adversary | Gear) -> int:
    """How large a summon it takes, from 1 to 3. 0 if no spell can conjure it."""
    if isinstance(entry, Adversary):
        if entry.kind not in ("minion", "rival") or entry.silhouette > 3:
            return 0
        return 3 if entry.silhouette > 1 else 2 if entry.kind == "rival" else 1
    if entry.kind == "weapon":
        return max(entry.hands_needed, 1) if entry.melee else 0
    is_tool = entry.kind == "gear" and not (entry.implant or entry.implement or entry.autohealer)
    return 0 if not is_tool else 1 if entry.rarity <= SIMPLE_TOOL else 2
