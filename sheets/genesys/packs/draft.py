"""A Genesys pack being pieced together. An entry with a shipped one's name keeps our id and effects."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from campaign.inputs.loose import LooseJson
from campaign.packs.drafting import PackDraft
from rules.genesys.adversary import Adversary
from rules.genesys.catalogue import E
from rules.genesys.effects import Characteristic
from rules.genesys.entries import (
    Ability,
    Archetype,
    Attachment,
    Career,
    Entry,
    Gear,
    MagicEffect,
    Skill,
    Talent,
)
from rules.genesys.packs import FORMAT
from rules.packs import id_for
from rules.refusal import Refused
from sheets.genesys.importer.collector import TEXT_ONLY, Collector, as_markdown
from sheets.genesys.importer.fitting import index_of, kind_of

_ARCHETYPE_NUMBERS = (*Characteristic, "wounds", "strain", "xp")


class GenesysDraft(Collector):
    def __init__(self) -> None:
        super().__init__(index_of(None))
        self.shipped = index_of(None)
        self._draft = PackDraft(FORMAT, self)
        self.pack, self.reading = self._draft.pack, self._draft.reading

    def each_in(self, title: str, entries: Iterable[LooseJson]) -> Iterator[tuple[str, str, LooseJson]]:
        """The place and the name of each entry of a list that has a name."""
        for number, each in enumerate(entries, 1):
            if name := each["name"].line():
                yield f"{title} {number}", name, each
            else:
                with self.reading(f"{title} {number}", ""):
                    raise Refused("it has no name")

    def new_id(self, kind: str, name: str) -> str:
        key = id_for(name)
        return id_for(f"{name} own") if FORMAT.is_shipped(kind, key) else key

    def keep(self, entry: E, warning: str = "") -> E:
        if not isinstance(entry, Skill):
            return self.add(entry)
        self.warn(
            f"The skill {entry.name} is not described in the file. The campaign's is used if it has one, and "
            f"otherwise it waits among those not offered. {warning}".strip()
        )
        return self._add(entry, offered=False)

    def _add(self, entry: E, *, offered: bool = True) -> E:
        entry = entry.model_copy(update={"id": self._draft.add(kind_of(entry), entry, offered=offered)})
        self.index.add(entry)
        return entry

    def add(self, entry: E, source: LooseJson | None = None) -> E:
        """`source` may give its page."""
        ours = self.shipped.named(type(entry), entry.name, kind_of(entry))
        page = source["page"].number() if source else None
        if ours and not isinstance(entry, Gear | Adversary | MagicEffect):
            entry = _over(ours, entry)
        elif page and 0 < page < 10_000 and not FORMAT.is_shipped(kind_of(entry), entry.id):
            entry = entry.model_copy(update={"page": page})
        if type(entry) in (Talent, Ability, Attachment) and not getattr(entry, "effects", ()) and not ours:
            self.warn(TEXT_ONLY)
        return self._add(entry.model_copy(update={"settings": (), "magic": self._is_magic(entry)}))

    def _is_magic(self, entry: Entry) -> bool:
        if isinstance(entry, Career):
            return any(self._is_magic_skill(key) for key in entry.skills)
        return entry.magic or getattr(entry, "group", "") == "magic" or getattr(entry, "implement", False)

    def _is_magic_skill(self, key: str) -> bool:
        skill = self.index.named(Skill, key.replace("-", " "))
        return bool(skill and skill.group == "magic")

    def add_skill(self, name: str, details: LooseJson) -> None:
        skill, guess = self.new_skill(name, details)
        if guess:
            self.warn(guess)
        if skill.group == "magic" and not self.shipped.named(Skill, name):
            self.warn("It casts only plain spells, until the catalogue says which skill's actions it has.")
        self.add(skill)

    def add_career(
        self, name: str, text: str, skills: Iterable[str], source: LooseJson | None = None
    ) -> None:
        """`skills` are ids."""
        keys = tuple(dict.fromkeys(skills))
        if not 4 <= len(keys) <= 12:
            raise Refused(f"a career needs from 4 to 12 skills, and it has {len(keys)}")
        self.add(
            Career(id=self.new_id("career", name), name=name, skills=keys, **self.described(text)), source
        )

    def with_free_ranks(self, archetype: Archetype, ranks: Mapping[str, int]) -> Archetype:
        """`ranks` is by each skill's id."""
        if any(number > 1 for number in ranks.values()):
            self.warn("An archetype gives one free rank in a skill here. Add any second one on the sheet.")
        return archetype.model_copy(update={"skills": tuple(key for key in ranks if ranks[key])})


def _differ(ours: Archetype, theirs: Archetype) -> bool:
    """Then they only share a name."""
    other_numbers = any(getattr(ours, each) != getattr(theirs, each) for each in _ARCHETYPE_NUMBERS)
    return other_numbers or not set(theirs.power.split()) <= set(ours.power.split())


def _over(ours: E, theirs: E) -> E:
    """Ours, with the file's description and any of its numbers that ours can take."""
    text = theirs.text or as_markdown(theirs.summary)
    changes: dict[str, Any] = {"text": text}
    if isinstance(theirs, Talent):
        changes |= {"tier": theirs.tier, "ranked": theirs.ranked}
    elif isinstance(theirs, Career):
        changes |= {"skills": theirs.skills, "swaps": {}}
    elif isinstance(theirs, Skill):
        changes |= {"characteristic": theirs.characteristic}
    elif isinstance(theirs, Archetype) and isinstance(ours, Archetype) and _differ(ours, theirs):
        return theirs.model_copy(update={"id": ours.id, "power": theirs.power or ours.power})
    return ours.model_copy(update=changes)
