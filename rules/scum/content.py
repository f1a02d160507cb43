"""Actions, playbooks, items and the lists that creation picks from, checked as they load."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Annotated, Self, TypeVar

from pydantic import Field, model_validator

from rules.refusal import Refused
from rules.scum.perks import Perk
from rules.values import Frozen, read_data


class Option(Frozen):
    id: Annotated[str, Field(pattern=r"^[a-z0-9-]+$")]
    name: str
    summary: str = ""


class Attribute(Option):
    actions: tuple[Option, ...]

    def rating(self, ratings: Mapping[str, int]) -> int:
        """The count of its actions with at least one dot."""
        return sum(ratings.get(action.id, 0) > 0 for action in self.actions)


class Ability(Option):
    special_armor: bool = False
    perks: tuple[Perk, ...] = ()


class Item(Option):
    load: Annotated[int, Field(ge=0, le=2)]
    fine: bool = False
    armor: bool = False


class Playbook(Option):
    dots: dict[str, int]
    xp_trigger: str
    starting: Ability
    abilities: tuple[Ability, ...]
    items: tuple[Item, ...]
    contacts: tuple[str, ...]


Entry = TypeVar("Entry", bound=Option)


def find(options: Iterable[Entry], wanted: str, noun: str) -> Entry:
    for option in options:
        if option.id == wanted:
            return option
    raise Refused(f"There is no {noun} called “{wanted[:40]}”.")


def require_unique_ids(*groups: Iterable[Option]) -> None:
    for group in groups:
        repeated = [name for name, count in Counter(entry.id for entry in group).items() if count > 1]
        if repeated:
            raise ValueError(f"ids used twice: {repeated}")


class Content(Frozen):
    attributes: tuple[Attribute, ...]
    heritages: tuple[Option, ...]
    backgrounds: tuple[Option, ...]
    vices: tuple[Option, ...]
    traumas: tuple[Option, ...]
    xeno: Ability
    items: tuple[Item, ...]
    playbooks: tuple[Playbook, ...]
    first_names: tuple[str, ...]
    last_names: tuple[str, ...]
    aliases: tuple[str, ...]
    looks: tuple[str, ...]

    @model_validator(mode="after")
    def _check_references(self) -> Self:
        require_unique_ids(self.actions, self.playbooks, self.abilities, self.all_items)
        for playbook in self.playbooks:
            if sum(playbook.dots.get(action.id, 0) for action in self.actions) != 3:
                raise ValueError(f"{playbook.id} must start with three dots in known actions")
        return self

    @property
    def actions(self) -> tuple[Option, ...]:
        return tuple(action for attribute in self.attributes for action in attribute.actions)

    @property
    def abilities(self) -> tuple[Ability, ...]:
        return (self.xeno, *(each for book in self.playbooks for each in (book.starting, *book.abilities)))

    @property
    def all_items(self) -> tuple[Item, ...]:
        return (*self.items, *(item for book in self.playbooks for item in book.items))

    def action(self, wanted: str) -> Option:
        return find(self.actions, wanted, "action")

    def attribute(self, wanted: str) -> Attribute:
        return find(self.attributes, wanted, "attribute")

    def attribute_of(self, action: str) -> Attribute:
        return next(each for each in self.attributes if self.action(action) in each.actions)


CONTENT = Content.model_validate(read_data("rules.scum", "character") | read_data("rules.scum", "playbooks"))
