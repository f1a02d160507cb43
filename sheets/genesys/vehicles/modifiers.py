"""What a vehicle does to the checks of those aboard."""

from collections.abc import Iterator
from dataclasses import replace

from rules.genesys import vehicles as rules
from rules.genesys.abilities import Occasion
from rules.genesys.effects import Effect
from rules.genesys.modifiers import Modifier, Standpoint, from_abilities, from_queue
from rules.genesys.words import Checks, Does, When, Who
from sheets.genesys.models import Draft, Sheet
from sheets.genesys.scene import Scene
from sheets.genesys.sheet.lookup import pilot_of, place_of, vehicle_of

DISCIPLINED = "fire-discipline"
ADVANTAGE_UPGRADES = 2


def _modifier(key: str, source: str, does: Does, amount: int) -> Iterator[Modifier]:
    if amount:
        yield Modifier(key, source, (Effect(does=does).times(amount),))


def vehicle_under(draft: Draft) -> Sheet | None:
    if draft.vehicle or draft.sheet is None:
        return draft.vehicle
    place = place_of(draft.sheet)
    return place.vehicle if place else draft.sheet if draft.sheet.is_vehicle else None


def from_vehicle(
    draft: Draft, scene: Scene, occasion: Occasion, target: Sheet | None, *, could_steer: bool
) -> Iterator[Modifier]:
    """A pilot's check with the control skill is a control check, if its purpose `could_steer`."""
    vehicle = vehicle_under(draft)
    if vehicle is None:
        return
    hero, found = scene.read(vehicle), list[Modifier]()
    assert hero.craft
    if could_steer and occasion.skill == hero.craft.control_skill and pilot_of(vehicle) == draft.sheet:
        handling, pace = hero.handling, rules.PACES[hero.speed]
        found += _modifier(
            "handling", "Handling", Does.BOOST if handling > 0 else Does.SETBACK, abs(handling)
        )
        found += _modifier("speed", f"Speed {hero.speed}", Does.UPGRADE_DIFFICULTY, pace.upgrades)
        found += _modifier("terrain", "Terrain", Does.SETBACK, hero.craft.terrain)
    if vehicle != draft.sheet:
        own = from_abilities(hero, occasion, Standpoint(), "vehicle-")
        found += (each for each in own if not each.paid_for)
        found += from_queue(hero.pending) if draft.vehicle else ()
    secret = vehicle.hidden and not draft.roller.hidden
    yield from (replace(each, veiled=True) if secret else each for each in found)
    if Checks.ATTACK in occasion.kinds and (draft.vehicle or vehicle == draft.sheet):
        yield from _for_a_gunner(vehicle, scene, target)


def _for_a_gunner(vehicle: Sheet, scene: Scene, target: Sheet | None) -> Iterator[Modifier]:
    row = vehicle_of(vehicle)
    yield from _modifier(DISCIPLINED, "Fire Discipline", Does.BOOST, min(row.gunners_ready, 1))
    if not (target and target.is_vehicle):
        return
    if row.advantage_over_id == target.pk:
        yield from _modifier("advantage", "You have the advantage", Does.UPGRADE, ADVANTAGE_UPGRADES)
    if vehicle_of(target).advantage_over_id == vehicle.pk:
        yield from _modifier("outflown", "It has the advantage", Does.UPGRADE_DIFFICULTY, ADVANTAGE_UPGRADES)
    if scene.read(vehicle).is_under(rules.STRAINING_FIRE):
        strain = Effect(does=Does.STRAIN, when=When.HIT, who=Who.TARGET).times(1)
        yield Modifier("straining-fire", rules.STRAINING_FIRE.name, (strain,))
