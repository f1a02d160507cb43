"""An item with what is fitted to it, and what effects make of its numbers."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from functools import cached_property

from rules.genesys.effects import Effect
from rules.genesys.entries import RANGES, VEHICLE_RANGES, Attachment, Gear, Mode, SkillForms, usually_melee
from rules.genesys.qualities import QUALITIES, RatedQuality, read_qualities, write_qualities
from rules.genesys.words import Does, If, When, Who
from rules.reasons import Total, counted

WORN_ARMOR_RELIEF = 3
Sourced = tuple[str, Effect]
_FIELDS = {
    Does.DAMAGE: "damage",
    Does.CRIT: "crit",
    Does.ENCUMBRANCE: "encumbrance",
    Does.SOAK: "soak",
    Does.DEFENSE: "defense",
}
_HIGHEST = {"crit": 9, "defense": 4}


class Carry(StrEnum):
    WORN = "worn"  # for a weapon, in hand
    CARRIED = "carried"
    STOWED = "stowed"
    DROPPED = "dropped"

    @property
    def with_them(self) -> bool:
        return self in (Carry.WORN, Carry.CARRIED)


class Condition(IntEnum):
    SOUND = 0
    MINOR = 1
    MODERATE = 2
    MAJOR = 3
    DESTROYED = 4

    @property
    def label(self) -> str:
        return ("undamaged", "minor damage", "moderate damage", "major damage", "destroyed")[self]


def usual_hard_points(gear: Gear) -> int:
    return (gear.encumbrance + 1) // 2


def total_of(gear: Gear, does: Does, effects: Iterable[Sourced]) -> Total:
    """Numbers stop at 0, and a crit rating at 1. A weapon that has no crit rating gains none by steps."""
    base = usual_hard_points(gear) if does is Does.HARD_POINTS else getattr(gear, _FIELDS[does])
    value, moves = base, []
    for source, effect in effects:
        if does is Does.CRIT and effect.does is Does.CRIT_BECOMES:
            moves.append((source, min(value or effect.amount, effect.amount) - value))
        elif effect.does is does and (value or does is not Does.CRIT):
            moves.append((source, effect.moved(value) - value))
        value = base + sum(amount for _, amount in moves)
    lowest = 1 if does is Does.CRIT and (base or moves) else 0
    kept = min(max(value, lowest), _HIGHEST.get(_FIELDS.get(does, ""), 99))
    return Total.of((gear.name, base), *moves, ("the limit", kept - value))


def _qualities(written: str, effects: Iterable[Effect]) -> str:
    """One that an item has is raised. Accurate first cancels Inaccurate."""
    held = {each.quality.id or each.quality.name: each for each in read_qualities(written)}
    for effect in effects:
        key, amount = effect.what, effect.amount
        if key == "accurate" and amount > 0 and "inaccurate" in held:
            key, effect = "inaccurate", effect.times(-1)
        if key not in QUALITIES:
            continue
        had, quality = held.get(key), QUALITIES[key]
        rating = effect.moved(had.rating or 1) if had else (effect.start or effect.amount)
        if rating > 0:
            held[key] = RatedQuality(quality, min(rating, 99) if quality.rated else 0)
        else:
            held.pop(key, None)
    return write_qualities(tuple(held.values()))


def further(band: str, effects: Iterable[Effect]) -> str:
    """Nothing takes a weapon to strategic range, unless it had that."""
    place = VEHICLE_RANGES.index(band)
    furthest = max(place, len(RANGES) - 1)
    for effect in effects:
        if effect.does is Does.RANGE:
            place = effect.moved(place)
    return VEHICLE_RANGES[min(max(place, 0), furthest)]


def changed(gear: Gear, effects: Sequence[Sourced]) -> Gear:
    if not effects:
        return gear
    numbers = {name: total_of(gear, does, effects).value for does, name in _FIELDS.items()}
    plain = [effect for _, effect in effects]
    qualities = _qualities(gear.qualities, (each for each in plain if each.does is Does.QUALITY))
    return gear.model_copy(update={**numbers, "qualities": qualities, "range": further(gear.range, plain)})


@dataclass(frozen=True)
class Belonging:
    id: int
    plain: Gear  # as it is with nothing fitted
    carry: Carry = Carry.CARRIED
    quantity: int = 1
    condition: Condition = Condition.SOUND
    out_of_ammo: bool = False
    attachments: tuple[Attachment, ...] = ()
    choices: tuple[str, ...] = ()
    passing: tuple[Sourced, ...] = ()  # as from a bipod that is set

    def suits(self, effect: Effect) -> bool:
        """Whether a condition that is about the item holds. Any other is left for later."""
        if effect.condition is If.HAMPERS:
            own = (each for each in self.plain.effects if each.does is Does.SETBACK and each.amount > 0)
            return any(set(each.skills) >= set(effect.skills) for each in own)
        return effect.condition not in (If.WEAPON, If.ARMOR) or effect.condition.value == self.plain.kind

    @cached_property
    def changes(self) -> list[Sourced]:
        fitted = (
            (each.name, effect)
            for each in (self.plain, *self.attachments)
            for effect in each.at(When.ALWAYS)
            if effect.who is Who.ITEM and self.suits(effect)
        )
        return [*fitted, *self.passing]

    @cached_property
    def gear(self) -> Gear:
        gear, craft = changed(self.plain, self.changes), self.craftsmanship
        return gear.model_copy(update={"name": f"{craft.name} {gear.name}"}) if craft else gear

    @property
    def craftsmanship(self) -> Attachment | None:
        return next((each for each in self.attachments if each.craftsmanship), None)

    def total(self, does: Does) -> Total:
        return total_of(self.plain, does, self.changes)

    @property
    def totals(self) -> Iterator[tuple[str, Total]]:
        own = {"weapon": (Does.DAMAGE, Does.CRIT), "armor": (Does.SOAK, Does.DEFENSE), "gear": ()}
        for does in (*own[self.plain.kind], Does.ENCUMBRANCE):
            yield does.value.capitalize(), self.total(does)
        if self.plain.kind != "gear":
            yield "Hard points", self.total(Does.HARD_POINTS)

    @property
    def free_points(self) -> int:
        return self.total(Does.HARD_POINTS).value - sum(each.points for each in self.attachments)

    def no_room_for(self, attachment: Attachment) -> str:
        """Why the rules would not fit it, or blank."""
        name = self.gear.name
        if attachment.craftsmanship and self.craftsmanship:
            return f"An item has one craftsmanship, and this is {self.craftsmanship.name}."
        after = Belonging(self.id, self.plain, attachments=(*self.attachments, attachment))
        if after.free_points < min(self.free_points, 0):
            needs = counted(self.free_points - after.free_points, "hard point")
            return (
                f"{attachment.name} takes {needs}, and {name} has {max(self.free_points, 0) or 'none'} free."
            )
        return ""

    def price_of(self, attachment: Attachment) -> int:
        """Craftsmanship costs what it adds to the item's price."""
        more = self.plain.price * (attachment.price_percent - 100) // 100
        return max(more, 0) if attachment.craftsmanship else attachment.price

    @property
    def modes(self) -> list[Mode]:
        return [mode for each in (self.plain, *self.attachments) for mode in each.modes]

    def in_mode(self, number: int, forms: SkillForms) -> Gear:
        """Modes are counted from 1, after the weapon's own way of attacking."""
        if not 0 < number <= len(self.modes):
            return self.gear
        mode = self.modes[number - 1]
        stats = mode.model_dump(exclude={"name", "leaves_hand"}) | {"skill": forms.of(mode.skill)}
        melee = usually_melee(mode.skill, mode.range)
        gear = self.plain.model_copy(update=stats | {"melee": melee, "thrown": False})
        same_blade = [each for each in self.changes if mode.leaves_hand or melee]
        return changed(gear, same_blade).model_copy(update={"name": f"{self.gear.name} ({mode.name})"})

    @property
    def at_hand(self) -> bool:
        return self.carry.with_them and self.quantity > 0 and self.condition < Condition.MAJOR

    @property
    def in_use(self) -> bool:
        return self.at_hand and self.carry is Carry.WORN

    @property
    def in_force(self) -> bool:
        """Weapons, armor and implants work while worn or in hand, and other gear while it is carried."""
        return self.at_hand if self.plain.kind == "gear" and not self.plain.implant else self.in_use

    @property
    def hands_taken(self) -> int:
        return self.plain.hands_needed if self.carry is Carry.WORN and self.quantity else 0

    @property
    def qualities(self) -> tuple[RatedQuality, ...]:
        return read_qualities(self.gear.qualities)

    @property
    def weight(self) -> int:
        if not (self.carry.with_them and self.quantity):
            return 0
        worn_armor = self.gear.kind == "armor" and self.carry is Carry.WORN
        relief = min(WORN_ARMOR_RELIEF, self.gear.encumbrance) if worn_armor else 0
        return self.gear.encumbrance * self.quantity - relief
