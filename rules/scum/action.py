"""The action roll: what it rolls, what it costs and what comes of it."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from rules.dice import MAX_POOL
from rules.reasons import Total
from rules.scum.content import CONTENT
from rules.scum.pool import Outcome
from rules.scum.position import Effect, Position
from rules.scum.readings import Readings
from rules.values import Frozen

PUSH_STRESS = 2
ASSIST_STRESS = 1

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


class Roller(Frozen):
    """The sheet and the crew, as they stand when the roll is made."""

    rating: int
    harm: dict[int, str] = {}  # level → the injuries in that row
    fine_item: str = ""
    crew_quality: int = 0
    readings: Readings = Readings()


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

    def hurt(self, level: int) -> str:
        """The injuries in a row of harm, if they matter to this roll."""
        return self.roller.harm.get(level, "") if getattr(self.choices, f"harm_{level}") else ""

    @property
    def pool(self) -> Total:
        choices, roller = self.choices, self.roller
        return Total.of(
            (CONTENT.action(choices.action).name, roller.rating),
            ("crew quality", roller.crew_quality if roller.readings.quality_adds_dice else 0),
            ("push", int(choices.push_die)),
            (f"{self.assistant} assists", int(bool(self.assistant))),
            ("devil's bargain", int(choices.bargain)),
            ("gambit", int(choices.gambit)),
            ("other dice", choices.extra),
            (self.hurt(2), -bool(self.hurt(2))),
        )

    @property
    def position(self) -> Position:
        return self.choices.position.worse(self.choices.trade)

    @property
    def effect_reasons(self) -> Total:
        choices = self.choices
        return Total.of(
            (choices.effect.label, choices.effect),
            (
                f"traded for a {'worse' if choices.trade > 0 else 'better'} position",
                self.position.danger - choices.position.danger,
            ),
            ("push", int(choices.push_effect)),
            ("potency", int(choices.potency)),
            (self.roller.fine_item, int(choices.fine and bool(self.roller.fine_item))),
            ("tier", choices.tier),
            ("scale", choices.scale),
            (self.hurt(1), -bool(self.hurt(1))),
        )

    @property
    def effect(self) -> Effect:
        return Effect.at(self.effect_reasons.value)

    @property
    def stress(self) -> int:
        pushes = self.choices.push_die + self.choices.push_effect
        return PUSH_STRESS * (pushes + (self.choices.push_harm and bool(self.hurt(3))))

    @property
    def xp_attribute(self) -> str:
        """The attribute in which a desperate roll marks xp."""
        desperate = self.position is Position.DESPERATE
        return CONTENT.attribute_of(self.choices.action).id if desperate else ""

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
        if choices.trade and self.position is choices.position:
            direction = "worse" if choices.trade > 0 else "better"
            found["trade"] = f"There is no position {direction} than {choices.position} to trade for."
        if self.hurt(3) and not (choices.push_harm or self.assistant):
            found["help"] = f"Level 3 harm ({self.hurt(3)}) needs an ally's help or a push to act."
        if self.pool.value > MAX_POOL:
            found["extra"] = f"A pool holds at most {MAX_POOL} dice."
        return found

    def result(self, outcome: Outcome) -> Result:
        readings = self.roller.readings
        clean = outcome in (Outcome.FULL, Outcome.CRITICAL)
        may_earn = readings.gambit_always_earned or not self.choices.gambit
        slides = readings.position_slides and not clean and self.position is not Position.DESPERATE
        effect = Effect.at(self.effect_reasons.value + (outcome is Outcome.CRITICAL))
        return Result(
            effect=Effect.ZERO if outcome is Outcome.BAD else effect,
            earns_gambit=clean and self.position is Position.RISKY and may_earn,
            next_position=self.position.worse() if slides else None,
        )
