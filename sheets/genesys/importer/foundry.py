"""An actor exported from Foundry VTT's Genesys system, which stores totals."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace

from campaign.inputs import limits
from campaign.inputs.foundry import body_of, documents_in, system_of, type_of
from campaign.inputs.loose import LooseJson, folded
from rules.genesys.catalogue import SHIPPED
from rules.genesys.effects import Characteristic
from rules.genesys.entries import Ability, Archetype, Gear, Skill, Talent
from rules.genesys.injuries import INJURIES, Injury
from rules.genesys.items import Carry
from rules.genesys.qualities import read_qualities
from rules.genesys.words import Does
from sheets.characters.importing import check_how_many
from sheets.genesys.importer import equipment, foundry_items
from sheets.genesys.importer.collector import TEXT_ONLY, one_of
from sheets.genesys.importer.draft import Draft, own_id
from sheets.genesys.importer.fitting import CatalogueIndex

ACTOR_TYPES = ("character", "minion", "rival", "nemesis")
_GROUPS = {
    **dict.fromkeys(foundry_items.GEAR_TYPES, "items"),
    "skill": "skills",
    "talent": "talents",
    "injury": "injuries",
    "ability": "abilities",
    "archetype": "archetypes",
    "career": "careers",
}
_CONDITIONS = {"minor": 1, "moderate": 2, "major": 3, "destroyed": 4}
_SEVERITIES = {"easy": 1, "average": 2, "hard": 3, "daunting": 4, "formidable": 5}
_THRESHOLDS = (Does.WOUND_THRESHOLD, Does.STRAIN_THRESHOLD)
_INJURIES = {folded(each.name): each for each in INJURIES.values()}
_LONGEST_JOURNAL = 2_000
_MINION_WOUNDS = 5


def is_ours(document: LooseJson) -> bool:
    """An older file does not name its system."""
    if system := system_of(document):
        return folded(system) == "genesys"
    body = body_of(document)
    marks = (body["characteristics"]["brawn"], body["characteristics"]["cunning"], body["baseDamage"])
    return any(each.number() is not None for each in marks) or (body.has("tier") and body.has("ranked"))


def is_actor(document: LooseJson) -> bool:
    rated = body_of(document)["characteristics"] and type_of(document) != "archetype"
    return type_of(document) in ACTOR_TYPES or bool(rated)


def recognises(file: LooseJson) -> bool:
    return any(is_ours(each) and is_actor(each) for each in documents_in(file))


def read(file: LooseJson, index: CatalogueIndex) -> Iterator[Draft]:
    documents = documents_in(file)
    actors = [each for each in documents if is_ours(each) and is_actor(each)]
    check_how_many(len(actors))
    for actor in actors:
        draft = read_actor(actor, index)
        if len(actors) < len(documents) and actor is actors[0]:
            draft.warn("The file has other things than actors, too. A GM can add those under Packs.")
        yield draft


def read_actor(actor: LooseJson, index: CatalogueIndex) -> Draft:
    return _Reader(actor, index).read()


def _is_dropped(stats: LooseJson, by_id: Mapping[str, LooseJson]) -> bool:
    """It, or a container that it is in."""
    for _ in range(len(by_id) + 1):
        if folded(stats["state"].line()) == "dropped":
            return True
        if not (stats := by_id.get(stats["container"].line(), LooseJson())):
            break
    return False


def _gives(source: Ability, does: Does) -> bool:
    given = [each.does for each in source.effects]
    if isinstance(source, Gear):
        given += [effect.does for each in read_qualities(source.qualities) for effect in each.effects]
        given += [Does.ENCUMBRANCE_THRESHOLD] if source.capacity else []
    both_ways = does in (Does.MELEE_DEFENSE, Does.RANGED_DEFENSE) and {Does.DEFENSE, Does.BASE_DEFENSE} & set(
        given
    )
    return does in given or bool(both_ways)


class _Reader:
    def __init__(self, actor: LooseJson, index: CatalogueIndex) -> None:
        self.actor, self.body, self.index = actor, body_of(actor), index
        self.draft = Draft(actor["name"], index)
        self.type = self._type()
        self.things = self._sorted_things()
        self._added = Counter[Does]()  # by active effects
        self._read_as: dict[str, Ability] = {}  # by the id of each item

    def _type(self) -> str:
        stated, body = self.actor["type"], self.body
        if known := one_of(stated, ACTOR_TYPES):
            return known
        guess = "character"
        if body.has("groupSize"):
            guess = "minion"
        elif body.has("description") and not body.has("experienceJournal"):
            guess = "nemesis" if body.has("strain") else "rival"
        self.draft.warn(f"The file does not say what kind of actor this is. It is read as a {guess}.")
        return guess

    def _sorted_things(self) -> dict[str, list[tuple[str, LooseJson]]]:
        groups = defaultdict(list)
        for each in self.draft.few(self.actor["items"], "skills, talents and items", 2_000):
            name, group = each["name"].line(), _GROUPS.get(folded(each["type"].line()))
            if name and group:
                groups[group].append((name, each))
            elif name:
                self.draft.warn(f"{name} is of a kind that a sheet has no place for, and is left out.")
            else:
                self.draft.warn("An item with no name is left out.")
        return {group: self.draft.few(groups[group], group) for group in dict.fromkeys(_GROUPS.values())}

    def read(self) -> Draft:
        draft, body = self.draft, self.body
        if self.type != "character":
            draft.values["kind"] = self.type
        if self.type == "minion":
            draft.values["size"] = draft.number(body["groupSize"], "the size of the group", 1, 20, 1)
        draft.values["silhouette"] = draft.number(body["silhouette"], "silhouette", 0, 10, 1)
        for each in Characteristic:
            if not body["characteristics"][each]:
                draft.warn(f"{each.capitalize()} is not in the file, and was set to 2.")
            draft.set_number(each, body["characteristics"][each])
        draft.notes += [body["notes"].prose(), body["description"].prose()]
        draft.set_look(body["details"])
        for facet in SHIPPED.motivations:
            motivation = body["motivations"][facet]
            draft.set_motivation(facet, motivation["name"], motivation["description"].prose())
        draft.set_number("money", body["currency"])
        self._origins()
        self._skills()
        self._talents()
        self._items()
        self._injuries()
        self._active_effects()
        self._thresholds()
        self._protection()
        self._journal()
        if body["superCharacteristics"]:
            draft.warn("Super-characteristics are read as ordinary ones.")
        return draft

    def _origins(self) -> None:
        draft = self.draft
        if careers := self.things["careers"]:
            name, _ = careers[0]
            draft.values["career"] = name
        if archetypes := self.things["archetypes"]:
            name, _ = archetypes[0]
            known = self.index.named(Archetype, name)
            draft.values |= {"archetype": name, "power": known.power if known else ""}
        for name, each in self.things["abilities"]:
            ability = self.index.named(Ability, name)
            if not (
                ability and (self.index.catalogue.offers("ability", ability.id) or ability in SHIPPED.ability)
            ):
                ability = draft.keep(foundry_items.ability(draft, name, each), TEXT_ONLY)
            self._read_as[each["_id"].line()] = ability
            draft.gain(ability)

    def _skills(self) -> None:
        draft = self.draft
        for name, each in self.things["skills"]:
            stats = body_of(each)
            ranks = 1 if self.type == "minion" else draft.number(stats["rank"], name, 0, 5)
            if ranks or self.type == "character":
                skill = draft.train(name, ranks, stats)
                if stats["career"].flag():
                    draft.career.add(skill.id)
                stated = one_of(stats["characteristic"], Characteristic)
                if ranks and stated and stated != skill.characteristic:
                    draft.warn(
                        f"{skill.name} uses {skill.characteristic.title()} here, not {stated.title()}."
                    )

    def _talents(self) -> None:
        draft = self.draft
        for name, each in self.things["talents"]:
            stats = body_of(each)
            ranks = draft.number(stats["rank"], f"the rank of {name}", 0, 20, 1) or 1
            if folded(name).rstrip("0123456789") == "adversary":
                ranks = max(ranks, LooseJson(folded(name).removeprefix("adversary")).number() or 0)
                draft.set_total("adversary", ranks)
                continue
            talent = self.index.named(Talent, name) or draft.keep(
                foundry_items.talent(draft, name, each), TEXT_ONLY
            )
            for _ in range(ranks):
                draft.learn(talent)

    def _items(self) -> None:
        draft = self.draft
        ratings = {**draft.ranks, **{each.value: draft.values[each] for each in Characteristic}}
        by_id = {each["_id"].line(): body_of(each) for _, each in self.things["items"] if each["_id"].line()}
        for name, each in self.things["items"]:
            stats, gear = body_of(each), foundry_items.gear(draft, name, each, ratings)
            if not equipment.stocked(draft, gear.kind, name):
                draft.keep(gear)
            if self.type == "character":
                equipment.doubt_damage(draft, gear)
            carry = Carry.STOWED if _is_dropped(stats, by_id) else Carry.CARRIED
            if folded(stats["state"].line()) == "equipped" and carry is Carry.CARRIED:
                carry = Carry.WORN
            self._read_as[each["_id"].line()] = gear
            draft.hold(
                gear, carry, stats["quantity"], condition=_CONDITIONS.get(folded(stats["damage"].line()), 0)
            )

    def _active_effects(self) -> None:
        """Stored numbers are from before them. What our own item or ability gives is not added again."""
        draft = self.draft
        ranks = {
            each["_id"].line(): body_of(each)["rank"].number() or 1 for _, each in self.things["talents"]
        }
        for _, effect, item_id in foundry_items.additions(draft, self.actor):
            amount = effect.amount * min(max(ranks.get(item_id, 1), 1), 20) if item_id else effect.amount
            source = self._read_as.get(item_id) if item_id else None
            if (
                source
                and effect.does not in _THRESHOLDS
                and self.type == "character"
                and _gives(source, effect.does)
            ):
                continue
            for rating in effect.characteristics:
                draft.set_total(rating, draft.values[rating] + amount)
            self._added[effect.does] += amount
        draft.values["silhouette"] = draft.clamp(
            draft.values["silhouette"] + self._added[Does.SILHOUETTE], "silhouette", 0, 10
        )
        extra = draft.number(self.body["encumbrance"]["threshold"], "extra encumbrance threshold", -20, 20)
        draft.set_total("encumbrance_threshold_adjustment", extra + self._added[Does.ENCUMBRANCE_THRESHOLD])

    def _injuries(self) -> None:
        draft = self.draft
        for name, each in self.things["injuries"]:
            if known := _INJURIES.get(folded(name)):
                draft.suffer(known)
                continue
            stats = body_of(each)
            severity = _SEVERITIES.get(folded(stats["severity"].line()), 1)
            summary = " ".join(stats["description"].prose(limits.LINE).split())
            draft.suffer(Injury(id="custom", name=name, severity=severity, summary=summary), shipped=False)
            draft.warn(f"{name} is not in the table, so it is a custom injury of severity {severity}.")

    def _thresholds(self) -> None:
        """They come across as stored, so what talents add here is taken off the base."""
        draft, hero = self.draft, self.draft.hero()
        tracks = [("wounds", "wound", "brawn", Does.WOUND_THRESHOLD)]
        if hero.has_strain:
            tracks.append(("strain", "strain", "willpower", Does.STRAIN_THRESHOLD))
        for field, word, characteristic, does in tracks:
            track = self.body[field]
            draft.set_number(field, track["value"])
            stored = (track["threshold"] or track["max"]).number()
            if stored is None or stored < 1:
                guess = _MINION_WOUNDS if self.type == "minion" else 10 + draft.values[characteristic]
                draft.values[f"{word}_base"] = guess
                found = f"gives no {word} threshold" if stored is None else f"has a {word} threshold of 0"
                draft.warn(
                    f"The file {found}, so it was set to {guess}{' each' if self.type == 'minion' else ''}."
                )
            else:
                draft.set_total(f"{word}_base", stored + self._added[does] - hero.ranks_with(does))

    def _protection(self) -> None:
        """An adversary's are totals. A character's are extras, which may be how a talent was counted."""
        draft, body, hero = self.draft, self.body, self.draft.hero()
        bare = replace(hero, talents=())
        tracks = {
            "soak": (body["soak"], hero.soak, bare.soak, 20),
            "melee defense": (
                body["defense"]["melee"],
                hero.defense(melee=True),
                bare.defense(melee=True),
                4,
            ),
            "ranged defense": (
                body["defense"]["ranged"],
                hero.defense(melee=False),
                bare.defense(melee=False),
                4,
            ),
        }
        for label, (stored, total, untalented, high) in tracks.items():
            added = self._added[Does(label.replace(" ", "_"))]
            if self.type == "character":
                extra = draft.number(stored, f"extra {label}", -high, high) + added
                counted = max(min(extra, total.value - untalented.value), 0)
                if counted > added:
                    draft.warn(
                        f"Talents give {counted} of the file's extra {label}, so it is not added twice."
                    )
                extra -= counted
            else:
                extra = draft.number(stored, label, 0, high, total.value) + added - total.value
                if label == "soak" and total.value + extra < hero.rating("brawn"):
                    draft.warn(f"Soak is {total.value + extra} in the file, less than Brawn, and is kept so.")
            draft.set_total(f"{label.replace(' ', '_')}_adjustment", extra)

    def _journal(self) -> None:
        draft = self.draft
        rows = list(self.body["experienceJournal"]["entries"])
        amounts = [draft.number(row["amount"], "an XP entry", -100_000, 100_000) for row in rows]
        if len(rows) > _LONGEST_JOURNAL:
            draft.warn("The XP history is too long to keep, so only its total is.")
            draft.book(draft.clamp(sum(amounts), "unspent XP", 0, 100_000), "Unspent on import")
        else:
            for row, amount in zip(rows, amounts, strict=True):
                text, bought = self._purpose(folded(row["type"].line()), row["data"])
                draft.book(amount, text, bought if amount < 0 else "")
        draft.settle_xp()

    def _purpose(self, kind: str, data: LooseJson) -> tuple[str, str]:
        """A line for the ledger, and what it bought, so that the step can be refunded."""
        name, rank = data["name"].line(), data["rank"].line(3)
        if raised := one_of(data["characteristic"], Characteristic):
            return f"{raised.capitalize()} {rank}".strip(), f"characteristic:{raised}"
        if name and kind == "skill":
            skill = self.index.named(Skill, name)
            key = self.draft.skill(name).id if skill else own_id("skill", name)
            return f"{name} {rank}".strip(), f"skill:{key}"
        if name and "talent" in kind:
            talent = self.index.named(Talent, name)
            key = talent.id if talent else own_id("talent", name)
            return (name if rank == "1" else f"{name} {rank}").strip(), f"talent:{key}"
        return data["reason"].line() or name or {"starting": "Starting XP"}.get(kind, "XP from Foundry"), ""
