"""The actions of a vehicle's pilot and crew."""

from collections.abc import Iterator
from typing import ClassVar

from campaign.journal.change import Change
from campaign.state.reading import list_of
from rules.genesys import vehicles as rules
from rules.genesys.effects import Effect
from rules.genesys.hero import Hero
from rules.genesys.items import Carry
from rules.genesys.spending import Option
from rules.genesys.vehicles import Station
from rules.genesys.words import Does
from rules.reasons import counted
from sheets.genesys.abilities import ongoing
from sheets.genesys.health import queue, vitals
from sheets.genesys.models import Check, CriticalHit, Sheet, Use
from sheets.genesys.sheet import limits
from sheets.genesys.sheet.limits import Limit
from sheets.genesys.sheet.lookup import aboard, audience_for, pilot_of, vehicle_of
from sheets.genesys.sheet.numbers import set_number
from sheets.genesys.tasks.task import Details, Task
from sheets.genesys.vehicles import critical_hits

AVERAGE, HARD = 2, 3
PILOTS_ACTION = Limit("pilots-action", "A pilot's action", Use.Period.ROUND)
HULL_REPAIR = Limit("hull-repair", "Damage Control on its hull", Use.Period.ENCOUNTER)


class CrewAction(Task):
    takes_action = True
    about: ClassVar[str]
    by_the_pilot: ClassVar[bool] = False
    is_a_repair: ClassVar[bool] = False  # outside an encounter, it needs no station
    limit: ClassVar[Limit | None] = None
    rolled_with: ClassVar[tuple[str, ...]] = ()  # empty for the control skill
    rolled_at: ClassVar[int] = HARD

    @classmethod
    def hindrance(cls, hero: Hero) -> str:
        """Why there is no call for it as the vehicle stands, or blank."""
        return ""

    @property
    def vehicle(self) -> Sheet:
        return self.setup.bearer

    @property
    def hero(self) -> Hero:
        return self.scene.read(self.vehicle)

    @property
    def goal(self) -> str:
        return self.about

    @property
    def skills(self) -> tuple[str, ...]:
        return self.rolled_with or (vehicle_of(self.vehicle).control_skill,)

    @property
    def difficulty(self) -> tuple[int, str]:
        return self.rolled_at, ""

    @property
    def faults(self) -> Iterator[str]:
        vehicle, sheet = self.vehicle, self.sheet
        at_a_station = sheet == vehicle or any(
            each.sheet == sheet and each.station != Station.PASSENGER for each in aboard(vehicle)
        )
        if self.hero.defeated or not vehicle.character.in_play:
            yield f"{vehicle.subject.does('is')} past that."
        elif self.by_the_pilot and pilot_of(vehicle) != sheet:
            yield f"{self.name} is for whoever pilots {vehicle.name}."
        elif not at_a_station and not (self.is_a_repair and self.scene.fight is None):
            yield f"{sheet.subject.does('is')} not at one of {vehicle.subject.whose} stations."
        yield from filter(None, [self.hindrance(self.hero)])

    @property
    def objections(self) -> Iterator[str]:
        if self.limit:
            yield limits.objection(self.vehicle, self.scene.party, self.limit)

    def pay(self, change: Change) -> None:
        if self.limit:
            limits.count_use(change, self.vehicle, self.scene.party, self.limit)

    def land(self, change: Change, check: Check) -> str:
        if check.net.passed:
            self.succeed(change, check.net.successes)
        return ""

    def succeed(self, change: Change, successes: int) -> None:
        raise NotImplementedError

    def say(self, change: Change, line: str) -> None:
        change.say(line, audience=audience_for(self.vehicle), tone="good")

    def offers(self, option: Option) -> bool:
        check = self.setup
        if not option.task or not isinstance(check, Check):
            return not option.task
        stands = check.landing == Check.Landing.LANDED and check.encounter == self.scene.party.encounter
        return option.task == self.id and stands and check.net.passed and option.id not in check.answered


class _AgainstAnother(CrewAction):
    @property
    def candidates(self) -> list[Sheet]:
        others = (each for each in self.scene.sheets.values() if each.is_vehicle and each != self.vehicle)
        able = (each for each in others if not self.scene.read(each).defeated)
        return sorted(able, key=lambda each: each.hostile == self.vehicle.hostile)

    @property
    def faults(self) -> Iterator[str]:
        yield from super().faults
        if self.target is None:
            yield f"{self.name} needs another vehicle in the encounter."


class DangerousDriving(CrewAction):
    id, name = "dangerous-driving", "Dangerous Driving"
    about = "A stunt, a tight turn or a narrow gap"
    by_the_pilot, steers, limit = True, True, PILOTS_ACTION

    @classmethod
    def hindrance(cls, hero: Hero) -> str:
        return "" if hero.speed else f"{cls.name} needs a speed of 1 or more."

    @property
    def difficulty(self) -> tuple[int, str]:
        return self.hero.silhouette, "its silhouette"

    def succeed(self, change: Change, successes: int) -> None:
        self.say(change, f"{self.vehicle.subject.does('pulls')} it off")


class GainTheAdvantage(_AgainstAnother):
    id, name = "gain-the-advantage", "Gain the Advantage"
    about = "Two upgrades on attacks at it, and two against its attacks back"
    by_the_pilot, steers, limit = True, True, PILOTS_ACTION

    @classmethod
    def hindrance(cls, hero: Hero) -> str:
        able = 1 <= hero.silhouette <= 4 and hero.speed >= 4
        return "" if able else f"{cls.name} needs a silhouette from 1 to 4, and a speed of 4 or more."

    @property
    def difficulty(self) -> tuple[int, str]:
        if self.target is None:
            return AVERAGE, ""
        theirs = vehicle_of(self.target).advantage_over_id == self.vehicle.pk
        return rules.advantage_difficulty(
            self.hero.speed, self.scene.read(self.target).speed, taking_back=theirs
        )

    def succeed(self, change: Change, successes: int) -> None:
        if target := self.target:
            if vehicle_of(target).advantage_over_id == self.vehicle.pk:
                change.update(vehicle_of(target), advantage_over=None)
            change.update(vehicle_of(self.vehicle), advantage_over=target)
            self.say(change, f"{self.vehicle.subject.does('has')} the advantage over {target.name}")


class _Repair(CrewAction):
    rolled_with, is_a_repair = ("mechanics",), True


class MendStrain(_Repair):
    id, name = "mend-strain", "Damage Control: systems"
    about = "Each success mends a point of system strain"

    @classmethod
    def hindrance(cls, hero: Hero) -> str:
        return "" if hero.strain else f"{hero.subject.does('has')} no system strain."

    @property
    def difficulty(self) -> tuple[int, str]:
        return rules.damage_control_difficulty(self.hero.strain, self.hero.strain_threshold.value)

    def succeed(self, change: Change, successes: int) -> None:
        vitals.take_strain(change, self.vehicle, -successes, "Damage Control")


class MendHull(_Repair):
    id, name = "mend-hull", "Damage Control: hull"
    about = "Each success mends a point of hull, once an encounter"
    limit = HULL_REPAIR

    @classmethod
    def hindrance(cls, hero: Hero) -> str:
        return "" if hero.wounds else f"{hero.subject.does('has')} no hull trauma."

    @property
    def difficulty(self) -> tuple[int, str]:
        return rules.damage_control_difficulty(self.hero.wounds, self.hero.wound_threshold.value)

    def succeed(self, change: Change, successes: int) -> None:
        vitals.take_wounds(change, self.vehicle, -successes, "Damage Control")


class MendCriticalHit(_Repair):
    id, name = "mend-critical-hit", "Damage Control"
    about = "Repair a critical hit"

    @property
    def hit(self) -> CriticalHit | None:
        hits = list_of(self.vehicle, "critical_hits")
        return next((each for each in hits if each.id == self.choices.subject and not each.repaired), None)

    @property
    def goal(self) -> str:
        return f"Repairing {self.hit.name}" if self.hit else self.about

    @property
    def difficulty(self) -> tuple[int, str]:
        return (self.hit.rule.severity, f"the severity of {self.hit.name}") if self.hit else (0, "")

    @property
    def faults(self) -> Iterator[str]:
        yield from super().faults
        if self.hit is None:
            yield "That critical hit has already been repaired."
        elif not self.hit.rule.severity:
            yield f"{self.hit.name} is past repairing."

    def succeed(self, change: Change, successes: int) -> None:
        if hit := self.hit:
            critical_hits.repair(change, hit)


class EmergencyRepairs(_Repair):
    id, name = "emergency-repairs", "Emergency Repairs"
    about = "Get it moving again, with little else working"

    @classmethod
    def hindrance(cls, hero: Hero) -> str:
        past = hero.wounds > hero.wound_threshold.value
        return "" if past else f"{cls.name} are for a hull that is past its threshold."

    def succeed(self, change: Change, successes: int) -> None:
        hero, vehicle = self.hero, self.vehicle
        set_number(
            change, vehicle, "wounds", min(hero.wounds, max(hero.wound_threshold.value - 1, 0)), self.name
        )
        change.update(vehicle_of(vehicle), patched=True)
        self.say(
            change, f"{vehicle.name} can move, but its defenses, hull, navigation and weapons need a port"
        )


class PutOutFire(CrewAction):
    id, name = "put-out-fire", "Put out the fire"
    about = "End the fire aboard"
    rolled_with, is_a_repair = ("cool", "athletics"), True

    @property
    def fires(self) -> list[CriticalHit]:
        return [each for each in list_of(self.vehicle, "critical_hits") if each.burning]

    @property
    def faults(self) -> Iterator[str]:
        if not self.fires:
            yield f"Nothing is burning aboard {self.vehicle.name}."

    def succeed(self, change: Change, successes: int) -> None:
        for hit in self.fires:
            change.update(hit, rating=0, undecided=False)
        self.say(change, f"The fire aboard {self.vehicle.name} is out")


class Copilot(CrewAction):
    id, name = "copilot", "Copilot"
    about = "Each success downgrades the difficulty of the pilot's next check"
    rolled_at = AVERAGE

    @property
    def faults(self) -> Iterator[str]:
        yield from super().faults
        if pilot_of(self.vehicle) is None or pilot_of(self.vehicle) == self.sheet != self.vehicle:
            yield "A copilot needs someone else to be the pilot."

    def succeed(self, change: Change, successes: int) -> None:
        if pilot := pilot_of(self.vehicle):
            queue.add_pending(
                change, pilot, self.name, Effect(does=Does.UPGRADE_DIFFICULTY, amount=-successes)
            )


class PlotCourse(CrewAction):
    id, name = "plot-course", "Plot Course"
    about = "Each success takes away a Setback of terrain"

    @classmethod
    def hindrance(cls, hero: Hero) -> str:
        return "" if hero.craft and hero.craft.terrain else "The terrain adds no Setback to take away."

    @property
    def skills(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*super().skills, "perception")))

    @property
    def difficulty(self) -> tuple[int, str]:
        return HARD if self.choices.skill == "perception" else AVERAGE, ""

    def succeed(self, change: Change, successes: int) -> None:
        row = vehicle_of(self.vehicle)
        was = row.terrain
        change.update(row, terrain=max(was - successes, 0))
        self.say(change, f"{self.vehicle.name}: terrain {was} → {row.terrain}")


class BoostDefenses(CrewAction):
    id, name = "boost-defenses", "Boost Defenses"
    about = "For 1 system strain, +1 defense for a round per success"
    rolled_with = ("mechanics",)

    @classmethod
    def hindrance(cls, hero: Hero) -> str:
        return "" if hero.defense(melee=False).value else f"{cls.name} needs a defense of 1 or more."

    def succeed(self, change: Change, successes: int) -> None:
        vitals.take_strain(change, self.vehicle, 1, self.name)
        ongoing.renew(change, self.vehicle, self.sheet, rules.boosted_defenses(successes))


class FireDiscipline(CrewAction):
    id, name = "fire-discipline", "Fire Discipline"
    about = "A Boost for the next gunner, and for one more per two extra successes"
    rolled_with = ("leadership", "discipline")

    @classmethod
    def hindrance(cls, hero: Hero) -> str:
        armed = any(each.gear.kind == "weapon" and each.carry is Carry.WORN for each in hero.belongings)
        return "" if armed else f"{hero.subject.does('has')} no weapons."

    def succeed(self, change: Change, successes: int) -> None:
        row, gunners = vehicle_of(self.vehicle), (successes + 1) // 2
        change.update(row, gunners_ready=min(row.gunners_ready + gunners, 99))
        self.say(change, f"A Boost waits for {counted(gunners, 'gunner')} of {self.vehicle.name}")

    def buy(self, change: Change, option: Option, details: Details) -> None:
        ongoing.renew(change, self.vehicle, self.sheet, rules.STRAINING_FIRE)


class ScanTheEnemy(_AgainstAnother):
    id, name = "scan", "Scan the Enemy"
    about = "Learn its weapons and thresholds"
    rolled_with = ("perception",)

    def succeed(self, change: Change, successes: int) -> None:
        if (target := self.target) is None:
            return
        hero = self.scene.read(target)
        mounted = (
            each.gear for each in hero.belongings if each.gear.kind == "weapon" and each.carry is Carry.WORN
        )
        weapons = "; ".join(f"{each.name} ({each.stats})" for each in mounted) or "no weapons"
        system = f", system strain {hero.strain_threshold.value}" if hero.has_strain else ""
        change.update(vehicle_of(target), scanned=True)
        self.say(
            change,
            f"{target.name}: thresholds of hull {hero.wound_threshold.value}{system}. It has {weapons}",
        )

    def offers(self, option: Option) -> bool:
        return super().offers(option) and (not option.task or self.target is not None)

    def buy(self, change: Change, option: Option, details: Details) -> None:
        assert self.target
        hero = self.scene.read(self.target)
        hits = "".join(f", {each.name}" for each in (hero.craft.hits if hero.craft else ()))
        self.say(change, f"{hero.name}: {hero.wounds} hull trauma, {hero.strain} system strain{hits}")


TASKS: tuple[type[CrewAction], ...] = (
    *(DangerousDriving, GainTheAdvantage, MendStrain, MendHull, MendCriticalHit, EmergencyRepairs),
    *(PutOutFire, Copilot, PlotCourse, BoostDefenses, FireDiscipline, ScanTheEnemy),
)
