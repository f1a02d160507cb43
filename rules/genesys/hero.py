"""A character as the rules see one, and every number derived from the sheet."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from functools import cached_property
from typing import NamedTuple

from rules.genesys.effects import Characteristic, Does, Effect, Status
from rules.genesys.entries import Gear, Power, Talent
from rules.genesys.injuries import WORSE_BY, Injury
from rules.genesys.naming import Subject
from rules.genesys.qualities import RatedQuality, read_qualities
from rules.reasons import Reason, Total, counted

HANDS = 2
MAX_DEFENSE = 4
WORN_ARMOR_RELIEF = 3
BASE_ENCUMBRANCE = 5
MOST_GROUP_RANKS = 5
VEHICLE_TRACKS = {"wounds": "hull trauma", "strain": "system strain"}
_BY_HAND = "set by hand"


class Carry(StrEnum):
    WORN = "worn"  # for a weapon, in hand
    CARRIED = "carried"
    STOWED = "stowed"
    DROPPED = "dropped"

    @property
    def with_them(self) -> bool:
        return self in (Carry.WORN, Carry.CARRIED)


class Condition(IntEnum):
    SOUND = 0
    MINOR = 1
    MODERATE = 2
    MAJOR = 3
    DESTROYED = 4

    @property
    def label(self) -> str:
        return ("undamaged", "minor damage", "moderate damage", "major damage", "destroyed")[self]


@dataclass(frozen=True)
class Belonging:
    id: int
    gear: Gear
    carry: Carry = Carry.CARRIED
    quantity: int = 1
    condition: Condition = Condition.SOUND
    out_of_ammo: bool = False

    @property
    def at_hand(self) -> bool:
        return self.carry.with_them and self.quantity > 0 and self.condition < Condition.MAJOR

    @property
    def in_use(self) -> bool:
        return self.at_hand and self.carry is Carry.WORN

    @property
    def hands_taken(self) -> int:
        return self.gear.hands_needed if self.carry is Carry.WORN and self.quantity else 0

    @property
    def qualities(self) -> tuple[RatedQuality, ...]:
        return read_qualities(self.gear.qualities)

    @property
    def weight(self) -> int:
        if not (self.carry.with_them and self.quantity):
            return 0
        worn_armor = self.gear.kind == "armor" and self.carry is Carry.WORN
        relief = min(WORN_ARMOR_RELIEF, self.gear.encumbrance) if worn_armor else 0
        return self.gear.encumbrance * self.quantity - relief


class HeroTalent(NamedTuple):
    talent: Talent
    choices: tuple[str, ...]  # one for each rank: a characteristic, or blank

    @property
    def ranks(self) -> int:
        return len(self.choices)

    @property
    def name(self) -> str:
        return f"{self.talent.name} {self.ranks}" if self.talent.ranked else self.talent.name

    @property
    def effects(self) -> tuple[Effect, ...]:
        return tuple(effect.times(self.ranks) for effect in self.talent.effects)


class HeroInjury(NamedTuple):
    """An unhealed injury. One whose effect is over is no longer `active`, but still counts."""

    id: int
    injury: Injury
    choice: str = ""  # its limb or characteristic
    active: bool = True

    @property
    def name(self) -> str:
        return f"{self.injury.name} ({self.choice})" if self.choice else self.injury.name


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
    power: Power = Power.NONE
    talents: tuple[HeroTalent, ...] = ()
    injuries: tuple[HeroInjury, ...] = ()
    lost_limbs: tuple[str, ...] = ()
    belongings: tuple[Belonging, ...] = ()
    timed_statuses: tuple[Status, ...] = ()
    pending: tuple[PendingModifier, ...] = ()
    adjustments: Mapping[Does, int] = field(default_factory=dict)
    kind: str = ""  # blank for a player's character; else minion, rival, nemesis or vehicle
    size: int = 1  # of a minion group, before any fell
    silhouette: int = 1
    adversary: int = 0

    @property
    def subject(self) -> Subject:
        return Subject.of(self.name, self.kind)

    @cached_property
    def _standing(self) -> list[tuple[str, Effect]]:
        """Every effect that holds without being called on, with its source."""
        talents = ((each.name, each.effects) for each in self.talents if each.talent.passive)
        injuries = ((each.name, each.injury.effects) for each in self.injuries if each.active)
        items = (
            (item.gear.name, q.effects) for item in self.belongings if item.in_use for q in item.qualities
        )
        pending = ((each.source, (each.effect,)) for each in self.pending)
        return [
            (name, effect) for name, effects in (*talents, *injuries, *items, *pending) for effect in effects
        ]

    def _reasons(self, *kinds: Does) -> Iterator[Reason]:
        yield from (
            Reason(source, effect.amount) for source, effect in self._standing if effect.does in kinds
        )
        yield Reason(_BY_HAND, self.adjustments.get(kinds[0], 0))

    def source_of(self, does: Does) -> str:
        """What imposes an effect that has no amount, if anything does."""
        return next((source for source, effect in self._standing if effect.does is does), "")

    def ranks_with(self, does: Does) -> int:
        return sum(effect.amount for _, effect in self._standing if effect.does is does)

    def ranks_in(self, skill: str) -> int:
        """A minion group has a rank in each of its skills for each member past the first."""
        ranks = self.ranks.get(skill, 0)
        return min(max(self.standing - 1, 0), MOST_GROUP_RANKS) if ranks and self.kind == "minion" else ranks

    def characteristic(self, which: str) -> Total:
        chosen = [
            *(
                (each.talent.name, each.talent.effects)
                for each in self.talents
                for c in each.choices
                if c == which
            ),
            *(
                (each.injury.name, each.injury.effects)
                for each in self.injuries
                if each.active and each.choice == which
            ),
        ]
        moves = (
            (name, e.amount) for name, effects in chosen for e in effects if e.does is Does.CHARACTERISTIC
        )
        return Total.of((which.capitalize(), self.bases[which]), *moves)

    def rating(self, which: str) -> int:
        return max(self.characteristic(which).value, 0)

    @cached_property
    def wound_threshold(self) -> Total:
        source = (
            f"{self.size} minions of {self.wound_base}" if self.kind == "minion" else self._source("Brawn")
        )
        return Total.of((source, self.wound_base * self.size), *self._reasons(Does.WOUND_THRESHOLD))

    def _source(self, characteristic: str) -> str:
        return self.kind.capitalize() or f"Archetype and {characteristic} at creation"

    @cached_property
    def strain_threshold(self) -> Total:
        base = (self._source("Willpower"), self.strain_base)
        return Total.of(base, *self._reasons(Does.STRAIN_THRESHOLD))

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
        return 0 if self.kind == "vehicle" else max(held - HANDS, 0)

    @property
    def armed_for_melee(self) -> bool:
        return any(item.in_use and item.gear.melee and item.gear.kind == "weapon" for item in self.belongings)

    @property
    def soak(self) -> Total:
        armor = [(self.armor.name, self.armor.soak)] if self.armor else []
        return Total.of(("Brawn", self.rating(Characteristic.BRAWN)), *armor, *self._reasons(Does.SOAK))

    def defense(self, *, melee: bool) -> Total:
        provider = (self.armor.name, self.armor.defense) if self.armor else ("No armor", 0)
        stance = Status.GUARDED if melee else Status.COVER
        if stance in self.timed_statuses and not provider[1]:
            provider = (stance.capitalize(), 1)
        increases = self._reasons(Does.MELEE_DEFENSE if melee else Does.RANGED_DEFENSE, Does.DEFENSE)
        total = Total.of(provider, *increases)
        cancelled = self.source_of(Does.NO_DEFENSE)
        kept = 0 if cancelled else min(max(total.value, 0), MAX_DEFENSE)
        return Total.of(total.base, *total.changes, (cancelled or "the limit", kept - total.value))

    @property
    def encumbrance(self) -> Total:
        first, *rest = [(item.gear.name, item.weight) for item in self.belongings if item.weight] or [
            ("Nothing", 0)
        ]
        return Total.of(first, *rest)

    @property
    def encumbrance_threshold(self) -> Total:
        packs = ((item.gear.name, item.gear.capacity) for item in self.belongings if item.at_hand)
        brawn = ("Brawn", self.rating(Characteristic.BRAWN))
        return Total.of(("Base", BASE_ENCUMBRANCE), brawn, *packs, *self._reasons(Does.ENCUMBRANCE_THRESHOLD))

    @property
    def overload(self) -> int:
        return max(self.encumbrance.value - self.encumbrance_threshold.value, 0)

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
        """Each status, with the lasting injury that imposes it, if one does."""
        lasting = {each.injury.lasting_status: each.injury.name for each in self.injuries if each.active}
        held = dict.fromkeys(self.timed_statuses, "") | lasting
        return {status: held[status] for status in Status if status in held}

    @property
    def has_strain(self) -> bool:
        """Minions and rivals take strain as wounds."""
        return self.kind not in ("minion", "rival")

    @property
    def falls_outright(self) -> bool:
        """Past the wound threshold they are defeated, with no injury to roll."""
        return self.kind in ("minion", "rival", "vehicle")

    @property
    def wound_name(self) -> str:
        return "Hull" if self.kind == "vehicle" else "Wounds"

    @property
    def soak_name(self) -> str:
        return "Armor" if self.kind == "vehicle" else "Soak"

    @property
    def incapacitated(self) -> bool:
        spent = self.has_strain and self.strain > self.strain_threshold.value
        return self.wounds > self.wound_threshold.value or spent

    @property
    def defeated(self) -> bool:
        return self.falls_outright and self.incapacitated

    @property
    def standing(self) -> int:
        """How many are left: of a minion group's members, or of anyone else, one."""
        if self.kind == "minion" and not self.defeated:
            return max(self.size - max(self.wounds - 1, 0) // self.wound_base, 1)
        return int(not self.defeated)

    @property
    def rough_state(self) -> str:
        """What anyone can tell by looking."""
        if self.incapacitated:
            return "defeated" if self.defeated else "incapacitated"
        if self.kind == "minion":
            return f"{self.standing} standing"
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
