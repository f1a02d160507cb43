"""An attack after the roll: its hits, and what its symbols can buy."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, NamedTuple

from pydantic import Field

from rules.genesys.attack import rating_of
from rules.genesys.effects import Characteristic, Does
from rules.genesys.entries import Gear, Power
from rules.genesys.hero import VEHICLE_TRACKS, Condition, Hero
from rules.genesys.injuries import WORSE_BY
from rules.genesys.qualities import QUALITIES
from rules.genesys.spending import OPTIONS
from rules.genesys.symbols import NetSymbols
from rules.reasons import counted
from rules.values import Frozen

VEHICLE_SCALE = 10
NO_TARGET = 0
NOBODY = Hero(name="the target", bases=dict.fromkeys(Characteristic, 0))
PARRY_STRAIN = 3
PARRY_BASE = 2
SECOND_WEAPON_COST = "aa"
DOUBLED = f"doubled by {Power.FORCEFUL.label}"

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


class Plan(Frozen):
    """Everything chosen between the roll and Apply."""

    purchases: tuple[Purchase, ...] = ()
    target: int = NO_TARGET  # given after the roll, to an attack that had none
    damage: Annotated[int, Field(ge=0, le=999)] | None = None  # the GM's figure for each hit, before soak
    caught: tuple[int, ...] | None = None  # the GM's choice of who is in a blast
    parrying: tuple[int, ...] = ()
    tough: tuple[int, ...] = ()
    ready: bool = False  # the attacker has finished choosing

    def reserved(self, letter: str) -> int:
        return "".join(each.pay for each in self.purchases).count(letter)


class Offer(NamedTuple):
    purchase: Purchase
    name: str
    cost: str

    def payments(self, balance: Mapping[str, int]) -> list[str]:
        return [price for price in (self.cost, "T") if balance[price[0]] >= len(price)]

    def likely_payments(self, balance: Mapping[str, int]) -> list[str]:
        """A Triumph is offered beside advantage only for a critical injury."""
        payments = self.payments(balance)
        return payments if self.purchase.what == "critical" else payments[:1]


def _activation(purchase: Purchase, name: str, *, hit: bool = True) -> Offer:
    return Offer(purchase, name, activation_cost(purchase.what, hit=hit))


class Hit(NamedTuple):
    on: int
    weapon: Gear
    damage: int  # before soak, at a person's scale
    soak: int
    parried: int = 0
    scale: int = 1  # of the target
    members: int = 1  # of a minion group, in a blast
    blast: bool = False
    ignored: int = 0  # soak that Pierce or Breach got past
    factor: int = 1  # Forceful Personality's, on damage that goes to strain

    @property
    def on_vehicle(self) -> bool:
        return self.scale > 1

    @property
    def taken(self) -> int:
        return max(self.damage - self.parried - self.soak, 0) // self.scale * self.members * self.factor

    def __str__(self) -> str:
        parts = [
            f"{self.damage} damage",
            *([f"{self.parried} parried"] if self.parried else []),
            f"{self.soak} {'armor' if self.on_vehicle else 'soak'}"
            + (f" ({self.soak + self.ignored}, with {self.ignored} pierced)" if self.ignored else ""),
        ]
        scaled = f", at {self.scale} to a point" if self.on_vehicle else ""
        each = f", for each of {self.members}" if self.members > 1 else ""
        return " − ".join(parts) + scaled + each + (f", {DOUBLED}" if self.factor > 1 else "")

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


def parry_worth(defender: Hero, weapon: Gear) -> int:
    """What Parry would take off a hit, or 0 if it cannot be used."""
    ranks = defender.ranks_with(Does.PARRY)
    able = ranks and defender.armed_for_melee and weapon.melee and not defender.strain_objection
    return PARRY_BASE + ranks if able else 0


@dataclass(frozen=True)
class Strike:
    weapon: Gear
    net: NetSymbols
    heroes: Mapping[int, Hero]  # everyone that it could reach
    target: int = NO_TARGET
    named: tuple[int, ...] = ()  # Auto-Fire's targets, if it was declared
    second: Gear | None = None
    brawn: int = 0
    scale: int = 1  # of the attacker
    strain_factor: int = 1
    near_attacker: tuple[int, ...] = ()
    near_target: tuple[int, ...] = ()
    rulebook: Collection[str] = ()
    plan: Plan = Plan()  # noqa: RUF009

    def hero(self, who: int) -> Hero:
        return self.heroes.get(who, NOBODY)

    def bought(self, what: str) -> list[Purchase]:
        return [each for each in self.plan.purchases if each.what == what]

    def base_damage(self, weapon: Gear) -> int:
        return weapon.damage + (self.brawn if weapon.adds_brawn else 0)

    def damage(self, weapon: Gear) -> int:
        """Of one hit, at the attacker's scale."""
        return self.base_damage(weapon) + self.net.successes if self.plan.damage is None else self.plan.damage

    def hit_on(self, who: int, weapon: Gear, damage: int) -> Hit:
        target = self.hero(who)
        scale = VEHICLE_SCALE if target.kind == "vehicle" else 1
        soak = soak_against(target, weapon, self.rulebook)
        ignored = max(target.soak.value * scale - soak, 0)
        hit = Hit(who, weapon, damage * self.scale, soak, scale=scale, ignored=ignored)
        return hit._replace(factor=self.strain_factor) if hit.to_strain else hit

    @cached_property
    def direct_hits(self) -> list[Hit]:
        if not self.net.passed:
            return []
        extra = [each for each in self.plan.purchases if each.what in ("auto-fire", "linked", "second")]
        hits: list[Hit] = []
        for each in (Purchase(what="", on=self.target), *extra):
            weapon = self.second if each.what == "second" and self.second else self.weapon
            hit = self.hit_on(each.on, weapon, self.damage(weapon))
            if each.on in self.plan.parrying and not any(earlier.on == each.on for earlier in hits):
                hit = hit._replace(parried=parry_worth(self.hero(each.on), weapon))
            hits.append(hit)
        return hits

    @property
    def caught(self) -> tuple[int, ...]:
        """Who is in the blast. The reading preselects them."""
        if self.plan.caught is not None:
            return tuple(who for who in self.plan.caught if who in self.heroes)
        around = (self.target, *self.near_target) if "blast" in self.rulebook else self.near_attacker
        return tuple(who for who in around if who in self.heroes and self._members_in_blast(who))

    def _members_in_blast(self, who: int) -> int:
        """Whoever took the hit itself is not caught again."""
        return self.hero(who).standing - (who == self.target and self.net.passed)

    @property
    def hits(self) -> list[Hit]:
        if self.bought("disable"):
            return []
        damage = rating_of(self.weapon, "blast") + max(self.net.successes, 0)
        hits = list(self.direct_hits)
        for who in self.caught if self.bought("blast") else ():
            members = max(self._members_in_blast(who), 1)  # the GM may put a lone target in it too
            hits.append(self.hit_on(who, self.weapon, damage)._replace(members=members, blast=True))
        return hits

    def _quality(self, weapon: Gear, quality: str) -> str:
        rated = QUALITIES[quality].rated
        return f"{QUALITIES[quality].name} {rating_of(weapon, quality)}" if rated else QUALITIES[quality].name

    @property
    def offers(self) -> list[Offer]:
        """What could be bought next, whatever the balance."""
        if self.bought("disable"):
            return []
        return [*self._for_each_hit(), *self._more_hits(), *self._hit_or_miss(), *self._for_those_caught()]

    def _for_each_hit(self) -> Iterator[Offer]:
        hits = self.direct_hits
        for place, hit in enumerate(hits):
            target = self.hero(hit.on)
            which = f" (hit {place + 1})" if len(hits) > 1 else ""
            already = [each for each in self.bought("critical") if each.hit == place]
            may_injure = target.kind != "vehicle" and not (already and target.kind == "minion")
            if hit.taken and hit.weapon.crit and may_injure:
                name = f"Worse injury, +{WORSE_BY}" if already else "Critical injury"
                yield Offer(
                    Purchase(what="critical", on=hit.on, hit=place), name + which, "a" * hit.weapon.crit
                )
            for quality in (each for each in ON_A_HIT if rating_of(hit.weapon, each)):
                earlier = any(h.on == hit.on and rating_of(h.weapon, quality) for h in hits[:place])
                if earlier or any(each.on == hit.on for each in self.bought(quality)):
                    continue
                cost = activation_cost(quality, silhouette=target.silhouette, rulebook=self.rulebook)
                name = self._quality(hit.weapon, quality) + (
                    f" on {target.name}" if len(self.named) > 1 else ""
                )
                yield Offer(Purchase(what=quality, on=hit.on, hit=place), name, cost)

    def _for_those_caught(self) -> Iterator[Offer]:
        hit_directly = {hit.on for hit in self.direct_hits if hit.weapon == self.weapon}
        for who in (each for each in self.caught if each not in hit_directly) if self.bought("blast") else ():
            victim = self.hero(who)
            for quality in (each for each in ON_A_HIT if rating_of(self.weapon, each)):
                if not any(each.on == who for each in self.bought(quality)):
                    cost = activation_cost(quality, silhouette=victim.silhouette, rulebook=self.rulebook)
                    name = f"{self._quality(self.weapon, quality)} on {victim.name}"
                    yield Offer(Purchase(what=quality, on=who), name, cost)

    def _more_hits(self) -> Iterator[Offer]:
        if not self.net.passed:
            return
        for who in self.named:
            yield _activation(Purchase(what="auto-fire", on=who), f"Auto-Fire: hit {self.hero(who).name}")
        if len(self.bought("linked")) < rating_of(self.weapon, "linked"):
            yield _activation(Purchase(what="linked", on=self.target), "Linked: one more hit")
        if self.second and not self.bought("second"):
            name = f"Hit with {self.second.name} too"
            yield Offer(Purchase(what="second", on=self.target), name, SECOND_WEAPON_COST)
        if not self.plan.purchases:
            disable = OPTIONS["disable"]
            yield Offer(Purchase(what="disable", on=self.target), disable.name, disable.cost)

    def _hit_or_miss(self) -> Iterator[Offer]:
        if rating_of(self.weapon, "blast") and not self.bought("blast"):
            yield _activation(
                Purchase(what="blast"), self._quality(self.weapon, "blast"), hit=self.net.passed
            )
        sundered = self.bought("sunder")
        for item in self.hero(self.target).belongings if rating_of(self.weapon, "sunder") else ():
            proof = item.gear.kind == "armor" or item.gear.natural or rating_of(item.gear, "reinforced")
            wielded = item.carry == "worn" and not proof
            the_same = not sundered or sundered[0].item == item.id
            if wielded and the_same and item.condition + len(sundered) < Condition.DESTROYED:
                yield _activation(
                    Purchase(what="sunder", on=self.target, item=item.id), f"Sunder {item.gear.name}"
                )

    def settled(self) -> tuple["Strike", list[str]]:
        """Without the purchases that no longer stand, and with the names of those that do.

        A critical injury falls away, for one, when Parry or the GM takes the damage below soak.
        """
        strike, names = replace(self, plan=self.plan.choose("purchases", ())), []
        for purchase in self.plan.purchases:
            if offer := next((each for each in strike.offers if each.purchase.key == purchase.key), None):
                strike = replace(
                    strike, plan=strike.plan.choose("purchases", (*strike.plan.purchases, purchase))
                )
                names.append(offer.name)
        return strike, names
