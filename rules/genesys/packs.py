"""What a Genesys pack holds, and where its entries name each other."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, cast

from rules.genesys.abilities import BETWEEN_CHOICES
from rules.genesys.adversary import Adversary
from rules.genesys.catalogue import SHIPPED, SHIPPED_BY_KIND, Catalogue
from rules.genesys.effects import Effect, Status
from rules.genesys.entries import GEAR_KINDS, SETTINGS, Ability, Entry, Gear, Talent
from rules.genesys.faults import faults
from rules.genesys.kinds import KINDS
from rules.genesys.qualities import QUALITIES
from rules.genesys.words import DISCOUNTS, Does
from rules.layers import Amendment, Layered, Packs
from rules.packs import Data, Kind, PackFormat, Rename, id_for
from rules.random_tables import TABLE, TABLES
from rules.refusal import Refused
from rules.values import Named

LINK = re.compile(rf"\]\(#({'|'.join(KINDS)})-([a-z0-9-]+)\)")
"""The end of a Markdown link to an entry's article."""

_NOUNS = {
    "armor": ("armor", "armor"),
    "gear": ("piece of gear", "pieces of gear"),
    "adversary": ("adversary or vehicle", "adversaries and vehicles"),
    "ability": ("ability", "abilities"),
    "action": ("magic action", "magic actions"),
    "effect": ("spell effect", "spell effects"),
}
_SHIPPED = {(kind, each.id) for kind, entries in SHIPPED_BY_KIND.items() for each in entries}
_WHATS: dict[str, Iterable[str]] = {"status": tuple(Status), "quality": QUALITIES, "discount": DISCOUNTS}
_PARTS = ("effects", "modes", "abilities", "attachments")
_NAMING = {
    "skill": (
        *("opposed_by", "otherwise", "casts_as", "against_skill", "skill", "control_skill"),
        *("skills", "pick_from", "check_skills"),
    ),
    "talent": ("requires",),
    "action": ("actions", "action"),
}


class _Relinker:
    """Fields have the same name, and the same meaning, in every kind of entry and in its parts."""

    def __init__(self, needed: Rename, mentioned: Rename) -> None:
        self._needed, self._mentioned = needed, mentioned

    def _ids(self, kind: str, value: Any) -> Any:
        if isinstance(value, str):
            return value and self._needed(kind, value)
        return [self._needed(kind, each) for each in value]

    def _chosen(self, key: str) -> str:
        skill = self._mentioned("skill", key)
        return skill if skill != key else self._mentioned("effect", key)

    def part(self, data: Data) -> Data:
        new = dict(data)
        for kind, fields in _NAMING.items():
            new |= {name: self._ids(kind, data[name]) for name in fields if name in data}
        for name in _PARTS:
            if name in data:  # a known spell's effects are ids
                new[name] = [
                    self.part(each) if isinstance(each, dict) else self._needed("effect", each)
                    for each in data[name]
                ]
        for name in ("per", "targets", "turns_per"):
            if data.get(name, "").startswith("skill:"):
                new[name] = "skill:" + self._needed("skill", data[name].removeprefix("skill:"))
        if data.get("what") and Does(data["does"]).names in ("talent", "ability"):
            new["what"] = self._needed(Does(data["does"]).names, data["what"])
        if "power" in data:
            new["power"] = " ".join(self._ids("ability", data["power"].split()))
        if "swaps" in data:
            new["swaps"] = {
                setting: dict(zip(self._ids("skill", each), self._ids("skill", each.values()), strict=True))
                for setting, each in data["swaps"].items()
            }
        if "text" in data:
            new["text"] = LINK.sub(lambda to: f"](#{to[1]}-{self._mentioned(to[1], to[2])})", data["text"])
        return new

    def kit(self, data: Data) -> Data:
        gear = self.part(data["gear"])
        gear["id"] = self._mentioned(gear.get("kind", "gear"), gear["id"])
        choices = {"choices": list(map(self._chosen, data["choices"]))} if "choices" in data else {}
        return self.part(data) | {"gear": gear, **choices}

    def talent(self, data: Data) -> Data:
        picks = map(self._chosen, data.get("choice", "").split(BETWEEN_CHOICES))
        choice = {"choice": BETWEEN_CHOICES.join(picks)} if "choice" in data else {}
        return data | {"key": self._needed("talent", data["key"]), **choice}

    def stat_block(self, data: Data) -> Data:
        new = self.part(data)
        for name, relink in (("kit", self.kit), ("talents", self.talent), ("spells", self.part)):
            if name in data:
                new[name] = list(map(relink, data[name]))
        if "ranks" in data:
            new["ranks"] = {self._needed("skill", key): ranks for key, ranks in data["ranks"].items()}
        if data.get("weapon"):
            new["weapon"] = self._needed("weapon", data["weapon"])
        return new


def relinked_part(data: Data, rename: Rename) -> Data:
    """For an ability or an effect that is not an entry."""
    return _Relinker(rename, rename).part(data)


def _abilities_in(entry: Entry) -> Iterator[Ability]:
    if isinstance(entry, Ability):
        yield entry
    if isinstance(entry, Adversary):
        yield from entry.abilities
        for each in entry.kit:
            yield from (each.gear, *each.attachments)


def _check_effect(effect: Effect) -> None:
    known = _WHATS.get(effect.does.names)
    if known and effect.what not in known:
        raise Refused(f"“{effect.what}” is no {effect.does.names}. Choose from: {', '.join(known)}")


def _with_ids(parts: Any) -> Any:
    """A stat block's own abilities and gear need none in a file."""
    if not isinstance(parts, list):
        return parts
    return [_with_id(each) if isinstance(each, dict) else each for each in parts]


def _with_id(part: Data) -> Data:
    if isinstance(part.get("gear"), dict):
        return part | {"gear": {"id": "custom"} | part["gear"]}
    return {"id": id_for(str(part.get("name")))} | part


class GenesysPacks(PackFormat):
    game = "genesys"
    kinds = {
        kind: Kind(model, *_NOUNS.get(kind, (kind, f"{kind}s")), "gear" if kind in GEAR_KINDS else "")
        for kind, model in KINDS.items()
    } | {TABLE: TABLES}

    def catalogue(self, packs: Packs) -> Catalogue:
        """Every shipped skill is offered, so none stands in for another."""
        every_skill = (Amendment("skill", each.id, offered=True) for each in SHIPPED.skill)
        return Catalogue("", magic=True, packs=packs, amendments=every_skill)

    def is_shipped(self, kind: str, key: str) -> bool:
        return (kind, key) in _SHIPPED

    def is_secret(self, kind: str) -> bool:
        return kind in ("adversary", TABLE)

    def read(self, kind: str, data: Data) -> Named:
        if kind == TABLE:
            return TABLES.model.model_validate(data)
        if kind in GEAR_KINDS:
            data = data | {"kind": kind}
        if kind == "talent":
            data = {"activation": "passive"} | data
        if kind == "adversary":
            data = data | {name: _with_ids(data[name]) for name in ("kit", "abilities") if name in data}
        entry = KINDS[kind].model_validate(data)
        if unknown := set(entry.settings) - set(SETTINGS):
            raise Refused(f"“{min(unknown)}” is no setting. Choose from: {', '.join(SETTINGS)}")
        if isinstance(entry, Adversary) and len({each.id for each in entry.abilities}) < len(entry.abilities):
            raise Refused("two of its abilities have one id")
        for ability in _abilities_in(entry):
            if isinstance(ability, Gear) and ability.kind == "weapon" and not ability.skill:
                raise Refused(f"the weapon {ability.name} needs a skill")
            for effect in ability.effects:
                _check_effect(effect)
        return entry

    def written(self, entry: Named) -> Data:
        """A talent with no activation would be read as one of release 0.1's."""
        data = super().written(entry)
        return data | {"activation": entry.activation.value} if isinstance(entry, Talent) else data

    def relinked(self, kind: str, data: Data, needed: Rename, mentioned: Rename) -> Data:
        relinker = _Relinker(needed, mentioned)
        new = relinker.stat_block(data) if kind == "adversary" else relinker.part(data)
        return new | {"id": mentioned(kind, data["id"])}

    def faults(self, kind: str, key: str, catalogue: Layered[Any]) -> Iterable[str]:
        entry = catalogue.written(kind, key)
        own = isinstance(entry, Ability) and not self.is_shipped(kind, key)
        return faults(cast(Ability, entry), cast(Catalogue, catalogue)) if own else ()


FORMAT = GenesysPacks()
