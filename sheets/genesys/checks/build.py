"""A draft read against the sheets that it involves. The builder previews it, and Roll commits it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from rules.dice import MAX_POOL
from rules.genesys import modifiers
from rules.genesys.abilities import Occasion
from rules.genesys.check import Aptitude, Check, CheckChoices, helped
from rules.genesys.effects import Characteristic, Effect
from rules.genesys.entries import Skill
from rules.genesys.health import medicine_difficulty
from rules.genesys.hero import Hero
from rules.genesys.items import Condition, Sourced
from rules.genesys.modifiers import Modifier, switched_on
from rules.genesys.odds import odds
from rules.genesys.pool import Pool
from rules.genesys.words import Activation, Does
from rules.reasons import counted
from sheets.genesys.abilities import costs
from sheets.genesys.attacks.aim import AttackBuild
from sheets.genesys.checks.intent import Intent
from sheets.genesys.checks.occasion import from_others, occasion_of
from sheets.genesys.models import Draft, Fighter, Item, Sheet
from sheets.genesys.scene import Scene, scene_of
from sheets.genesys.sheet import limits
from sheets.genesys.sheet.limits import Limit
from sheets.genesys.sheet.lookup import queue_for, sheet_of
from sheets.genesys.tasks.kinds import task_of
from sheets.genesys.vehicles.modifiers import from_vehicle

Purpose = Draft.Purpose
_NOT_ACTIONS = (Purpose.RECOVERY, Purpose.REST, Purpose.INITIATIVE)

_SKILLS = {
    Purpose.REST.value: ("resilience",),
    Purpose.INITIATIVE.value: ("vigilance", "cool"),
    Purpose.REPAIR.value: ("mechanics",),
}


class Build:
    def __init__(self, draft: Draft, scene: Scene) -> None:
        self.draft, self.scene = draft, scene
        self.party, self.catalogue, self._read = scene.party, scene.catalogue, scene.read
        self.choices = CheckChoices.model_validate(draft.choices)
        self.hero = scene.read(draft.sheet) if draft.sheet else None
        self.side_queue = queue_for(scene.queues, draft.sheet_id, gm=draft.for_gm)
        self.intent = (
            Intent(draft, self.choices, scene) if self.choices.ability or self.choices.spell else None
        )
        self.spell = self.intent.spell if self.intent else None
        self.task = task_of(draft, scene)
        attacks = draft.purpose == Purpose.ATTACK
        self.attack = AttackBuild(draft, self.choices, scene, self.spell) if attacks else None
        self.skill = self.catalogue.skill(self.choices.skill) if self.choices.skill else None
        own = self.skill.characteristic if self.skill else Characteristic.BRAWN
        self.characteristic = self.choices.characteristic or own

    @classmethod
    def now(cls, draft: Draft) -> "Build":
        return cls(draft, scene_of(draft.campaign))

    @property
    def title(self) -> str:
        what = self.intent.name if self.intent else self.attack.weapon.name if self.attack else ""
        if self.task:
            what = self.task.name or (self.skill.name if self.skill else "")
        if what:
            named = self.targets[:1] if self.attack or len(self.targets) == 1 else []
            return " → ".join([what, *(each.name for each in named)])
        return self.skill.name if self.skill else "Check"

    @property
    def tool(self) -> Item | None:
        """The item that the check is made with, as against one that it repairs."""
        if self.intent:
            own = self.spell is not None or (self.intent.held and self.intent.held.item)
            return self.draft.item if own else None
        return None if self.draft.purpose == Purpose.REPAIR else self.draft.item

    @property
    def targets(self) -> list[Sheet]:
        """Those whom it is made against, or for."""
        draft = self.draft
        if self.task:
            return list(filter(None, [self.task.target]))
        if self.attack or self.intent:
            return self.attack.targets if self.attack else self.intent.targets if self.intent else []
        return list(filter(None, [draft.opponent if self.choices.opposed else draft.patient]))

    def occasion(self, target: Sheet | None) -> Occasion:
        weapon, item = self.attack.plain_weapon if self.attack else None, self.tool.id if self.tool else 0
        return occasion_of(self.draft, self.choices, self.scene, item, weapon, target)

    @cached_property
    def own_effects(self) -> list[Sourced]:
        """What the roller's own abilities do to it, as they are switched."""
        target = next(iter(self.targets), None)
        return switched_on(self.hero, self.occasion(target), self.choices) if self.hero else []

    def _own_that(self, does: Does) -> list[Sourced]:
        return [(source, effect) for source, effect in self.own_effects if effect.does is does]

    @property
    def fighter(self) -> Fighter | None:
        """The roller, once an encounter's rounds have begun."""
        fight = self.scene.fight
        return fight.fighter(self.draft.sheet_id) if fight and fight.running else None

    @property
    def could_be_action(self) -> bool:
        """A plain check is the turn's action only if the roller has one to give. Some are the GM's asking."""
        fight, fighter = self.scene.fight, self.fighter
        free = fight and fighter and not fight.claim_objection(fighter) and not fight.encounter.acted
        return bool(free) and self.draft.purpose == Purpose.PLAIN

    @property
    def is_action(self) -> bool:
        if self.draft.purpose == Purpose.PLAIN:
            return self.could_be_action and self.choices.action
        if self.task:
            return self.task.takes_action
        if self.intent:
            return self.intent.takes_action and not self._own_that(Does.AS_MANEUVER)
        return self.draft.purpose not in _NOT_ACTIONS and not self.draft.follows_id

    @property
    def maneuvers(self) -> int:
        """How many rolling it takes."""
        paid = (each.held.ability for each in self.paid_for if each.held and not each.holder)
        return sum(each.activation is Activation.MANEUVER for each in paid) + bool(
            self._own_that(Does.AS_MANEUVER)
        )

    @property
    def fixed_difficulty(self) -> tuple[int, str] | None:
        """Where the rules set the difficulty: what it is, and why."""
        draft = self.draft
        if self.task:
            return self.task.difficulty
        if self.intent:
            return self.intent.difficulty([effect for _, effect in self.own_effects])
        if self.attack:
            return self.attack.difficulty
        if draft.injury:
            return draft.injury.severity, f"the severity of {draft.injury.name}"
        if draft.patient and draft.purpose == Purpose.WOUNDS:
            return medicine_difficulty(self._read(draft.patient))
        if draft.item and draft.purpose == Purpose.REPAIR:
            return draft.item.condition, Condition(draft.item.condition).label
        if draft.status and draft.status.escape and draft.status.escape.difficulty is not None:
            return draft.status.escape.difficulty, ""
        return (0, "") if draft.purpose in (Purpose.RECOVERY, Purpose.INITIATIVE) else None

    @property
    def aim(self) -> str:
        """What the check is for, where the rules know."""
        draft = self.draft
        if known := self.task or self.intent:
            return known.goal
        if draft.status and draft.status.escape:
            return draft.status.escape.name
        if draft.item and draft.purpose == Purpose.REPAIR:
            return f"Repairing {draft.item.name}"
        if draft.patient is None:
            return "Initiative" if draft.purpose == Purpose.INITIATIVE else ""
        what = draft.injury.name if draft.injury else "wounds" if draft.patient.wounds else "strain"
        aims = {
            Purpose.RECOVERY.value: "Recovering strain",
            Purpose.REST.value: f"A week's rest, against {what}",
        }
        return aims.get(draft.purpose, f"Treating {draft.patient.name}'s {what}")

    @property
    def is_opposed(self) -> bool:
        if self.task:
            return self.task.is_opposed
        if self.intent:
            return bool(self.intent.ability.against_skill)
        return self.choices.opposed and self.draft.purpose == Purpose.PLAIN

    @property
    def opponent(self) -> Sheet | None:
        return next(iter(self.targets), None) if self.is_opposed else None

    @property
    def opposing_skill(self) -> Skill | None:
        fixed = self.intent.ability.against_skill if self.intent else ""
        key = (
            fixed or self.choices.opposing_skill or (self.skill and (self.skill.opposed_by or self.skill.id))
        )
        return self.catalogue.skill(key) if key else None

    @staticmethod
    def _aptitude(hero: Hero, skill: Skill, characteristic: Characteristic) -> Aptitude:
        rating, ranks = hero.rating(characteristic), hero.ranks_in(skill.id)
        lowered = [move for move in hero.characteristic(characteristic).changes if move.amount < 0]
        why = f" (lowered by {' and '.join(move.source for move in lowered)})" if lowered else ""
        return Aptitude(rating, ranks, f"{characteristic.capitalize()} {rating}{why}, {skill.name} {ranks}")

    @cached_property
    def _own(self) -> Aptitude:
        choices = self.choices
        if not (self.hero and self.skill):
            return Aptitude(
                choices.rating, choices.ranks, f"Characteristic {choices.rating}, ranks {choices.ranks}"
            )
        own = self._aptitude(self._as_they_roll(self.hero), self.skill, self.characteristic)
        if self.attack and (second := self.attack.second):
            skill = self.catalogue.skill(second.skill)
            other = self._aptitude(self.hero, skill, skill.characteristic)
            rating, ranks = min(own.rating, other.rating), min(own.ranks, other.ranks)
            own = Aptitude(
                rating, ranks, f"The lower for two weapons: characteristic {rating}, ranks {ranks}"
            )
        for source, effect in self.own_effects:
            rating, ranks = own.rating, own.ranks
            if effect.does is Does.CHARACTERISTIC:
                rating = max(effect.moved(rating), 0)
            elif effect.does in (Does.RANKS, Does.RANKS_BECOME):
                ranks = max(effect.moved(ranks) if effect.does is Does.RANKS else effect.amount, 0)
            if (rating, ranks) != own[:2]:
                now = (
                    counted(ranks, "rank")
                    if ranks != own.ranks
                    else f"{self.characteristic.capitalize()} {rating}"
                )
                own = Aptitude(rating, ranks, f"{own.source}, {source} makes it {now}")
        return own

    def _as_they_roll(self, hero: Hero) -> Hero:
        return replace(hero, injuries=()) if modifiers.ignores_injuries(hero, self.occasion(None)) else hero

    @cached_property
    def _lent(self) -> Aptitude | None:
        helper = self.draft.helper
        if not (helper and self.skill):
            return None
        return helped(
            self._own, self._aptitude(self._read(helper), self.skill, self.characteristic), helper.name
        )

    @property
    def _opponent(self) -> Aptitude | None:
        choices, opponent, skill = self.choices, self.opponent, self.opposing_skill
        if not self.is_opposed:
            return None
        if opponent and skill:
            theirs = self._aptitude(self._read(opponent), skill, skill.characteristic)
            return theirs._replace(
                source=f"{opponent.subject.whose} {skill.name if opponent.hidden else theirs.source}"
            )
        rating, ranks = choices.opposing_rating, choices.opposing_ranks
        return Aptitude(rating, ranks, f"characteristic {rating}, {skill.name if skill else 'ranks'} {ranks}")

    def _modifiers(self, target: Sheet | None) -> Iterator[Modifier]:
        draft, hero, occasion = self.draft, self.hero, self.occasion(target)
        if hero and self.skill:
            action = self.is_action if self.fighter or self.task else draft.purpose not in _NOT_ACTIONS
            yield from filter(self._is_left, modifiers.from_sheet(hero, occasion, action=action))
            if tool := self._read(draft.bearer).belonging(self.tool.id if self.tool else None):
                wielded = self.attack.weapon if self.attack and not self.spell else tool.gear
                yield from modifiers.from_item(tool, wielded)
            if known := self.task or self.intent:
                yield from known.modifiers
            could_steer = self.task.steers if self.task else not self.attack
            yield from from_vehicle(draft, self.scene, occasion, target, could_steer=could_steer)
            if self.attack:
                yield from self.attack.modifiers(target)
            elif self.spell:
                yield from self._from_adversaries()
            if draft.purpose in (Purpose.WOUNDS, Purpose.INJURY):
                on_self, medicine = draft.patient_id == draft.sheet_id, self.skill.id == "medicine"
                yield from modifiers.for_medicine(hero, on_self=on_self, medicine=medicine)
        only = target if self.attack else None
        yield from filter(self._is_left, from_others(draft, self.scene, occasion, self.targets, only=only))
        yield from modifiers.from_queue(each.waiting for each in self.side_queue)
        if draft.helper and not self._lent:
            yield Modifier("help", draft.helper.subject.does("helps"), (Effect(does=Does.BOOST),))

    def _from_adversaries(self) -> Iterator[Modifier]:
        """Adversary upgrades any spell on its holder."""
        hardest = max(self.targets, key=lambda each: each.adversary, default=None)
        if hardest and hardest.adversary and hardest != self.draft.sheet:
            source = "The target's defenses" if hardest.hidden else f"Adversary {hardest.adversary}"
            upgrades = Effect(does=Does.UPGRADE_DIFFICULTY, amount=hardest.adversary)
            yield Modifier("target", source, (upgrades,), veiled=hardest.hidden)

    def holder_of(self, modifier: Modifier) -> Sheet:
        return sheet_of(self.draft.campaign, modifier.holder) if modifier.holder else self.draft.roller

    def spent(self, modifier: Modifier) -> str:
        """Why its ability's limit stands in the way, or blank."""
        paid_for = modifier.held if modifier.paid_for else None
        return costs.spent(self.holder_of(modifier), self.party, paid_for) if paid_for else ""

    def _is_left(self, modifier: Modifier) -> bool:
        """One that needs no switching on is simply gone once it is spent."""
        return not (modifier.held and modifier.held.ability.passive and self.spent(modifier))

    def _check_against(self, target: Sheet | None) -> Check:
        difficulty = self.fixed_difficulty or (self.choices.difficulty, "")
        return Check(
            self.choices, self._lent or self._own, *difficulty, self._opponent, tuple(self._modifiers(target))
        )

    @cached_property
    def check(self) -> Check:
        """An attack on several targets has the pool for the hardest."""
        if self.attack and (repeat := self.attack.repeat):
            pool, source = repeat
            return Check(
                self.choices, Aptitude(0, 0, source), 0, offered=self.attack.repeated_symbols, given=pool
            )
        checks = [self._check_against(each) for each in (self.attack.targets if self.attack else ())]
        if len(checks) > 1:
            return min(checks, key=lambda each: odds(Pool(each.pool.letters[:MAX_POOL]))["success"])
        return checks[0] if checks else self._check_against(next(iter(self.targets), None))

    @cached_property
    def paid_for(self) -> list[Modifier]:
        """The abilities that rolling it uses."""
        return [each for each in self.check.applied if each.paid_for]

    @property
    def points(self) -> dict[str, int]:
        """The story points that each side spends."""
        own, rival = int(self.choices.own_point), int(self.choices.rival_point)
        points = {"gm": own, "players": rival} if self.draft.for_gm else {"players": own, "gm": rival}
        for each in self.paid_for:
            side = "gm" if self.holder_of(each).character.npc else "players"
            points[side] += each.held.ability.story_points if each.held else 0
        return points

    @property
    def money(self) -> int:
        prices = (each.held.ability.money for each in self.paid_for if each.held and not each.holder)
        return sum(prices) * self.check.final_difficulty

    @property
    def uses(self) -> Iterator[tuple[Sheet, Limit]]:
        """The limits on healing that rolling counts against."""
        draft = self.draft
        if draft.patient and draft.purpose == Purpose.WOUNDS:
            yield draft.patient, limits.MEDICINE
        if draft.patient and draft.injury and draft.purpose == Purpose.INJURY:
            yield draft.patient, limits.of_treating(draft.injury)

    @property
    def skills(self) -> tuple[str, ...]:
        """Those that it can be made with, where its purpose limits them."""
        draft = self.draft
        if self.task:
            return self.task.skills
        if draft.status and draft.status.escape:
            return (draft.status.escape.skill,)
        if self.intent and self.intent.held and not self.spell:
            return self.intent.held.ability.check_skills
        if draft.patient and draft.purpose in (Purpose.WOUNDS, Purpose.INJURY):
            return (self._read(draft.patient).mended_with,)
        if self.hero and draft.purpose == Purpose.RECOVERY:
            return self.hero.recovery_skills
        return _SKILLS.get(draft.purpose, ())

    @property
    def warnings(self) -> list[str]:
        return list(modifiers.warnings(self.hero, self.characteristic)) if self.hero else []
