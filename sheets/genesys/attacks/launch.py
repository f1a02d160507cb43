"""Starting an attack, and what rolling one costs."""

from typing import Any

from campaign.journal.change import Change
from rules.genesys.attack import UNARMED, rating_of, reaches
from rules.genesys.check import CheckChoices
from rules.genesys.effects import Characteristic
from rules.genesys.entries import Gear
from rules.genesys.hero import Carry
from rules.genesys.strike import activation_cost
from rules.refusal import Refused
from sheets.genesys.attacks.aim import Aim
from sheets.genesys.encounters import roster
from sheets.genesys.encounters.fight import Fight, fight_of
from sheets.genesys.health import injuries, vitals
from sheets.genesys.models import Attack, Check, CriticalInjury, Item, Sheet
from sheets.genesys.sheet.lookup import hero_now, on_table

GUIDED_COST = activation_cost("guided")


def range_to(change: Change, sheet: Sheet, weapon: Gear, target: Sheet | None) -> str:
    """Engaged if they are; otherwise as this attacker last had it."""
    fight = fight_of(change.campaign)
    if weapon.melee or (fight and target in [each.sheet for each in fight.engaged_with(sheet.pk)]):
        return "engaged"
    earlier = (
        Attack.objects.filter(roll__sheet=sheet, target=target, weapon__melee=False)
        .select_related("roll")
        .last()
    )
    band = CheckChoices.model_validate(earlier.roll.choices).range if earlier else "short"
    if reaches(weapon, band) and not (band == "engaged" and fight):
        return band
    return "short" if reaches(weapon, "short") else "engaged"


def opening(change: Change, sheet: Sheet, item: Item | None) -> tuple[CheckChoices, dict[str, Any]]:
    """A new attack's choices and draft fields. It aims at the last target, an engaged foe or the only foe."""
    if item and (item.kind != "weapon" or item.carry == Carry.STOWED):
        raise Refused(f"{item.name} is {'stowed' if item.kind == 'weapon' else 'not a weapon'}.")
    weapon = item.belonging.gear if item else UNARMED
    others = [
        each for each in on_table(change.campaign) if each != sheet and not hero_now(change, each).defeated
    ]
    foes = [each for each in others if each.character.npc != sheet.character.npc]
    last = Attack.objects.filter(roll__sheet=sheet).values_list("target_id", flat=True).last()
    fight = fight_of(change.campaign)
    beside = [each.sheet for each in fight.engaged_with(sheet.pk) if each.sheet in foes] if fight else []
    likeliest = (*(each for each in others if each.pk == last), *beside, *foes * (len(foes) == 1))
    target = next(iter(likeliest), None)
    choices = CheckChoices(skill=weapon.skill, range=range_to(change, sheet, weapon, target))
    return choices, {"purpose": Check.Purpose.ATTACK, "item": item, "opponent": target}


def follow_up_objection(first: Attack, again: str) -> str:
    """Why an attack cannot be followed by Guided's second roll, or by Overpowered's free one."""
    if again != "guided":
        free = first.overpowers and first.overpowers.state == CriticalInjury.State.ACTIVE
        return "" if free else "This attack has no free attack to follow it."
    if first.roll.net.passed or not rating_of(Gear.model_validate(first.weapon), "guided"):
        return "Only a miss with a Guided weapon can be rolled again."
    if first.guided or first.roll.choices.get("again") == "guided":
        return "This attack has already had its Guided roll."
    balance = first.roll.balance
    return (
        "" if balance["a"] >= len(GUIDED_COST) or balance["T"] else "Guided takes 3 advantages or a Triumph."
    )


def follow_up(first: Attack, again: str) -> tuple[CheckChoices, dict[str, Any]]:
    if fault := follow_up_objection(first, again):
        raise Refused(fault)
    was = CheckChoices.model_validate(first.roll.choices)
    kept = {name: getattr(was, name) for name in ("skill", "range", "auto_fire", "more_targets")}
    values = {
        "purpose": Check.Purpose.ATTACK,
        "follows": first,
        "opponent": first.target,
        "audience": first.roll.audience,
    }
    return CheckChoices(again=again, **kept), values


def record(change: Change, aim: Aim, check: Check) -> Attack:
    """Pay for an attack that has just been rolled, and keep what it needs in order to land."""
    draft, second = aim.draft, aim.second
    target = aim.targets[0] if aim.targets else None
    if draft.follows:
        _use_follow_up(change, draft.follows, aim.choices.again)
    for item in dict.fromkeys(filter(None, (draft.item, second))):
        _use_weapon(change, aim.sheet, item, aim.fight, count=(draft.item, second).count(item))
    if target and aim.dodge:
        change.paid_by(target.character.owner_id)
        vitals.take_strain(change, target, aim.dodge, "Dodge")
    if aim.fight and target and aim.weapon.melee and aim.weapon.range == "engaged":
        mover, other = aim.fight.fighter(aim.sheet.pk), aim.fight.fighter(target.pk)
        if mover and other:
            roster.engage(change, aim.fight, mover, other)
    attack = Attack(
        campaign=change.campaign, roll=check, target=target, brawn=aim.hero.rating(Characteristic.BRAWN)
    )
    attack.weapon = aim.weapon.model_dump(mode="json")
    if second:
        attack.second = second.belonging.gear.model_dump(mode="json")
    elif draft.follows:
        attack.second = draft.follows.second
    return change.create(attack)


def _use_follow_up(change: Change, first: Attack, again: str) -> None:
    if fault := follow_up_objection(first, again):
        raise Refused(fault)
    if again == "guided":
        roll = first.roll
        if roll.balance["a"] >= len(GUIDED_COST):
            change.update(roll, advantage_spent=roll.advantage_spent + len(GUIDED_COST))
        else:
            change.update(roll, triumphs_spent=roll.triumphs_spent + 1)
        change.update(first, guided=True)
    elif first.overpowers:
        injuries.set_state(change, first.overpowers.sheet, first.overpowers, CriticalInjury.State.OVER)


def _use_weapon(change: Change, sheet: Sheet, item: Item, fight: Fight | None, *, count: int) -> None:
    """`count` is 2 when both of two weapons come from this one stack."""
    gear = item.belonging.gear
    change.update(item, prepared=0, **({} if gear.thrown else {"carry": Carry.WORN}))
    if gear.thrown:
        change.update(item, quantity=item.quantity - count)
        sheet.tell(change, f"{sheet.subject.does('has')} {item.quantity} {item.name} left")
    elif ammo := rating_of(gear, "limited-ammo"):
        change.update(item, shots=min(item.shots + 1, ammo))
        sheet.tell(change, f"{item.name}: {ammo - item.shots} of {ammo} shots left")
    if fight and fight.running and (wait := rating_of(gear, "slow-firing")):
        change.update(item, ready_round=fight.encounter.round + wait + 1)
