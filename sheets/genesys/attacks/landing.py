"""Applying an attack: everything that it does, in one change."""

from collections.abc import Sequence
from dataclasses import replace

from campaign.genesys.party import party_of
from campaign.journal.change import Change
from campaign.journal.kinds import Kind
from campaign.state.reading import list_of
from rules.genesys.attack import rating_of
from rules.genesys.check import CheckChoices
from rules.genesys.effects import Characteristic, Effect, Status
from rules.genesys.hits import Hit, Purchase
from rules.genesys.using import as_used
from rules.genesys.vehicles import BRACED
from rules.genesys.words import Does, Who
from rules.refusal import Refused, refuse_with_first
from sheets.genesys.abilities import costs, deeds
from sheets.genesys.abilities.landing import BESIDES_THE_ROLL, Landing
from sheets.genesys.attacks.injuring import injure_all
from sheets.genesys.attacks.planning import RolledAttack
from sheets.genesys.checks.outcome import Outcome
from sheets.genesys.checks.paying import roll_aside
from sheets.genesys.health import queue, vitals
from sheets.genesys.models import Attack, Check, Sheet
from sheets.genesys.models.checks import SPENT
from sheets.genesys.scene import scene_of
from sheets.genesys.sheet import loadout
from sheets.genesys.sheet.lookup import hero_of

POISON_DIFFICULTY = 3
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
    refuse_with_first(rolled_attack.objections)
    change.keep_to(check.audience)
    change.paid_by(check.owner_id)
    change.update(
        check, **{field: getattr(check, field) + strike.plan.reserved(each) for each, field in SPENT.items()}
    )
    bought = ", ".join(rolled_attack.bought)
    outcome = (
        "lands" + (f", with {bought}" if bought else "")
        if check.net.passed
        else f"misses, but still uses {bought or 'its Blast'}"
    )
    name = strike.weapon.name
    attack = name if name.partition(" ")[0] == "Attack" else f"attack with {name}"  # as an unnamed spell is
    change.say(f"{check.roller.subject.whose} {attack} {outcome}", kind=Kind.OUTCOME)

    hits = strike.hits
    for usable in strike.used:
        sheet = rolled_attack.sheets[usable.use.who]
        costs.pay(change, sheet, usable.held)
        Landing(change, sheet).land(as_used(strike.hero(sheet.pk), usable.held), (), BESIDES_THE_ROLL)
    if braced := strike.plan.braced + (strike.plan.braced_critical if strike.bought("critical") else 0):
        vitals.take_strain(change, rolled_attack.sheets[strike.target], braced, BRACED.name)
    for hit in hits:
        _hit(change, rolled_attack, hit)
    _follow_hits(change, rolled_attack, [each for each in hits if not each.blast])
    for purchase in (each for each in strike.plan.purchases if each.on in rolled_attack.sheets):
        _activate(change, rolled_attack, purchase, rolled_attack.sheets[purchase.on])
    injure_all(change, rolled_attack, d100s)
    target = rolled_attack.sheets.get(strike.target)
    change.update(rolled_attack.attack, state=Attack.State.APPLIED, target=target)
    if check.abilities and check.net.passed:
        Outcome(check, scene_of(change.campaign)).land(change, [target] if target else [])
    for who in dict.fromkeys([hit.on for hit in hits] + [each.on for each in strike.plan.purchases]):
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
        change.say(
            f"{'Blast' if hit.blast else 'Hit'} on {sheet.name}: {hit.told_damage} damage before {before}"
        )
    for row in list_of(sheet, "ongoing"):
        if any(each.source == row.name for each in hit.lessened):
            change.rely_on(row)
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


def _follow_hits(change: Change, rolled_attack: RolledAttack, hits: list[Hit]) -> None:
    """What the attacker's abilities do to each who was hit, and what theirs do back."""
    strike, attacker = rolled_attack.strike, rolled_attack.check.roller
    for who in dict.fromkeys(each.on for each in hits if each.on in rolled_attack.sheets):
        sheet, own = rolled_attack.sheets[who], [each for each in hits if each.on == who]
        for source, effect in strike.on_hitting:
            deeds.do(deeds.Deed(change, sheet if effect.who is Who.TARGET else attacker, source), [effect])
            if effect.does is Does.POISON and any(each.taken for each in own):
                _poison(change, sheet, source, effect.amount)
        answers = [
            (each.held, effect)
            for each in strike.used
            if each.use.who == who != attacker.pk
            for effect in each.effects
        ]
        for held, effect in (*strike.defenses(who), *answers):
            deeds.do(deeds.Deed(change, attacker if effect.who is Who.TARGET else sheet, held.name), [effect])
            if effect.does in (Does.HIT_BACK, Does.REFLECT):
                _hit_back(
                    change,
                    rolled_attack,
                    sheet,
                    held.ability.name,
                    own[0] if effect.does is Does.REFLECT else None,
                )


def _hit_back(
    change: Change, rolled_attack: RolledAttack, sheet: Sheet, source: str, reflected: Hit | None
) -> None:
    strike, hero = rolled_attack.strike, hero_of(sheet)
    back = replace(strike, attacker=sheet.pk, brawn=hero.rating(Characteristic.BRAWN), scale=1, riders=())
    blades = [
        each.gear
        for each in hero.belongings
        if each.in_use and each.gear.melee and each.gear.kind == "weapon"
    ]
    if not reflected and (hero.incapacitated or not blades):
        sheet.tell(change, f"{sheet.name} is in no state to hit back")
        return
    weapon = reflected.weapon if reflected else max(blades, key=back.base_damage)
    damage = reflected.damage if reflected else back.base_damage(weapon)
    change.say(f"{source} hits {rolled_attack.check.roller.name} back")
    _hit(change, rolled_attack, back.hit_on(strike.attacker, weapon, damage))


def _poison(change: Change, sheet: Sheet, source: str, amount: int) -> None:
    if immune := hero_of(sheet).source_of(Does.NO_POISON) or (sheet.kind == "vehicle" and "a vehicle"):
        sheet.tell(change, f"Poison does nothing to {sheet.name} ({immune})")
        return
    resisting = CheckChoices(skill="resilience", difficulty=POISON_DIFFICULTY, action=False)
    net = roll_aside(change, sheet, Check.Purpose.PLAIN, resisting)
    change.say(
        f"{sheet.subject.does('resists' if net.passed else 'suffers')} the poison: Hard Resilience, {net}"
    )
    if not net.passed:
        vitals.take_wounds(change, sheet, amount, source)
        vitals.take_strain(change, sheet, amount, source)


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
            strain = rating * (2 if strike.doubled_by else 1) * strike.scale // hit.scale
            vitals.take_strain(
                change, sheet, strain, ", ".join(filter(None, ("Stun", rolled_attack.check.doubled)))
            )
        elif what == "burn":
            damage = strike.base_damage(hit.weapon) * strike.scale
            queue.add_status(change, sheet, Status.BURNING, rating, cause=what, amount=damage)
        else:
            queue.add_status(change, sheet, _STATUSES[what], rating, cause=what if what == "ensnare" else "")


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
