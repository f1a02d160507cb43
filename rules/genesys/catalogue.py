"""Skills, archetypes, careers, talents and gear: as shipped, and as one campaign has them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import Field, field_validator, model_validator

from rules.genesys.effects import Characteristic, Effect
from rules.genesys.qualities import read_qualities, write_qualities
from rules.refusal import Refused
from rules.values import Frozen, read_data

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

Rating = Annotated[int, Field(ge=1, le=5)]
Small = Annotated[int, Field(ge=0, le=99)]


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


class Gear(Entry):
    kind: Literal["weapon", "armor", "gear"] = "gear"
    price: Annotated[int, Field(ge=0, le=10**9)] = 0
    encumbrance: Small = 0
    qualities: str = ""
    # Weapons
    skill: str = ""
    damage: Small = 0
    adds_brawn: bool = False
    crit: Annotated[int, Field(ge=0, le=9)] = 0
    range: Literal["engaged", "short", "medium", "long", "extreme"] = "engaged"
    melee: bool = False
    # Armor
    soak: Small = 0
    defense: Annotated[int, Field(ge=0, le=4)] = 0
    # Other gear
    capacity: Small = 0
    medical: bool = False
    autohealer: bool = False

    @field_validator("qualities")
    @classmethod
    def _tidy(cls, text: str) -> str:
        return write_qualities(read_qualities(text))

    def for_skills(self, offered: SkillForms) -> Self:
        return self.model_copy(update={"skill": offered.of(self.skill)})

    @property
    def stats(self) -> str:
        damage = f"Damage {'+' * self.adds_brawn}{self.damage}"
        lines = {
            "weapon": (damage, f"crit {self.crit or '–'}", self.range),
            "armor": (f"Soak +{self.soak}", self.defense and f"defense {self.defense}"),
            "gear": (
                self.capacity and f"Carry +{self.capacity}",
                self.medical and "Medical tools",
                self.autohealer and "Autohealer",
            ),
        }
        return " · ".join(str(part) for part in (*lines[self.kind], self.qualities) if part)


KINDS: dict[str, type[Entry]] = {
    "skill": Skill,
    "archetype": Archetype,
    "career": Career,
    "talent": Talent,
    "weapon": Gear,
    "armor": Gear,
    "gear": Gear,
}
GEAR_KINDS = ("weapon", "armor", "gear")


class _Shipped(Frozen):
    skill: tuple[Skill, ...]
    archetype: tuple[Archetype, ...]
    career: tuple[Career, ...]
    talent: tuple[Talent, ...]
    items: tuple[Gear, ...]
    motivations: dict[str, tuple[str, ...]]
    first_names: tuple[str, ...]
    last_names: tuple[str, ...]

    def of_kind(self, kind: str) -> tuple[Entry, ...]:
        return (
            tuple(each for each in self.items if each.kind == kind)
            if kind in GEAR_KINDS
            else getattr(self, kind)
        )

    @model_validator(mode="after")
    def _check_references(self) -> Self:
        for group in (self.skill, self.archetype, self.career, self.talent, self.items):
            if len({entry.id for entry in group}) < len(group):
                raise ValueError(f"an id is used twice among those like {group[0].id}")
            if unknown := {name for entry in group for name in entry.settings} - set(SETTINGS):
                raise ValueError(f"unknown settings: {unknown}")
        named = {
            *(skill for each in (*self.archetype, *self.career) for skill in each.skills),  # type: ignore[attr-defined]
            *(skill for each in self.skill for skill in (each.opposed_by, each.otherwise)),
            *(each.skill for each in self.items),
        }
        if unknown := named - {"", *(each.id for each in self.skill)}:
            raise ValueError(f"unknown skills: {unknown}")
        return self


_data: dict[str, Any] = {}
for _name in ("characters", "talents", "gear"):
    _data |= read_data("rules.genesys", _name)
SHIPPED = _Shipped.model_validate(_data)

E = TypeVar("E", bound=Entry)


def not_offered(name: str) -> str:
    return f"This campaign does not offer {name}. The GM can change that in the catalogue."


@dataclass(frozen=True)
class Amendment:
    """A campaign's own entry, or its change to a shipped one. `offered` overrules the setting."""

    kind: str
    id: str
    entry: Entry | None = None
    offered: bool | None = None


class Catalogue:
    """An entry that is not offered can still be looked up, since a sheet may already hold it."""

    def __init__(self, setting: str, *, magic: bool = False, amendments: Iterable[Amendment] = ()) -> None:
        self._entries = {kind: {each.id: each for each in SHIPPED.of_kind(kind)} for kind in KINDS}
        overruled = {}
        for amendment in amendments:
            if amendment.entry:
                self._entries[amendment.kind][amendment.id] = amendment.entry
            if amendment.offered is not None:
                overruled[amendment.kind, amendment.id] = amendment.offered
        self._offered = {
            (kind, each.id)
            for kind, entries in self._entries.items()
            for each in entries.values()
            if overruled.get(
                (kind, each.id), setting in (each.settings or (setting,)) and (magic or not each.magic)
            )
        }
        missing = (each for each in self.all(Skill) if each.otherwise and not self.offers("skill", each.id))
        forms = SkillForms(setting, {each.id: each.otherwise for each in missing})
        self._as_written = self._entries
        self._entries = {
            kind: {key: entry.for_skills(forms) for key, entry in entries.items()}
            for kind, entries in self._as_written.items()
        }

    def as_written(self, kind: str, edited: Entry) -> Entry:
        """An edited entry, to store. Skills that the edit left alone go on following the setting."""
        shown, written = dict(self._entries[kind][edited.id]), self._as_written[kind][edited.id]
        changes = {name: value for name, value in edited if value != shown[name]}
        if isinstance(edited, Career) and "skills" in changes:
            changes["swaps"] = {}
        return written.model_copy(update=changes)

    def offers(self, kind: str, key: str) -> bool:
        return (kind, key) in self._offered

    def of_kind(self, kind: str) -> list[Entry]:
        return list(self._entries[kind].values())

    def all(self, model: type[E]) -> list[E]:
        return [
            each for entries in self._entries.values() for each in entries.values() if isinstance(each, model)
        ]

    def offered(self, model: type[E]) -> list[E]:
        kinds = [kind for kind in KINDS if KINDS[kind] is model]
        return [each for each in self.all(model) if any(self.offers(kind, each.id) for kind in kinds)]

    def find(self, model: type[E], key: str) -> E | None:
        found = (self._entries[kind].get(key) for kind in KINDS if KINDS[kind] is model)
        return next((each for each in found if isinstance(each, model)), None)

    def get(self, model: type[E], key: str) -> E:
        entry = self.find(model, key)
        if entry is None:
            raise Refused(f"This campaign has no {model.__name__.lower()} called “{key[:40]}”.")
        return entry

    def skill(self, key: str) -> Skill:
        return self.get(Skill, key)

    @property
    def skills(self) -> list[Skill]:
        return sorted(
            self.offered(Skill), key=lambda each: (SKILL_GROUPS.index(each.group), each.name.casefold())
        )
