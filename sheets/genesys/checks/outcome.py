"""A check that was made for an ability or a spell: landing it, and what its symbols can add."""

from collections.abc import Collection, Sequence
from functools import cached_property

from django.db.models import QuerySet

from campaign.journal.change import Change
from campaign.journal.kinds import Kind
from campaign.live.screens import Screen
from campaign.people import access
from campaign.state.reading import kept_rows, list_of
from rules.genesys import errands, using
from rules.genesys.abilities import measures_of
from rules.genesys.check import CheckChoices
from rules.genesys.effects import Effect, amount_of, any_that
from rules.genesys.entries import Ability, Attachment, Gear, MagicAction
from rules.genesys.spending import OPTIONS, Option, extras
from rules.genesys.words import Does, Lasts, Per, When, Who
from rules.reasons import counted
from rules.refusal import Refused
from sheets.genesys.abilities import deeds, ongoing
from sheets.genesys.abilities.landing import BESIDES_THE_ROLL, Landing
from sheets.genesys.checks.intent import wanted_in, within_reach
from sheets.genesys.models import Attack, Check, Ongoing, Sheet
from sheets.genesys.scene import Scene, scene_of
from sheets.genesys.sheet import fittings, limits
from sheets.genesys.sheet.lookup import sheet_of

State = Check.Landing
_AFTER_ITS_ROLL = tuple(each for each in When if each is not When.ROLL)


class Outcome:
    """An attack spell lands through its attack, and has only its extras here."""

    def __init__(self, check: Check, scene: Scene) -> None:
        self.check, self.scene, self.parts = check, scene, check.made_for
        self.choices, self.ability = CheckChoices.model_validate(check.choices), self.parts[0]
        self.is_attack = check.purpose == Check.Purpose.ATTACK
        self._moments = (*BESIDES_THE_ROLL, When.ROLLED) if self.is_attack else _AFTER_ITS_ROLL

    def does(self, does: Does) -> bool:
        return any_that(does, self.ability.effects)

    @property
    def is_current(self) -> bool:
        return self.check.net.passed and self.check.encounter == self.scene.party.encounter

    @property
    def has_landed(self) -> bool:
        if self.is_attack:
            return bool(self.check.attack.state == Attack.State.APPLIED)
        return self.check.landing == State.LANDED

    @property
    def is_open(self) -> bool:
        waits = not self.is_attack or self.check.attack.state == Attack.State.OPEN
        return self.is_current and waits and self.check.landing == State.OPEN

    @cached_property
    def reachable(self) -> dict[int, Sheet]:
        return within_reach(self.scene, self.ability)

    @property
    def targets(self) -> list[Sheet]:
        named = [self.check.attack.target_id] if self.is_attack else self.check.targets
        if self.has_landed:
            return [sheet_of(self.check.campaign, who) for who in named if who]
        return [self.reachable[who] for who in named if who in self.reachable]

    @property
    def most(self) -> int:
        """How many it can land on. The GM's leave lifts the limit that was known before the roll."""
        most = (
            using.most_targets(self.parts, measures_of(self.check.net) | {Per.ADVANTAGE: self._advantage})
            or 0
        )
        known = self.choices.overrule and using.most_targets(self.parts, {}) is not None
        return max(most + self._added, len(self.check.targets) if known else 0)

    @property
    def _added(self) -> int:
        options = self.extras | OPTIONS
        bought = (options[key] for key in self.check.answered if key in options)
        return sum(each.steers == "catch" or any_that(Does.MORE_TARGETS, each.effects) for each in bought)

    @property
    def _advantage(self) -> int:
        return max(self.check.balance["a"], 0)

    @cached_property
    def extras(self) -> dict[str, Option]:
        return extras(self.parts, len(self.check.targets))

    @property
    def questions(self) -> list[tuple[Sheet, list[tuple[str, str]]]]:
        """Which status or injury it is to end, for each target that has several."""
        found = []
        for sheet in self.targets:
            if self.does(Does.END_STATUS):
                found.append(
                    (sheet, [(f"status-{each.id}", each.kind.capitalize()) for each in deeds.ailments(sheet)])
                )
            if self.does(Does.HEAL_INJURY):
                found.append((sheet, [(f"injury-{each.id}", each.name) for each in deeds.unhealed(sheet)]))
        return [(sheet, options) for sheet, options in found if len(options) > 1]

    @property
    def could_be_steered(self) -> bool:
        """Whether the GM has the symbols to change where or when a spell lands."""
        steering = (each for each in OPTIONS.values() if each.steers and self.allows(each))
        return any(each.payments(self.check.balance) for each in steering)

    @property
    def needs_a_decision(self) -> bool:
        heals_by_advantage = any(each.per == Per.ADVANTAGE for each in self.ability.effects)
        rivals = (each for each in self.extras.values() if heals_by_advantage and self.allows(each))
        competing = any(each.payments(self.check.balance) for each in rivals)
        return len(self.targets) > self.most or bool(self.questions) or competing or self.could_be_steered

    def others(self, option: Option) -> list[Sheet]:
        """Whom an option can name."""
        if option.on == "reached":
            return self.targets
        taken = {*self.check.targets, *(each.pk for each in self.targets)}
        return [each for who, each in self.reachable.items() if who not in taken]

    def allows(self, option: Option) -> bool:
        """For one that steers a spell, or is one of its extras."""
        if not self.is_current or (option.on in ("reached", "another") and not self.others(option)):
            return False
        if option.steers:
            aimed = bool(self.choices.spell and (self.ability.aim or option.steers == "delay"))
            in_rounds = option.steers != "delay" or self.scene.round > 0
            late = option.steers == "catch" and self.has_landed and not self.is_attack
            return aimed and in_rounds and (self.is_open or late)
        (effect,) = option.effects
        if effect.bound is not None and self.check.answered.count(option.id) >= effect.bound:
            return False
        if effect.does is Does.MORE_TARGETS:
            return self.has_landed or self.is_open
        if effect.who is Who.TARGET and not self.targets:
            return False
        return self.has_landed and (not self._joins_what_lasts(option) or bool(self._lasting(option)))

    def _joins_what_lasts(self, option: Option) -> bool:
        (effect,) = option.effects
        lasts = using.lasts(effect, self.parts[option.part]) and effect.does is not Does.NOTE
        return lasts or effect.does is Does.MORE_TURNS

    def _lasting(self, option: Option) -> list[Ongoing]:
        rows = ongoing.from_one_use(self.check.roller, self.parts[option.part].id)
        return [each for each in rows if each.sheet in (*self.targets, self.check.roller)]

    def _landing(self, change: Change, picked: Collection[str] = ()) -> Landing:
        check, catalogue = self.check, self.scene.catalogue
        action = catalogue.find(MagicAction, self.choices.spell)
        return Landing(
            change,
            check.roller,
            next((each for each in list_of(check.roller, "items") if each.id == self.choices.item), None),
            measures_of(check.net) | {Per.ADVANTAGE: self._advantage},
            spell=action is not None,
            exclusive=bool(action and action.exclusive),
            doubled=check.doubled,
            picked=frozenset(picked),
            wanted=wanted_in(catalogue, self.choices.wanted),
        )

    @property
    def _with_more_healing(self) -> list[Ability]:
        """What the roller's abilities add to healing goes to a check that heals."""
        riders, more = [effect for _, effect in self.check.carried], []
        for heals, adds in (
            (Does.HEAL_WOUNDS, Does.MORE_WOUNDS_HEALED),
            (Does.HEAL_STRAIN, Does.MORE_STRAIN_HEALED),
        ):
            own = next((each for each in self.ability.effects if each.does is heals and not each.price), None)
            if own and (amount := amount_of(adds, riders)):
                more.append(Effect(does=heals, when=When.USED, who=own.who).times(amount))
        return [self.ability.model_copy(update={"effects": (*self.ability.effects, *more)}), *self.parts[1:]]

    def land(self, change: Change, targets: Sequence[Sheet], picked: Collection[str] = ()) -> None:
        check, landing, most = self.check, self._landing(change, picked), self.most
        strain = max((each.strain for each in targets), default=0)
        if not self.is_attack:
            change.update(check, landing=State.LANDED, targets=[each.pk for each in targets])
        for part in self._with_more_healing:
            landing.land(part, targets, self._moments)
        for _ in range(most if self.does(Does.SUMMON) else 0):
            landing.conjure(self.ability)
        if any((each.does, each.per) == (Does.HEAL_STRAIN, Per.ADVANTAGE) for each in self.ability.effects):
            # Advantage that nobody had strain for is left to spend.
            used = min(self._advantage, -(-strain // check.strain_factor))
            change.update(check, advantage_spent=check.advantage_spent + used)
        self._finish_errand(change, landing)

    def _finish_errand(self, change: Change, landing: Landing) -> None:
        sheet, wanted = self.check.roller, landing.wanted
        if isinstance(wanted, Attachment) and landing.item:
            fittings.fit(change, sheet, landing.item, wanted, pay=True, overrule=self.choices.overrule)
        elif isinstance(wanted, Gear) and self.choices.ability == errands.FINDING.id:
            sheet.tell(
                change,
                f"{sheet.subject.does('finds')} {wanted.name} for sale, at {wanted.price}",
                tone="good",
            )

    def fail(self, change: Change) -> None:
        for target in self.targets if self.does(Does.RESURRECT) else ():
            limits.count_use(change, target, self.scene.party, limits.RESURRECTION)

    def apply(self, change: Change, chosen: Collection[int] | None, picked: Collection[str]) -> None:
        """From its card. `chosen` is some of its targets, or None for all."""
        if self.is_attack or not self.is_open:
            raise Refused(f"{self.ability.name} is not waiting to land.")
        targets = [each for each in self.targets if chosen is None or each.pk in chosen]
        if len(targets) > self.most:
            raise Refused(f"It reaches {counted(self.most, 'target')}, and {len(targets)} are ticked.")
        change.keep_to(self.check.audience)
        change.paid_by(self.check.owner_id)
        change.say(f"{self.check.roller.subject.whose} {self.ability.name} lands", kind=Kind.OUTCOME)
        self.land(change, targets, picked)

    def buy(self, change: Change, option: Option, who: Sheet | None) -> None:
        check = self.check
        if option.on in ("reached", "another") and who not in self.others(option):
            raise Refused(f"Pick one of: {', '.join(each.name for each in self.others(option))}.")
        change.rely_on(check.attack if self.is_attack else check, "state" if self.is_attack else "landing")
        change.update(check, answered=[*check.answered, option.id])
        if option.steers == "delay":
            change.update(check, landing=State.DELAYED)
        elif option.steers == "move" and who:
            self._move(change, who)
        elif option.steers or any_that(Does.MORE_TARGETS, option.effects):
            self._add_target(change, who)
        else:
            self._add_effect(
                change, option, who if option.on == "reached" else next(iter(self.targets), None)
            )

    def _move(self, change: Change, who: Sheet) -> None:
        change.say(f"{self.ability.name} turns on {who.name}", tone="bad")
        if self.is_attack:
            change.update(self.check.attack, target=who)
        else:
            change.update(self.check, targets=[who.pk])

    def _add_target(self, change: Change, who: Sheet | None) -> None:
        if who and not self.does(Does.SUMMON):
            change.update(self.check, targets=[*self.check.targets, who.pk])
            change.say(f"{self.ability.name} reaches {who.name} too")
        if not self.has_landed:
            return
        if self.does(Does.SUMMON):
            self._landing(change).conjure(self.ability)
        for part in self._with_more_healing if who else ():
            assert who
            self._landing(change).reach(part, who, self._moments)

    def _add_effect(self, change: Change, option: Option, target: Sheet | None) -> None:
        (effect,), part, landing = option.effects, self.parts[option.part], self._landing(change)
        sheet = target if effect.who is Who.TARGET and target else self.check.roller
        if self._joins_what_lasts(option):
            for row in self._lasting(option):
                if effect.who is not Who.TARGET or row.sheet == sheet:
                    ongoing.add_to(change, row, effect)
        elif effect.does is Does.NOTE:
            noted = part.model_copy(update={"id": f"{part.id}-note", "lasts": Lasts.ENCOUNTER, "ends_if": ""})
            ongoing.give(change, sheet, self.check.roller, noted, [effect])
        else:
            deeds.do(landing.deed(sheet, part.name), [effect.measured(landing.measures)])


@kept_rows
def _open_checks(campaign_id: int) -> QuerySet[Check]:
    checks = Check.objects.filter(campaign=campaign_id, landing=State.OPEN, purpose=Check.Purpose.ABILITY)
    return checks.order_by("-id")[:20]


def unlanded(screen: Screen, latest: Check | None) -> list[tuple[Outcome, bool]]:
    """Those that wait for this seat's Apply, and whether each is also the newest card."""
    seat = screen.seat
    own = (
        each
        for each in _open_checks(screen.campaign.id)
        if each.net.passed and access.may_see(seat, each.audience) and access.may_act_for(seat, each.owner_id)
    )
    return [(Outcome(each, scene_of(screen.campaign)), each == latest) for each in list(own)[:2]]
