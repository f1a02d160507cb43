"""The catalogue as shipped, and as one campaign has it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, Self, TypeVar, cast

from pydantic import model_validator

from rules.genesys.entries import (
    GEAR_KINDS,
    KINDS,
    SETTINGS,
    SKILL_GROUPS,
    Ability,
    Adversary,
    Archetype,
    Attachment,
    Career,
    Entry,
    Gear,
    MagicAction,
    MagicEffect,
    Skill,
    SkillForms,
    Talent,
)
from rules.refusal import Refused
from rules.values import Frozen, read_data


class _Shipped(Frozen):
    skill: tuple[Skill, ...]
    archetype: tuple[Archetype, ...]
    career: tuple[Career, ...]
    talent: tuple[Talent, ...]
    items: tuple[Gear, ...]
    adversary: tuple[Adversary, ...]
    ability: tuple[Ability, ...]
    attachment: tuple[Attachment, ...]
    action: tuple[MagicAction, ...]
    effect: tuple[MagicEffect, ...]
    later: frozenset[str]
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
        abilities = (self.talent, self.items, self.ability, self.attachment, self.action, self.effect)
        for group in (self.skill, self.archetype, self.career, self.adversary, *abilities):
            if len({entry.id for entry in group}) < len(group):
                raise ValueError(f"an id is used twice among those like {group[0].id}")
            if unknown := {name for entry in group for name in entry.settings} - set(SETTINGS):
                raise ValueError(f"unknown settings: {unknown}")
        named = {
            *(skill for each in (*self.archetype, *self.career) for skill in each.skills),  # type: ignore[attr-defined]
            *(skill for each in self.skill for skill in (each.opposed_by, each.otherwise)),
            *(skill for group in abilities for each in group for skill in each.skills_named),
            *(skill for each in self.adversary for skill in each.skills_named),
        }
        if unknown := named - {"", *(each.id for each in self.skill)}:
            raise ValueError(f"unknown skills: {unknown}")
        return self


_data: dict[str, Any] = {}
for _name in ("characters", "archetypes", "talents", "gear", "attachments", "magic", "adversaries", "later"):
    _data |= read_data("rules.genesys", _name)
SHIPPED = _Shipped.model_validate(_data)

E = TypeVar("E", bound=Entry)


@cache
def _kinds_of(model: type[Entry]) -> list[str]:
    return [kind for kind in KINDS if KINDS[kind] is model]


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
        self.magic = magic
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
        self.forms = forms = SkillForms(setting, {each.id: each.otherwise for each in missing})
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

    def by_offer(self, kind: str, entries: list[Entry]) -> tuple[list[Entry], list[Entry]]:
        """Those that are offered, and those that are not."""
        offered = [each for each in entries if self.offers(kind, each.id)]
        return offered, [each for each in entries if not self.offers(kind, each.id)]

    def of_kind(self, kind: str) -> list[Entry]:
        return list(self._entries[kind].values())

    def all(self, model: type[E]) -> list[E]:
        return [cast(E, each) for kind in _kinds_of(model) for each in self._entries[kind].values()]

    def offered(self, model: type[E]) -> list[E]:
        return [
            cast(E, each)
            for kind in _kinds_of(model)
            for each in self._entries[kind].values()
            if self.offers(kind, each.id)
        ]

    def find(self, model: type[E], key: str) -> E | None:
        found = (self._entries[kind].get(key) for kind in _kinds_of(model))
        return next((each for each in found if isinstance(each, model)), None)

    def talent(self, key: str) -> Talent | None:
        return self.find(Talent, key)

    def abilities(self, keys: str) -> tuple[Ability, ...]:
        """Those of an archetype's or a sheet's `power`."""
        return tuple(filter(None, (self.find(Ability, key) for key in keys.split())))

    def name_of(self, kind: str, key: str) -> str:
        entry = self._entries[kind].get(key)
        return entry.name if entry else key

    def get(self, model: type[E], key: str) -> E:
        entry = self.find(model, key)
        if entry is None:
            raise Refused(f"This campaign has no {_kinds_of(model)[-1]} called “{key[:40]}”.")
        return entry

    def take(self, model: type[E], key: str) -> E:
        """An entry to put on a sheet, which must be one that is offered."""
        entry = self.get(model, key)
        if entry not in self.offered(model):
            raise Refused(not_offered(entry.name))
        return entry

    def skill(self, key: str) -> Skill:
        return self.get(Skill, key)

    @cached_property
    def skills(self) -> list[Skill]:
        return sorted(
            self.offered(Skill), key=lambda each: (SKILL_GROUPS.index(each.group), each.name.casefold())
        )
