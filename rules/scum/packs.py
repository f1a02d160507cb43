"""What a Scum and Villainy pack holds."""

from collections.abc import Iterator
from typing import Any, cast

from rules.layers import Layered, Packs
from rules.packs import Data, Kind, PackFormat, Rename, id_for, scoped
from rules.random_tables import TABLE, TABLES
from rules.refusal import Refused
from rules.scum.catalogue import GALAXY_KINDS, KINDS, SHIPPED, Catalogue, parts_with_perks
from rules.scum.occasions import check_perk
from rules.scum.ship import SYSTEMS, Ship
from rules.values import Named

_PARTS = ("starting", "abilities", "items", "features")
_NOUNS = {"system": "star system", "item": "standard item"}
_LONGEST_LABEL = 120


def _each_part(data: Data, change: Any) -> Data:
    """A copy in which `change` has been given each of a playbook's or a ship's parts."""
    parts = {name: data[name] for name in _PARTS if isinstance(data.get(name), dict | list)}
    return data | {
        name: change(part) if isinstance(part, dict) else [change(each) for each in part]
        for name, part in parts.items()
    }


def _with_id(part: Any) -> Any:
    return {"id": id_for(str(part.get("name")))} | part if isinstance(part, dict) else part


def _ids_in(entry: Any) -> set[str]:
    return {each.id for each in (*parts_with_perks(entry), *getattr(entry, "items", ()))}


class ScumPacks(PackFormat):
    game = "scum"
    kinds = {
        kind: Kind(model, _NOUNS.get(kind, kind), _NOUNS.get(kind, kind) + "s")
        for kind, model in KINDS.items()
    } | {TABLE: TABLES}

    def catalogue(self, packs: Packs) -> Catalogue:
        return Catalogue(packs)

    def is_shipped(self, kind: str, key: str) -> bool:
        return SHIPPED.written(kind, key) is not None

    def is_secret(self, kind: str) -> bool:
        return kind in (*GALAXY_KINDS, TABLE)

    def read(self, kind: str, data: Data) -> Named:
        entry = self.kinds[kind].model.model_validate(_each_part(data, _with_id))
        for part in parts_with_perks(entry):
            for perk in part.perks:
                try:
                    check_perk(perk)
                except ValueError as error:
                    raise Refused(f"an effect of {part.name} {error}") from None
                if len(perk.when) > _LONGEST_LABEL:
                    raise Refused(
                        f"an effect of {part.name} has a “when” of over {_LONGEST_LABEL} characters"
                    )
        return entry

    def relinked(self, kind: str, data: Data, needed: Rename, mentioned: Rename) -> Data:
        """A part's id need only differ from its neighbours' in a file, so it takes its entry's before it."""
        key, shipped = mentioned(kind, data["id"]), _ids_in(SHIPPED.written(kind, data["id"]))
        parts: dict[str, str] = {}

        def relink(part: Data) -> Data:
            own = part["id"]
            parts[own] = own if own in shipped else scoped(key, own)
            return part | {"id": parts[own]}

        new = _each_part(data, relink) | {"id": key}
        if "starts_with" in data:
            new["starts_with"] = [parts.get(each) or needed("upgrade", each) for each in data["starts_with"]]
        return new

    def faults(self, kind: str, key: str, catalogue: Layered[Any]) -> Iterator[str]:
        entry = catalogue.written(kind, key)
        if isinstance(entry, Ship):
            kinds = [each.kind for each in cast(Catalogue, catalogue).starts_with(entry)]
            crowded = (each for each in SYSTEMS if kinds.count(each) > entry.ratings[each])
            yield from (
                f"It starts with more {each} modules than its rating has room for." for each in crowded
            )


FORMAT = ScumPacks()
