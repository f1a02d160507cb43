"""Tamsin flies the Wasp, with Idris as crew, against the GM's Hornet.

Each is the rules' fighter: silhouette 3, top speed 5, handling +2, defense 0, armor 2, thresholds of 10,
and a cannon of damage 2 and crit 5. Tamsin rolls gg for Piloting and Gunnery, and Idris ggg for Mechanics.
"""

from campaign.genesys.models import Party
from campaign.journal.change import changing
from rules.genesys.adversary import Adversary, Kit
from rules.genesys.entries import Gear
from sheets.genesys.models import Draft, Sheet, Vehicle
from sheets.genesys.stat_blocks import keeping
from tests.sheets.genesys.attacks.arena import state
from tests.sheets.genesys.play import taps
from tests.sheets.genesys.play.taps import tap
from tests.sheets.scum.play import fresh

CANNON = Gear(
    id="custom", name="Cannon", kind="weapon", skill="gunnery", damage=2, crit=5, range="long", arc="forward"
)
FIGHTER = {
    **{
        "kind": "vehicle",
        "silhouette": 3,
        "top_speed": 5,
        "handling": 2,
        "soak": 2,
        "wounds": 10,
        "strain": 10,
    },
    **{"control_skill": "piloting", "crew": 2, "passengers": 1, "kit": (Kit(gear=CANNON),)},
}


def row(vehicle):
    return Vehicle.objects.get(sheet=vehicle)


def hits(vehicle):
    return [each.name for each in vehicle.critical_hits.filter(repaired=False)]


def compromised(vehicle):
    return set(taps.hero(vehicle).compromised)


class Chase:
    def __init__(self, stage):
        self.stage, self.gm, self.sam, self.priya = stage, stage.gm, stage.sam, stage.priya
        self.tamsin, self.idris = stage.tamsin, stage.idris
        Party.objects.update(setting="space-opera")
        with changing(self.gm.seat) as change:
            self.wasp = keeping.acquire(change, Adversary(id="wasp", name="Wasp", **FIGHTER), None)
        self.hornet = stage.foe("Hornet", **FIGHTER)
        self.cannon, self.their_cannon = self.wasp.items.get(), self.hornet.items.get()
        tap(self.gm, "station", self.wasp.pk, self.tamsin.pk, value="pilot")
        tap(self.gm, "station", self.wasp.pk, self.idris.pk, value="crew")

    def set(self, vehicle=None, **numbers):
        own = {name: numbers.pop(name) for name in list(numbers) if hasattr(Vehicle, name)}
        Vehicle.objects.filter(sheet=vehicle or self.wasp).update(**own)
        Sheet.objects.filter(pk=(vehicle or self.wasp).pk).update(**numbers)

    def speed(self, value):
        tap(self.sam, "speed", self.wasp.pk, value=value)

    def no_speed(self, value):
        return taps.refused(self.sam, "speed", self.wasp.pk, value=value)

    def maneuver(self, name):
        tap(self.sam, "pilot", self.wasp.pk, value=name)

    def no_maneuver(self, name):
        return taps.refused(self.sam, "pilot", self.wasp.pk, value=name)

    def start(self, person, action, vehicle=None, **form):
        tap(person, "crew-action", (vehicle or self.wasp).pk, value=action, **form)
        return Draft.objects.get(seat=person.seat)

    def act(self, person, action, faces, pool=None, **form):
        draft = self.start(person, action, **form)
        assert pool in (None, taps.letters(draft))
        return self.stage.roll(draft, faces)

    def cannot(self, person, action):
        return taps.refused(person, "crew-action", self.wasp.pk, value=action)

    def aim(self, weapon=None, target=None, by=None):
        """The Wasp's cannon at the Hornet, or the other way about, at a difficulty of Average."""
        weapon = weapon or self.cannon
        ours = weapon.sheet_id == self.wasp.pk
        person = by or (self.sam if ours else self.gm)
        tap(person, "attack", weapon.sheet_id, item=weapon)
        draft = Draft.objects.get(seat=person.seat)
        target = target or (self.hornet if ours else self.wasp)
        if draft.opponent_id != target.pk:
            tap(person, "target", draft.id, value=target)
        return fresh(taps.choose(person, draft, range="medium"))

    def pool(self, *weapon_and_target, by=None):
        return taps.letters(self.aim(*weapon_and_target, by=by))

    def fire(self, faces, weapon=None, target=None):
        return self.stage.roll(self.aim(weapon, target), faces)

    def strike(self, faces, weapon=None, target=None):
        if state(check := self.fire(faces, weapon, target)) == "open":
            self.stage.apply(check)

    def hit(self, d100, vehicle=None):
        """A critical hit, with nothing added to the roll but what the rules add."""
        vehicle = vehicle or self.wasp
        tap(self.gm, "critical-hit", vehicle.pk, d100=min(d100, 100), other=max(d100 - 100, 0))
        return vehicle.critical_hits.last()

    def turn_of(self, sheet):
        """Moves on until it is their turn, in this round or the next."""
        while fresh(self.stage.encounter).slot.rolled_by.sheet != sheet:
            self.stage.next_turn()
        tap(self.gm, "claim", sheet.pk)
