"""A character as the rules see one, and every number derived from the sheet."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from rules.genesys.abilities import ARCHETYPES_FIRST, Held, HeroTalent, Occasion, held_in, kinds_of
from rules.genesys.effects import Characteristic, Effect, Status
from rules.genesys.entries import Ability, Gear, Talent
from rules.genesys.injuries import WORSE_BY, Injury
from rules.genesys.items import Belonging, Carry, changed
from rules.genesys.naming import Subject
from rules.genesys.vehicles import BLIND_HANDLING, FASTEST, Component, Craft
from rules.genesys.words import GROWTH, Does, If, Per, When, Who
from rules.reasons import Reason, Total, counted

HANDS = 2
MAX_DEFENSE = 4
MOST_FROM_IMPLANTS = {Does.WOUND_THRESHOLD: 2}  # and 1 of any other number
BASE_ENCUMBRANCE = 5
MOST_GROUP_RANKS = 5
SMALL_FLYER = 3
STASH = "stash"
VEHICLE_TRACKS = {"wounds": "hull trauma", "strain": "system strain"}
_BY_HAND = "set by hand"


class HeroInjury(NamedTuple):
    """An unhealed injury. One whose effect is over is no longer `active`, but still counts."""

    id: int
    injury: Injury
    choice: str = ""  # its limb or characteristic
    active: bool = True

    @property
    def name(self) -> str:
        return f"{self.injury.name} ({self.choice})" if self.choice else self.injury.name

    @property
    def held(self) -> Held:
        choices = (self.choice,) if self.choice in tuple(Characteristic) else ()
        return Held(f"injury-{self.id}", self.injury.ability, self.name, choices=choices)


class PendingModifier(NamedTuple):
    """An entry in the queue of pending modifiers."""

    id: int
    source: str
    effect: Effect


@dataclass(frozen=True)
class Hero:
    name: str
    bases: Mapping[str, int]
    ranks: Mapping[str, int] = field(default_factory=dict)
    wound_base: int = 10  # with Brawn as it stood when creation ended
    strain_base: int = 10
    wounds: int = 0
    strain: int = 0
    abilities: tuple[Ability, ...] = ()
    ongoing: tuple[Held, ...] = ()
    talents: tuple[HeroTalent, ...] = ()
    injuries: tuple[HeroInjury, ...] = ()
    lost_limbs: tuple[str, ...] = ()
    belongings: tuple[Belonging, ...] = ()
    timed_statuses: tuple[Status, ...] = ()
    pending: tuple[PendingModifier, ...] = ()
    adjustments: Mapping[Does, int] = field(default_factory=dict)
    kind: str = ""  # blank for a player's character; else minion, rival, nemesis, vehicle or stash
    size: int = 1  # of a minion group, before any fell
    silhouette: int = 1
    adversary: int = 0
    craft: Craft | None = None
    lent: tuple[Held, ...] = ()  # to a vehicle, by its pilot
    find_talent: Callable[[str], Talent | None] = field(default=lambda key: None, compare=False)

    @property
    def subject(self) -> Subject:
        return Subject.of(self.name, self.kind)

    @cached_property
    def held(self) -> tuple[Held, ...]:
        """Every ability that is in force or could be called on."""
        own = (
            Held(f"ability-{each.id}" if place else ARCHETYPES_FIRST, each, each.name)
            for place, each in enumerate(self.abilities)
        )
        items = (held for item in self.belongings if item.in_force for held in held_in(item))
        injuries = (each.held for each in self.injuries if each.active and each.injury.effects)
        others = (*own, *injuries, *items, *self.ongoing, *self.lent)
        return (*(each.held for each in self._with_granted(others)), *others)

    def _with_granted(self, others: Iterable[Held]) -> Iterable[HeroTalent]:
        talents = {each.talent.id: each for each in self.talents}
        for held in (*(each.held for each in self.talents), *others):
            for effect in held.ability.effects:
                granted = effect.does is Does.TALENT and effect.when is When.ALWAYS
                if granted and (talent := self.find_talent(effect.what)):
                    had = talents.get(talent.id, HeroTalent(talent, ())).choices
                    more = ("",) * effect.measured({Per.RANK: held.ranks}).amount
                    talents[talent.id] = HeroTalent(talent, (*had, *more)[: None if talent.ranked else 1])
        return (each for each in talents.values() if each.ranks)

    @property
    def for_a_vehicle(self) -> Iterator[Held]:
        """What they bring to one that they pilot, as its own sheet reads that."""
        for held in self.held:
            lent = self.resolved(held, (each for each in held.ability.effects if each.who is Who.VEHICLE))
            if own := tuple(
                each.model_copy(update={"who": Who.SELF}) for each in lent if each.when is not When.USED
            ):
                yield Held(f"pilot-{held.id}", held.ability.model_copy(update={"effects": own}), held.name)

    def is_under(self, ability: Ability) -> bool:
        return any(each.left_by == ability.id for each in self.ongoing)

    def holding(self, key: str) -> Held | None:
        return next((each for each in self.held if each.id == key), None)

    def belonging(self, item_id: int | None) -> Belonging | None:
        return next((each for each in self.belongings if each.id == item_id), None)

    def measure(self, per: str, held: Held, *, bare: bool = False) -> int | None:
        """None for what only a roll or a payment can tell. `bare` leaves out what effects add."""
        if per in (Per.ONCE, Per.RANK):
            return held.ranks if per == Per.RANK else 1
        if per == Per.CHOICE:
            per = next((each for each in held.choices if each in self.bases), "")
            if not per:
                return 0
        if per in self.bases:
            return self.bases[per] if bare else self.rating(per)
        kind, _, skill = per.partition(":")
        if kind == "skill":
            return self.ranks.get(skill, 0) if bare else self.ranks_in(skill)
        return None

    def resolved(self, held: Held, effects: Iterable[Effect], *, bare: bool = False) -> list[Effect]:
        """With the holder's choices and numbers filled in."""
        chosen = filter(None, map(held.with_choices, effects))
        factors = ((each, self.measure(each.per, held, bare=bare)) for each in chosen)
        return [each if factor is None else each.times(factor) for each, factor in factors]

    def _always(self, *, growth: bool) -> list[tuple[Held, Effect]]:
        """Characteristics and ranks are worked out first, since other amounts can depend on them."""
        found, from_implants = [], Counter[object]()
        for held in self.held:
            wanted = [
                each
                for each in held.ability.effects
                if each.when is When.ALWAYS and (each.does in GROWTH) == growth
            ]
            for effect in self.resolved(held, wanted, bare=growth):
                if isinstance(held.ability, Gear) and held.ability.implant and effect.amount > 0:
                    number = (effect.does, effect.characteristics, effect.skills)
                    amount = min(
                        effect.amount, MOST_FROM_IMPLANTS.get(effect.does, 1) - from_implants[number]
                    )
                    from_implants[number] += amount
                    effect = effect.model_copy(update={"amount": amount})
                if effect.amount:
                    found.append((held, effect))
        return found

    @cached_property
    def _growth(self) -> list[tuple[Held, Effect]]:
        return self._always(growth=True)

    @cached_property
    def always(self) -> list[tuple[Held, Effect]]:
        """Every effect that needs no paying for."""
        return [*self._growth, *self._always(growth=False)]

    @cached_property
    def _standing(self) -> list[tuple[str, Effect]]:
        """Those that bear on the sheet's own numbers, with their sources."""
        own = ((held.name, effect) for held, effect in self.always if _is_plainly_own(effect))
        items = (
            (item.gear.name, effect)
            for item in self.belongings
            if item.in_use
            for quality in item.qualities
            for effect in quality.effects
        )
        return [*own, *items, *((each.source, each.effect) for each in self.pending)]

    def standing_effects(self, does: Does) -> list[Effect]:
        return [effect for _, effect in self._standing if effect.does is does]

    def holds(self, condition: If) -> bool | None:
        """None for one that is not about this sheet."""
        exhausted = self.has_strain and self.strain > self.strain_threshold.value
        return {
            If.ANYWAY: True,
            If.ARMED: self.armed_for_melee,
            If.STRAINED: 2 * self.strain > self.strain_threshold.value,
            If.DOWN: self.past_a_threshold,
            If.EXHAUSTED: exhausted,
            If.STANDING: not self.incapacitated,
            If.UNBURNT: Status.BURNING not in self.timed_statuses
            and all(each.left_by != "fire" for each in self.ongoing),
            If.SMALL_FLYER: self.craft is not None
            and self.craft.control_skill == "piloting"
            and self.silhouette <= SMALL_FLYER,
        }.get(condition)

    def _reasons(self, *kinds: Does) -> Iterator[Reason]:
        yield from (
            Reason(source, effect.amount) for source, effect in self._standing if effect.does in kinds
        )
        yield Reason(_BY_HAND, self.adjustments.get(kinds[0], 0))

    def source_of(self, does: Does) -> str:
        """What imposes an effect that has no amount, if anything does."""
        return next((source for source, effect in self._standing if effect.does is does), "")

    def ranks_with(self, does: Does) -> int:
        return sum(effect.amount for effect in self.standing_effects(does))

    def ranks_in(self, skill: str) -> int:
        """A minion group has a rank in each of its skills for each member past the first."""
        ranks = self.ranks.get(skill, 0)
        if ranks and self.grouped:
            return min(max(self.standing - 1, 0), MOST_GROUP_RANKS)
        for _, effect in self._growth:
            if effect.does is Does.RANKS and skill in effect.skills and _is_plainly_own(effect):
                ranks = effect.moved(ranks)
        return max(ranks, 0)

    def characteristic(self, which: str) -> Total:
        value, moves = self.bases[which], []
        for held, effect in self._growth:
            if effect.does is Does.CHARACTERISTIC and _is_plainly_own(effect):
                for _ in (each for each in effect.characteristics if each == which):
                    moves.append((held.ability.name, effect.moved(value) - value))
                    value = effect.moved(value)
        return Total.of((which.capitalize(), self.bases[which]), *moves)

    @property
    def apparent_silhouette(self) -> int:
        return max(self.silhouette + self.ranks_with(Does.SILHOUETTE), 0)

    def rating(self, which: str) -> int:
        return max(self.characteristic(which).value, 0)

    @cached_property
    def wound_threshold(self) -> Total:
        members = "vehicles" if self.craft else "minions"
        source = f"{self.size} {members} of {self.wound_base}" if self.grouped else self._source("Brawn")
        return Total.of((source, self.wound_base * self.size), *self._reasons(Does.WOUND_THRESHOLD))

    def _source(self, characteristic: str) -> str:
        return self.kind.capitalize() or f"Archetype and {characteristic} at creation"

    @cached_property
    def strain_threshold(self) -> Total:
        base = (self._source("Willpower"), self.strain_base)
        return Total.of(base, *self._reasons(Does.STRAIN_THRESHOLD), ("Implants", -self._implant_strain))

    @property
    def _implant_strain(self) -> int:
        """A pair of arms, legs or eyes counts once. One that is broken still counts."""
        installed = [each for each in self.belongings if each.plain.implant and each.carry is Carry.WORN]
        parts = {each.id if each.plain.implant == "other" else each.plain.implant for each in installed}
        return 0 if self.source_of(Does.FREE_IMPLANTS) else len(parts)

    @property
    def armor(self) -> Gear | None:
        return next(
            (item.gear for item in self.belongings if item.gear.kind == "armor" and item.in_use), None
        )

    @property
    def autohealers(self) -> list[Belonging]:
        return [item for item in self.belongings if item.gear.autohealer and item.at_hand]

    @property
    def hands_short(self) -> int:
        """By how many hands what is held is too much. A vehicle's weapons are mounted."""
        held = sum(item.hands_taken for item in self.belongings)
        return 0 if self.is_a_thing else max(held - HANDS, 0)

    @property
    def armed_for_melee(self) -> bool:
        return any(item.in_use and item.gear.melee and item.gear.kind == "weapon" for item in self.belongings)

    @property
    def soak(self) -> Total:
        if self.craft:
            total = Total.of(("Brawn", self.bases[Characteristic.BRAWN]), *self._reasons(Does.SOAK))
            hull = self.compromised.get(Component.HULL, "")
            return Total.of(("Armor", total.value), (hull, -total.value if hull else 0))
        armor = [(self.armor.name, self.armor.soak)] if self.armor else []
        return Total.of(("Brawn", self.rating(Characteristic.BRAWN)), *armor, *self._reasons(Does.SOAK))

    def defense(self, *, melee: bool) -> Total:
        provider = (self.armor.name, self.armor.defense) if self.armor else ("No armor", 0)
        stance = Status.GUARDED if melee else Status.COVER
        others = [(source, each.amount) for source, each in self._standing if each.does is Does.BASE_DEFENSE]
        if stance in self.timed_statuses:
            others.append((stance.capitalize(), 1))
        provider = max(provider, *others, key=lambda each: each[1]) if others else provider
        increases = self._reasons(Does.MELEE_DEFENSE if melee else Does.RANGED_DEFENSE, Does.DEFENSE)
        total = Total.of(provider, *increases)
        cancelled = self.source_of(Does.NO_DEFENSE) or self.compromised.get(Component.DEFENSES, "")
        kept = 0 if cancelled else min(max(total.value, 0), MAX_DEFENSE)
        return Total.of(total.base, *total.changes, (cancelled or "the limit", kept - total.value))

    @property
    def encumbrance(self) -> Total:
        """A vehicle's is its cargo."""
        weights = [(item.gear.name, item.weight) for item in self.belongings]
        if self.craft:
            cargo = (item for item in self.belongings if item.carry is not Carry.WORN)
            weights = [(item.gear.name, item.gear.encumbrance * item.quantity) for item in cargo]
        first, *rest = [each for each in weights if each[1]] or [("Nothing", 0)]
        return Total.of(first, *rest)

    @property
    def encumbrance_threshold(self) -> Total:
        if self.craft:
            return Total.of(("Cargo capacity", self.craft.cargo), *self._reasons(Does.ENCUMBRANCE_THRESHOLD))
        packs = ((item.gear.name, item.gear.capacity) for item in self.belongings if item.at_hand)
        brawn = ("Brawn", self.rating(Characteristic.BRAWN))
        return Total.of(("Base", BASE_ENCUMBRANCE), brawn, *packs, *self._reasons(Does.ENCUMBRANCE_THRESHOLD))

    @property
    def overload(self) -> int:
        return 0 if self.is_a_thing else max(self.encumbrance.value - self.encumbrance_threshold.value, 0)

    @property
    def no_free_maneuver(self) -> str:
        """Why there is none, or blank."""
        weighed_down = self.overload and self.overload >= self.rating(Characteristic.BRAWN)
        return self.source_of(Does.NO_FREE_MANEUVER) or ("Encumbered" if weighed_down else "")

    @property
    def injury_roll(self) -> Total:
        """What is added to the next critical injury suffered."""
        unhealed = counted(len(self.injuries), "unhealed injury", "unhealed injuries")
        return Total.of(
            ("d100", 0), (unhealed, WORSE_BY * len(self.injuries)), *self._reasons(Does.INJURY_ROLL)
        )

    @property
    def statuses(self) -> dict[Status, str]:
        """Each status, with the lasting injury or the spell that imposes it, if one does."""
        lasting = {each.injury.lasting_status: each.injury.name for each in self.injuries if each.active}
        spells = {each.what: source for source, each in self._standing if each.does is Does.STATUS}
        held: dict[Any, str] = {**dict.fromkeys(self.timed_statuses, ""), **spells, **lasting}
        if self.source_of(Does.UNHINDERED):
            held.pop(Status.IMMOBILIZED, None)
        return {status: held[status] for status in Status if status in held}

    @property
    def is_a_thing(self) -> bool:
        return self.kind in ("vehicle", STASH)

    @property
    def grouped(self) -> bool:
        """Minions, or vehicles that minions crew."""
        return self.kind == "minion" or (self.craft is not None and self.craft.minions)

    @property
    def has_strain(self) -> bool:
        """Minions and rivals take strain as wounds."""
        return not self.falls_outright

    @property
    def falls_outright(self) -> bool:
        """Past the wound threshold they are defeated, with no injury to roll."""
        return self.grouped or self.kind == "rival"

    @cached_property
    def compromised(self) -> dict[Component, str]:
        return self.craft.compromised(disabled=self.past_a_threshold) if self.craft else {}

    @property
    def top_speed(self) -> int:
        own = self.craft.top_speed if self.craft else 0
        return min(max(own + self.ranks_with(Does.TOP_SPEED), 0), FASTEST)

    @property
    def speed(self) -> int:
        return min(self.craft.speed, self.top_speed) if self.craft else 0

    @property
    def handling(self) -> int:
        own = self.craft.handling if self.craft else 0
        return min(own, BLIND_HANDLING) if Component.NAVIGATION in self.compromised else own

    def jam(self, item_id: int) -> str:
        """What keeps one of a vehicle's weapons from firing, or blank."""
        its_own = self.craft and item_id in self.craft.jammed
        return "Weapons Damaged" if its_own else self.compromised.get(Component.WEAPONS, "")

    @property
    def strain_name(self) -> str:
        return "System" if self.kind == "vehicle" else "Strain"

    @property
    def wound_name(self) -> str:
        return "Hull" if self.kind == "vehicle" else "Wounds"

    @property
    def soak_name(self) -> str:
        return "Armor" if self.kind == "vehicle" else "Soak"

    @property
    def past_a_threshold(self) -> bool:
        spent = self.has_strain and self.strain > self.strain_threshold.value
        return self.wounds > self.wound_threshold.value or spent

    @property
    def incapacitated(self) -> bool:
        return self.wrecked or (self.past_a_threshold and not self.source_of(Does.STAY_UP))

    @property
    def wrecked(self) -> bool:
        return self.craft is not None and self.craft.destroyed

    @property
    def defeated(self) -> bool:
        return self.wrecked or (self.falls_outright and self.incapacitated)

    @property
    def standing(self) -> int:
        """How many are left: of a minion group's members, or of anyone else, one."""
        if self.grouped and not self.defeated:
            return max(self.size - max(self.wounds - 1, 0) // self.wound_base, 1)
        return int(not self.defeated)

    @property
    def rough_state(self) -> str:
        """What anyone can tell by looking."""
        if self.incapacitated and self.craft:
            return "destroyed" if self.defeated else "disabled"
        if self.incapacitated:
            return "defeated" if self.defeated else "incapacitated"
        if self.grouped:
            return f"{self.standing} {'left' if self.craft else 'standing'}"
        if self.has_strain and self.strain and not self.wounds:
            return "strained but intact" if self.kind == "vehicle" else "strained but unwounded"
        words = (
            ("intact", "damaged", "badly damaged")
            if self.kind == "vehicle"
            else ("unhurt", "hurt", "badly hurt")
        )
        return words[(self.wounds > 0) + (2 * self.wounds > self.wound_threshold.value)]

    @property
    def strain_objection(self) -> str:
        """Why they cannot spend strain by choice, or blank."""
        source = self.source_of(Does.NO_STRAIN_BY_CHOICE)
        return f"{self.name} cannot spend strain by choice: {source}." if source else ""

    @property
    def has_medical_tools(self) -> bool:
        return any(item.gear.medical and item.at_hand for item in self.belongings)

    @property
    def mended_with(self) -> str:
        """The skill that treats their wounds and injuries."""
        named = (skill for each in self.standing_effects(Does.MENDED_WITH) for skill in each.skills)
        return next(named, "medicine")

    @property
    def recovery_skills(self) -> tuple[str, ...]:
        more = (skill for each in self.standing_effects(Does.RECOVER_WITH) for skill in each.skills)
        return tuple(dict.fromkeys(("cool", "discipline", *more)))

    def wielded(self, item: Belonging) -> Gear:
        """A weapon, with what its holder's own abilities always make of its qualities."""
        occasion = Occasion(item.gear.skill, kinds=kinds_of(None, item.gear), item=item.id, weapon=item.gear)
        own = [
            (held.name, effect)
            for held, effect in self.always
            if effect.does is Does.QUALITY and _is_plainly_own(effect) and occasion.fits(effect, held)
        ]
        return changed(item.gear, own)


def _is_plainly_own(effect: Effect) -> bool:
    return effect.who is Who.SELF and not (effect.against or effect.condition or effect.story)
