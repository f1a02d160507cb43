"""What every table has alike: actions, traumas and names. And the shape of a playbook."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Annotated, Self, TypeVar

from pydantic import Field, model_validator

from rules.refusal import Refused
from rules.scum.perks import MOST_PERKS, Perk
from rules.values import Frozen, Named, read_data

PLAYBOOK_DOTS = 3
MAX_STARTING_RATING = 2
MOST_PARTS = 30

Trigger = Annotated[str, Field(max_length=120)]
Contacts = Annotated[tuple[Annotated[str, Field(min_length=1, max_length=120)], ...], Field(max_length=20)]


class Option(Named):
    pass


class Attribute(Option):
    actions: tuple[Option, ...]

    def rating(self, ratings: Mapping[str, int]) -> int:
        """The count of its actions with at least one dot."""
        return sum(ratings.get(action.id, 0) > 0 for action in self.actions)


class Ability(Option):
    special_armor: bool = False
    perks: Annotated[tuple[Perk, ...], Field(max_length=MOST_PERKS)] = ()


class Item(Option):
    load: Annotated[int, Field(ge=0, le=2)] = 1
    fine: bool = False
    armor: bool = False


class Playbook(Option):
    dots: dict[str, Annotated[int, Field(ge=1, le=MAX_STARTING_RATING)]]
    xp_trigger: Trigger = ""
    starting: Ability
    abilities: Annotated[tuple[Ability, ...], Field(max_length=MOST_PARTS)] = ()
    items: Annotated[tuple[Item, ...], Field(max_length=MOST_PARTS)] = ()
    contacts: Contacts = ()

    @model_validator(mode="after")
    def _check(self) -> Self:
        require_unique_ids((self.starting, *self.abilities), self.items)
        if unknown := set(self.dots) - {each.id for each in CONTENT.actions}:
            raise ValueError(f"“{min(unknown)}” is not one of the twelve actions, in lower case")
        if sum(self.dots.values()) != PLAYBOOK_DOTS:
            raise ValueError(f"a playbook starts with {PLAYBOOK_DOTS} action dots")
        return self


Entry = TypeVar("Entry", bound=Named)


def find(options: Iterable[Entry], wanted: str, noun: str) -> Entry:
    for option in options:
        if option.id == wanted:
            return option
    raise Refused(f"There is no {noun} called “{wanted[:40]}”.")


def require_unique_ids(*groups: Iterable[Named]) -> None:
    for group in groups:
        repeated = [name for name, count in Counter(entry.id for entry in group).items() if count > 1]
        if repeated:
            raise ValueError(f"ids used twice: {', '.join(repeated)}")


class Content(Frozen):
    attributes: tuple[Attribute, ...]
    traumas: tuple[Option, ...]
    xeno: Ability
    first_names: tuple[str, ...]
    last_names: tuple[str, ...]
    aliases: tuple[str, ...]
    looks: tuple[str, ...]

    @property
    def actions(self) -> tuple[Option, ...]:
        return tuple(action for attribute in self.attributes for action in attribute.actions)

    def action(self, wanted: str) -> Option:
        return find(self.actions, wanted, "action")

    def attribute(self, wanted: str) -> Attribute:
        return find(self.attributes, wanted, "attribute")

    def attribute_of(self, action: str) -> Attribute:
        return next(each for each in self.attributes if self.action(action) in each.actions)


CONTENT = Content.model_validate(read_data("rules.scum", "character"))
