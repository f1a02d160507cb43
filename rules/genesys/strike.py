"""An attack after the roll: its hits, and what its symbols can buy."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from rules.genesys.abilities import Held, Occasion, facts_of, measures_of
from rules.genesys.attack import rating_of
from rules.genesys.effects import Effect, amount_of, any_that
from rules.genesys.entries import Gear
from rules.genesys.hero import Hero
from rules.genesys.hits import (
    NO_TARGET,
    NOBODY,
    ON_A_HIT,
    SECOND_WEAPON_COST,
    VEHICLE_SCALE,
    Hit,
    HitUse,
    Offer,
    Plan,
    Purchase,
    Usable,
    activation_cost,
    soak_against,
)
from rules.genesys.injuries import WORSE_BY
from rules.genesys.items import Condition, Sourced
from rules.genesys.qualities import QUALITIES
from rules.genesys.spending import OPTIONS
from rules.genesys.symbols import NetSymbols
from rules.genesys.vehicles import BRACED
from rules.genesys.words import Does, When, Who
from rules.reasons import Reason


def _activation(purchase: Purchase, name: str, *, hit: bool = True) -> Offer:
    return Offer(purchase, name, activation_cost(purchase.what, hit=hit))


def _lessening(effects: Iterable[Sourced]) -> tuple[Reason, ...]:
    amounts = Counter[str]()
    for source, effect in effects:
        if effect.does is Does.DAMAGE and effect.against:
            amounts[source] -= effect.amount
    return tuple(Reason(source, amount) for source, amount in amounts.items() if amount)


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
    attacker: int = 0
    occasion: Occasion = Occasion()  # noqa: RUF009
    riders: tuple[Sourced, ...] = ()  # what was switched on for the roll, and still has work to do
    also: tuple[int, ...] = ()  # those whom a spell catches besides
    near_attacker: tuple[int, ...] = ()
    near_target: tuple[int, ...] = ()
    rulebook: Collection[str] = ()
    plan: Plan = Plan()  # noqa: RUF009

    def hero(self, who: int) -> Hero:
        return self.heroes.get(who, NOBODY)

    def bought(self, what: str) -> list[Purchase]:
        return [each for each in self.plan.purchases if each.what == what]

    @property
    def doubled_by(self) -> str:
        return next((source for source, effect in self.riders if effect.does is Does.DOUBLE_STRAIN), "")

    def _holding(self, effects: Iterable[Effect], hero: Hero) -> list[Effect]:
        facts = {**self.occasion.facts, **facts_of(self.net)}
        true = (
            each for each in effects if facts.get(each.condition, hero.holds(each.condition)) is not False
        )
        return [each.measured(measures_of(self.net)) for each in true]

    def _effects_of(self, who: int, held: Held, *moments: When) -> list[Effect]:
        """An ability's effects on this attack. One that needs a talent follows that talent's use."""
        hero, needed = self.hero(who), f"talent-{held.ability.requires}"
        follows = any((each.who, each.ability) == (who, needed) for each in self.plan.uses)
        occasion = replace(self.occasion, ability=held.ability.requires if follows else "")
        own = (each for each in held.ability.at(*moments) if each.who is not Who.VEHICLE)
        wanted = (each for each in own if each.against == (who != self.attacker))
        return self._holding(
            (each for each in hero.resolved(held, wanted) if occasion.fits(each, held)), hero
        )

    @cached_property
    def used(self) -> list[Usable]:
        found = []
        for use in self.plan.uses:
            if held := self.hero(use.who).holding(use.ability):
                found.append(Usable(use, held, self._effects_of(use.who, held, When.HIT)))
        return found

    @cached_property
    def on_hitting(self) -> list[Sourced]:
        """What the attacker's abilities do when it hits."""
        riders = [
            (source, each)
            for source, effect in self.riders
            if effect.when is When.HIT or effect.does is Does.HALF_DAMAGE
            for each in self._holding([effect], self.hero(self.attacker))
        ]
        own = (each for each in self.used if each.use.who == self.attacker)
        return riders + [(each.held.name, effect) for each in own for effect in each.effects]

    def defenses(self, who: int) -> list[tuple[Held, Effect]]:
        """What a defender's abilities do to every hit, unasked."""
        return [
            (held, effect)
            for held in (self.hero(who).held if who != self.attacker else ())
            for effect in self._effects_of(who, held, When.ALWAYS, When.HIT)
            if (held.ability.passive if effect.when is When.HIT else effect.does is Does.DAMAGE)
        ]

    @property
    def blasts(self) -> bool:
        set_off = any_that(Does.TRIGGER_BLAST, (effect for _, effect in self.on_hitting))
        return bool(self.bought("blast")) or (set_off and rating_of(self.weapon, "blast") > 0)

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
        lessened = _lessening((held.name, effect) for held, effect in self.defenses(who))
        hit = Hit(
            who,
            weapon,
            damage * self.scale,
            soak,
            lessened,
            scale=scale,
            ignored=ignored,
            weapon_scale=self.scale,
        )
        return hit._replace(doubled_by=self.doubled_by) if hit.to_strain else hit

    def _direct_hit(self, who: int, weapon: Gear, earlier: list[Hit]) -> Hit:
        """Extra damage is for the first hit, unless it goes by successes."""
        by_successes = {source for source, effect in self.riders if effect.per in measures_of(self.net)}
        changes = [
            (source, effect)
            for source, effect in self.on_hitting
            if effect.does is Does.HALF_DAMAGE
            or (effect.does is Does.DAMAGE and (not earlier or source in by_successes))
        ]
        effects = [effect for _, effect in changes]
        damage = max(self.damage(weapon) + amount_of(Does.DAMAGE, effects), 0)
        hit = self.hit_on(who, weapon, (damage + 1) // 2 if any_that(Does.HALF_DAMAGE, effects) else damage)
        place = sum(each.on == who for each in earlier)
        answers = (each for each in self.used if (each.use.who, each.use.hit) == (who, place))
        lessened = _lessening((each.held.ability.name, effect) for each in answers for effect in each.effects)
        if (who, place) == (self.target, 0) and self.plan.braced:
            lessened = (*lessened, Reason(BRACED.name, self.plan.braced))
        lessened = tuple(each._replace(amount=each.amount * hit.scale) for each in lessened)
        raised = tuple(dict.fromkeys(source for source, _ in changes))
        return hit._replace(lessened=(*hit.lessened, *lessened), raised=raised)

    @cached_property
    def direct_hits(self) -> list[Hit]:
        if not self.net.passed:
            return []
        extra = [each for each in self.plan.purchases if each.what in ("auto-fire", "linked", "second")]
        hits: list[Hit] = []
        for each in (
            Purchase(what="", on=self.target),
            *extra,
            *(Purchase(what="", on=who) for who in self.also),
        ):
            weapon = self.second if each.what == "second" and self.second else self.weapon
            hits.append(self._direct_hit(each.on, weapon, hits))
        return hits

    @cached_property
    def usable(self) -> list[Usable]:
        """The abilities that this attack gives a chance to use, whatever they cost."""
        hits = Counter(each.on for each in self.direct_hits if each.on in self.heroes)
        found = []
        for who in dict.fromkeys((self.attacker, *hits)):
            for held in self.hero(who).held:
                offered = held.ability.trigger is When.HIT and not held.ability.passive
                effects = self._effects_of(who, held, When.HIT) if offered else []
                if not any(self._has_work(who, each) for each in effects):
                    continue
                each_hit = who != self.attacker and any_that(Does.DAMAGE, effects) and not held.ability.limit
                for hit in range(hits[who] if each_hit else 1):
                    use = HitUse(who=who, ability=held.id, hit=hit)
                    found.append(Usable(use, held, effects, each_hit and hits[who] > 1))
        return found

    def _has_work(self, who: int, effect: Effect) -> bool:
        if effect.does is Does.TRIGGER_BLAST:
            return rating_of(self.weapon, "blast") > 0 and not self.bought("blast")
        if effect.does is Does.LEAST_INJURY:
            return any(each.on == who for each in self.bought("critical"))
        return self.net.passed and effect.does is not Does.PICK_INJURY

    @property
    def most_braced(self) -> int:
        """The system strain that the target can take to lessen this attack."""
        target = self.hero(self.target)
        return target.silhouette if self.net.passed and target.is_under(BRACED) else 0

    @property
    def injury_picker(self) -> Held | None:
        """The attacker's ability to pick another injury, once one is rolled."""
        own = self.hero(self.attacker).held
        able = (each for each in own if any_that(Does.PICK_INJURY, each.ability.effects))
        return next((each for each in able if self._effects_of(self.attacker, each, When.HIT)), None)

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
        for who in self.caught if self.blasts else ():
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
            may_injure = not (already and target.grouped) and not (hit.on_vehicle and hit.to_strain)
            if hit.taken and (hit.weapon.crit or hit.weapon.magic) and may_injure:
                what = "hit" if hit.on_vehicle else "injury"
                name = f"Worse {what}, +{WORSE_BY}" if already else f"Critical {what}"
                yield Offer(
                    Purchase(what="critical", on=hit.on, hit=place),
                    name + which,
                    "a" * hit.weapon.crit or "T",
                )
            for quality in (each for each in ON_A_HIT if rating_of(hit.weapon, each)):
                earlier = any(h.on == hit.on and rating_of(h.weapon, quality) for h in hits[:place])
                if earlier or any(each.on == hit.on for each in self.bought(quality)):
                    continue
                cost = activation_cost(quality, silhouette=target.apparent_silhouette, rulebook=self.rulebook)
                name = self._quality(hit.weapon, quality) + (
                    f" on {target.name}" if len(self.named) > 1 else ""
                )
                yield Offer(Purchase(what=quality, on=hit.on, hit=place), name, cost)

    def _for_those_caught(self) -> Iterator[Offer]:
        hit_directly = {hit.on for hit in self.direct_hits if hit.weapon == self.weapon}
        for who in (each for each in self.caught if each not in hit_directly) if self.blasts else ():
            victim = self.hero(who)
            for quality in (each for each in ON_A_HIT if rating_of(self.weapon, each)):
                if not any(each.on == who for each in self.bought(quality)):
                    cost = activation_cost(
                        quality, silhouette=victim.apparent_silhouette, rulebook=self.rulebook
                    )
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
        if rating_of(self.weapon, "blast") and not self.blasts:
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
        if self.plan.braced + self.plan.braced_critical > self.most_braced:
            return replace(self, plan=self.plan.choose("braced", 0).choose("braced_critical", 0)).settled()
        strike, names = replace(self, plan=self.plan.choose("purchases", ())), []
        for purchase in self.plan.purchases:
            if offer := next((each for each in strike.offers if each.purchase.key == purchase.key), None):
                strike = replace(
                    strike, plan=strike.plan.choose("purchases", (*strike.plan.purchases, purchase))
                )
                names.append(offer.name)
        standing = {each.use.key for each in strike.usable}
        uses = [each for each in self.plan.uses if each.key in standing]
        if len(uses) < len(self.plan.uses):
            return replace(self, plan=self.plan.choose("uses", uses)).settled()
        return strike, names
