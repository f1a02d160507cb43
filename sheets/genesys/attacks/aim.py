"""An attack before the roll: its weapon, its targets, and what they do to the pool."""

from collections.abc import Iterator
from functools import cached_property

from campaign.state.reading import list_of
from rules.genesys import attack as rules
from rules.genesys.attack import rating_of
from rules.genesys.check import CheckChoices
from rules.genesys.effects import Effect
from rules.genesys.entries import Gear, Mode, Skill
from rules.genesys.hero import HANDS
from rules.genesys.items import Sourced, changed
from rules.genesys.magic import Spell
from rules.genesys.modifiers import Modifier, switched_on
from rules.genesys.pool import Die, Pool
from rules.genesys.words import Does, Family, When
from rules.reasons import counted
from sheets.genesys.checks.occasion import occasion_of
from sheets.genesys.models import Draft, Item, Sheet
from sheets.genesys.scene import Scene
from sheets.genesys.sheet import limits
from sheets.genesys.sheet.lookup import aboard

LAPSED = "That second roll lapsed with the round in which it was offered."
_AUTOMATIC = {
    "s": Effect(does=Does.SUCCESS),
    "f": Effect(does=Does.SUCCESS, amount=-1),
    "a": Effect(does=Does.ADVANTAGE),
    "h": Effect(does=Does.THREAT),
}


class AttackBuild:
    def __init__(self, draft: Draft, choices: CheckChoices, scene: Scene, spell: Spell | None = None) -> None:
        self.draft, self.choices, self.sheet = draft, choices, draft.roller
        self.scene, self.fight, self.rulebook = scene, scene.fight, scene.rulebook
        self._read, self._table = scene.read, scene.sheets
        self.hero, self.bearer = scene.read(self.sheet), draft.bearer
        self.spell, self.item = spell, None if spell else draft.item
        self.belonging = scene.read(self.bearer).belonging(self.item.id) if self.item else None
        if draft.follows:
            self.plain_weapon = Gear.model_validate(draft.follows.weapon)
        elif self.belonging:
            self.plain_weapon = self.belonging.in_mode(choices.mode, scene.catalogue.forms)
        else:
            unarmed = rules.STUNNING_BLOW if choices.to_strain else rules.UNARMED
            self.plain_weapon = spell.weapon if spell else unarmed
            if spell and self.choices.spell_name:
                self.plain_weapon = self.plain_weapon.model_copy(update={"name": self.choices.spell_name})
        self.skill: Skill = scene.catalogue.skill(self.plain_weapon.skill)

    @cached_property
    def own_effects(self) -> list[Sourced]:
        """What the attacker's abilities do to the weapon, for this attack."""
        item, target = self.draft.item_id or 0, next(iter(self.targets), None)
        occasion = occasion_of(self.draft, self.choices, self.scene, item, self.plain_weapon, target)
        effects = [] if self.draft.follows else switched_on(self.hero, occasion, self.choices)
        return [
            (source, each)
            for source, each in effects
            if each.does.family is Family.WEAPON and each.when is not When.HIT
        ]

    @cached_property
    def weapon(self) -> Gear:
        return changed(self.plain_weapon, self.own_effects)

    @property
    def has_auto_fire(self) -> bool:
        return rating_of(self.weapon, "auto-fire") > 0

    @property
    def mode(self) -> Mode | None:
        modes = self.belonging.modes if self.belonging else []
        return modes[self.choices.mode - 1] if 0 < self.choices.mode <= len(modes) else None

    @cached_property
    def candidates(self) -> list[Sheet]:
        """Everyone who could be attacked, the other side first."""
        others = (
            each
            for each in self._table.values()
            if each not in (self.sheet, self.bearer) and not self._read(each).defeated
        )
        return sorted(others, key=lambda each: each.hostile == self.sheet.hostile)

    @property
    def others_beside_target(self) -> list[Sheet]:
        """Those whom Auto-Fire could name too: the rest of the target's side."""
        target = self.draft.opponent
        if target is None or not self.choices.auto_fire:
            return []
        return [each for each in self.candidates if each != target and each.hostile == target.hostile]

    @property
    def targets(self) -> list[Sheet]:
        named = (self.draft.opponent_id, *(self.choices.more_targets if self.choices.auto_fire else ()))
        found = {each.pk: each for each in self.candidates}
        return [found[who] for who in dict.fromkeys(named) if who in found] if self.draft.opponent_id else []

    @property
    def spare_weapons(self) -> list[Item]:
        """Those that could be the second of two."""
        items = (
            each
            for each in list_of(self.bearer, "items")
            if each.kind == "weapon" and each.belonging.at_hand and not each.out_of_ammo
        )
        return [
            each
            for each in items
            if not (self.spell or self.choices.mode)
            if each.melee == self.plain_weapon.melee and (each != self.item or each.quantity > 1)
            if self.bearer.is_vehicle
            or each.belonging.gear.hands_needed + self.plain_weapon.hands_needed <= HANDS
        ]

    @property
    def second(self) -> Item | None:
        return next((each for each in self.spare_weapons if each.id == self.choices.second), None)

    def _engaged(self, sheet_id: int | None) -> list[Sheet]:
        return [each.sheet for each in self.fight.engaged_with(sheet_id)] if self.fight else []

    @property
    def in_melee(self) -> bool:
        """The attacker is engaged with an enemy, which does not hinder a mounted weapon."""
        enemies = [each for each in self._engaged(self.sheet.pk) if each.hostile != self.sheet.hostile]
        return not self.bearer.is_vehicle and (bool(enemies) or self.choices.range == "engaged")

    @property
    def difficulty(self) -> tuple[int, str]:
        return rules.difficulty(self.weapon, self.choices.range)

    @property
    def repeat(self) -> tuple[Pool, str] | None:
        """The pool of an attack that follows from another, and where it comes from."""
        first = self.draft.follows
        if first is None:
            return None
        if self.choices.again != "guided":
            return Pool(first.roll.pool), "The same pool again"
        rating = rating_of(self.weapon, "guided")
        if "guided" in self.rulebook:
            pool = Pool.of({Die.ABILITY: rating, Die.DIFFICULTY: rules.GUIDED_DIFFICULTY})
            return pool, f"Guided {rating}, at Average"
        return Pool(first.roll.pool).add(Die.ABILITY, rating), f"The attack again, with Guided {rating}"

    @property
    def repeated_symbols(self) -> tuple[Modifier, ...]:
        """The automatic symbols, such as Superior's, that go with a repeated pool."""
        first = self.draft.follows
        if first is None or (self.choices.again == "guided" and "guided" in self.rulebook):
            return ()
        effects = tuple(_AUTOMATIC[letter] for letter in first.roll.automatic)
        return (Modifier("repeated", "As before", effects),) if effects else ()

    def modifiers(self, target: Sheet | None) -> Iterator[Modifier]:
        harder = (Effect(does=Does.DIFFICULTY),)
        yield from rules.from_attacker(self.hero, self.weapon, self.skill, engaged=self.in_melee)
        if self.choices.auto_fire:
            yield Modifier("", "Auto-Fire", harder)
        if self.second:
            yield Modifier("", "Two weapons", harder)
        if target:
            npc = self.sheet.hostile
            allies = [each for each in self._engaged(target.pk) if each.hostile == npc and each != self.sheet]
            yield from rules.from_target(
                self._read(self.bearer),
                self.weapon,
                self._read(target),
                self.rulebook,
                hidden=target.hidden,
                beside_ally=bool(allies),
            )

    @property
    def faults(self) -> list[str]:
        """What makes the attack impossible, whatever the GM says."""
        if self.draft.follows and self.scene.has_moved_on_from(self.draft.follows, self.choices.again):
            return [LAPSED]
        found = []
        if self.draft.opponent_id and self.draft.opponent_id not in [each.pk for each in self.candidates]:
            found.append("That target is no longer in the fight. Pick another.")
        if self.choices.auto_fire and not self.has_auto_fire:
            found.append(f"{self.weapon.name} has no Auto-Fire.")
        if self.choices.second and not self.second:
            found.append("Those two weapons cannot be used together. Pick another, or none.")
        item = self.item
        if item and not item.quantity:
            found.append(f"{self.sheet.subject.does('has')} no {self.weapon.name} left.")
        elif self.choices.skill != self.weapon.skill or (item and not item.belonging.carry.with_them):
            found.append(f"{self.sheet.name} no longer has that weapon at hand. Start the attack again.")
        crewed = self.bearer == self.sheet or any(each.sheet == self.sheet for each in aboard(self.bearer))
        if self.bearer.is_vehicle and self._read(self.bearer).defeated:
            found.append(f"{self.bearer.subject.does('is')} destroyed.")
        elif not crewed:
            found.append(f"{self.sheet.subject.does('is')} no longer aboard {self.bearer.name}.")
        return found

    @property
    def objections(self) -> list[str]:
        """What stops the attack unless the GM overrules it."""
        if self.draft.follows:
            return []
        weapon, found = self.weapon, list(self._forbidden())
        if not self.spell and not rules.reaches(weapon, self.choices.range):
            found.append(f"{weapon.name} reaches only {weapon.range} range.")
        if self.in_melee and not weapon.melee and self.skill.barred_when_engaged:
            found.append(f"{self.skill.name} cannot be used while engaged with an enemy.")
        if "unwieldy" not in self.rulebook:
            for name, characteristic, _ in rules.shortfalls(self.hero, weapon):
                found.append(f"{weapon.name} is {name}: that needs more {characteristic.capitalize()}.")
        for item in filter(None, (self.item, self.second)):
            found += self._unready(item)
        return found

    def _forbidden(self) -> Iterator[str]:
        """By a spell's own limits, or by what an ability has left on either of them."""
        for target in self.targets:
            engaged = target in self._engaged(self.sheet.pk)
            if self.spell and engaged and not self.spell.has(Does.CLOSE_COMBAT):
                yield f"{target.name} is engaged with {self.sheet.name}, which is too close for this spell."
            ward = self._read(target).source_of(Does.SANCTUARY)
            if ward and self.weapon.melee and not engaged and target.hostile != self.sheet.hostile:
                yield f"{target.name} is under {ward}, and the faith's enemies cannot engage them."
            for row in list_of(self.sheet, "ongoing"):
                covered = row.does(Does.PEACE_WITH_ALL) and row.by.hostile == target.hostile
                if covered or (row.does(Does.PEACE) and row.by == target):
                    yield f"{self.sheet.name} will not attack {target.name}: {row.name}"

    def as_wielded(self, item: Item) -> Gear:
        return (
            self.weapon
            if item == self.item
            else self.hero.wielded(self._read(self.bearer).belonging(item.id) or item.belonging)
        )

    def needs(self, item: Item) -> str:
        """The maneuver that a weapon needs before it can be used: "reload", "prepare" or none."""
        gear = self.as_wielded(item)
        if 0 < rating_of(gear, "limited-ammo") <= item.shots_in(self.choices.mode):
            return "reload"
        return (
            "prepare"
            if self.fight and self.fight.running and item.prepared < rating_of(gear, "prepare")
            else ""
        )

    def _unready(self, item: Item) -> Iterator[str]:
        if self.bearer.is_vehicle and (jam := self._read(self.bearer).jam(item.id)):
            yield f"{item.name} is compromised: {jam}."
        if self.bearer.is_vehicle and limits.times_used(
            self.bearer, self.scene.party, limits.of_firing(item)
        ):
            yield f"{item.name} has already fired this round."
        if self.needs(item) == "reload":
            yield f"{item.name} is empty, and takes a maneuver to reload."
        elif self.needs(item):
            missing = rating_of(self.as_wielded(item), "prepare") - item.prepared
            yield f"{item.name} takes {counted(missing, 'more maneuver')} to prepare."
        if self.fight and self.fight.running and item.ready_round > self.fight.encounter.round:
            yield f"{item.name} is Slow-Firing, and is ready again in round {item.ready_round}."
