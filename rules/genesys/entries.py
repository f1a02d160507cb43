"""The entries of a catalogue, but for stat blocks."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from rules.genesys.effects import Characteristic, Effect, Measure, Symbols
from rules.genesys.qualities import read_qualities, write_qualities
from rules.genesys.upgrading import upgraded_talent
from rules.genesys.words import Activation, Aim, Choose, If, Lasts, Per, When, Who
from rules.values import Frozen, Named

SETTINGS = {
    "fantasy": "Fantasy",
    "steampunk": "Steampunk",
    "weird-war": "Weird war",
    "modern": "Modern",
    "science-fiction": "Science fiction",
    "space-opera": "Space opera",
}
SKILL_GROUPS = ("general", "combat", "social", "knowledge", "magic")
RANGES = ("engaged", "short", "medium", "long", "extreme")
VEHICLE_RANGES = (*RANGES, "strategic")
ARCS = ("all", "forward", "aft", "port", "starboard", "dorsal", "ventral")
MOST_LISTED = 200
_HEAVY = ("melee-heavy", "ranged-heavy", "gunnery")

Rating = Annotated[int, Field(ge=1, le=5)]
Score = Annotated[int, Field(ge=1, le=6)]
Band = Literal["engaged", "short", "medium", "long", "extreme", "strategic"]
Small = Annotated[int, Field(ge=0, le=99)]
Qualities = Annotated[str, AfterValidator(lambda text: write_qualities(read_qualities(text)))]


def shoots(skill: str) -> bool:
    return skill.startswith("ranged") or skill == "gunnery"


def usually_melee(skill: str, reach: str) -> bool:
    return reach == "engaged" and not shoots(skill)


class Entry(Named):
    text: str = ""  # Markdown, with symbols in square brackets
    settings: tuple[str, ...] = ()  # empty for all of them
    magic: bool = False  # offered only where the campaign has magic
    page: int | None = None

    @property
    def words(self) -> str:
        parts = (*getattr(self, "kit", ()), *getattr(self, "abilities", ()), *getattr(self, "spells", ()))
        names = (getattr(each, "gear", each).name for each in parts)
        own = (str(getattr(self, name, "")) for name in ("kind", "skill", "qualities", "attack", "weapon"))
        return " ".join((self.summary, *own, *names))

    def for_skills(self, offered: "SkillForms") -> Self:
        """A copy that names the forms of its skills that the campaign has."""
        return self


class Skill(Entry):
    characteristic: Characteristic
    group: Literal["general", "combat", "social", "knowledge", "magic"] = "general"
    opposed_by: str = ""
    when_engaged: Annotated[int, Field(ge=0, le=5)] = 0  # added to a shooter's difficulty
    barred_when_engaged: bool = False
    otherwise: str = ""  # the form that stands in for it where the setting lacks it
    casts_as: str = ""  # another magic skill, whose actions and effects it has

    def is_among(self, skills: Collection[str]) -> bool:
        return self.id in skills or self.casts_as in skills


@dataclass(frozen=True)
class SkillForms:
    setting: str
    stand_ins: Mapping[str, str]

    def of(self, skill: str) -> str:
        return self.stand_ins.get(skill, skill)

    def each(self, skills: Iterable[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(map(self.of, skills)))


class Ability(Entry):
    """An activation, a cost, a limit, perhaps a check, and effects. One payment buys all of them.

    Effects that hold `always` need no payment.
    """

    activation: Activation = Activation.PASSIVE
    strain: Annotated[int, Field(ge=0, le=20)] = 0
    up_to: Annotated[int, Field(ge=0, le=10)] = 0  # points for each rank, each at that much strain
    story_points: Annotated[int, Field(ge=0, le=5)] = 0
    money: Annotated[int, Field(ge=0, le=10**6)] = 0  # for each point of a check's difficulty
    symbols: Symbols = ""  # of the roll that it answers
    limit: Literal["", "round", "encounter", "day", "session"] = ""

    check_skills: tuple[str, ...] = ()
    difficulty: Annotated[int, Field(ge=0, le=5)] = 0
    against_skill: str = ""  # the target's, in place of a difficulty

    aim: Aim = Aim.NOBODY
    targets: Measure = Per.ONCE.value
    reach: Band | Literal[""] = ""

    lasts: Lasts = Lasts.INSTANT
    turns: Annotated[int, Field(ge=1, le=20)] = 1
    turns_per: Measure = Per.ONCE.value
    ends_if: Literal["", "incapacitated", "attacked"] = ""

    choice: Choose = Choose.NOTHING
    choice_count: Annotated[int, Field(ge=1, le=3)] = 1
    choice_later: Annotated[int, Field(ge=1, le=3)] = 1  # with each further rank
    requires: str = ""  # a talent. If this one is passive, what it does when used joins that one's

    effects: tuple[Effect, ...] = ()

    def for_skills(self, offered: SkillForms) -> Self:
        def form(measure: str) -> str:
            kind, _, skill = measure.partition(":")
            return f"{kind}:{offered.of(skill)}" if skill else measure

        effects = tuple(
            each.model_copy(update={"skills": offered.each(each.skills), "per": form(each.per)})
            for each in self.effects
        )
        measures = {name: form(getattr(self, name)) for name in ("targets", "turns_per")}
        return self.model_copy(
            update={"effects": effects, "check_skills": offered.each(self.check_skills), **measures}
        )

    @property
    def skills_named(self) -> set[str]:
        measures = (self.targets, self.turns_per, *(each.per for each in self.effects))
        named = {*self.check_skills, self.against_skill, *(each.partition(":")[2] for each in measures)}
        return named.union(*(each.skills for each in self.effects)) - {""}

    @property
    def passive(self) -> bool:
        return self.activation is Activation.PASSIVE

    def at(self, *moments: When) -> list[Effect]:
        return [each for each in self.effects if each.when in moments]

    @property
    def trigger(self) -> When:
        """The moment at which it is offered and paid for. What it does at later ones follows by itself."""
        moments = {each.when for each in self.effects}
        if self.check_skills:
            return When.USED
        if When.ROLL in moments:
            return When.ROLL
        later = () if self.lasts else (When.ROLLED, When.HIT, When.MANEUVER)
        offered = next((each for each in later if each in moments), When.USED)
        only_always = self.passive or moments == {When.ALWAYS}
        return When.ALWAYS if offered is When.USED and only_always else offered

    @property
    def has_button(self) -> bool:
        """Used by its button, one that is otherwise a switch waits for the next check."""
        both = self.trigger is When.ROLL and self.at(When.USED) and not self.passive
        return self.trigger is When.USED or bool(both)

    @property
    def reaches_others(self) -> bool:
        """Whether it can bear on a check that its holder has no part in."""
        onlooking = (Who.ALLIES, Who.ENEMIES, Who.OTHERS)
        return any(each.who in onlooking or (each.against and each.story) for each in self.effects)

    @property
    def rallies(self) -> bool:
        """Whether it is for when its holder goes down."""
        return self.has_button and any(each.condition in (If.DOWN, If.EXHAUSTED) for each in self.effects)


ABILITY_FIELDS = frozenset(Ability.model_fields) - frozenset(Entry.model_fields)


class Archetype(Entry):
    brawn: Rating = 2
    agility: Rating = 2
    intellect: Rating = 2
    cunning: Rating = 2
    willpower: Rating = 2
    presence: Rating = 2
    wounds: Annotated[int, Field(ge=1, le=50)] = 10
    strain: Annotated[int, Field(ge=1, le=50)] = 10
    xp: Annotated[int, Field(ge=0, le=2000)] = 100
    skills: tuple[str, ...] = ()  # a free rank in each
    picks: Annotated[int, Field(ge=0, le=6)] = 0  # skills of the player's choice, outside their career
    pick_from: tuple[str, ...] = ()  # or else among these
    pick_ranks: Annotated[int, Field(ge=1, le=2)] = 1  # with two, they can be any that have no rank
    career_picks: Annotated[int, Field(ge=0, le=8)] = 4
    money: Annotated[int, Field(ge=0, le=10**6)] = 0  # more to spend on gear
    power: str = ""  # the ids of its abilities, between spaces

    def for_skills(self, offered: SkillForms) -> Self:
        return self.model_copy(
            update={"skills": offered.each(self.skills), "pick_from": offered.each(self.pick_from)}
        )


class Career(Entry):
    skills: Annotated[tuple[str, ...], Field(min_length=4, max_length=12)]
    swaps: dict[str, dict[str, str]] = {}  # setting → skill → the skill that replaces it there

    def for_skills(self, offered: SkillForms) -> Self:
        swaps = self.swaps.get(offered.setting, {})
        skills = dict.fromkeys(offered.of(swaps.get(skill, skill)) for skill in self.skills)
        return self.model_copy(update={"skills": tuple(skills), "swaps": {}})


class Talent(Ability):
    tier: Rating = 1
    ranked: bool = False

    @model_validator(mode="before")
    @classmethod
    def _in_todays_shape(cls, data: Any) -> Any:
        return upgraded_talent(data) if isinstance(data, dict) else data


class MagicAction(Ability):
    """Its `check_skills` are those that can cast it."""

    attack: bool = False
    exclusive: bool = False  # a target holds only one

    @property
    def trigger(self) -> When:
        return When.USED


class MagicEffect(Ability):
    """Its `difficulty` is added to the action's. With no `check_skills`, any that has the action has it."""

    actions: tuple[str, ...] = ()
    repeats: bool = False
    one_target: bool = False

    @property
    def trigger(self) -> When:
        return When.USED


class Mode(Frozen):
    """Another way to attack with a weapon."""

    name: str
    skill: str
    damage: Small = 0
    adds_brawn: bool = False
    crit: Annotated[int, Field(ge=0, le=9)] = 0
    range: Band = "short"
    qualities: Qualities = ""
    leaves_hand: bool = False  # it is the weapon itself that flies, with all that is fitted to it


class _ForSale(Ability):
    price: Annotated[int, Field(ge=0, le=10**9)] = 0
    rarity: Annotated[int, Field(ge=0, le=10)] = 0
    modes: Annotated[tuple[Mode, ...], Field(max_length=4)] = ()

    def for_skills(self, offered: SkillForms) -> Self:
        modes = tuple(each.model_copy(update={"skill": offered.of(each.skill)}) for each in self.modes)
        return super().for_skills(offered).model_copy(update={"modes": modes})

    @property
    def skills_named(self) -> set[str]:
        return super().skills_named | {each.skill for each in self.modes}


class Attachment(_ForSale):
    """Craftsmanship is one too: an item has only one, and its price is a share of the item's."""

    suits: Literal["", "weapon", "armor"] = "weapon"
    points: Annotated[int, Field(ge=0, le=9)] = 0
    craftsmanship: bool = False
    price_percent: Annotated[int, Field(ge=1, le=10_000)] = 100


class Gear(_ForSale):
    kind: Literal["weapon", "armor", "gear"] = "gear"
    encumbrance: Small = 0
    qualities: Qualities = ""
    # Weapons
    skill: str = ""
    damage: Small = 0
    adds_brawn: bool = False
    crit: Annotated[int, Field(ge=0, le=9)] = 0
    range: Band = "engaged"
    melee: bool = False
    thrown: bool = False  # used up by its attack
    hands: Literal["", "one", "two", "natural"] = ""  # blank leaves it to the skill
    arc: Literal["", "all", "forward", "aft", "port", "starboard", "dorsal", "ventral"] = ""  # on a vehicle
    personal_scale: bool = False  # even on a vehicle
    # Armor
    soak: Small = 0
    defense: Annotated[int, Field(ge=0, le=4)] = 0
    # Other gear
    capacity: Small = 0
    medical: bool = False
    autohealer: bool = False
    implement: bool = False  # for spells, to whose attacks it adds its damage
    implant: Literal["", "arm", "leg", "eyes", "other"] = ""

    def for_skills(self, offered: SkillForms) -> Self:
        return super().for_skills(offered).model_copy(update={"skill": offered.of(self.skill)})

    @property
    def skills_named(self) -> set[str]:
        return super().skills_named | {self.skill} - {""}

    @property
    def numbers(self) -> str:
        damage = f"Damage {'+' if self.adds_brawn else ''}{self.damage}"
        lines = {
            "weapon": (
                damage,
                f"crit {self.crit or '–'}",
                self.range,
                "any arc" if self.arc == "all" else self.arc,
                self.arc and self.personal_scale and "personal scale",
            ),
            "armor": (f"Soak +{self.soak}", self.defense and f"defense {self.defense}"),
            "gear": (
                self.capacity and f"Carry +{self.capacity}",
                self.medical and "Medical tools",
                self.autohealer and "Autohealer",
                self.implement and f"Implement, damage +{self.damage}",
                self.implant and "Implant",
            ),
        }
        return " · ".join(str(part) for part in lines[self.kind] if part)

    @property
    def natural(self) -> bool:
        """Jaws and the like, which nobody drops or breaks."""
        return self.hands == "natural" or (not self.hands and self.skill == "brawl" and self.id == "custom")

    @property
    def hands_needed(self) -> int:
        if self.kind != "weapon" or self.natural:
            return 0
        return 2 if self.hands == "two" or (not self.hands and self.skill in _HEAVY) else 1

    @property
    def stats(self) -> str:
        return " · ".join(filter(None, (self.numbers, self.qualities)))


MAGIC_KINDS = ("action", "effect")
GEAR_KINDS = ("weapon", "armor", "gear")
GEAR_TITLES = {"weapon": "Weapons", "armor": "Armor", "gear": "Gear"}
