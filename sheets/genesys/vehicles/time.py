"""What the passing of rounds, encounters and days does to vehicles."""

from campaign.journal.change import Change
from campaign.state.reading import list_of
from rules.genesys.vehicles import Component
from sheets.genesys.encounters.fight import Fight
from sheets.genesys.health import vitals
from sheets.genesys.models import Sheet
from sheets.genesys.sheet.lookup import hero_of, vehicle_of
from sheets.genesys.vehicles.critical_hits import destroy


def _vehicles(fight: Fight) -> list[Sheet]:
    return [each.sheet for each in fight.standing if each.sheet.is_vehicle]


def start_round(change: Change, fight: Fight) -> None:
    for sheet in _vehicles(fight):
        hero = hero_of(sheet)
        stalled = hero.has_strain and hero.strain > hero.strain_threshold.value
        if hero.speed and Component.PROPULSION in hero.compromised:
            speed = 0 if stalled else hero.speed - 1
            change.update(vehicle_of(sheet), speed=speed)
            why = "its systems are past their threshold" if stalled else "its propulsion is compromised"
            change.say(f"{sheet.name}: speed {hero.speed} → {speed} ({why})", tone="bad")


def end_round(change: Change, fight: Fight) -> None:
    for sheet in _vehicles(fight):
        for hit in (each for each in list_of(sheet, "critical_hits") if each.rounds and not each.repaired):
            change.update(hit, rounds=hit.rounds - 1)
            if not hit.rounds:
                destroy(change, sheet, hit.name)


def end_encounter(change: Change, sheet: Sheet) -> None:
    change.update(vehicle_of(sheet), advantage_over=None, gunners_ready=0)
    for hit in (each for each in list_of(sheet, "critical_hits") if each.rounds and not each.repaired):
        change.update(hit, rounds=0, undecided=True)
        change.say(f"{sheet.name} was still breaking up. The GM settles it", tone="bad")


def rest(change: Change, sheet: Sheet, nights: int, today: int) -> None:
    """Each day on which it took no more system strain heals a point."""
    calm = nights - (vehicle_of(sheet).strained_on == today - nights)
    vitals.take_strain(change, sheet, -calm, "rest")
