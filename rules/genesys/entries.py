"""The kinds of entry in a catalogue."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field

from rules.genesys.effects import Characteristic, Effect
from rules.genesys.qualities import read_qualities, write_qualities
from rules.values import Frozen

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
_HEAVY = ("melee-heavy", "ranged-heavy", "gunnery")

Rating = Annotated[int, Field(ge=1, le=5)]
Small = Annotated[int, Field(ge=0, le=99)]
Qualities = Annotated[str, AfterValidator(lambda text: write_qualities(read_qualities(text)))]


def shoots(skill: str) -> bool:
    return skill.startswith("ranged") or skill == "gunnery"


def usually_melee(skill: str, reach: str) -> bool:
    return reach == "engaged" and not shoots(skill)


class Entry(Frozen):
    id: Annotated[str, Field(pattern=r"^[a-z0-9-]+$")]
    name: str
    summary: str = ""
    settings: tuple[str, ...] = ()  # empty for all of them
    magic: bool = False  # offered only where the campaign has magic
    page: int | None = None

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


@dataclass(frozen=True)
class SkillForms:
    setting: str
    stand_ins: Mapping[str, str]

    def of(self, skill: str) -> str:
        return self.stand_ins.get(skill, skill)


class Power(StrEnum):
    """An archetype's once-a-session ability."""

    NONE = ""
    READY = "ready-for-anything"
    TOUGH = "tough-as-nails"
    BRILLIANT = "brilliant"
    FORCEFUL = "forceful-personality"

    @property
    def label(self) -> str:
        return _POWERS[self][0]

    @property
    def summary(self) -> str:
        return _POWERS[self][1]


_POWERS = {
    Power.NONE: ("None", ""),
    Power.READY: ("Ready for Anything", "Once a session, take a story point from the GM."),
    Power.TOUGH: ("Tough as Nails", "Once a session, a story point makes an injury roll 1."),
    Power.BRILLIANT: (
        "Brilliant!",
        "Once a session, a story point makes your ranks equal your Intellect for a check.",
    ),
    Power.FORCEFUL: (
        "Forceful Personality",
        "Once a session, a story point doubles a check's strain dealt or healed.",
    ),
}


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
    picks: Annotated[int, Field(ge=0, le=6)] = 0  # free ranks in non-career skills of the player's choice
    power: Power = Power.NONE

    def for_skills(self, offered: SkillForms) -> Self:
        return self.model_copy(update={"skills": tuple(dict.fromkeys(map(offered.of, self.skills)))})


class Career(Entry):
    skills: Annotated[tuple[str, ...], Field(min_length=4, max_length=12)]
    swaps: dict[str, dict[str, str]] = {}  # setting → skill → the skill that replaces it there

    def for_skills(self, offered: SkillForms) -> Self:
        swaps = self.swaps.get(offered.setting, {})
        skills = dict.fromkeys(offered.of(swaps.get(skill, skill)) for skill in self.skills)
        return self.model_copy(update={"skills": tuple(skills), "swaps": {}})


class Talent(Entry):
    """Its effects count once for each rank. One with a cost or a limit applies only when it is used."""

    tier: Rating = 1
    ranked: bool = False
    effects: tuple[Effect, ...] = ()
    strain: Annotated[int, Field(ge=0, le=20)] = 0
    limit: Literal["", "encounter", "session"] = ""
    optional: bool = False

    @property
    def passive(self) -> bool:
        return not (self.optional or self.strain or self.limit)

    @property
    def terms_of_use(self) -> str:
        """Its cost and its limit, as in "2 strain, once per session"."""
        cost = f"{self.strain} strain" if self.strain else ""
        limit = f"once per {self.limit}" if self.limit else ""
        return ", ".join(filter(None, (cost, limit)))


class Gear(Entry):
    kind: Literal["weapon", "armor", "gear"] = "gear"
    price: Annotated[int, Field(ge=0, le=10**9)] = 0
    encumbrance: Small = 0
    qualities: Qualities = ""
    # Weapons
    skill: str = ""
    damage: Small = 0
    adds_brawn: bool = False
    crit: Annotated[int, Field(ge=0, le=9)] = 0
    range: Literal["engaged", "short", "medium", "long", "extreme"] = "engaged"
    melee: bool = False
    thrown: bool = False  # used up by its attack
    hands: Literal["", "one", "two", "natural"] = ""  # blank leaves it to the skill
    # Armor
    soak: Small = 0
    defense: Annotated[int, Field(ge=0, le=4)] = 0
    # Other gear
    capacity: Small = 0
    medical: bool = False
    autohealer: bool = False

    def for_skills(self, offered: SkillForms) -> Self:
        return self.model_copy(update={"skill": offered.of(self.skill)})

    @property
    def numbers(self) -> str:
        damage = f"Damage {'+' if self.adds_brawn else ''}{self.damage}"
        lines = {
            "weapon": (damage, f"crit {self.crit or '–'}", self.range),
            "armor": (f"Soak +{self.soak}", self.defense and f"defense {self.defense}"),
            "gear": (
                self.capacity and f"Carry +{self.capacity}",
                self.medical and "Medical tools",
                self.autohealer and "Autohealer",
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


class Adversary(Entry):
    """An entry in the GM's library. Soak and defense are totals, and a minion's wounds are each member's."""

    kind: Literal["minion", "rival", "nemesis", "vehicle"] = "rival"
    size: Annotated[int, Field(ge=1, le=20)] = 1
    brawn: Rating = 2
    agility: Rating = 2
    intellect: Rating = 2
    cunning: Rating = 2
    willpower: Rating = 2
    presence: Rating = 2
    soak: Small = 2
    wounds: Annotated[int, Field(ge=1, le=99)] = 10
    strain: Annotated[int, Field(ge=1, le=99)] = 10
    melee_defense: Annotated[int, Field(ge=0, le=4)] = 0
    ranged_defense: Annotated[int, Field(ge=0, le=4)] = 0
    silhouette: Annotated[int, Field(ge=0, le=10)] = 1
    adversary: Annotated[int, Field(ge=0, le=5)] = 0
    ranks: dict[str, Rating] = {}  # for minions, any rank marks a group skill
    weapon: str = ""  # from the catalogue
    # And an attack of its own:
    attack: str = ""
    skill: str = "brawl"
    damage: Small = 0
    crit: Annotated[int, Field(ge=0, le=9)] = 4
    range: Literal["engaged", "short", "medium", "long", "extreme"] = "engaged"
    qualities: Qualities = ""

    @property
    def own_weapon(self) -> Gear | None:
        stats = self.model_dump(include={"skill", "damage", "crit", "range", "qualities"})
        melee = self.range == "engaged"
        return (
            Gear(id="custom", name=self.attack, kind="weapon", melee=melee, **stats) if self.attack else None
        )

    def armed_with(self, weapon: Gear) -> Gear:
        """Its catalogue weapon, with the entry's qualities if it has no attack of its own for them."""
        if self.attack:
            return weapon
        both = {each.quality.name: each for each in read_qualities(f"{weapon.qualities},{self.qualities}")}
        return weapon.model_copy(update={"qualities": write_qualities(tuple(both.values()))})

    def for_skills(self, offered: SkillForms) -> Self:
        ranks = {offered.of(skill): ranks for skill, ranks in self.ranks.items()}
        return self.model_copy(update={"ranks": ranks, "skill": offered.of(self.skill)})


KINDS: dict[str, type[Entry]] = {
    "skill": Skill,
    "archetype": Archetype,
    "career": Career,
    "talent": Talent,
    "weapon": Gear,
    "armor": Gear,
    "gear": Gear,
    "adversary": Adversary,
}
GEAR_KINDS = ("weapon", "armor", "gear")
