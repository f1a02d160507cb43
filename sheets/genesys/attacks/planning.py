"""Choosing, on an attack's card, what it will do. Nothing lands until it is applied."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property

from campaign.journal.change import Change
from rules.genesys.check import CheckChoices
from rules.genesys.effects import any_that
from rules.genesys.entries import Gear
from rules.genesys.hero import Hero
from rules.genesys.hits import NO_TARGET, VEHICLE_SCALE, Offer, Plan, Usable
from rules.genesys.spending import ways_to_pay
from rules.genesys.strike import Strike
from rules.genesys.symbols import in_words
from rules.genesys.words import Does, If, When
from rules.refusal import Refused
from sheets.characters.rolls import PROMPTS, ROLLS
from sheets.genesys.abilities import costs
from sheets.genesys.checks.occasion import occasion_of
from sheets.genesys.models import Attack, AttackPlan, Check, Sheet
from sheets.genesys.scene import Scene, scene_of

_ASTRAY = "stray-hit"


class _Heroes(Mapping[int, Hero]):
    """Reads only the sheets that an attack turns out to reach."""

    def __init__(self, sheets: Mapping[int, Sheet], read: Callable[[Sheet], Hero]) -> None:
        self._sheets, self._read = sheets, read

    def __getitem__(self, who: int) -> Hero:
        return self._read(self._sheets[who])

    def __iter__(self) -> Iterator[int]:
        return iter(self._sheets)

    def __len__(self) -> int:
        return len(self._sheets)


class RolledAttack:
    """A rolled attack, read against the table as it now stands."""

    def __init__(self, attack: Attack, scene: Scene, plan: Plan | None = None) -> None:
        plan = plan or attack.roll.plan
        fight, read = scene.fight, scene.read
        self.attack, self.check, self._party = attack, attack.roll, scene.party
        self.sheets = {
            who: sheet for who, sheet in scene.sheets.items() if not (sheet.kind and read(sheet).defeated)
        }
        choices, attacker = CheckChoices.model_validate(self.check.choices), self.check.roller
        given = plan.target
        target = attack.target_id or (given if given in self.sheets else NO_TARGET)
        named = (target, *choices.more_targets) if choices.auto_fire else ()

        def near(who: int) -> tuple[int, ...]:
            return tuple(each.sheet_id for each in fight.engaged_with(who)) if fight else ()

        weapon, riders, struck = (
            Gear.model_validate(attack.weapon),
            self.check.carried,
            self.sheets.get(target),
        )
        wide = struck is not None and any_that(Does.WIDE_BLAST, (effect for _, effect in riders))
        around = tuple(
            who for who, each in self.sheets.items() if wide and struck and each.hostile == struck.hostile
        )
        self.strike, self.bought = Strike(
            weapon=weapon,
            second=attack.second and Gear.model_validate(attack.second),
            net=self.check.net,
            heroes=_Heroes(self.sheets, read),
            target=target,
            named=tuple(who for who in dict.fromkeys(named) if who == target or who in self.sheets),
            brawn=attack.brawn,
            scale=VEHICLE_SCALE if self.check.bearer.is_vehicle and not weapon.personal_scale else 1,
            attacker=attacker.pk,
            occasion=occasion_of(self.check, choices, scene, choices.item, weapon, struck),
            riders=tuple(riders),
            also=tuple(who for who in self.check.targets if who in self.sheets),
            near_attacker=around or near(attacker.pk),
            near_target=tuple(who for who in around if who != target) or near(target),
            rulebook=scene.rulebook,
            plan=plan,
        ).settled()
        self.check = self.check.trying(self.strike.plan)

    @classmethod
    def now(cls, change: Change, attack: Attack) -> "RolledAttack":
        if attack.state != Attack.State.OPEN:
            raise Refused(f"That attack has already been {attack.state}.")
        return cls(attack, scene_of(change.campaign))

    @property
    def gone(self) -> bool:
        return self.attack.target_id is not None and self.attack.target_id not in self.sheets

    @property
    def could_be_at(self) -> list[Sheet]:
        """The foes that it can still be given, if it was rolled with no target."""
        hostile = self.check.roller.hostile
        return (
            []
            if self.attack.target_id
            else [each for each in self.sheets.values() if each.hostile != hostile]
        )

    @property
    def affordable(self) -> list[Offer]:
        return [each for each in self.strike.offers if each.payments(self.check.balance)]

    def times_bought(self, key: str) -> int:
        return sum(each.key == key for each in self.strike.plan.purchases)

    @property
    def lands(self) -> bool:
        """Whether applying it would do anything."""
        return bool(self.strike.hits or self.strike.plan.purchases or self.strike.blasts)

    @property
    def empty_handed(self) -> list[tuple[Sheet, str]]:
        """The defenders with an ability that wants a melee weapon in hand, who hold none, and its name."""
        strike = self.strike
        hit = dict.fromkeys(
            each.on for each in strike.direct_hits if each.on in self.sheets and strike.weapon.melee
        )
        return [
            (self.sheets[who], held.ability.name)
            for who in hit
            for held in (() if strike.hero(who).armed_for_melee else strike.hero(who).held)
            if any(each.condition is If.ARMED and each.against for each in held.ability.at(When.HIT))
        ]

    def is_used(self, usable: Usable) -> bool:
        return any(each.key == usable.use.key for each in self.strike.plan.uses)

    def hindrance(self, usable: Usable) -> str:
        """Why an ability cannot be paid for, or blank."""
        sheet, symbols = self.sheets[usable.use.who], usable.held.ability.symbols
        if symbols and not self.is_used(usable) and not ways_to_pay(symbols, self.check.balance):
            return f"That costs {in_words(symbols[0], len(symbols))}, which this roll does not have left."
        faults = (
            costs.spent(sheet, self._party, usable.held),
            *costs.unaffordable(sheet, self._party, usable.held),
        )
        return next(filter(None, faults), "")

    @cached_property
    def reactions(self) -> list[tuple[Sheet, Usable]]:
        """What each of them could use on it. One that is declared stays, so that it can be taken back."""
        able = (each for each in self.strike.usable if self.is_used(each) or not self.hindrance(each))
        return [(self.sheets[each.use.who], each) for each in able]

    @property
    def objections(self) -> Iterator[str]:
        if self.check.landing == Check.Landing.DELAYED:
            yield "That spell lands as the next round starts."
        if min(self.check.balance.values()) < 0:  # an undo can reopen an attack whose symbols have since gone
            yield "Some of its symbols have since been spent on something else. Put a choice back."
        yield from filter(None, map(self.hindrance, self.strike.used))


def save_plan(change: Change, rolled_attack: RolledAttack, plan: Plan) -> None:
    plan = replace(rolled_attack.strike, plan=plan).settled()[0].plan
    AttackPlan.objects.update_or_create(
        attack=rolled_attack.attack, defaults={"plan": plan.model_dump(mode="json")}
    )
    change.stamp(ROLLS, PROMPTS)


def clear_choices(check: Check) -> None:
    """Those that its symbols paid for. A reaction that was declared stands, if it still can."""
    plan = Plan(target=check.plan.target, uses=tuple(each for each in check.plan.uses if not each.pay))
    AttackPlan.objects.filter(attack=check.attack).update(plan=plan.model_dump(mode="json"))


def give_target(change: Change, rolled_attack: RolledAttack, who: int) -> None:
    """What was bought against the target goes with it."""
    if rolled_attack.attack.target:
        raise Refused(
            f"That attack was rolled against {rolled_attack.attack.target.name}. Undo it to attack another."
        )
    if who not in (NO_TARGET, *(each.pk for each in rolled_attack.could_be_at)):
        raise Refused("That target is not in the fight.")
    was, plan = rolled_attack.strike.target, rolled_attack.strike.plan
    moved = [
        each.choose("on", who) if each.on == was and each.what != "blast" else each for each in plan.purchases
    ]
    plan = plan.choose("target", who).choose("purchases", moved)
    aimed = RolledAttack(rolled_attack.attack, scene_of(change.campaign), plan)
    save_plan(change, aimed, aimed.strike.plan)


def bystanders(check: Check, scene: Scene) -> list[Sheet]:
    """Whom a Despair could have a shot hit instead, since its target is engaged with the shooter's ally."""
    if check.purpose != Check.Purpose.ATTACK or not (scene.fight and check.net.passed and check.balance["D"]):
        return []
    attack, shooter = check.attack, check.roller
    if attack.state != Attack.State.OPEN or attack.weapon["melee"] or _ASTRAY in check.answered:
        return []
    engaged = [each.sheet for each in scene.fight.engaged_with(attack.target_id) if each.sheet != shooter]
    return engaged if any(each.hostile == shooter.hostile for each in engaged) else []


def send_astray(change: Change, check: Check, sheet: Sheet) -> None:
    clear_choices(check)
    change.update(check, answered=[*check.answered, _ASTRAY])
    change.update(check.attack, target=sheet)
    change.say(f"{check.roller.subject.whose} shot turns on {sheet.name}", tone="bad")


def brace(change: Change, rolled_attack: RolledAttack, what: str, strain: int) -> None:
    strike = rolled_attack.strike
    plan = strike.plan.choose(what, strain)
    if plan.braced + plan.braced_critical > strike.most_braced:
        raise Refused(f"Bracing can take at most {strike.most_braced} system strain against this attack.")
    save_plan(change, rolled_attack, plan)


def _require_seen(plan: Plan, key: str, seen: int | None) -> None:
    """`seen` is how many of these the screen showed as bought, so that taps from two screens count once."""
    if seen not in (None, sum(each.key == key for each in plan.purchases)):
        raise Refused("Someone else has just spent symbols on this attack. Look again.")


def buy(change: Change, rolled_attack: RolledAttack, key: str, pay: str, seen: int | None) -> None:
    plan = rolled_attack.strike.plan
    _require_seen(plan, key, seen)
    offer = next((each for each in rolled_attack.strike.offers if each.purchase.key == key), None)
    if offer is None:
        raise Refused("This attack cannot buy that now.")
    ways = [each for each in offer.payments(rolled_attack.check.balance) if pay in ("", each)]
    if not ways:
        left = in_words("a", rolled_attack.check.balance["a"])
        raise Refused(
            f"That costs {in_words('a', len(offer.cost))} or a Triumph, and this roll has {left} left."
        )
    save_plan(
        change,
        rolled_attack,
        plan.choose("purchases", (*plan.purchases, offer.purchase.choose("pay", ways[0]))),
    )


def put_back(change: Change, rolled_attack: RolledAttack, key: str, seen: int | None) -> None:
    _require_seen(rolled_attack.strike.plan, key, seen)
    purchases = list(rolled_attack.strike.plan.purchases)
    places = [place for place, each in enumerate(purchases) if each.key == key]
    if not places:
        raise Refused("That is no longer among this attack's choices.")
    del purchases[places[-1]]
    save_plan(change, rolled_attack, rolled_attack.strike.plan.choose("purchases", purchases))


def _toggled(members: tuple[int, ...], who: int, on: bool) -> tuple[int, ...]:
    return (*(each for each in members if each != who), *([who] if on else []))


def set_caught(change: Change, rolled_attack: RolledAttack, who: int, *, caught: bool) -> None:
    save_plan(
        change,
        rolled_attack,
        rolled_attack.strike.plan.choose("caught", _toggled(rolled_attack.strike.caught, who, caught)),
    )


def usable_named(rolled_attack: RolledAttack, sheet: Sheet, how: str, hit: int) -> Usable | None:
    """`how` is the id of an ability. Two older words stand for the first of a kind."""
    kind = {"parrying": Does.DAMAGE, "tough": Does.LEAST_INJURY}.get(how)
    for each in rolled_attack.strike.usable:
        its_kind = any(effect.does is kind and effect.against for effect in each.effects)
        if (each.use.who, each.use.hit) == (sheet.pk, hit) and (each.use.ability == how or its_kind):
            return each
    return None


def react(
    change: Change, rolled_attack: RolledAttack, sheet: Sheet, how: str, hit: int = 0, *, on: bool
) -> None:
    usable, plan = usable_named(rolled_attack, sheet, how, hit), rolled_attack.strike.plan
    if usable is None and on:
        raise Refused(f"{sheet.name} cannot do that against this attack.")
    if usable is None or on == rolled_attack.is_used(usable):
        return
    uses = [each for each in plan.uses if each.key != usable.use.key]
    if on:
        if fault := rolled_attack.hindrance(usable):
            raise Refused(fault)
        symbols = usable.held.ability.symbols
        uses.append(
            usable.use.choose("pay", ways_to_pay(symbols, rolled_attack.check.balance)[0] if symbols else "")
        )
    save_plan(change, rolled_attack, plan.choose("uses", uses))
