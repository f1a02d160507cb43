"""Building a check's pool."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field, model_validator

from rules.genesys.effects import Characteristic, Effect, any_that
from rules.genesys.entries import Band
from rules.genesys.modifiers import Modifier
from rules.genesys.pool import DIFFICULTIES, Die, Pool, difficulty_name
from rules.genesys.upgrading import upgraded_choices
from rules.genesys.words import Does, When
from rules.reasons import signed
from rules.values import Frozen

Count = Annotated[int, Field(ge=0, le=10)]
Step = Annotated[int, Field(ge=-10, le=20)]

# The choices that add dice of one kind or, when negative, remove them.
DICE_FIELDS = {
    "boost": Die.BOOST,
    "setback": Die.SETBACK,
    "ability_dice": Die.ABILITY,
    "proficiency_dice": Die.PROFICIENCY,
    "difficulty_dice": Die.DIFFICULTY,
    "challenge_dice": Die.CHALLENGE,
}


class CheckChoices(Frozen):
    """What the roller and the GM decide before the dice fall."""

    skill: str = ""
    characteristic: Characteristic | None = None  # in place of the skill's own
    goal: str = ""
    difficulty: Count = 2
    opposed: bool = False
    opposing_skill: str = ""
    # For a roller or an opponent who has no sheet.
    rating: Count = 2
    ranks: Count = 0
    opposing_rating: Count = 2
    opposing_ranks: Count = 0

    boost: Step = 0
    setback: Step = 0
    ability_dice: Step = 0
    proficiency_dice: Step = 0
    difficulty_dice: Step = 0
    challenge_dice: Step = 0
    upgrades: Count = 0
    downgrades: Count = 0
    difficulty_upgrades: Count = 0
    difficulty_downgrades: Count = 0

    own_point: bool = False  # a story point from the roller's side
    rival_point: bool = False  # and from the other
    action: bool = True  # in an encounter, it is the turn's action
    overrule: bool = False  # the GM lets it go ahead despite the turn or the weapon
    # For attacks:
    range: Band = "short"
    to_strain: bool = False  # an unarmed blow
    auto_fire: bool = False
    more_targets: tuple[int, ...] = ()
    second: Annotated[int, Field(ge=0)] = 0  # the second of two weapons
    mode: Count = 0  # which of the weapon's other ways of attacking
    again: Literal["", "guided", "overpowered"] = ""
    switches: dict[str, bool] = {}  # modifiers that were turned on or off, by id
    points: dict[str, Annotated[int, Field(ge=0, le=999)]] = {}  # put into those that take them
    # For abilities and spells, whose targets are `more_targets`:
    ability: str = ""  # the id by which the roller holds it
    spell: str = ""  # a magic action
    spell_effects: tuple[str, ...] = ()
    spell_name: str = ""
    wanted: str = ""  # an entry, as "kind:id", that is to be conjured, made, found or fitted
    item: Annotated[int, Field(ge=0)] = 0  # that it was made with, once it is rolled
    # For a check whose result the rules land:
    task: str = ""
    subject: Annotated[int, Field(ge=0)] = 0  # the critical hit that it is about
    crowd: Literal[0, 2, 3, 4, 5] = 0  # the difficulty of talking to one
    motives: dict[str, Literal[-1, 1]] = {}  # the target's that are played on, or gone against

    @model_validator(mode="before")
    @classmethod
    def _in_todays_shape(cls, data: Any) -> Any:
        return upgraded_choices(data) if isinstance(data, dict) else data


def symbols_of(effects: Sequence[Effect]) -> str:
    kinds = ((Does.SUCCESS, "s", "f"), (Does.ADVANTAGE, "a", "h"), (Does.THREAT, "h", "a"))
    return "".join(
        more * each.amount + less * -each.amount
        for does, more, less in kinds
        for each in effects
        if each.does is does
    )


class Aptitude(NamedTuple):
    """A characteristic and ranks, and how to say where they came from."""

    rating: int
    ranks: int
    source: str = ""

    @property
    def pool(self) -> Pool:
        return Pool.for_skill(self.rating, self.ranks)


def helped(own: Aptitude, helper: Aptitude, name: str) -> Aptitude | None:
    """A helper lends whichever of a higher characteristic or rank gives more. None means +1 Boost instead."""
    offers = (
        Aptitude(helper.rating, own.ranks, f"{own.source}, {name} lends a characteristic of {helper.rating}"),
        Aptitude(own.rating, helper.ranks, f"{own.source}, {name} lends {helper.ranks} ranks"),
    )
    better = [each for each in offers if each.rating > own.rating or each.ranks > own.ranks]
    return max(better, key=lambda each: (max(each[:2]), min(each[:2])), default=None)


@dataclass(frozen=True)
class Check:
    choices: CheckChoices
    aptitude: Aptitude
    difficulty: int
    difficulty_why: str = ""
    opponent: Aptitude | None = None
    offered: tuple[Modifier, ...] = ()
    given: Pool | None = None  # dice to start from, in place of the aptitude's and the difficulty's

    @cached_property
    def modifiers(self) -> tuple[Modifier, ...]:
        """Those that can be switched, as they now stand."""
        return tuple(each.chosen(self.choices.switches, self.choices.points) for each in self.offered)

    @cached_property
    def applied(self) -> tuple[Modifier, ...]:
        on = [each for each in self.modifiers if each.on]
        replaced = {
            (each.holder, each.held.ability.requires)
            for each in on
            if each.held and any_that(Does.INSTEAD, each.effects)
        }
        kept = (each for each in on if not each.held or (each.holder, each.held.ability.id) not in replaced)
        return (*kept, *self._chosen())

    @cached_property
    def effects(self) -> list[Effect]:
        """Those on the check itself, and not on a hit."""
        return [effect for each in self.applied for effect in each.effects if effect.when is not When.HIT]

    def _chosen(self) -> Iterator[Modifier]:
        choices = self.choices
        for source, does, amount in (
            ("Story point", Does.UPGRADE, int(choices.own_point)),
            ("Opposing story point", Does.UPGRADE_DIFFICULTY, int(choices.rival_point)),
            ("Upgraded", Does.UPGRADE, choices.upgrades),
            ("Downgraded", Does.UPGRADE, -choices.downgrades),
            ("Upgraded", Does.UPGRADE_DIFFICULTY, choices.difficulty_upgrades),
            ("Downgraded", Does.UPGRADE_DIFFICULTY, -choices.difficulty_downgrades),
        ):
            if amount:
                yield Modifier("", source, (Effect(does=does, amount=amount),))

    def _amounts(self, does: Does) -> list[int]:
        return [effect.amount for effect in self.effects if effect.does is does]

    @property
    def final_difficulty(self) -> int:
        """In Difficulty dice. An opposed check starts from the opponent's pool."""
        base = self.opponent.pool.count(Die.ABILITY) if self.opponent else self.difficulty
        for effect in sorted(self.effects, key=lambda each: each.bound is not None):
            if effect.does is Does.DIFFICULTY:
                base = effect.moved(base)
        return max(base, 0)

    @property
    def unrolled(self) -> bool:
        return any_that(Does.PASS_UNROLLED, self.effects)

    @property
    def _by_hand(self) -> dict[Die, int]:
        dice = {die: getattr(self.choices, name) for name, die in DICE_FIELDS.items()}
        if self._amounts(Does.IGNORE_ENVIRONMENT):  # the surroundings are the Setback that the GM adds
            dice[Die.SETBACK] = min(dice[Die.SETBACK], 0)
        return dice

    @cached_property
    def pool(self) -> Pool:
        """Difficulty first; then add, upgrade, downgrade and remove, in that order."""
        if self.unrolled:
            return Pool()
        pool = self.given or self.aptitude.pool.add(Die.DIFFICULTY, self.final_difficulty)
        if self.opponent:
            pool = pool.add(Die.CHALLENGE, self.opponent.pool.count(Die.PROFICIENCY))
        dice = [
            *self._by_hand.items(),
            *((Die.BOOST, amount) for amount in self._amounts(Does.BOOST)),
            *((Die.SETBACK, amount) for amount in self._amounts(Does.SETBACK)),
            *((Die.ABILITY, amount) for amount in self._amounts(Does.ABILITY_DIE)),
        ]
        for die, amount in dice:
            pool = pool.add(die, max(amount, 0))
        for die, does in ((Die.ABILITY, Does.UPGRADE), (Die.DIFFICULTY, Does.UPGRADE_DIFFICULTY)):
            pool = pool.upgrade(die, sum(amount for amount in self._amounts(does) if amount > 0))
            pool = pool.downgrade(die, -sum(amount for amount in self._amounts(does) if amount < 0))
        for die, amount in dice:
            pool = pool.add(die, min(amount, 0))
        return pool.add(Die.BOOST, -pool.count(Die.BOOST)) if self._amounts(Does.LOSE_BOOSTS) else pool

    @property
    def automatic(self) -> str:
        """Symbols that are added whatever the dice show."""
        return "s" if self.unrolled else symbols_of(self.effects)

    @property
    def strain(self) -> int:
        return sum(each.strain for each in self.applied if not each.holder)

    @property
    def difficulty_label(self) -> str:
        return "" if self.given else "Opposed" if self.opponent else difficulty_name(self.final_difficulty)

    @property
    def reasons(self) -> list[str]:
        against = difficulty_name(self.difficulty) + (
            f" ({self.difficulty_why})" if self.difficulty_why else ""
        )
        reasons = [
            self.aptitude.source,
            *([] if self.given else [f"against {self.opponent.source}" if self.opponent else against]),
            *map(str, self.applied),
            *(f"{signed(amount)} {die.label}" for die, amount in self._by_hand.items() if amount),
        ]
        if not self.opponent and self.final_difficulty >= len(DIFFICULTIES):
            reasons.append("the book calls this Impossible, but it is rolled as it stands")
        return reasons
