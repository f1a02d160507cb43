"""A sheet with no row ids, which any Genesys campaign can take. docs/formats/genesys-sheet.md lists it."""

from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import AfterValidator, Field, ValidationError, field_validator, model_validator

from campaign.inputs import limits
from campaign.packs.own_entries import MOST_ENTRIES
from rules.genesys.abilities import BETWEEN_CHOICES
from rules.genesys.catalogue import E
from rules.genesys.effects import Characteristic, Effect, Status
from rules.genesys.entries import (
    GEAR_KINDS,
    Ability,
    Attachment,
    Entry,
    Gear,
    MagicAction,
    MagicEffect,
    Skill,
    Talent,
)
from rules.genesys.injuries import INJURIES
from rules.genesys.items import Carry
from rules.genesys.qualities import read_qualities
from rules.genesys.words import Does, Lasts
from rules.refusal import Refused
from rules.values import Frozen
from sheets.genesys.models.items import more_as_shipped

F = TypeVar("F", bound=Frozen)

LONGEST_HISTORY = 10_000
_LONGEST_KEY = 60
_LONGEST_TEXT = 2 * limits.LINE  # a typed line, and what the rules add to it
_DEEPEST = 13
_ID = "[a-z0-9-]{1,60}"
_LIMITED = (
    f"medicine|autohealer|resurrection|power|injury|(talent|ability|fear):{_ID}|item:[0-9]{{1,3}}(-{_ID})?"
)


def bounded(entry: E) -> E:
    if not entry.name.strip() or len(entry.name) > limits.NAME or len(entry.id) > _LONGEST_KEY:
        raise ValueError(f"needs a name of 1 to {limits.NAME} characters and an id of at most {_LONGEST_KEY}")
    if len(getattr(entry, "effects", ())) > limits.LIST:
        raise ValueError(f"should have at most {limits.LIST} effects")
    if isinstance(entry, Gear) and entry.kind == "weapon" and not entry.skill:
        raise ValueError("a weapon needs a skill")
    return entry


def _in_the_table(key: str) -> str:
    if key and key not in INJURIES:
        raise ValueError("should be blank, or the id of a critical injury")
    return key


Key = Annotated[str, Field(pattern=r"^[a-z0-9-]+$", max_length=_LONGEST_KEY)]
Name = Annotated[str, Field(max_length=limits.NAME)]
Count = Annotated[int, Field(ge=0, le=999)]
Tally = Annotated[int, Field(ge=0, le=10**6)]
Score = Annotated[int, Field(ge=1, le=6)]
Threshold = Annotated[int, Field(ge=1, le=99)]
Extra = Annotated[int, Field(ge=-20, le=99)]
Defense = Annotated[int, Field(ge=-4, le=4)]
Place = Annotated[int, Field(ge=0)] | None  # of an injury or an item, in the sheet's list
Stats = Annotated[Gear, AfterValidator(bounded)]


class PortableSkill(Frozen):
    key: Key
    ranks: Annotated[int, Field(ge=0, le=5)] = 0
    career: bool = False


class PortableTalent(Frozen):
    """One rank of a talent."""

    key: Key
    choice: Annotated[str, Field(pattern=r"^[a-z0-9+-]*$", max_length=200)] = ""


class PortableSpell(Frozen):
    name: Name
    skill: Key
    difficulty: Annotated[int, Field(ge=0, le=10)]
    summary: str = ""
    action: Key | Literal[""] = ""
    effects: tuple[Key, ...] = Field((), max_length=12)
    wanted: Annotated[str, Field(pattern=r"^([a-z]{1,12}:[a-z0-9-]{1,60})?$")] = ""


class PortableXp(Frozen):
    amount: Annotated[int, Field(ge=-(10**6), le=10**6)]
    text: str
    bought: Annotated[
        str,
        Field(pattern=rf"^(|(skill|talent):[a-z0-9-]{{1,60}}|characteristic:({'|'.join(Characteristic)}))$"),
    ] = ""
    level: Count = 0
    session: Tally = 0


class PortableItem(Frozen):
    gear: Stats
    carry: Carry = Carry.CARRIED
    quantity: Count = 1
    condition: Annotated[int, Field(ge=0, le=4)] = 0
    out_of_ammo: bool = False
    shots: Count = 0
    prepared: Count = 0
    ready_round: Tally = 0
    attachments: tuple[Annotated[Attachment, AfterValidator(bounded)], ...] = Field((), max_length=12)
    choices: tuple[Key, ...] = Field((), max_length=3)
    other_shots: dict[Annotated[str, Field(pattern="^[0-9]{1,2}$")], Count] = {}

    @field_validator("gear", mode="before")
    @classmethod
    def _in_todays_shape(cls, gear: Any) -> Any:
        """In version 1, an item had no ability, so a shipped one gains its own."""
        is_old = isinstance(gear, dict) and "effects" not in gear and isinstance(gear.get("id"), str)
        return more_as_shipped(gear["id"]) | gear if is_old else gear

    @property
    def worn_armor(self) -> bool:
        return self.gear.kind == "armor" and self.carry is Carry.WORN


class PortableInjury(Frozen):
    key: Annotated[str, AfterValidator(_in_the_table)] = ""
    name: Name
    severity: Annotated[int, Field(ge=0, le=5)]
    summary: str = ""
    effects: tuple[Effect, ...] = Field((), max_length=limits.LIST)
    choice: Name = ""
    replaced: bool = False
    last_round: bool = False
    unsettled: bool = False
    since_rest: bool = False
    state: Literal["active", "over", "healed"] = "active"


class PortableStatus(Frozen):
    kind: Status
    turns: Count = 0
    injury: Place = None
    cause: Annotated[str, Field(max_length=10)] = ""
    amount: Count = 0
    counting: bool = False


class PortableModifier(Frozen):
    source: str
    does: Does
    amount: Annotated[int, Field(ge=-100, le=100)] = 1
    maneuver: bool = False
    injury: Place = None


class PortableUse(Frozen):
    """A limit that is in force. It runs from the moment at which the sheet lands.

    In `what`, an item's number is its place in the sheet's list.
    """

    what: Annotated[str, Field(pattern=rf"^({_LIMITED})$")]
    label: str
    period: Literal["encounter", "day", "week", "session", "ever"]
    count: Count = 1
    injury: Place = None

    @property
    def item(self) -> int | None:
        kind, _, rest = self.what.partition(":")
        return int(rest.partition("-")[0]) if kind == "item" else None


class PortableOngoing(Frozen):
    """What lasts on the sheet. Once it lands it is of their own making, whoever put it there."""

    key: Annotated[str, Field(pattern=r"^[a-z0-9-]+$", max_length=160)]
    name: Name
    effects: tuple[Effect, ...] = Field((), max_length=limits.LIST)
    lasts: Lasts
    turns: Annotated[int, Field(ge=0, le=99)] = 0
    counting: bool = False
    ends_if: Literal["", "incapacitated", "attacked"] = ""
    spell: bool = False
    item: Place = None


CUSTOM_KINDS = {
    "skills": ("skill",),
    "talents": ("talent",),
    "gear": GEAR_KINDS,
    "abilities": ("ability",),
    "actions": ("action",),
    "effects": ("effect",),
}


class Custom(Frozen):
    """The entries that the sheet uses and that are not as shipped."""

    skills: tuple[Annotated[Skill, AfterValidator(bounded)], ...] = Field((), max_length=MOST_ENTRIES)
    talents: tuple[Annotated[Talent, AfterValidator(bounded)], ...] = Field((), max_length=limits.LIST)
    gear: tuple[Stats, ...] = Field((), max_length=limits.LIST)
    abilities: tuple[Annotated[Ability, AfterValidator(bounded)], ...] = Field((), max_length=limits.LIST)
    actions: tuple[Annotated[MagicAction, AfterValidator(bounded)], ...] = Field((), max_length=limits.LIST)
    effects: tuple[Annotated[MagicEffect, AfterValidator(bounded)], ...] = Field((), max_length=MOST_ENTRIES)

    @property
    def entries(self) -> tuple[Entry, ...]:
        return (*self.skills, *self.talents, *self.gear, *self.abilities, *self.actions, *self.effects)


class SheetFields(Frozen):
    """The fields of the `Sheet` row."""

    archetype: Name = ""
    career: Name = ""
    power: Annotated[str, Field(pattern=r"^([a-z0-9-]{1,60}( [a-z0-9-]{1,60})*)?$")] = ""
    kind: Literal["", "minion", "rival", "nemesis", "vehicle"] = ""
    size: Annotated[int, Field(ge=1, le=20)] = 1
    silhouette: Annotated[int, Field(ge=0, le=10)] = 1
    adversary: Annotated[int, Field(ge=0, le=5)] = 0
    brawn: Score
    agility: Score
    intellect: Score
    cunning: Score
    willpower: Score
    presence: Score
    wound_base: Threshold
    strain_base: Threshold
    wounds: Annotated[int, Field(ge=0, le=9_999)] = 0
    strain: Annotated[int, Field(ge=0, le=9_999)] = 0
    xp: Tally = 0
    money: Annotated[int, Field(ge=0, le=10**12)] = 0
    soak_adjustment: Extra = 0
    melee_defense_adjustment: Defense = 0
    ranged_defense_adjustment: Defense = 0
    encumbrance_threshold_adjustment: Extra = 0
    desire: str = ""
    fear: str = ""
    strength: str = ""
    flaw: str = ""
    injuries_due: Count = 0
    injuries_answered: Tally = 0
    due_vicious: Count = 0
    due_other: Count = 0
    recoverable: Annotated[int, Field(ge=0, le=9_999)] | None = None
    may_recover: bool = False
    may_rest: bool = False


class PortableSheet(SheetFields):
    skills: tuple[PortableSkill, ...] = Field((), max_length=MOST_ENTRIES)
    talents: tuple[PortableTalent, ...] = Field((), max_length=limits.LIST)
    spells: tuple[PortableSpell, ...] = Field((), max_length=limits.LIST)
    ledger: tuple[PortableXp, ...] = Field((), max_length=LONGEST_HISTORY)
    items: tuple[PortableItem, ...] = Field((), max_length=limits.LIST)
    injuries: tuple[PortableInjury, ...] = Field((), max_length=LONGEST_HISTORY)
    statuses: tuple[PortableStatus, ...] = Field((), max_length=limits.LIST)
    pending: tuple[PortableModifier, ...] = Field((), max_length=limits.LIST)
    uses: tuple[PortableUse, ...] = Field((), max_length=3 * limits.LIST)
    ongoing: tuple[PortableOngoing, ...] = Field((), max_length=limits.LIST)
    custom: Custom = Custom()

    @model_validator(mode="after")
    def _check_lists(self) -> Self:
        identities = {
            "skills": [each.key for each in self.skills],
            "uses": [f"{each.what} {each.injury if each.what == 'injury' else ''}" for each in self.uses],
            "custom": [f"{type(each)} {each.id}" for each in self.custom.entries],
        }
        for field, keys in identities.items():
            if len(set(keys)) < len(keys):
                raise ValueError(f"{field}: one is listed twice")
        if sum(each.worn_armor for each in self.items) > 1:
            raise ValueError("items: only one armor can be worn")
        if sum(each.state != "healed" for each in self.injuries) > limits.LIST:
            raise ValueError(f"injuries: at most {limits.LIST} can be unhealed")
        for field in ("statuses", "pending", "uses"):
            if any(
                row.injury is not None and row.injury >= len(self.injuries) for row in getattr(self, field)
            ):
                raise ValueError(f"{field}: one names an injury that the sheet does not have")
        places = (*(each.item for each in self.ongoing), *(each.item for each in self.uses))
        if any(place is not None and place >= len(self.items) for place in places):
            raise ValueError("an effect or a use names an item that the sheet does not have")
        return self

    @property
    def abilities(self) -> list[Ability]:
        """All that it spells out."""
        fitted = (each for item in self.items for each in (item.gear, *item.attachments))
        return [*(each for each in self.custom.entries if isinstance(each, Ability)), *fitted]

    def named(self) -> set[tuple[str, str]]:
        """The kind and the id of each entry that it cannot do without."""
        lasting = [effect for row in self.injuries for effect in row.effects]
        lasting += [effect for row in self.ongoing for effect in row.effects]
        effects = [*lasting, *(effect for each in self.abilities for effect in each.effects)]
        skills = (
            *(each.key for each in self.skills),
            *(each.skill for each in self.spells),
            *(key for each in self.abilities for key in each.skills_named),
            *(key for each in self.custom.skills for key in (each.opposed_by, each.otherwise, each.casts_as)),
            *(key for effect in lasting for key in effect.skills),
        )
        found = {
            "skill": skills,
            "talent": (
                *(each.key for each in self.talents),
                *(each.requires for each in self.custom.talents),
            ),
            "ability": self.power.split(),
            "action": (
                *(each.action for each in self.spells),
                *(key for each in self.custom.effects for key in each.actions),
            ),
            "effect": tuple(key for each in self.spells for key in each.effects),
        }
        granted = {
            (each.does.names, each.what) for each in effects if each.does.names in ("talent", "ability")
        }
        return {(kind, key) for kind, keys in found.items() for key in keys if key} | {
            each for each in granted if each[1]
        }

    def chosen(self) -> set[str]:
        """The ids that its talents and items have had chosen."""
        picks = (key for each in self.talents for key in each.choice.split(BETWEEN_CHOICES))
        return {*picks, *(key for each in self.items for key in each.choices)}


def validated(sheet: object) -> PortableSheet:
    return read_as(PortableSheet, sheet)


def read_as(form: type[F], value: object, path: tuple[int | str, ...] = ()) -> F:
    """`path` is where it stands in the file's sheet."""
    _check_texts(value, path)
    try:
        return form.model_validate(value)
    except ValidationError as error:
        first = error.errors()[0]
        problem = first["msg"].removeprefix("Value error, ").removeprefix("Input ")
        raise fault(
            (*path, *first["loc"]), problem if first["type"] != "model_type" else "should be an object"
        ) from None


def fault(path: tuple[int | str, ...], problem: str) -> Refused:
    field = ".".join(str(part)[:40] for part in path).encode(errors="replace").decode().replace("\0", "")
    where = f"{field}: " if field else ""
    return Refused(f"This Genesys sheet cannot be read. {where}{problem.rstrip('.')}.")


def _check_texts(value: object, path: tuple[int | str, ...]) -> None:
    """The catalogue's own models put no bounds on text, since forms do."""
    if len(path) > _DEEPEST:
        raise fault(path, "is nested too deeply")
    if isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            _check_texts(each, (*path, key))
    elif isinstance(value, str):
        if len(value) > _LONGEST_TEXT and path[-1:] not in (("power",), ("look",), ("notes",), ("portrait",)):
            raise fault(path, f"should have at most {_LONGEST_TEXT:,} characters")
        if "\0" in value or value.encode(errors="replace").decode() != value:
            raise fault(path, "has a character that is not text")
        if path[-1:] == ("qualities",):
            try:
                read_qualities(value)
            except Refused as refusal:
                raise fault(path, str(refusal)) from None
