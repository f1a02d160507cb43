"""The catalogue as shipped, and as one campaign has it."""

from collections.abc import Iterable
from functools import cache, cached_property
from typing import Any, Self, TypeVar, cast

from pydantic import model_validator

from rules.genesys.adversary import Adversary
from rules.genesys.entries import (
    GEAR_KINDS,
    GEAR_TITLES,
    SETTINGS,
    SKILL_GROUPS,
    Ability,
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
from rules.genesys.kinds import KINDS
from rules.layers import NO_PACKS, Amendment, Key, Layered, Packs, not_offered
from rules.random_tables import TABLE, shipped_tables
from rules.refusal import Refused
from rules.values import Frozen, Named, read_data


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


SHIPPED_BY_KIND: dict[str, Iterable[Any]] = {
    **{kind: SHIPPED.of_kind(kind) for kind in KINDS},
    TABLE: shipped_tables("rules.genesys"),
}


class Catalogue(Layered[Entry]):
    """Its entries name the forms of skills that the campaign has. Each is adapted when first asked for."""

    def __init__(
        self,
        setting: str,
        *,
        magic: bool = False,
        packs: Packs = NO_PACKS,
        amendments: Iterable[Amendment] = (),
    ) -> None:
        super().__init__(SHIPPED_BY_KIND, packs, amendments)
        self.setting, self.magic = setting, magic
        skills = cast(dict[str, Skill], self._written["skill"]).values()
        missing = (each for each in skills if each.otherwise and not self.offers("skill", each.id))
        self.forms = SkillForms(setting, {each.id: each.otherwise for each in missing})
        self._adapted: dict[Key, Entry] = {}

    def _suits(self, entry: Named) -> bool:
        if not isinstance(entry, Entry):
            return True
        return self.setting in (entry.settings or (self.setting,)) and (self.magic or not entry.magic)

    def entry(self, kind: str, key: str) -> Entry | None:
        if (kind, key) not in self._adapted and (written := self.written(kind, key)):
            self._adapted[kind, key] = written.for_skills(self.forms)
        return self._adapted.get((kind, key))

    def _entries(self, kind: str, keys: Iterable[str]) -> list[Entry]:
        return list(filter(None, (self.entry(kind, key) for key in keys)))

    def as_written(self, kind: str, edited: Entry) -> Entry:
        """An edited entry, to store. Skills that the edit left alone go on following the setting."""
        written = self._written[kind][edited.id]
        shown = dict(written.for_skills(self.forms))
        changes = {name: value for name, value in edited if value != shown[name]}
        if isinstance(edited, Career) and "skills" in changes:
            changes["swaps"] = {}
        return written.model_copy(update=changes)

    def of_kind(self, kind: str) -> list[Entry]:
        """Offered or not."""
        return self._entries(kind, self.ids(kind))

    def listed(self, kind: str, *, offered: bool = True) -> list[Entry]:
        return self._entries(kind, (key for key in self.ids(kind) if self.offers(kind, key) == offered))

    @property
    def stock(self) -> list[tuple[str, list[Entry]]]:
        """The items on offer, under their headings."""
        return [(title, self.listed(kind)) for kind, title in GEAR_TITLES.items()]

    def all(self, model: type[E]) -> list[E]:
        """Even those of a pack that has been removed."""
        return [
            cast(E, each) for kind in _kinds_of(model) for each in self._entries(kind, self._written[kind])
        ]

    def offered(self, model: type[E]) -> list[E]:
        return [cast(E, each) for kind in _kinds_of(model) for each in self.listed(kind)]

    def find(self, model: type[E], key: str) -> E | None:
        found = (self.entry(kind, key) for kind in _kinds_of(model))
        return next((each for each in found if isinstance(each, model)), None)

    def talent(self, key: str) -> Talent | None:
        return self.find(Talent, key)

    def abilities(self, keys: str) -> tuple[Ability, ...]:
        """Those of an archetype's or a sheet's `power`."""
        return tuple(filter(None, (self.find(Ability, key) for key in keys.split())))

    def get(self, model: type[E], key: str) -> E:
        entry = self.find(model, key)
        if entry is None:
            raise Refused(f"This campaign has no {_kinds_of(model)[-1]} called “{key[:40]}”.")
        return entry

    def take(self, model: type[E], key: str) -> E:
        """An entry to put on a sheet, which must be one that is offered."""
        entry = self.get(model, key)
        if not any(self.offers(kind, key) for kind in _kinds_of(model)):
            raise Refused(not_offered(entry.name))
        return entry

    def skill(self, key: str) -> Skill:
        return self.get(Skill, key)

    @cached_property
    def skills(self) -> list[Skill]:
        return sorted(
            self.offered(Skill), key=lambda each: (SKILL_GROUPS.index(each.group), each.name.casefold())
        )
