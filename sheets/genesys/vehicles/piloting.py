"""The pilot's maneuvers, and the numbers of a vehicle that are set by hand."""

from collections.abc import Iterator

from campaign.genesys.party import party_of
from campaign.journal.change import Change
from rules.genesys import vehicles as rules
from rules.genesys.hero import Hero
from rules.genesys.vehicles import Component
from rules.refusal import Refused, refuse_with_first
from sheets.characters.actions import require_in_play
from sheets.genesys.abilities import ongoing
from sheets.genesys.encounters import maneuvers, roster
from sheets.genesys.encounters.fight import fight_of
from sheets.genesys.health import vitals
from sheets.genesys.models import Sheet, Use
from sheets.genesys.sheet import limits
from sheets.genesys.sheet.limits import Limit
from sheets.genesys.sheet.lookup import audience_for, hero_of, vehicle_of
from sheets.genesys.sheet.numbers import set_number
from sheets.genesys.vehicles.critical_hits import destroy

MANEUVERS = {
    "brace": (rules.BRACED.name, "Until your next turn, system strain can lessen a hit or a critical hit."),
    "evade": (rules.EVADING.name, "Until your next turn, attacks on it and from it are upgraded once."),
    "reposition": ("Reposition", "Move one range band."),
}
PILOTS_MANEUVER = Limit("pilots-maneuver", "A pilot's maneuver", Use.Period.ROUND)
MOST_PILOTS_MANEUVERS = 2
LARGEST_EVADER = 4
EVADING_SPEED = 3


def hindrance(hero: Hero, maneuver: str) -> str:
    """Why the vehicle cannot make it as things stand, or blank."""
    if maneuver == "evade" and hero.silhouette > LARGEST_EVADER:
        return f"Evade needs a silhouette of {LARGEST_EVADER} or less."
    if maneuver == "evade" and hero.speed < EVADING_SPEED:
        return f"Evade needs a speed of {EVADING_SPEED} or more."
    return "Reposition needs a speed of 1 or more." if maneuver == "reposition" and not hero.speed else ""


def _speed_objections(hero: Hero, speed: int) -> Iterator[str]:
    stuck = Component.PROPULSION if speed > hero.speed else Component.BRAKES
    if stuck in hero.compromised:
        way = "speed up" if speed > hero.speed else "slow down"
        yield f"{hero.name} cannot {way}: {hero.compromised[stuck]}."


def _pay(change: Change, sheet: Sheet, pilot: Sheet, once: str = "") -> None:
    """It is one of the pilot's maneuvers, and one of the vehicle's. Some are only `once` a round."""
    require_in_play(sheet.character)
    party, own_limit = (
        party_of(change.campaign),
        Limit(f"maneuver:{once}", MANEUVERS.get(once, [""])[0], "round"),
    )
    made = limits.times_used(sheet, party, PILOTS_MANEUVER)
    if hero_of(sheet).defeated:
        raise Refused(f"{sheet.subject.does('is')} destroyed.")
    if made >= MOST_PILOTS_MANEUVERS:
        raise Refused(f"{sheet.name} has had two of a pilot's maneuvers this round, and never has three.")
    if once and limits.times_used(sheet, party, own_limit):
        raise Refused(f"{own_limit.label} is once a round.")
    if sheet.statuses.filter(cause="tractor").exists() and once != "brace":
        raise Refused(f"{sheet.subject.does('is')} held by a tractor. Break its hold first.")
    maneuvers.pay_for_maneuver(change, pilot, strain_falls_on_them=pilot != sheet)
    for limit in (PILOTS_MANEUVER, *([own_limit] if once else [])):
        limits.count_use(change, sheet, party, limit)
    if made:
        vitals.take_strain(change, sheet, rules.SECOND_MANEUVER_STRAIN, "a second maneuver")
    change.keep_to(audience_for(sheet))


def change_speed(change: Change, sheet: Sheet, pilot: Sheet, speed: int) -> None:
    hero = hero_of(sheet)
    if speed > hero.top_speed:
        raise Refused(f"{sheet.subject.whose} top speed is {hero.top_speed}.")
    if speed == hero.speed:
        raise Refused(f"{sheet.subject.does('is')} already at speed {speed}.")
    refuse_with_first(_speed_objections(hero, speed))
    _pay(change, sheet, pilot)
    change.update(vehicle_of(sheet), speed=speed)
    how = "accelerates" if speed > hero.speed else "decelerates"
    change.say(f"{sheet.subject.does(how)}: speed {hero.speed} → {speed}")
    vitals.take_strain(change, sheet, rules.strain_of_changing_speed(hero.speed, speed), "changing speed")


def make(change: Change, sheet: Sheet, pilot: Sheet, maneuver: str) -> None:
    if fault := hindrance(hero_of(sheet), maneuver):
        raise Refused(fault)
    lasting = {"brace": rules.BRACED, "evade": rules.EVADING}.get(maneuver)
    _pay(change, sheet, pilot, maneuver if lasting else "")
    if lasting:
        ongoing.renew(change, sheet, pilot, lasting)
        return
    change.say(f"{sheet.subject.does('repositions')} by one range band")
    fight = fight_of(change.campaign)
    if fight and (fighter := fight.fighter(sheet.pk)):
        roster.engage(change, fight, fighter, None)


def set_by_hand(change: Change, sheet: Sheet, field: str, value: int) -> None:
    """Its speed or terrain, or whether it is destroyed."""
    row = vehicle_of(sheet)
    was = getattr(row, field)
    if field == "destroyed" and value:
        destroy(change, sheet, "by hand")
    elif field == "destroyed" and change.update(row, destroyed=False):
        change.say(f"{sheet.subject.does('is')} rebuilt (by hand)", audience=audience_for(sheet))
    elif field != "destroyed" and change.update(row, **{field: value}):
        change.say(f"{sheet.name}: {field} {was} → {value} (by hand)", audience=audience_for(sheet))


def repair_in_port(change: Change, sheet: Sheet, payer: Sheet | None, points: int) -> None:
    """With no `payer` it is free. Whatever Emergency Repairs left compromised works again."""
    row = vehicle_of(sheet)
    if row.destroyed:
        raise Refused(f"{sheet.subject.does('is')} destroyed, and past repairing.")
    if points > sheet.wounds or not (points or row.patched):
        raise Refused(f"{sheet.subject.does('has')} {sheet.wounds or 'no'} hull trauma to repair.")
    cost = points * rules.HULL_PRICE
    if payer and cost > payer.money:
        raise Refused(f"That costs {cost:,}, and {payer.subject.does('has')} {payer.money:,}.")
    sheet.tell(change, f"{sheet.subject.does('is')} repaired in port", tone="good")
    vitals.take_wounds(change, sheet, -points)
    change.update(row, patched=False)
    if payer:
        set_number(change, payer, "money", payer.money - cost, "repairs")
