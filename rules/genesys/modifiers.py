"""What a sheet brings to a check, each piece named and able to be switched off."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol

from rules.genesys.abilities import Held, Occasion, held_in
from rules.genesys.effects import Characteristic, Effect, Status, amount_of, any_that, summed
from rules.genesys.entries import Gear
from rules.genesys.hero import Hero, PendingModifier
from rules.genesys.items import Belonging, Condition, Sourced
from rules.genesys.qualities import read_qualities
from rules.genesys.sentences import cost_in_words, phrase
from rules.genesys.words import GROWTH, Activation, Checks, Does, Family, If, Per, When, Who

CASTING_STRAIN = 2
ON_ONESELF = 2  # added to the difficulty of Medicine
WITHOUT_TOOLS = 1
DAMAGED = {Condition.MINOR: Does.SETBACK, Condition.MODERATE: Does.DIFFICULTY}
_ON_THE_WEAPON = (Who.ITEM, When.ROLL)
_PHYSICAL = (Characteristic.BRAWN, Characteristic.AGILITY)


@dataclass(frozen=True)
class Modifier:
    id: str
    source: str
    effects: tuple[Effect, ...] = ()
    on: bool = True
    strain: int = 0
    by_choice: bool = True  # whether its strain is spent rather than suffered
    veiled: bool = False  # its amounts are a secret
    held: Held | None = None  # the ability that it comes from
    holder: int = 0  # whose that is, if not the roller's
    paid_for: bool = False  # having it on uses that ability
    points: int = 0  # put into one that takes them
    case: str = ""  # in which the table should switch it on
    fixed: bool = False  # it cannot be switched off

    @property
    def most_points(self) -> int:
        return self.held.most_points if self.held and self.paid_for else 0

    def chosen(self, switches: Mapping[str, bool], points: Mapping[str, int]) -> "Modifier":
        if not self.most_points:
            return replace(self, on=switches.get(self.id, self.on)) if self.id in switches else self
        paid = min(points.get(self.id, int(switches.get(self.id, False))), self.most_points)
        effects = tuple(each.measured({Per.PAID: paid or 1}) for each in self.effects)
        return replace(self, on=paid > 0, points=paid, effects=effects, strain=self.strain * (paid or 1))

    def _costs(self) -> Iterator[str]:
        if self.strain:
            yield f"{self.strain} strain"
        if self.held and self.paid_for:
            ability = self.held.ability
            if ability.activation is Activation.MANEUVER and ability.trigger is When.ROLL:
                yield "a maneuver"
            yield cost_in_words(ability.model_copy(update={"strain": 0, "up_to": 0}))

    @property
    def what_it_does(self) -> str:
        alike = summed(each for each in self.effects if each.does is not Does.STRAIN_PER_ACTION)
        return ", ".join(filter(None, (*map(phrase, alike), *self._costs())))

    def __str__(self) -> str:
        if self.veiled:
            return self.source
        does = self.what_it_does
        return self.source + (f" ({self.case})" if self.case else "") + (f": {does}" if does else "")


class Switched(Protocol):
    @property
    def switches(self) -> Mapping[str, bool]: ...

    @property
    def points(self) -> Mapping[str, int]: ...


class Standpoint(NamedTuple):
    """Where an ability's holder stands to a check. The roller's own is the default."""

    sheet: int = 0
    targeted: bool = False
    roller_is: Who | None = None  # among their allies, or their enemies
    beside: bool | None = None  # engaged with the roller

    def is_reached_by(self, effect: Effect) -> bool:
        if not self.sheet:
            whom = (Who.SELF, Who.TARGET) if effect.when is When.HIT else (Who.SELF,)
            return not effect.against and (effect.who in whom or (effect.who, effect.when) == _ON_THE_WEAPON)
        if effect.against:
            by_the_story = bool(effect.story) and self.roller_is is Who.ENEMIES
            return effect.who is Who.SELF and (self.targeted or by_the_story)
        return self.roller_is is not None and effect.who in (Who.OTHERS, self.roller_is)

    def holds(self, condition: If, hero: Hero, occasion: Occasion) -> bool | None:
        if condition in (If.BESIDE, If.APART):
            return None if self.beside is None else self.beside == (condition is If.BESIDE)
        if condition in (If.THREAT, If.BACKFIRES):
            return occasion.facts.get(condition, True)  # asked again once the dice have fallen
        return occasion.facts[condition] if condition in occasion.facts else hero.holds(condition)


def _bears_on_a_pool(effect: Effect) -> bool:
    if effect.does in GROWTH:  # or else it is on the sheet already
        return bool(effect.story or effect.condition or effect.when is When.ROLL)
    if effect.when is When.HIT or effect.does.family is Family.WEAPON:
        return not effect.against  # what a defender does to a hit is read with the hit
    on_a_check = effect.does.family is Family.CHECK and effect.does is not Does.IGNORE_INJURIES
    return on_a_check or effect.does is Does.HALF_DAMAGE


def from_abilities(
    hero: Hero, occasion: Occasion, standpoint: Standpoint, prefix: str = "", helds: Iterable[Held] = ()
) -> Iterator[Modifier]:
    """One for each ability that can be switched on, and one for each case of those that are free."""
    for held in helds or hero.held:
        ability = held.ability
        switched = ability.trigger is When.ROLL
        automatic = (When.ALWAYS, When.HIT) if ability.passive and not switched else (When.ALWAYS,)
        moments = (*automatic, When.ROLL, When.HIT) if switched else automatic
        wanted = [each for each in ability.at(*moments) if _bears_on_a_pool(each)]
        wanted = [each for each in wanted if standpoint.is_reached_by(each)]
        effects = [
            each
            for each in hero.resolved(held, wanted)
            if each.amount and occasion.fits(each, held)
            if standpoint.holds(each.condition, hero, occasion) is not False
        ]
        if not effects:
            continue
        made = Modifier(prefix + held.id, held.name, held=held, holder=standpoint.sheet)
        bought = tuple(each for each in effects if each.when not in automatic)
        if any(each.when is When.ROLL for each in bought):
            case = next(filter(None, (each.story for each in bought)), "")
            on = ability.passive and not case
            yield replace(made, effects=bought, on=on, strain=ability.strain, paid_for=True, case=case)
        cases = list(dict.fromkeys((each.condition, each.story) for each in ability.at(*automatic)))
        for place, (condition, story) in enumerate(cases, 1 + switched):
            own = tuple(
                each
                for each in effects
                if each.when in automatic and (each.condition, each.story) == (condition, story)
            )
            sure = standpoint.holds(condition, hero, occasion)
            case = story or ("" if sure else condition.label)
            if own:
                key = made.id + (f"--{place}" if place > 1 else "")
                fixed = any_that(Does.BARRED, own) and not case
                yield replace(made, id=key, effects=own, on=not case, case=case, fixed=fixed)


def from_own_abilities(hero: Hero, occasion: Occasion) -> Iterator[Modifier]:
    """A tool that is not worn or in hand still does what it does to checks made with it."""
    yield from from_abilities(hero, occasion, Standpoint())
    tool = hero.belonging(occasion.item)
    if tool and tool.at_hand and not tool.in_force and (helds := list(held_in(tool))):
        yield from from_abilities(hero, occasion, Standpoint(), helds=helds)


def switched_on(hero: Hero, occasion: Occasion, choices: Switched) -> list[Sourced]:
    """The effects of the roller's own abilities, as they are switched."""
    chosen = (each.chosen(choices.switches, choices.points) for each in from_own_abilities(hero, occasion))
    return [(each.source, effect) for each in chosen if each.on for effect in each.effects]


def ignores_injuries(hero: Hero, occasion: Occasion) -> bool:
    return any(occasion.fits(each) for each in hero.standing_effects(Does.IGNORE_INJURIES))


def from_sheet(hero: Hero, occasion: Occasion, *, action: bool = True) -> Iterator[Modifier]:
    unhurt, physical = ignores_injuries(hero, occasion), occasion.characteristic in _PHYSICAL
    own = list(from_own_abilities(hero, occasion))
    injuries = [each for each in own if each.id.startswith("injury-")]
    for modifier in () if unhurt else injuries:
        if action or not any_that(Does.STRAIN_PER_ACTION, modifier.effects):
            yield replace(
                modifier, strain=amount_of(Does.STRAIN_PER_ACTION, modifier.effects), by_choice=False
            )
    for hurt in (each for each in hero.injuries if each.active and not unhurt):
        if hurt.injury.with_limb:
            yield Modifier(f"limb-{hurt.id}", hurt.name, (hurt.injury.with_limb,), on=physical)
    if Status.DISORIENTED in (hero.timed_statuses if unhurt else hero.statuses):
        source = hero.statuses[Status.DISORIENTED] or "Disoriented"
        yield Modifier("disoriented", source, (Effect(does=Does.SETBACK),))
    if hero.overload and physical:
        yield Modifier("encumbered", "Encumbered", (Effect(does=Does.SETBACK).times(hero.overload),))
    for modifier in (each for each in own if each not in injuries):
        strain = amount_of(Does.STRAIN_PER_ACTION, modifier.effects)
        if action or not strain:
            yield replace(modifier, strain=modifier.strain + strain)
    if Checks.SPELL in occasion.kinds:
        yield Modifier("casting", "Casting", strain=CASTING_STRAIN)
    yield from from_queue(hero.pending)


def from_queue(queue: Iterable[PendingModifier]) -> Iterator[Modifier]:
    for waiting in queue:
        if waiting.effect.does.family is Family.CHECK:
            yield Modifier(f"pending-{waiting.id}", waiting.source, (waiting.effect,))


def from_item(item: Belonging, gear: Gear) -> Iterator[Modifier]:
    """For the tool or weapon that the check is made with. `gear` is it as it is being used."""
    penalty = DAMAGED.get(item.condition)
    if penalty:
        yield Modifier("condition", f"{item.gear.name}, {item.condition.label}", (Effect(does=penalty),))
    for rated in read_qualities(gear.qualities):
        if effects := tuple(each for each in rated.effects if each.does.family is Family.CHECK):
            yield Modifier(f"quality-{rated.quality.id}", str(rated), effects)


def for_medicine(healer: Hero, *, on_self: bool, medicine: bool = True) -> Iterator[Modifier]:
    if on_self:
        yield Modifier("self", "On oneself", (Effect(does=Does.DIFFICULTY, amount=ON_ONESELF),))
    harder = (Effect(does=Does.DIFFICULTY, amount=WITHOUT_TOOLS),)
    yield Modifier("tools", "No medical tools", harder, on=medicine and not healer.has_medical_tools)


def warnings(hero: Hero, characteristic: Characteristic) -> Iterator[str]:
    """Reasons that the check might not be possible. They never stop it: the table decides."""
    if hero.incapacitated:
        yield f"{hero.subject.does('is')} incapacitated."
    if Status.STAGGERED in hero.statuses:
        yield f"{hero.subject.does('is')} staggered, and can take no actions."
    if hero.lost_limbs and characteristic in _PHYSICAL:
        yield f"{hero.name} has lost their {' and '.join(hero.lost_limbs)}, and can do nothing that needs it."
