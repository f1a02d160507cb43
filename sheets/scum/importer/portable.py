"""One sheet as a value that belongs to no table. Fields are named as the models name them."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, field_validator, model_serializer, model_validator

from campaign.inputs import limits
from rules.scum import harm, tracks
from rules.scum.content import CONTENT
from rules.scum.occasions import check_perk
from rules.scum.perks import CONDITIONS, MOST_PERKS, Perk
from rules.values import Frozen
from sheets.scum.models import Friend
from sheets.scum.sheet.numbers import ADJUSTMENTS

ACTIONS = tuple(each.id for each in CONTENT.actions)


def _storable(text: str) -> str:
    if "\0" in text:
        raise ValueError("should hold no NUL character")
    return text


Short = Annotated[str, Field(max_length=limits.NAME), AfterValidator(_storable)]
Name = Annotated[str, Field(min_length=1, max_length=limits.NAME), AfterValidator(_storable)]
Line = Annotated[str, Field(max_length=limits.LINE), AfterValidator(_storable)]
Rating = Annotated[int, Field(ge=0, le=tracks.MAX_RATING + 1)]
# Play can carry a count past the most that can be set by hand.
Marks = Annotated[int, Field(ge=0, le=99)]
Xp = Annotated[int, Field(ge=0, le=999)]
Money = Annotated[int, Field(ge=0, le=9_999)]


def _list() -> Any:
    return Field(default=(), max_length=limits.LIST)


def _adjustment(field: str) -> Any:
    bounds = ADJUSTMENTS[f"{field}_adjustment"]
    return Field(default=0, ge=bounds.low, le=bounds.high)


class CustomPerk(Perk):
    """Held to what the form for custom abilities can make."""

    on: tuple[str, ...] = Field(default=(), max_length=limits.LIST)
    only: tuple[str, ...] = Field(default=(), max_length=len(CONDITIONS))
    when: Short = ""

    @model_validator(mode="after")
    def _check(self) -> Self:
        check_perk(self)
        return self

    @model_serializer
    def _without_defaults(self) -> dict[str, Any]:
        return Perk(**dict(self)).stored()


class PortablePart(Frozen):
    name: Name


class PortableHarm(PortablePart):
    level: int
    slot: int = 0
    patched: bool = False

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not 0 <= self.slot < harm.SLOTS.get(self.level, 0):
            raise ValueError("should have a level and a slot that are on the harm table")
        return self


class PortableAbility(PortablePart):
    content_id: Short = ""
    summary: Line = ""
    special_armor: bool = False
    custom_perks: tuple[CustomPerk, ...] = Field(default=(), max_length=MOST_PERKS)
    own_perks: bool = False
    key: Short = ""


class PortableItem(PortablePart):
    content_id: Short = ""
    load: int = Field(ge=0, le=2)
    fine: bool = False
    armor: bool = False
    ticked: bool = False


class PortableFriend(PortablePart):
    bond: Friend.Bond


class PortableSheet(Frozen):
    playbook_id: Short = ""
    playbook: Name
    xp_trigger: Short = ""
    alias: Short = ""
    heritage: Short = ""
    background: Short = ""
    vice: Short = ""
    vice_detail: Line = ""
    ratings: dict[str, Rating]

    insight_xp: Xp = 0
    prowess_xp: Xp = 0
    resolve_xp: Xp = 0
    playbook_xp: Xp = 0
    unplaced_xp: Xp = 0
    stress: Marks = 0
    healing: int = Field(default=0, ge=0, lt=harm.HEALING_SEGMENTS)
    cred: Money = 0
    stash: Money = 0
    armor_used: Marks = 0
    heavy_used: Marks = 0
    special_used: Marks = 0
    load: tracks.Load = tracks.Load.NORMAL

    stress_adjustment: int = _adjustment("stress")
    trauma_adjustment: int = _adjustment("trauma")
    load_adjustment: int = _adjustment("load")
    armor_adjustment: int = _adjustment("armor")
    heavy_adjustment: int = _adjustment("heavy")
    special_adjustment: int = _adjustment("special")

    next_position: Literal["", "controlled", "risky", "desperate"] = ""
    next_position_why: Short = ""
    away: bool = False

    traumas: tuple[PortablePart, ...] = _list()
    harms: tuple[PortableHarm, ...] = _list()
    catastrophes: tuple[PortablePart, ...] = _list()
    abilities: tuple[PortableAbility, ...] = _list()
    boons: tuple[PortablePart, ...] = _list()
    items: tuple[PortableItem, ...] = _list()
    friends: tuple[PortableFriend, ...] = _list()

    @field_validator("ratings")
    @classmethod
    def _only_actions(cls, ratings: dict[str, int]) -> dict[str, int]:
        if not set(ratings) <= set(ACTIONS):
            raise ValueError("should name only the twelve actions, in lower case")
        return dict.fromkeys(ACTIONS, 0) | ratings

    @field_validator("harms")
    @classmethod
    def _one_to_a_slot(cls, harms: tuple[PortableHarm, ...]) -> tuple[PortableHarm, ...]:
        if len({(each.level, each.slot) for each in harms}) < len(harms):
            raise ValueError("should have no two in one slot")
        return harms


LISTS: dict[str, type[PortablePart]] = {
    "traumas": PortablePart,
    "harms": PortableHarm,
    "catastrophes": PortablePart,
    "abilities": PortableAbility,
    "boons": PortablePart,
    "items": PortableItem,
    "friends": PortableFriend,
}
"""Each of a sheet's lists, by its related name."""
