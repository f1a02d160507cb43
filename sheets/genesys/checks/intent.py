"""What a check is made for, when that is an ability or a spell."""

from collections.abc import Iterator
from functools import cached_property

from rules.genesys import errands, using
from rules.genesys.abilities import Held
from rules.genesys.adversary import Adversary
from rules.genesys.catalogue import Catalogue
from rules.genesys.check import CheckChoices
from rules.genesys.effects import Effect, amount_of, any_that
from rules.genesys.entries import Ability, Attachment, Entry, Gear, MagicAction, MagicEffect
from rules.genesys.kinds import KINDS
from rules.genesys.magic import Spell
from rules.genesys.modifiers import Modifier
from rules.genesys.words import Activation, Aim, Does, Family, When
from rules.reasons import counted
from sheets.genesys.models import Draft, Sheet
from sheets.genesys.scene import Scene
from sheets.genesys.sheet import limits
from sheets.genesys.sheet.lookup import dead_sheets


def suits(aim: Aim, user: Sheet, target: Sheet) -> bool:
    allied = user.hostile == target.hostile
    if allied and target.is_vehicle and target != user:
        return aim is Aim.ANYONE
    return {
        Aim.NOBODY: False,
        Aim.ALLY: allied and target != user,
        Aim.FRIEND: allied,
        Aim.ENEMY: not allied,
        Aim.LESSER_ENEMY: not allied and target.kind != "nemesis",
        Aim.ANYONE: True,
    }[aim]


def wanted_in(catalogue: Catalogue, written: str) -> Entry | None:
    """The entry that "weapon:sword" or "adversary:thugs" names."""
    kind, _, key = written.partition(":")
    return catalogue.find(KINDS[kind], key) if kind in KINDS else None


def within_reach(scene: Scene, ability: Ability) -> dict[int, Sheet]:
    """Everyone whom it could be aimed at."""
    if any_that(Does.RESURRECT, ability.effects):
        return {each.pk: each for each in dead_sheets(scene.party.campaign_id)}
    return {pk: each for pk, each in scene.sheets.items() if not (each.kind and scene.read(each).defeated)}


class Intent:
    def __init__(self, draft: Draft, choices: CheckChoices, scene: Scene) -> None:
        self.draft, self.choices, self.scene = draft, choices, scene
        self.sheet, self.hero, catalogue = draft.roller, scene.read(draft.roller), scene.catalogue
        self.wanted, self.item = wanted_in(catalogue, choices.wanted), self.hero.belonging(draft.item_id)
        self.spell = self._spell() if choices.spell else None
        errand = errands.ERRANDS.get(choices.ability)
        self.held = Held(errand.id, errand, errand.name) if errand else self.hero.holding(choices.ability)

    def _spell(self) -> Spell:
        catalogue = self.scene.catalogue
        action = catalogue.get(MagicAction, self.choices.spell)
        conjures = any_that(Does.SUMMON, action.effects) and isinstance(self.wanted, Adversary | Gear)
        return Spell(
            action,
            tuple(catalogue.get(MagicEffect, each) for each in self.choices.spell_effects),
            catalogue.skill(self.choices.skill),
            self.hero,
            self.hero.ranks_in(self.scene.party.knowledge),
            self.item if self.item and self.item.plain.implement and self.item.at_hand else None,
            self.wanted if conjures and isinstance(self.wanted, Adversary | Gear) else None,
        )

    @cached_property
    def parts(self) -> list[Ability]:
        """The ability as it is used, then whatever improves it."""
        if self.spell:
            one = Effect(does=Does.MORE_TARGETS, when=When.USED).times(1)
            return [
                using.with_targets_counted(self.spell.ability, one).model_copy(update={"name": self.name})
            ]
        if self.held is None:
            return [Ability(id="gone", name="An ability")]
        return using.with_improvements(self.hero, self.held)

    @property
    def ability(self) -> Ability:
        return self.parts[0]

    @property
    def name(self) -> str:
        return (self.choices.spell_name or self.spell.action.name) if self.spell else self.ability.name

    @property
    def goal(self) -> str:
        what = self.wanted.name if self.wanted else ""
        if self.spell:
            name = self.spell.name if self.spell.name != self.name else ""
            return ": ".join(filter(None, (name, what if self.spell.conjures else "")))
        return " to ".join(filter(None, (what, self.item.gear.name))) if self.item and what else what

    def does(self, does: Does) -> bool:
        return any_that(does, self.ability.effects)

    @cached_property
    def candidates(self) -> dict[int, Sheet]:
        return within_reach(self.scene, self.ability) if self.ability.aim else {}

    @property
    def likely_targets(self) -> list[Sheet]:
        return [each for each in self.candidates.values() if suits(self.ability.aim, self.sheet, each)]

    @property
    def targets(self) -> list[Sheet]:
        return [
            self.candidates[who] for who in dict.fromkeys(self.choices.more_targets) if who in self.candidates
        ]

    @property
    def most_targets(self) -> int | None:
        return using.most_targets(self.parts, {})

    @property
    def takes_action(self) -> bool:
        return self.ability.activation is Activation.ACTION

    def difficulty(self, effects: list[Effect]) -> tuple[int, str]:
        """`effects` are the roller's own on this check."""
        if self.spell:
            return self.spell.difficulty
        if isinstance(self.wanted, Gear) and self.choices.ability == errands.FINDING.id:
            rarity = max(self.wanted.rarity + amount_of(Does.RARITY, effects), 0)
            return errands.finding_difficulty(rarity), f"rarity {rarity}"
        if isinstance(self.wanted, Gear) and self.does(Does.IMPROVISE):
            return errands.improvising_difficulty(self.wanted.rarity), f"rarity {self.wanted.rarity}"
        return self.ability.difficulty, ""

    @property
    def modifiers(self) -> Iterator[Modifier]:
        """What it does to its own check, and what it costs. None of that can be switched off."""
        attack = self.spell is not None and self.spell.action.attack
        effects = tuple(
            each
            for each in self.ability.at(When.ROLL, When.HIT)
            if (each.when is When.HIT and attack)
            or each.does.family is Family.CHECK
            or each.does is Does.WIDE_BLAST
        )
        if self.spell:
            yield from self.spell.penalties
            if effects:
                yield Modifier("", self.name, effects)
        elif self.held and self.choices.ability not in errands.ERRANDS:
            yield Modifier(
                "", self.held.name, effects, strain=self.ability.strain, held=self.held, paid_for=True
            )

    @property
    def faults(self) -> Iterator[str]:
        """What makes it impossible, whatever the GM says."""
        name = self.name
        if not (self.spell or self.held):
            yield f"{self.sheet.name} no longer has that ability. Cancel this check."
        if self.does(Does.SUMMON) and not (self.spell and self.spell.conjures):
            yield "Pick what to conjure."
        if self.does(Does.IMPROVISE) and not isinstance(self.wanted, Gear):
            yield "Pick what to make."
        if self.does(Does.OVERCHARGE) and not (self.item and self.item.plain.implant and self.item.in_use):
            yield f"{name} needs an implant that is installed and working."
        if isinstance(self.wanted, Attachment):
            if self.item is None:
                yield f"{self.sheet.name} no longer has that item."
            elif (price := self.item.price_of(self.wanted)) > self.sheet.money:
                yield (
                    f"{self.wanted.name} costs {price}, "
                    f"and {self.sheet.subject.does('has')} {self.sheet.money}."
                )

    @property
    def objections(self) -> Iterator[str]:
        """What the GM can overrule."""
        most, targets = self.most_targets, self.targets
        yield from self.spell.objections if self.spell else ()
        if self.spell and self.spell.action.attack:
            return
        if most is not None and len(targets) > most:
            yield f"{self.name} reaches {counted(most, 'target')}, and {len(targets)} are picked."
        for target in targets:
            yield from self._about(target)
        if self.does(Does.IMPROVISE) and getattr(self.wanted, "rarity", 0) > errands.RAREST_IMPROVISED:
            yield f"{self.name} makes nothing rarer than {errands.RAREST_IMPROVISED}."
        if (
            isinstance(self.wanted, Attachment)
            and self.item
            and (fault := self.item.no_room_for(self.wanted))
        ):
            yield fault

    def _about(self, target: Sheet) -> Iterator[str]:
        fight, is_down = self.scene.fight, self.scene.read(target).incapacitated
        if self.ability.aim is Aim.LESSER_ENEMY and target.kind == "nemesis":
            yield f"{self.name} does not work on a nemesis."
        if self.does(Does.RESURRECT):
            if not (fight and fight.fighter(target.pk)):
                yield f"{target.name} did not die in this encounter."
            yield from filter(None, [limits.objection(target, self.scene.party, limits.RESURRECTION)])
        elif self.spell and self.does(Does.HEAL_WOUNDS) and is_down and not self.does(Does.REVIVE):
            reviving = (
                each
                for each in self.scene.catalogue.offered(MagicEffect)
                if any_that(Does.REVIVE, each.effects)
            )
            fix = next((f" Add {each.name} first." for each in reviving), "")
            yield f"{target.subject.does('is')} incapacitated, which takes more than plain healing.{fix}"
