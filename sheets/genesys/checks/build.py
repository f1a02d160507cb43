"""A draft read against the sheets that it involves. The builder previews it, and Roll commits it."""

from collections.abc import Iterator
from functools import cached_property

from rules.dice import MAX_POOL
from rules.genesys import modifiers
from rules.genesys.check import Aptitude, Check, CheckChoices, helped
from rules.genesys.effects import Characteristic, Does, Effect
from rules.genesys.entries import Power, Skill
from rules.genesys.health import medicine_difficulty
from rules.genesys.hero import Condition, Hero
from rules.genesys.modifiers import Modifier
from rules.genesys.odds import odds
from rules.genesys.pool import Pool
from sheets.genesys.attacks.aim import AttackBuild
from sheets.genesys.models import Draft, Fighter, Item, Sheet
from sheets.genesys.scene import Scene, scene_of
from sheets.genesys.sheet import limits
from sheets.genesys.sheet.limits import Limit
from sheets.genesys.sheet.panels import queue_for

Purpose = Draft.Purpose
_NOT_ACTIONS = (Purpose.RECOVERY, Purpose.REST, Purpose.INITIATIVE)


class Build:
    def __init__(self, draft: Draft, scene: Scene) -> None:
        self.draft, self.scene = draft, scene
        self.party, self.catalogue, self._read = scene.party, scene.catalogue, scene.read
        self.choices = CheckChoices.model_validate(draft.choices)
        self.hero = scene.read(draft.sheet) if draft.sheet else None
        self.side_queue = queue_for(scene.queues, draft.sheet_id, gm=draft.for_gm)
        self.attack = AttackBuild(draft, self.choices, scene) if draft.purpose == Purpose.ATTACK else None
        self.skill = self.catalogue.skill(self.choices.skill) if self.choices.skill else None
        own = self.skill.characteristic if self.skill else Characteristic.BRAWN
        self.characteristic = self.choices.characteristic or own

    @classmethod
    def now(cls, draft: Draft) -> "Build":
        return cls(draft, scene_of(draft.campaign))

    @property
    def title(self) -> str:
        if self.attack:
            return " → ".join([self.attack.weapon.name, *(each.name for each in self.attack.targets[:1])])
        return self.skill.name if self.skill else "Check"

    @property
    def tool(self) -> Item | None:
        """The item that the check is made with, as against one that it repairs."""
        return None if self.draft.purpose == Purpose.REPAIR else self.draft.item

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
        return self.draft.purpose not in _NOT_ACTIONS and not self.draft.follows_id

    @property
    def fixed_difficulty(self) -> tuple[int, str] | None:
        """Where the rules set the difficulty: what it is, and why."""
        draft = self.draft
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
    def power(self) -> Power:
        """The archetype's ability, if it is one for checks."""
        usable = self.hero and self.hero.power in (Power.BRILLIANT, Power.FORCEFUL)
        return self.hero.power if self.hero and usable else Power.NONE

    @property
    def offers_power(self) -> bool:
        """One that is on stays in view even if it is spent, so that it can be switched off."""
        return bool(self.power) and (
            self.choices.power or not limits.power_spent(self.draft.roller, self.party)
        )

    @property
    def power_used(self) -> Power:
        return self.power if self.choices.power else Power.NONE

    @property
    def opposing_skill(self) -> Skill | None:
        key = self.choices.opposing_skill or (self.skill and (self.skill.opposed_by or self.skill.id))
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
        own = self._aptitude(self.hero, self.skill, self.characteristic)
        if self.attack and (second := self.attack.second):
            skill = self.catalogue.skill(second.skill)
            other = self._aptitude(self.hero, skill, skill.characteristic)
            rating, ranks = min(own.rating, other.rating), min(own.ranks, other.ranks)
            own = Aptitude(
                rating, ranks, f"The lower for two weapons: characteristic {rating}, ranks {ranks}"
            )
        if self.power_used is Power.BRILLIANT:
            ranks = self.hero.rating(Characteristic.INTELLECT)
            return Aptitude(
                own.rating, ranks, f"{own.source}, {Power.BRILLIANT.label} makes it {ranks} ranks"
            )
        return own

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
        choices, opponent, skill = self.choices, self.draft.opponent, self.opposing_skill
        if not choices.opposed or self.draft.purpose != Purpose.PLAIN:
            return None
        if opponent and skill:
            theirs = self._aptitude(self._read(opponent), skill, skill.characteristic)
            return theirs._replace(
                source=f"{opponent.subject.whose} {skill.name if opponent.hidden else theirs.source}"
            )
        rating, ranks = choices.opposing_rating, choices.opposing_ranks
        return Aptitude(rating, ranks, f"characteristic {rating}, {skill.name if skill else 'ranks'} {ranks}")

    def _modifiers(self, target: Sheet | None) -> Iterator[Modifier]:
        draft, hero, skill = self.draft, self.hero, self.skill
        if hero and skill:
            action = self.is_action if self.fighter else draft.purpose not in _NOT_ACTIONS
            yield from modifiers.from_sheet(hero, skill, self.characteristic, action=action)
            if self.tool:
                yield from modifiers.from_item(self.tool.belonging, skill)
            if self.attack:
                yield from self.attack.modifiers(target)
            if draft.purpose in (Purpose.WOUNDS, Purpose.INJURY):
                yield from modifiers.for_medicine(hero, on_self=draft.patient_id == draft.sheet_id)
        yield from modifiers.from_queue(
            (each.waiting for each in self.side_queue), self.choices.skill, self.characteristic
        )
        if draft.helper and not self._lent:
            yield Modifier("help", draft.helper.subject.does("helps"), (Effect(does=Does.BOOST),))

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
        return checks[0] if checks else self._check_against(None)

    @property
    def points(self) -> dict[str, int]:
        """The story points that each side spends."""
        own, rival = int(self.choices.own_point), int(self.choices.rival_point)
        if self.power_used:
            own += 1
        return {"gm": own, "players": rival} if self.draft.for_gm else {"players": own, "gm": rival}

    @property
    def uses(self) -> Iterator[tuple[Sheet, Limit]]:
        """The limits that rolling counts against."""
        draft = self.draft
        if draft.patient and draft.purpose == Purpose.WOUNDS:
            yield draft.patient, limits.MEDICINE
        if draft.patient and draft.injury and draft.purpose == Purpose.INJURY:
            yield draft.patient, limits.of_treating(draft.injury)
        if draft.sheet and self.hero:
            if self.power_used:
                yield draft.sheet, limits.of_power(self.power)
            applied = {each.id for each in self.check.applied}
            for talent in (
                each.talent for each in self.hero.talents if f"talent-{each.talent.id}" in applied
            ):
                yield draft.sheet, limits.of_talent(talent)

    @property
    def warnings(self) -> list[str]:
        return list(modifiers.warnings(self.hero, self.characteristic)) if self.hero else []
