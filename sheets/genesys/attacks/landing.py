"""Applying an attack: everything that it does, in one change."""

from collections import Counter
from collections.abc import Sequence

from campaign.genesys.party import party_of
from campaign.journal.change import Change
from campaign.journal.kinds import Kind
from rules.genesys import injuries as table
from rules.genesys.attack import rating_of
from rules.genesys.effects import Does, Effect, Status
from rules.genesys.strike import DOUBLED, NOBODY, PARRY_STRAIN, Hit, Purchase
from rules.reasons import counted
from rules.refusal import Refused
from sheets.genesys.attacks.planning import RolledAttack
from sheets.genesys.health import injuries, queue, vitals
from sheets.genesys.models import Attack, CriticalInjury, Sheet
from sheets.genesys.sheet import loadout
from sheets.genesys.sheet.lookup import hero_of

_STATUSES = {
    "concussive": Status.STAGGERED,
    "disorient": Status.DISORIENTED,
    "ensnare": Status.IMMOBILIZED,
    "knockdown": Status.PRONE,
}


def apply(change: Change, rolled_attack: RolledAttack, d100s: Sequence[int] = ()) -> None:
    """`d100s` are real dice for its critical injuries, in order. The server rolls any that are missing."""
    strike, check = rolled_attack.strike, rolled_attack.check
    if rolled_attack.gone:
        raise Refused("Its target is no longer in the fight, so this attack cannot land. Dismiss it.")
    if not rolled_attack.lands:
        raise Refused("That attack missed, and nothing has been bought with it.")
    if min(check.balance.values()) < 0:  # an undo can reopen an attack whose symbols have since gone
        raise Refused("Some of its symbols have since been spent on something else. Put a choice back.")
    change.keep_to(check.audience)
    change.paid_by(check.owner_id)
    spent = {"advantage_spent": strike.plan.reserved("a"), "triumphs_spent": strike.plan.reserved("T")}
    change.update(check, **{field: getattr(check, field) + more for field, more in spent.items()})
    bought = ", ".join(rolled_attack.bought)
    outcome = (
        "lands" + (f", with {bought}" if bought else "")
        if check.net.passed
        else f"misses, but still uses {bought}"
    )
    change.say(f"{check.roller.subject.whose} attack with {strike.weapon.name} {outcome}")

    for hit in strike.hits:
        _hit(change, rolled_attack, hit)
    for purchase in (each for each in strike.plan.purchases if each.on in rolled_attack.sheets):
        _activate(change, rolled_attack, purchase, rolled_attack.sheets[purchase.on])
    overpowers = _injure_all(change, rolled_attack, d100s)
    change.update(
        rolled_attack.attack,
        state=Attack.State.APPLIED,
        overpowers=overpowers,
        target=rolled_attack.sheets.get(strike.target),
    )
    for who in dict.fromkeys([hit.on for hit in strike.hits] + [each.on for each in strike.plan.purchases]):
        if who in rolled_attack.sheets and rolled_attack.sheets[who].hidden:
            sheet = rolled_attack.sheets[who]
            state = hero_of(sheet).rough_state if sheet.character.in_play else "dead"
            change.say(f"{sheet.name}: {state}")


def _hit(change: Change, rolled_attack: RolledAttack, hit: Hit) -> None:
    sheet = rolled_attack.sheets.get(hit.on)
    if sheet is None:
        change.say(f"{hit.damage} damage, before soak")
        return
    if sheet.hidden:
        before = "armor" if hit.on_vehicle else "soak"
        change.say(f"{'Blast' if hit.blast else 'Hit'} on {sheet.name}: {hit.damage} damage before {before}")
    if hit.parried:
        change.paid_by(sheet.character.owner_id)
        vitals.take_strain(change, sheet, PARRY_STRAIN, "Parry")
    if not hit.taken:
        sheet.tell(change, f"{sheet.subject.does('takes')} nothing: {hit}")
    elif hit.to_strain:
        vitals.take_strain(change, sheet, hit.taken, str(hit))
    else:
        vitals.take_wounds(change, sheet, hit.taken, str(hit), vicious=rating_of(hit.weapon, "vicious"))
    if (
        (pull := rating_of(hit.weapon, "tractor"))
        and not hit.blast
        and not sheet.statuses.filter(cause="tractor").exists()
    ):
        queue.add_status(change, sheet, Status.IMMOBILIZED, 0, cause="tractor", amount=pull)


def _activate(change: Change, rolled_attack: RolledAttack, purchase: Purchase, sheet: Sheet) -> None:
    strike, what = rolled_attack.strike, purchase.what
    if what == "sunder":
        loadout.damage_item(change, sheet, sheet.items.get(id=purchase.item))
    elif what == "disable":
        queue.add_pending(
            change, sheet, f"Disabled by {rolled_attack.check.roller.name}", Effect(does=Does.NOTE)
        )
    elif what in (*_STATUSES, "stun", "burn"):
        hit = next(each for each in strike.hits if each.on == sheet.pk and rating_of(each.weapon, what))
        rating = rating_of(hit.weapon, what)
        if what == "stun":
            strain = rating * strike.strain_factor * strike.scale // hit.scale
            vitals.take_strain(
                change, sheet, strain, "Stun" + (f", {DOUBLED}" if strike.strain_factor > 1 else "")
            )
        elif what == "burn":
            damage = strike.base_damage(hit.weapon) * strike.scale
            queue.add_status(change, sheet, Status.BURNING, rating, cause=what, amount=damage)
        else:
            queue.add_status(change, sheet, _STATUSES[what], rating, cause=what if what == "ensnare" else "")


def _injure_all(change: Change, rolled_attack: RolledAttack, d100s: Sequence[int]) -> CriticalInjury | None:
    """Returns the injury that gives the attacker a free attack, if one does."""
    strike, overpowers = rolled_attack.strike, None
    bought = Counter(each.hit for each in strike.bought("critical"))
    first_on = {strike.direct_hits[place].on: place for place in reversed(bought)}
    tough = {first_on[who] for who in strike.plan.tough if who in first_on}
    minions = {place for place in bought if strike.hero(strike.direct_hits[place].on).kind == "minion"}
    rolled = [place for place in bought if place not in tough | minions]
    if len(d100s) > len(rolled):
        raise Refused(
            f"Real d100: this attack makes {counted(len(rolled), 'injury roll')}, not {len(d100s)}."
        )
    typed = dict(zip(rolled, d100s, strict=False))
    for place, count in bought.items():
        hit = strike.direct_hits[place]
        injury = _injure(
            change, rolled_attack.sheets.get(hit.on), hit, count - 1, typed.get(place), tough=place in tough
        )
        if injury and injury.rule.awaits == "attack":
            overpowers = injury
    return overpowers


def _injure(
    change: Change, sheet: Sheet | None, hit: Hit, activations: int, d100: int | None, *, tough: bool
) -> CriticalInjury | None:
    vicious = rating_of(hit.weapon, "vicious")
    if sheet is None:
        total = table.roll_total(
            d100 or change.dice.roll(100), NOBODY.injury_roll, activations=activations, vicious=vicious
        )
        name = table.injury_for(total.value).name
        change.say(f"Critical injury: {name} ({total})", tone="bad", rule=name, kind=Kind.ROLL)
        return None
    if not sheet.character.in_play:  # an earlier hit has killed them
        return None
    return injuries.roll_injury(
        change, sheet, d100, tough=tough, by_attack=True, activations=activations, vicious=vicious
    )


def drop(change: Change, attack: Attack) -> None:
    if attack.state != Attack.State.OPEN:
        raise Refused(f"That attack has already been {attack.state}.")
    change.update(attack, state=Attack.State.DROPPED)
    change.say(
        f"{attack.roll.roller.subject.whose} attack is dismissed, unapplied", audience=attack.roll.audience
    )


def set_waiting(change: Change, *, wait: bool) -> None:
    if change.update(party_of(change.campaign), attacks_wait=wait):
        change.say(f"Players' attacks now {'wait for the GM' if wait else 'apply at once'}")
