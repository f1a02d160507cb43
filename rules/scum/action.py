"""The action roll: what it rolls, what it costs and what comes of it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from rules.dice import MAX_POOL
from rules.reasons import Total
from rules.scum.content import CONTENT
from rules.scum.perks import Does, HeldPerk, Perks
from rules.scum.pool import Outcome
from rules.scum.position import Effect, Position
from rules.scum.readings import Readings
from rules.values import Frozen

PUSH_STRESS = 2
ASSIST_STRESS = 1
VERDICTS = {
    Outcome.BAD: "Bad outcome",
    Outcome.PARTIAL: "Partial success",
    Outcome.FULL: "Full success",
    Outcome.CRITICAL: "Critical success",
}
READS = (
    Does.DICE,
    Does.EFFECT,
    Does.POTENCY,
    Does.TICKS,
    Does.POSITION,
    Does.FLOOR,
    Does.FEAT,
    Does.SUBSTITUTE,
    Does.IGNORE_TIER,
    Does.BOOST,
    Does.LUCK,
    Does.PUSH_COST,
    Does.HARM_PUSH_COST,
    Does.BOTH_PUSHES_COST,
)

Step = Annotated[int, Field(ge=-1, le=1)]
Factor = Annotated[int, Field(ge=-3, le=3)]


class ActionChoices(Frozen):
    """What the player and the GM decide before the dice fall."""

    action: str
    goal: str = ""
    gather: bool = False
    position: Position = Position.RISKY
    effect: Effect = Effect.STANDARD
    trade: Step = 0  # +1 takes a worse position for more effect, −1 the reverse
    potency: bool = False
    fine: bool = False
    tier: Factor = 0
    scale: Factor = 0
    push_die: bool = False
    push_effect: bool = False
    push_harm: bool = False
    bargain: bool = False
    price: str = ""
    price_ticks: Annotated[int, Field(ge=1, le=24)] = 1
    gambit: bool = False
    extra: Annotated[int, Field(ge=-MAX_POOL, le=MAX_POOL)] = 0
    # Whether each row of harm matters to this roll.
    harm_1: bool = True
    harm_2: bool = True
    harm_3: bool = True
    perks: tuple[str, ...] = ()
    extras: Annotated[int, Field(ge=0, le=9)] = 0
    system: str = ""  # the ship's, for an ability that damages or lifts one
    armor_push: bool = False
    sets_up: bool = False
    opening: Literal["effect", "position", ""] = "effect"  # what to make of an ally's set-up


class Roller(Frozen):
    """The sheet and the crew, as they stand when the roll is made."""

    rating: int
    ratings: dict[str, int] = {}  # for abilities that roll one action in place of another
    harm: dict[int, str] = {}  # the level of a penalty → the injuries that bring it
    fine_item: str = ""
    crew_quality: int = 0
    readings: Readings = Readings()
    held: tuple[HeldPerk, ...] = ()
    conditions: tuple[str, ...] = ()
    special_armor: int = 0  # boxes left
    set_up_by: str = ""


@dataclass(frozen=True)
class Result:
    effect: Effect
    earns_gambit: bool
    next_position: Position | None


@dataclass(frozen=True)
class ActionRoll:
    choices: ActionChoices
    roller: Roller
    gambits: int = 0
    assistant: str = ""
    lent: tuple[HeldPerk, ...] = ()  # by the assistant

    @cached_property
    def perks(self) -> Perks:
        choices = self.choices
        facts = {
            "gather": choices.gather,
            "gambit": choices.gambit,
            "desperate": self._offered_position is Position.DESPERATE,
        }
        tags = {"action", choices.action, *self.roller.conditions, *(tag for tag in facts if facts[tag])}
        perks = Perks((*self.roller.held, *self.lent), frozenset(tags), choices.perks)
        if perks.total(Does.POSITION) <= 0:
            return perks
        # Once one ability has bettered the position, the roll is not desperate for the others.
        held = (e for e in perks.held if e.perk.does is Does.POSITION or "desperate" not in e.perk.only)
        return replace(perks, held=tuple(held))

    @property
    def toggles(self) -> list[HeldPerk]:
        """The abilities that the story decides, where they could change this roll."""
        return [
            each
            for each in self.perks.offered(*READS)
            if each.perk.using != self.choices.action
            and (each.perk.does is not Does.IGNORE_TIER or self.choices.tier < 0)
        ]

    def _opens(self, gain: str) -> int:
        return int(bool(self.roller.set_up_by) and self.choices.opening == gain)

    @property
    def _substitute(self) -> str:
        using = (each.perk.using for each in self.perks.active(Does.SUBSTITUTE))
        return next((each for each in using if each and each != self.choices.action), "")

    def hurt(self, level: int) -> str:
        """The injuries in a row of harm, if they matter to this roll."""
        return self.roller.harm.get(level, "") if getattr(self.choices, f"harm_{level}") else ""

    @property
    def pool(self) -> Total:
        choices, roller = self.choices, self.roller
        name, other = CONTENT.action(choices.action).name, self._substitute
        return Total.of(
            (f"{CONTENT.action(other).name} for {name}", roller.ratings[other])
            if other
            else (name, roller.rating),
            ("crew quality", roller.crew_quality if roller.readings.quality_adds_dice else 0),
            ("push", int(choices.push_die)),
            (f"{self.assistant} assists", int(bool(self.assistant))),
            ("devil's bargain", int(choices.bargain)),
            ("gambit", int(choices.gambit)),
            *self.perks.reasons(Does.DICE),
            ("other dice", choices.extra),
            (self.hurt(2), -1 if self.hurt(2) else 0),
        )

    @property
    def _traded(self) -> Position:
        return self.choices.position.worse(self.choices.trade)

    @property
    def _offered_position(self) -> Position:
        return self._traded.worse(-self._opens("position"))

    @property
    def position(self) -> Position:
        return self._offered_position.worse(-self.perks.total(Does.POSITION))

    @property
    def position_reasons(self) -> list[str]:
        """What bettered the position, besides a trade."""
        opened = [f"{self.roller.set_up_by}'s set-up"] if self._opens("position") else []
        return opened + [each.source for each in self.perks.active(Does.POSITION)]

    @property
    def effect_reasons(self) -> Total:
        choices, perks = self.choices, self.perks
        potent = perks.source(Does.POTENCY) or ("potency" if choices.potency else "")
        return Total.of(
            (choices.effect.label, choices.effect),
            (
                f"traded for a {'worse' if choices.trade > 0 else 'better'} position",
                self._traded.danger - choices.position.danger,
            ),
            ("push", int(choices.push_effect)),
            (potent, int(bool(potent))),
            *perks.reasons(Does.EFFECT),
            (f"{self.roller.set_up_by}'s set-up", self._opens("effect")),
            (self.roller.fine_item, int(choices.fine and bool(self.roller.fine_item))),
            ("tier", choices.tier),
            (
                perks.source(Does.IGNORE_TIER),
                (max(-choices.tier, 0) if perks.active(Does.IGNORE_TIER) else 0),
            ),
            ("scale", choices.scale),
            (self.hurt(1), -1 if self.hurt(1) else 0),
        )

    @property
    def effect(self) -> Effect:
        return Effect.at(self.effect_reasons.value)

    @property
    def push_cost(self) -> int:
        return self.perks.least(Does.PUSH_COST, PUSH_STRESS)

    @property
    def harm_push_cost(self) -> int:
        return self.perks.least(Does.HARM_PUSH_COST, self.push_cost)

    @property
    def pushes(self) -> list[int]:
        """What each push costs, dearest first."""
        choices, cost = self.choices, self.push_cost
        costs = [cost for pushed in (choices.push_die, choices.push_effect) if pushed]
        if len(costs) == 2:
            costs[1] = max(self.perks.least(Does.BOTH_PUSHES_COST, 2 * cost) - cost, 0)
        costs += [cost for _ in self.perks.active(Does.FEAT)]
        if self._substitute:
            costs.append(cost)
        if choices.push_harm and self.hurt(3):
            costs.append(self.harm_push_cost)
        return sorted(costs, reverse=True)

    @property
    def most_extras(self) -> int:
        return max((each.perk.extras for each in self.perks.active(Does.FEAT)), default=0)

    @property
    def spends_armor(self) -> bool:
        """Special armor pays for the dearest push."""
        return self.choices.armor_push and bool(self.pushes)

    @property
    def stress(self) -> int:
        return sum(self.pushes[self.spends_armor :]) + min(self.choices.extras, self.most_extras)

    @property
    def savings(self) -> list[str]:
        """The abilities that make these pushes cheaper."""
        choices, cheaper = self.choices, [Does.PUSH_COST]
        if choices.push_die and choices.push_effect:
            cheaper.append(Does.BOTH_PUSHES_COST)
        if choices.push_harm and self.hurt(3):
            cheaper.append(Does.HARM_PUSH_COST)
        return [each.source for each in self.perks.active(*cheaper)]

    def _prices(self, price: str) -> int:
        return sum(each.perk.price == price for each in self.perks.active(*READS))

    @property
    def damage(self) -> int:
        """To the chosen system."""
        return self._prices("damage")

    @property
    def boost(self) -> int:
        return self.perks.total(Does.BOOST)

    @property
    def xp_attribute(self) -> str:
        """The attribute in which a desperate roll marks xp."""
        marks = self.position is Position.DESPERATE and not self._prices("xp")
        return CONTENT.attribute_of(self.choices.action).id if marks else ""

    @property
    def objections(self) -> dict[str, str]:
        """Why the roll cannot be made as it stands, by the choice at fault."""
        choices = self.choices
        found: dict[str, str] = {}
        if choices.push_die and choices.bargain:
            both = "A roll takes a die from a push or from a devil's bargain, never both."
            found |= {"push_die": both, "bargain": both}
        if choices.gambit and self.gambits < 1:
            found["gambit"] = "The crew has no gambits left."
        if choices.fine and not self.roller.fine_item:
            found["fine"] = "No Fine item is ticked in the load."
        if choices.trade and self._traded is choices.position:
            direction = "worse" if choices.trade > 0 else "better"
            found["trade"] = f"There is no position {direction} than {choices.position} to trade for."
        if self.hurt(3) and not (choices.push_harm or self.assistant):
            found["help"] = f"Level 3 harm ({self.hurt(3)}) needs an ally's help or a push to act."
        if choices.armor_push and self.roller.special_armor < 1:
            found["armor_push"] = "No special armor is left until downtime."
        if (self.damage or self.boost) and not choices.system:
            found["system"] = "Choose the ship's system."
        if self.pool.value > MAX_POOL:
            found["extra"] = f"A pool holds at most {MAX_POOL} dice."
        return found

    def result(self, outcome: Outcome, *, others_spent: bool = False) -> Result:
        """`others_spent` says that someone else in a group action spent a gambit on it."""
        readings, lucky = self.roller.readings, bool(self.perks.active(Does.LUCK))
        may_earn = lucky or readings.gambit_always_earned or not (self.choices.gambit or others_spent)
        earning = (Position.RISKY, Position.DESPERATE) if lucky else (Position.RISKY,)
        slides = readings.position_slides and not outcome.clean and self.position is not Position.DESPERATE
        effect = Effect.at(self.effect_reasons.value + (outcome is Outcome.CRITICAL))
        return Result(
            effect=Effect.ZERO if outcome is Outcome.BAD else effect,
            earns_gambit=outcome.clean and self.position in earning and may_earn,
            next_position=self.position.worse() if slides else None,
        )
