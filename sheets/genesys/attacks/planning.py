"""Choosing, on an attack's card, what it will do. Nothing lands until it is applied."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from campaign.genesys.party import party_of
from campaign.journal.change import Change
from rules.genesys.check import CheckChoices
from rules.genesys.effects import Does
from rules.genesys.entries import Gear, Power
from rules.genesys.hero import Hero
from rules.genesys.strike import NO_TARGET, VEHICLE_SCALE, Offer, Plan, Strike, parry_worth
from rules.genesys.symbols import in_words
from rules.refusal import Refused
from sheets.characters.rolls import PROMPTS, ROLLS
from sheets.genesys.models import Attack, AttackPlan, Check, Sheet
from sheets.genesys.scene import Scene, scene_of
from sheets.genesys.sheet import limits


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

        self.strike, self.bought = Strike(
            weapon=Gear.model_validate(attack.weapon),
            second=attack.second and Gear.model_validate(attack.second),
            net=self.check.net,
            heroes=_Heroes(self.sheets, read),
            target=target,
            named=tuple(who for who in dict.fromkeys(named) if who == target or who in self.sheets),
            brawn=attack.brawn,
            scale=VEHICLE_SCALE if attacker.kind == "vehicle" else 1,
            strain_factor=self.check.strain_factor,
            near_attacker=near(attacker.pk),
            near_target=near(target),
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
        npc = self.check.roller.character.npc
        return (
            []
            if self.attack.target_id
            else [each for each in self.sheets.values() if each.character.npc != npc]
        )

    @property
    def affordable(self) -> list[Offer]:
        return [each for each in self.strike.offers if each.payments(self.check.balance)]

    def times_bought(self, key: str) -> int:
        return sum(each.key == key for each in self.strike.plan.purchases)

    @property
    def lands(self) -> bool:
        """Whether applying it would do anything."""
        return bool(self.strike.hits or self.strike.plan.purchases)

    @property
    def empty_handed(self) -> list[Sheet]:
        """The defenders who have Parry, and no melee weapon in hand to use it with."""
        strike = self.strike
        hit = dict.fromkeys(each.on for each in strike.direct_hits if each.on in self.sheets)
        able = (who for who in hit if strike.weapon.melee and strike.hero(who).ranks_with(Does.PARRY))
        return [self.sheets[who] for who in able if not strike.hero(who).armed_for_melee]

    @property
    def reactions(self) -> list[tuple[Sheet, str, int]]:
        """What each defender could do about it: "parrying", with what it takes off, or "tough"."""
        strike, found = self.strike, []
        for who in dict.fromkeys(hit.on for hit in strike.direct_hits if hit.on in self.sheets):
            if worth := parry_worth(strike.hero(who), strike.weapon):
                found.append((self.sheets[who], "parrying", worth))
            if self._may_be_tough(who) and any(each.on == who for each in strike.bought("critical")):
                found.append((self.sheets[who], "tough", 0))
        return found

    def _may_be_tough(self, who: int) -> bool:
        """Once declared it stays on the card, so that it can be taken back."""
        return self.strike.hero(who).power is Power.TOUGH and (
            who in self.strike.plan.tough or not limits.power_spent(self.sheets[who], self._party)
        )


def save_plan(change: Change, rolled_attack: RolledAttack, plan: Plan) -> None:
    plan = replace(rolled_attack.strike, plan=plan).settled()[0].plan
    AttackPlan.objects.update_or_create(
        attack=rolled_attack.attack, defaults={"plan": plan.model_dump(mode="json")}
    )
    change.stamp(ROLLS, PROMPTS)


def clear_choices(check: Check) -> None:
    """All but a target that was given after the roll."""
    plan = Plan(target=check.plan.target)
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


def react(change: Change, rolled_attack: RolledAttack, sheet: Sheet, how: str, *, on: bool) -> None:
    party, tough = party_of(change.campaign), on and how == "tough"
    if tough and (fault := limits.objection(sheet, party, limits.of_power(Power.TOUGH))):
        raise Refused(fault)
    if on and not any(each == sheet and kind == how for each, kind, _ in rolled_attack.reactions):
        raise Refused(f"{sheet.name} cannot do that against this attack.")
    if tough and not party.player_points:
        raise Refused("The players have no story points.")
    plan = rolled_attack.strike.plan
    save_plan(change, rolled_attack, plan.choose(how, _toggled(getattr(plan, how), sheet.pk, on)))
