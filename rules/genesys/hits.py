"""A hit against soak, and the choices that are made between an attack's roll and its landing."""

from collections.abc import Collection, Mapping
from typing import Annotated, Any, NamedTuple

from pydantic import Field, model_validator

from rules.genesys.abilities import Held
from rules.genesys.attack import rating_of
from rules.genesys.effects import Characteristic, Effect, summed
from rules.genesys.entries import Gear
from rules.genesys.hero import VEHICLE_TRACKS, Hero
from rules.genesys.sentences import cost_in_words, phrase
from rules.genesys.upgrading import upgraded_plan
from rules.reasons import Reason, counted
from rules.values import Frozen

VEHICLE_SCALE = 10
NO_TARGET = 0
NOBODY = Hero(name="the target", bases=dict.fromkeys(Characteristic, 0))
SECOND_WEAPON_COST = "aa"

# Active qualities that do something to one target that was hit.
ON_A_HIT = ("burn", "concussive", "disorient", "ensnare", "knockdown", "stun")
ACTIVE = (*ON_A_HIT, "auto-fire", "blast", "guided", "linked", "sunder")


def activation_cost(
    quality: str, *, hit: bool = True, silhouette: int = 1, rulebook: Collection[str] = ()
) -> str:
    """In symbol letters. One Triumph pays for any."""
    if quality == "sunder":
        return "a"
    if quality == "guided" or not hit:
        return "aaa"
    by_size = quality == "knockdown" and quality in rulebook
    return "aa" + "a" * (silhouette - 1) if by_size else "aa"


class Purchase(Frozen):
    """`what` is a quality's id, "critical", "second" or "disable"."""

    what: str
    on: int = NO_TARGET
    hit: int = 0
    item: int = 0
    pay: str = ""

    @property
    def key(self) -> str:
        return f"{self.what}-{self.on}-{self.hit}-{self.item}"


class HitUse(Frozen):
    """An ability that the attacker or a defender uses on a hit. `hit` counts the hits on that defender."""

    who: int
    ability: str
    hit: int = 0
    pay: str = ""

    @property
    def key(self) -> tuple[int, str, int]:
        return self.who, self.ability, self.hit


class Usable(NamedTuple):
    use: HitUse
    held: Held
    effects: list[Effect]
    of_several: bool = False  # hits that it could answer

    def __str__(self) -> str:
        parts = (*map(phrase, summed(self.effects)), cost_in_words(self.held.ability))
        which = f" (hit {self.use.hit + 1})" if self.of_several else ""
        return f"{self.held.ability.name}{which}: {', '.join(filter(None, parts))}"


class Plan(Frozen):
    """Everything chosen between the roll and Apply."""

    purchases: tuple[Purchase, ...] = ()
    target: int = NO_TARGET  # given after the roll, to an attack that had none
    damage: Annotated[int, Field(ge=0, le=999)] | None = None  # the GM's figure for each hit, before soak
    caught: tuple[int, ...] | None = None  # the GM's choice of who is in a blast
    uses: tuple[HitUse, ...] = ()
    # The system strain that a braced target takes, to lessen the first hit on it, and its critical hit.
    braced: Annotated[int, Field(ge=0, le=10)] = 0
    braced_critical: Annotated[int, Field(ge=0, le=10)] = 0
    ready: bool = False  # the attacker has finished choosing

    @model_validator(mode="before")
    @classmethod
    def _in_todays_shape(cls, data: Any) -> Any:
        return upgraded_plan(data) if isinstance(data, dict) else data

    def reserved(self, letter: str) -> int:
        paid = [each.pay for each in self.purchases] + [each.pay for each in self.uses]
        return "".join(paid).count(letter)


class Offer(NamedTuple):
    purchase: Purchase
    name: str
    cost: str

    def payments(self, balance: Mapping[str, int]) -> list[str]:
        return [price for price in dict.fromkeys((self.cost, "T")) if balance[price[0]] >= len(price)]

    def likely_payments(self, balance: Mapping[str, int]) -> list[str]:
        """A Triumph is offered beside advantage only for a critical injury."""
        payments = self.payments(balance)
        return payments if self.purchase.what == "critical" else payments[:1]


class Hit(NamedTuple):
    on: int
    weapon: Gear
    damage: int  # before soak, at a person's scale
    soak: int
    lessened: tuple[Reason, ...] = ()  # before soak
    raised: tuple[str, ...] = ()  # the abilities that are counted in its damage
    scale: int = 1  # of the target
    members: int = 1  # of a minion group, in a blast
    blast: bool = False
    ignored: int = 0  # soak that Pierce or Breach got past
    doubled_by: str = ""  # an ability, on damage that goes to strain
    weapon_scale: int = 1

    @property
    def on_vehicle(self) -> bool:
        return self.scale > 1

    @property
    def taken(self) -> int:
        through = max(self.damage - sum(each.amount for each in self.lessened) - self.soak, 0)
        return through // self.scale * self.members * (2 if self.doubled_by else 1)

    @property
    def _unit(self) -> int:
        """Between vehicles it is told at their own scale, unless that would leave fractions."""
        amounts = (self.damage, self.soak, self.ignored, *(each.amount for each in self.lessened))
        unit = min(self.scale, self.weapon_scale)
        return 1 if any(each % unit for each in amounts) else unit

    @property
    def told_damage(self) -> int:
        return self.damage // self._unit

    def __str__(self) -> str:
        unit = self._unit
        soak, ignored = self.soak // unit, self.ignored // unit
        parts = [
            f"{self.told_damage} damage" + (f" (with {' and '.join(self.raised)})" if self.raised else ""),
            *(f"{each.amount // unit} for {each.source}" for each in self.lessened),
            f"{soak} {'armor' if self.on_vehicle else 'soak'}"
            + (f" ({soak + ignored}, with {ignored} pierced)" if ignored else ""),
        ]
        scaled = f", at {self.scale} to a point" if self.scale > unit else ""
        each = f", for each of {self.members}" if self.members > 1 else ""
        return (
            " − ".join(parts) + scaled + each + (f", doubled by {self.doubled_by}" if self.doubled_by else "")
        )

    @property
    def to_strain(self) -> bool:
        return bool(rating_of(self.weapon, "stun-damage"))

    @property
    def harm(self) -> str:
        """What is taken, and on which track."""
        track = "strain" if self.to_strain else "wounds"
        if self.on_vehicle:
            return f"{self.taken} {VEHICLE_TRACKS[track]}"
        return f"{self.taken} strain" if self.to_strain else counted(self.taken, "wound")


def soak_against(target: Hero, weapon: Gear, rulebook: Collection[str]) -> int:
    """At a person's scale, after Pierce and Breach."""
    vehicle = target.kind == "vehicle"
    soak = target.soak.value * (VEHICLE_SCALE if vehicle else 1)
    if target.armor and rating_of(target.armor, "reinforced"):
        return max(soak, 0)
    breach = rating_of(weapon, "breach") if not vehicle or "breach" in rulebook else 0
    return max(soak - rating_of(weapon, "pierce") - VEHICLE_SCALE * breach, 0)
