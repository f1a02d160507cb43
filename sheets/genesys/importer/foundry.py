"""An actor exported from Foundry VTT's Genesys system, which stores totals."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from campaign.inputs.loose import LooseJson, folded
from rules.genesys.catalogue import SHIPPED
from rules.genesys.effects import Characteristic
from rules.genesys.entries import Ability, Archetype, Gear, Skill, Talent
from rules.genesys.injuries import INJURIES, Injury
from rules.genesys.items import Carry
from rules.genesys.words import Does
from rules.refusal import Refused
from sheets.genesys.importer import equipment
from sheets.genesys.importer.draft import Draft, one_of, own_id
from sheets.genesys.importer.fitting import CatalogueIndex

_TYPES = ("character", "minion", "rival", "nemesis")
_GROUPS = {
    **dict.fromkeys(("weapon", "armor", "gear", "consumable", "container"), "items"),
    "skill": "skills",
    "talent": "talents",
    "injury": "injuries",
    "ability": "abilities",
    "archetype": "archetypes",
    "career": "careers",
}
_CONDITIONS = {"minor": 1, "moderate": 2, "major": 3, "destroyed": 4}
_SEVERITIES = {"easy": 1, "average": 2, "hard": 3, "daunting": 4, "formidable": 5}
_CARRIES = {"equipped": Carry.WORN, "dropped": Carry.STOWED}
_INJURIES = {folded(each.name): each for each in INJURIES.values()}
_LONGEST_JOURNAL = 2_000
_MINION_WOUNDS = 5


def _body(thing: LooseJson) -> LooseJson:
    """Older versions of Foundry call it `data`."""
    return thing["system"] or thing["data"]


def recognises(document: LooseJson) -> bool:
    stats = document["_stats"]
    system = (
        stats["systemId"] or stats["exportSource"]["systemId"] or document["flags"]["exportSource"]["system"]
    )
    if system.line():
        return folded(system.line()) == "genesys"
    return any(_body(document)["characteristics"][each].number() is not None for each in ("brawn", "cunning"))


def read(document: LooseJson, index: CatalogueIndex) -> Iterator[Draft]:
    yield _Reader(document, index).read()


class _Reader:
    def __init__(self, actor: LooseJson, index: CatalogueIndex) -> None:
        self.actor, self.body, self.index = actor, _body(actor), index
        self.draft = Draft(actor["name"], index)
        self.type = self._type()
        self.things = self._sorted_things()

    def _type(self) -> str:
        stated, body = self.actor["type"], self.body
        if known := one_of(stated, _TYPES):
            return known
        if not body["characteristics"]:
            raise Refused(
                f"This Foundry file is of the type “{stated.line(40) or 'unknown'}”. "
                "Only a character, a minion, a rival or a nemesis can be imported."
            )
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
            draft.set_motivation(facet, motivation["name"], motivation["description"])
        draft.set_number("money", body["currency"])
        self._origins()
        self._skills()
        self._talents()
        self._items()
        self._injuries()
        self._thresholds()
        self._protection()
        self._journal()
        if self.actor["effects"] or any(
            each["effects"] for group in self.things.values() for _, each in group
        ):
            draft.warn("Foundry's active effects are left out. Check the thresholds, soak and defense.")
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
            if ability and ability in SHIPPED.ability and self.type == "character":
                draft.values["power"] = " ".join(
                    dict.fromkeys((*draft.values.get("power", "").split(), ability.id))
                )
            else:
                draft.notes.append(": ".join(filter(None, (name, _body(each)["description"].prose()))))
                draft.warn(f"The ability {name} is kept only as text.")

    def _skills(self) -> None:
        draft = self.draft
        for name, each in self.things["skills"]:
            stats = _body(each)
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
            stats = _body(each)
            ranks = draft.number(stats["rank"], f"the rank of {name}", 0, 20, 1) or 1
            if folded(name).rstrip("0123456789") == "adversary":
                ranks = max(ranks, LooseJson(folded(name).removeprefix("adversary")).number() or 0)
                draft.set_total("adversary", ranks)
                continue
            talent = draft.talent(name, stats, 1, ranked=ranks > 1)
            for _ in range(ranks):
                draft.learn(talent)

    def _items(self) -> None:
        for name, each in self.things["items"]:
            stats, kind = _body(each), one_of(each["type"], ("weapon", "armor")) or "gear"
            gear = (
                self._weapon(name, stats)
                if kind == "weapon"
                else equipment.described(self.draft, kind, name, stats)
            )
            carry = _CARRIES.get(folded(stats["state"].line()), Carry.CARRIED)
            self.draft.hold(
                gear, carry, stats["quantity"], _CONDITIONS.get(folded(stats["damage"].line()), 0)
            )

    def _weapon(self, name: str, stats: LooseJson) -> Gear:
        draft = self.draft
        skill = next(filter(None, (each.line() for each in stats["skills"])), stats["skills"].line())
        use = equipment.wielded(draft, skill, stats["range"])
        known = equipment.stocked(draft, "weapon", name)
        damage = draft.number(
            stats["baseDamage"], f"the damage of {name}", 0, 99, known.damage if known else 0
        )
        added = one_of(stats["damageCharacteristic"], Characteristic)
        adds_brawn = added == "brawn" or bool(
            known and known.adds_brawn and not stats["damageCharacteristic"]
        )
        if added and not adds_brawn:
            damage = min(damage + draft.values[added], 99)
            draft.warn(f"Only Brawn adds to damage here, so {name} has its {added.capitalize()} counted in.")
        elif use.get("melee") and not adds_brawn and damage < 5 and self.type == "character":
            draft.warn(
                f"{name} adds no Brawn to its damage of {damage}, as in the file. Check that it should not."
            )
        return equipment.described(draft, "weapon", name, stats, damage=damage, adds_brawn=adds_brawn, **use)

    def _injuries(self) -> None:
        draft = self.draft
        for name, each in self.things["injuries"]:
            if known := _INJURIES.get(folded(name)):
                draft.suffer(known)
                continue
            stats = _body(each)
            severity = _SEVERITIES.get(folded(stats["severity"].line()), 1)
            summary = draft.summary(stats["description"])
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
                draft.set_total(f"{word}_base", stored - hero.ranks_with(does))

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
            if self.type == "character":
                extra = draft.number(stored, f"extra {label}", -high, high)
                counted = max(min(extra, total.value - untalented.value), 0)
                if counted:
                    draft.warn(
                        f"Talents give {counted} of the file's extra {label}, so it is not added twice."
                    )
                extra -= counted
            else:
                extra = draft.number(stored, label, 0, high, total.value) - total.value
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
