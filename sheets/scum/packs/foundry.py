"""Foundry VTT's Scum and Villainy items: one, or a compendium's database."""

from collections.abc import Sequence
from typing import Any, TypeVar

from campaign.inputs import limits
from campaign.inputs.foundry import body_of, documents_in, system_of, type_of
from campaign.inputs.loose import LooseJson, folded
from campaign.inputs.remarks import Remarks
from campaign.packs.drafting import PackDraft
from rules.packs import Pack, id_for
from rules.refusal import Refused
from rules.scum.catalogue import SHIPPED
from rules.scum.content import CONTENT, MOST_PARTS, Ability, Item, Option, Playbook
from rules.scum.factions import Faction, StarSystem
from rules.scum.packs import FORMAT
from rules.scum.ship import MAX_SYSTEM, SYSTEMS, Feature, Kind, Ship
from rules.values import Named
from sheets.scum.importer import matching
from sheets.scum.packs.lists import cut, tier_in

N = TypeVar("N", bound=Named)

_ONLY_OURS = {
    "faction",
    "starsystem",
    "heritage",
    "background",
    "vice",
    "class",
    "crewtype",
    "crewability",
    "crewupgrade",
}
_PARTS = {
    "ability": "class",
    "item": "class",
    "friend": "class",
    "crewability": "crewtype",
    "crewupgrade": "crewtype",
}
"""The type of document that each can belong to."""
_NEUTRAL = 4  # of the seven boxes of a status
_TEXT_ONLY = "Its new abilities and upgrades change no number until they are given effects."


def read(file: LooseJson) -> Pack | None:
    documents = documents_in(file)
    systems = {folded(system_of(each)) for each in documents} - {""}
    shaped = any(
        type_of(each) in _ONLY_OURS or (type_of(each) in _PARTS and body_of(each).has("class"))
        for each in documents
    )
    is_ours = "scumandvillainy" in systems or (shaped and not systems)
    if not is_ours or all(type_of(each) in ("character", "ship") for each in documents):
        return None
    return _Compendium(documents).pack()


def _name(document: LooseJson) -> str:
    return matching.untagged(document["name"].line())


def _set_by_effects(document: LooseJson) -> dict[str, LooseJson]:
    """A class sets its dots, and a ship its ratings, by paths such as "system.systems.hull.value"."""
    changes = (
        (each["key"].line().split("."), each["value"])
        for one in document["effects"]
        for each in one["changes"]
    )
    return {path[-2]: value for path, value in changes if len(path) > 1 and path[-1] == "value"}


class _Compendium(Remarks):
    def __init__(self, documents: Sequence[LooseJson]) -> None:
        super().__init__()
        self._documents, self._draft = documents, PackDraft(FORMAT, self)
        self._parts: dict[tuple[str, str], list[LooseJson]] = {
            (type_of(each), folded(_name(each))): [] for each in documents if type_of(each) in _PARTS.values()
        }

    def pack(self) -> Pack:
        alone = []
        for number, each in enumerate(self._documents, 1):
            body, holder = body_of(each), _PARTS.get(type_of(each), "")
            owners = ((holder, folded(body[field].line())) for field in ("class", "crew_type"))
            owner = next((key for key in owners if key in self._parts), None)
            if owner:
                self._parts[owner].append(each)
            else:
                alone.append((f"Document {number}", each))
        for where, each in alone:
            with self._draft.reading(where, _name(each)):
                self._draft.add(*self._entry(each))
        return self._draft.pack

    def _entry(self, document: LooseJson) -> tuple[str, Named]:
        kind, body = type_of(document), body_of(document)
        if kind in ("heritage", "background", "vice"):
            return kind, self._known(document, SHIPPED.listed(kind)) or Option(**self._named(document))
        if kind == "starsystem":
            return "system", StarSystem(**self._named(document), hidden=True)
        if kind == "faction":
            return kind, self._faction(document, body)
        if kind == "item":
            return kind, self._item(document, SHIPPED.listed(kind))
        if kind in ("crewability", "crewupgrade"):
            return "upgrade", self._feature(document, SHIPPED.listed("upgrade"))
        if kind == "class":
            return "playbook", self._playbook(document, body)
        if kind == "crewtype":
            return "ship", self._ship(document, body)
        if kind in _PARTS:
            raise Refused("it belongs to a playbook that is not in the file. Put both in one compendium")
        raise Refused(f"Tableside has no content of the type “{document['type'].line(30)}”")

    def _named(self, document: LooseJson) -> dict[str, Any]:
        words = " ".join(body_of(document)["description"].prose().split())
        summary = cut(self, words, "A description", limits.LINE)
        return {"id": id_for(_name(document)), "name": _name(document), "summary": summary}

    def _known(self, document: LooseJson, shipped: Sequence[N]) -> N | None:
        """A shipped one keeps its effects, and gains the file's description."""
        entry = matching.same(_name(document), shipped)
        return entry and entry.model_copy(
            update={"summary": self._named(document)["summary"] or entry.summary}
        )

    def _faction(self, document: LooseJson, body: LooseJson) -> Faction:
        status = body["status"]["value"] if body["status"].items() else body["status"]
        return Faction(
            **self._named(document),
            tier=tier_in(self, body["tier"]),
            status=self.number(status, "the status", 1, 7, _NEUTRAL) - _NEUTRAL,
            goal=cut(self, " ".join(body["goal"].prose().split()), "Its goal", limits.NAME),
            segments=self.number(body["goal_clock"]["max"], "the clock", 2, 24, 8),
            hidden=True,
        )

    def _item(self, document: LooseJson, shipped: Sequence[Item]) -> Item:
        name = _name(document)
        item = self._known(document, shipped) or Item(
            **self._named(document), fine=name.lower().startswith("fine ")
        )
        return item.choose(
            "load", self.number(body_of(document)["load"], f"the load of {name}", 0, 2, item.load)
        )

    def _feature(self, document: LooseJson, shipped: Sequence[Feature]) -> Feature:
        if known := self._known(document, shipped):
            return known
        body, group = body_of(document), folded(body_of(document)["class"].line())
        kind = Kind(group) if group in set(Kind) else Kind.UPGRADE
        self.warn(_TEXT_ONLY)
        return Feature(
            **self._named(document),
            kind=Kind.ABILITY if type_of(document) == "crewability" else kind,
            boxes=self.number(body["price"], f"the price of {_name(document)}", 1, 4, 1),
        )

    def _ability(self, document: LooseJson, shipped: Sequence[Ability]) -> Ability:
        if known := self._known(document, shipped):
            return known
        self.warn(_TEXT_ONLY)
        return Ability(**self._named(document))

    def _own(self, document: LooseJson, *types: str) -> list[LooseJson]:
        parts = self._parts[type_of(document), folded(_name(document))]
        by_name = {id_for(_name(each)): each for each in parts if type_of(each) in types and _name(each)}
        return self.few(by_name.values(), f"of the type “{types[0]}”", MOST_PARTS)

    def _trigger(self, body: LooseJson) -> str:
        return cut(self, " ".join(body["experience_clues"].prose().split()), "Its xp trigger", limits.NAME)

    def _playbook(self, document: LooseJson, body: LooseJson) -> Playbook:
        known = self._known(document, SHIPPED.playbooks)
        usual = (known.starting, *known.abilities) if known else ()
        abilities = _with(usual, [self._ability(each, usual) for each in self._own(document, "ability")])
        if not abilities:
            raise Refused("the file has none of its abilities. Put them in one compendium with it")
        kit = known.items if known else ()
        items = _with(kit, [self._item(each, kit) for each in self._own(document, "item")])
        if known:
            parts = {"starting": abilities[0], "abilities": abilities[1:], "items": items}
            return known.model_copy(update=parts)
        starting = matching.same(matching.untagged(body["def_abilities"].line().split(",")[0]), abilities)
        if not starting:
            self.warn(
                f"The file names no starting ability, so {(starting := abilities[0]).name} is taken to be it."
            )
        ratings = _set_by_effects(document)
        return Playbook(
            **self._named(document),
            dots={
                each.id: dots
                for each in CONTENT.actions
                if each.id in ratings and (dots := ratings[each.id].number())
            },
            xp_trigger=self._trigger(body),
            starting=starting,
            abilities=tuple(each for each in abilities if each is not starting),
            items=items,
            contacts=tuple(self.few(map(_name, self._own(document, "friend")), "contacts", 20)),
        )

    def _ship(self, document: LooseJson, body: LooseJson) -> Ship:
        known = self._known(document, SHIPPED.ships)
        usual = known.features if known else ()
        features = _with(
            usual, [self._feature(each, usual) for each in self._own(document, "crewability", "crewupgrade")]
        )
        if known:
            return known.model_copy(update={"features": features})
        ratings = _set_by_effects(document)
        self.warn(
            "The file gives no limits for its systems, no gambits and nothing that it starts with. "
            "Edit it to set them."
        )
        return Ship(
            **self._named(document),
            xp_trigger=self._trigger(body),
            ratings={
                each: self.number(ratings.get(each, LooseJson()), each, 0, MAX_SYSTEM) for each in SYSTEMS
            },
            features=features,
        )


def _with(usual: Sequence[N], read: Sequence[N]) -> tuple[N, ...]:
    return tuple({each.id: each for each in (*usual, *read)}.values())
