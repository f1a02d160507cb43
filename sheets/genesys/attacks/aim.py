"""An attack before the roll: its weapon, its targets, and what they do to the pool."""

from collections.abc import Iterator
from functools import cached_property

from campaign.state.reading import list_of
from rules.genesys import attack as rules
from rules.genesys.attack import rating_of
from rules.genesys.check import CheckChoices
from rules.genesys.effects import Does, Effect
from rules.genesys.entries import Gear, Skill
from rules.genesys.hero import HANDS
from rules.genesys.modifiers import Modifier
from rules.genesys.pool import Die, Pool
from rules.reasons import counted
from sheets.genesys.models import Draft, Item, Sheet
from sheets.genesys.scene import Scene

LAPSED = "That second roll lapsed with the round in which it was offered."
_AUTOMATIC = {
    "s": Effect(does=Does.SUCCESS),
    "f": Effect(does=Does.SUCCESS, amount=-1),
    "a": Effect(does=Does.ADVANTAGE),
    "h": Effect(does=Does.THREAT),
}


class AttackBuild:
    def __init__(self, draft: Draft, choices: CheckChoices, scene: Scene) -> None:
        self.draft, self.choices, self.sheet = draft, choices, draft.roller
        self.scene, self.fight, self.rulebook = scene, scene.fight, scene.rulebook
        self._read, self._table = scene.read, scene.sheets
        self.hero = scene.read(self.sheet)
        if draft.follows:
            self.weapon = Gear.model_validate(draft.follows.weapon)
        else:
            self.weapon = draft.item.belonging.gear if draft.item else rules.UNARMED
        self.skill: Skill = scene.catalogue.skill(self.weapon.skill)

    @cached_property
    def candidates(self) -> list[Sheet]:
        """Everyone who could be attacked, the other side first."""
        others = (
            each for each in self._table.values() if each != self.sheet and not self._read(each).defeated
        )
        return sorted(others, key=lambda each: each.character.npc == self.sheet.character.npc)

    @property
    def others_beside_target(self) -> list[Sheet]:
        """Those whom Auto-Fire could name too: the rest of the target's side."""
        target = self.draft.opponent
        if target is None or not self.choices.auto_fire:
            return []
        return [
            each for each in self.candidates if each != target and each.character.npc == target.character.npc
        ]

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
            for each in list_of(self.sheet, "items")
            if each.kind == "weapon" and each.belonging.at_hand and not each.out_of_ammo
        )
        return [
            each
            for each in items
            if each.melee == self.weapon.melee and (each != self.draft.item or each.quantity > 1)
            if self.sheet.kind == "vehicle"
            or each.belonging.gear.hands_needed + self.weapon.hands_needed <= HANDS
        ]

    @property
    def second(self) -> Item | None:
        return next((each for each in self.spare_weapons if each.id == self.choices.second), None)

    def _engaged(self, sheet_id: int | None) -> list[Sheet]:
        return [each.sheet for each in self.fight.engaged_with(sheet_id)] if self.fight else []

    @property
    def in_melee(self) -> bool:
        """The attacker is engaged with an enemy."""
        enemies = [
            each for each in self._engaged(self.sheet.pk) if each.character.npc != self.sheet.character.npc
        ]
        return bool(enemies) or self.choices.range == "engaged"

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

    @property
    def most_dodge(self) -> int:
        defender = self._read(self.targets[0]) if self.targets and not self.draft.follows else None
        return defender.ranks_with(Does.DODGE) if defender and not defender.strain_objection else 0

    @property
    def dodge(self) -> int:
        return min(self.choices.dodge, self.most_dodge)

    def modifiers(self, target: Sheet | None) -> Iterator[Modifier]:
        harder = (Effect(does=Does.DIFFICULTY),)
        yield from rules.from_attacker(self.hero, self.weapon, self.skill, engaged=self.in_melee)
        if self.choices.auto_fire:
            yield Modifier("", "Auto-Fire", harder)
        if self.second:
            yield Modifier("", "Two weapons", harder)
        if self.dodge:
            yield Modifier("", "Dodge", (Effect(does=Does.UPGRADE_DIFFICULTY, amount=self.dodge),))
        if target:
            npc = self.sheet.character.npc
            allies = [
                each for each in self._engaged(target.pk) if each.character.npc == npc and each != self.sheet
            ]
            yield from rules.from_target(
                self.hero,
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
        if self.choices.auto_fire and not rating_of(self.weapon, "auto-fire"):
            found.append(f"{self.weapon.name} has no Auto-Fire.")
        if self.choices.second and not self.second:
            found.append("Those two weapons cannot be used together. Pick another, or none.")
        item = self.draft.item
        if item and not item.quantity:
            found.append(f"{self.sheet.subject.does('has')} no {self.weapon.name} left.")
        elif self.choices.skill != self.weapon.skill or (item and not item.belonging.carry.with_them):
            found.append(f"{self.sheet.name} no longer has that weapon at hand. Start the attack again.")
        return found

    @property
    def objections(self) -> list[str]:
        """What stops the attack unless the GM overrules it."""
        if self.draft.follows:
            return []
        weapon, found = self.weapon, []
        if not rules.reaches(weapon, self.choices.range):
            found.append(f"{weapon.name} reaches only {weapon.range} range.")
        if self.in_melee and not weapon.melee and self.skill.barred_when_engaged:
            found.append(f"{self.skill.name} cannot be used while engaged with an enemy.")
        if "unwieldy" not in self.rulebook:
            for name, characteristic, _ in rules.shortfalls(self.hero, weapon):
                found.append(f"{weapon.name} is {name}: that needs more {characteristic.capitalize()}.")
        for item in filter(None, (self.draft.item, self.second)):
            found += self._unready(item)
        return found

    def needs(self, item: Item) -> str:
        """The maneuver that a weapon needs before it can be used: "reload", "prepare" or none."""
        gear = item.belonging.gear
        if 0 < rating_of(gear, "limited-ammo") <= item.shots:
            return "reload"
        return (
            "prepare"
            if self.fight and self.fight.running and item.prepared < rating_of(gear, "prepare")
            else ""
        )

    def _unready(self, item: Item) -> Iterator[str]:
        if self.needs(item) == "reload":
            yield f"{item.name} is empty, and takes a maneuver to reload."
        elif self.needs(item):
            missing = rating_of(item.belonging.gear, "prepare") - item.prepared
            yield f"{item.name} takes {counted(missing, 'more maneuver')} to prepare."
        if self.fight and self.fight.running and item.ready_round > self.fight.encounter.round:
            yield f"{item.name} is Slow-Firing, and is ready again in round {item.ready_round}."
