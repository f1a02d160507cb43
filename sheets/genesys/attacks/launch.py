"""Starting an attack, and what rolling one costs."""

from typing import Any

from campaign.journal.change import Change
from campaign.state.reading import list_of
from rules.genesys.attack import UNARMED, rating_of, reaches
from rules.genesys.check import CheckChoices
from rules.genesys.effects import Characteristic, any_that
from rules.genesys.entries import ABILITY_FIELDS, Gear
from rules.genesys.hits import activation_cost
from rules.genesys.items import Carry
from rules.genesys.words import Does
from rules.refusal import Refused
from sheets.genesys.abilities import ongoing
from sheets.genesys.attacks.aim import LAPSED, AttackBuild
from sheets.genesys.encounters import roster
from sheets.genesys.encounters.fight import fight_of
from sheets.genesys.health import injuries
from sheets.genesys.models import Attack, Check, CriticalInjury, Item, Sheet
from sheets.genesys.scene import Scene
from sheets.genesys.sheet import limits, loadout
from sheets.genesys.sheet.lookup import hero_of, table_sheets

GUIDED_COST = activation_cost("guided")


def range_to(change: Change, sheet: Sheet, weapon: Gear, target: Sheet | None) -> str:
    """Engaged if they are; otherwise as this attacker last had it."""
    fight = fight_of(change.campaign)
    if weapon.magic:
        return "short"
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


def range_after_turning(change: Change, aim: AttackBuild, target: Sheet | None) -> str:
    """A range that the attacker picked stays, unless they are engaged with the new target."""
    usual, band = range_to(change, aim.sheet, aim.weapon, target), aim.choices.range
    picked = band != range_to(change, aim.sheet, aim.weapon, aim.draft.opponent)
    return band if picked and usual != "engaged" else usual


def likeliest_target(change: Change, sheet: Sheet, *, mounted: bool = False) -> Sheet | None:
    """The last target, an engaged foe, or any foe. A `mounted` weapon looks first for a vehicle."""
    others = [
        each
        for each in table_sheets(change.campaign).values()
        if each != sheet and not (each.kind and hero_of(each).defeated)
    ]
    foes = [each for each in others if each.hostile != sheet.hostile]
    last = Attack.objects.filter(roll__sheet=sheet).values_list("target_id", flat=True).last()
    fight = fight_of(change.campaign)
    beside = [each.sheet for each in fight.engaged_with(sheet.pk) if each.sheet in foes] if fight else []
    foes.sort(key=lambda each: each.is_vehicle != mounted)
    return next(iter((*(each for each in others if each.pk == last), *beside, *foes)), None)


def opening(change: Change, sheet: Sheet, item: Item | None) -> tuple[CheckChoices, dict[str, Any]]:
    """A new attack's choices and draft fields."""
    if item and (item.kind != "weapon" or not item.belonging.carry.with_them):
        raise Refused(f"{item.name} is {item.carry if item.kind == 'weapon' else 'not a weapon'}.")
    weapon = item.belonging.gear if item else UNARMED
    target = likeliest_target(change, sheet, mounted=item is not None and item.sheet.is_vehicle)
    choices = CheckChoices(skill=weapon.skill, range=range_to(change, sheet, weapon, target))
    return choices, {"purpose": Check.Purpose.ATTACK, "item": item, "opponent": target}


def follow_up_objection(first: Attack, again: str, scene: Scene) -> str:
    """Why an attack cannot be followed by Guided's second roll, or by Overpowered's free one."""
    if scene.has_moved_on_from(first, again):
        return LAPSED
    if again != "guided":
        return "" if first.gives_free_attack else "This attack has no free attack to follow it."
    if first.roll.net.passed or not rating_of(Gear.model_validate(first.weapon), "guided"):
        return "Only a miss with a Guided weapon can be rolled again."
    if first.guided or first.roll.choices.get("again") == "guided":
        return "This attack has already had its Guided roll."
    balance = first.roll.balance
    return (
        "" if balance["a"] >= len(GUIDED_COST) or balance["T"] else "Guided takes 3 advantages or a Triumph."
    )


def follow_up(first: Attack, again: str, scene: Scene) -> tuple[CheckChoices, dict[str, Any]]:
    if fault := follow_up_objection(first, again, scene):
        raise Refused(fault)
    was = CheckChoices.model_validate(first.roll.choices)
    kept = {name: getattr(was, name) for name in ("skill", "range", "auto_fire", "more_targets", "to_strain")}
    values = {
        "purpose": Check.Purpose.ATTACK,
        "follows": first,
        "vehicle": first.roll.vehicle,
        "opponent": first.target,
        "audience": first.roll.audience,
    }
    return CheckChoices(again=again, **kept), values


def record(change: Change, aim: AttackBuild, check: Check) -> Attack:
    """Pay for an attack that has just been rolled, and keep what it needs in order to land."""
    draft, second = aim.draft, aim.second
    target = aim.targets[0] if aim.targets else None
    if draft.follows:
        _use_follow_up(change, draft.follows, aim.choices.again, aim.scene)
    wielded = [aim.as_wielded(each) for each in (aim.item, second) if each]
    weapons = _take_in_hand(change, aim.bearer, aim.item, second)
    for item, gear in zip(weapons, wielded, strict=True):
        _use_weapon(change, aim, item, gear)
    if aim.fight:
        aim.fight.build_on(change, aim.sheet.pk, *(each.pk for each in aim.targets))
    for attacked in aim.targets:
        ongoing.end_all(change, (each for each in list_of(attacked, "ongoing") if each.ends_if == "attacked"))
    if aim.fight and target and aim.weapon.melee and aim.weapon.range == "engaged":
        mover, other = aim.fight.fighter(aim.bearer.pk), aim.fight.fighter(target.pk)
        if mover and other:
            roster.engage(change, aim.fight, mover, other)
    attack = Attack(
        campaign=change.campaign, roll=check, target=target, brawn=aim.hero.rating(Characteristic.BRAWN)
    )
    attack.encounter, attack.round = aim.scene.party.encounter, aim.scene.round
    attack.weapon = _stats(aim.weapon)
    if second:
        attack.second = _stats(wielded[-1])
    elif draft.follows:
        attack.second = draft.follows.second
    return change.create(attack)


def _stats(weapon: Gear) -> dict[str, Any]:
    return weapon.model_dump(mode="json", exclude={*ABILITY_FIELDS, "modes", "text"})


def _use_follow_up(change: Change, first: Attack, again: str, scene: Scene) -> None:
    if fault := follow_up_objection(first, again, scene):
        raise Refused(fault)
    if again == "guided":
        roll = first.roll
        change.rely_on(roll, "pool")  # an amendment might turn the miss into a hit
        if roll.balance["a"] >= len(GUIDED_COST):
            change.update(roll, advantage_spent=roll.advantage_spent + len(GUIDED_COST))
        else:
            change.update(roll, triumphs_spent=roll.triumphs_spent + 1)
        change.update(first, guided=True)
    elif first.overpowers:
        injuries.set_state(change, first.overpowers.sheet, first.overpowers, CriticalInjury.State.OVER)


def _take_in_hand(change: Change, sheet: Sheet, first: Item | None, second: Item | None) -> list[Item]:
    """The weapons that are used, each a row of its own. Two that are thrown may be one row twice."""
    rest = loadout.single_out(change, sheet, first) if first else None
    if second and second == first:
        second = rest or first
    if second:
        loadout.single_out(change, sheet, second)
    weapons = list(filter(None, (first, second)))
    if held := [each for each in weapons if not each.thrown]:
        loadout.draw(change, sheet, *held)
    return weapons


def _use_weapon(change: Change, aim: AttackBuild, item: Item, gear: Gear) -> None:
    sheet, fight, mode = aim.bearer, aim.fight, aim.choices.mode
    if sheet.is_vehicle:
        limits.count_use(change, sheet, aim.scene.party, limits.of_firing(item))
    change.rely_on(item, "carry")
    change.update(item, prepared=0)
    if gear.thrown:
        change.update(item, quantity=item.quantity - 1)
        sheet.tell(change, f"{sheet.subject.does('has')} {item.quantity} {item.name} left")
    elif aim.mode and aim.mode.leaves_hand:
        change.update(item, carry=Carry.DROPPED)
        sheet.tell(change, f"{sheet.subject.whose} {item.name} lies where it fell")
    elif ammo := rating_of(gear, "limited-ammo"):
        shots = min(item.shots_in(mode) + 1, ammo)
        change.update(
            item, **{"other_shots": item.other_shots | {str(mode): shots}} if mode else {"shots": shots}
        )
        sheet.tell(change, f"{gear.name}: {ammo - shots} of {ammo} shots left")
    if item == aim.item and any_that(Does.EMPTIES, (effect for _, effect in aim.own_effects)):
        loadout.set_out_of_ammo(change, sheet, item, empty=True)
    if fight and fight.running and (wait := rating_of(gear, "slow-firing")):
        change.update(item, ready_round=fight.encounter.round + wait + 1)
