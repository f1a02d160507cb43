"""The custom entries in Genesys Emporium's files. Their text is plain, and their ids are made from names."""

import re
from collections.abc import Iterator
from itertools import islice

from campaign.inputs import limits
from campaign.inputs.loose import LooseJson, folded
from rules.genesys.effects import Characteristic, Effect
from rules.genesys.entries import Ability, Archetype, Gear, Skill, Talent
from rules.genesys.growth import MAX_RATING
from rules.genesys.words import Does
from sheets.genesys.importer import equipment
from sheets.genesys.importer.collector import Collector, as_markdown
from sheets.genesys.importer.fitting import spelling

MOST_PARTS = 20_000
GROUPS = (
    *("Skills", "ArchetypeTalents", "Archetypes", "Careers", "Talents"),
    *("Weapons", "Armor", "Gear", "Vehicles", "Motivations"),
)
EQUIPMENT = {"weapon": "Weapons", "armor": "Armor", "gear": "Gear"}

_NUMBERS = {
    "maxencumbrance": Does.ENCUMBRANCE_THRESHOLD,
    **{
        folded(each): each
        for each in (
            *(Does.WOUND_THRESHOLD, Does.STRAIN_THRESHOLD, Does.SOAK),
            *(Does.DEFENSE, Does.MELEE_DEFENSE, Does.RANGED_DEFENSE),
        )
    },
}
_COLOURS = {
    "blue": "boost",
    "black": "setback",
    "green": "ability",
    "purple": "difficulty",
    "yellow": "proficiency",
    "red": "challenge",
    "adv": "advantage",
}
_DICE = {
    "boost": (Does.BOOST, 1),
    "setback": (Does.SETBACK, 1),
    "rmblack": (Does.SETBACK, -1),
    "ability": (Does.ABILITY_DIE, 1),
    "difficulty": (Does.DIFFICULTY, 1),
    "success": (Does.SUCCESS, 1),
    "failure": (Does.SUCCESS, -1),
    "advantage": (Does.ADVANTAGE, 1),
    "threat": (Does.THREAT, 1),
}


def parts_of(document: LooseJson) -> Iterator[LooseJson]:
    """The older form is a list of what the newer has one of."""
    return iter(document) if isinstance(document.value, list) else iter([document])


def spaced(key: str) -> str:
    """The name that an id was most likely made from."""
    name = re.sub(r"(?<=[a-z])(?=[A-Z0-9])", " ", key)
    return (name[:1].upper() + name[1:])[: limits.NAME].strip()


def _with_our_marks(text: str) -> str:
    return re.sub(r"\[(\w+)\]", lambda mark: f"[{_COLOURS.get(mark[1].lower(), mark[1])}]", text)


def text_of(entry: LooseJson) -> str:
    return as_markdown(_with_our_marks(entry["description"].text()))


class Customs:
    def __init__(self, document: LooseJson, most_parts: int = MOST_PARTS) -> None:
        self.listed: dict[str, list[tuple[str, LooseJson]]] = {group: [] for group in GROUPS}
        self._by_id: dict[tuple[str, str], LooseJson] = {}
        for part in filter(None, islice(parts_of(document), most_parts)):
            for group in GROUPS:
                listed = part[f"custom{group}"] or part["customData"][f"custom{group}"]
                for key, each in islice(listed.items() or (("", each) for each in listed), MOST_PARTS):
                    name = each["name"].line() or spaced(key)
                    self.listed[group].append((name, each))
                    self._by_id |= {(group, spelling(one)): each for one in (key, name) if one}

    def __call__(self, group: str, key: str) -> tuple[str, LooseJson]:
        """What an id is called, and the file's own entry for it if there is one."""
        entry = self._by_id.get((group, spelling(key)), LooseJson())
        return entry["name"].line() or spaced(key), entry


class Entries:
    def __init__(self, reader: Collector, customs: Customs) -> None:
        self.reader, self.customs = reader, customs

    def skill(self, key: str) -> Skill:
        return self.reader.skill(*self.customs("Skills", key))

    def ranks(self, skill: str, value: LooseJson) -> int:
        number = value["rank"] if value.items() else value
        return self.reader.number(number, f"the rank in {spaced(skill)}", 0, MAX_RATING)

    def effects(self, name: str, own: LooseJson) -> Iterator[Effect]:
        reader = self.reader
        for key, value in reader.few(own["modifier"].items(), f"modifiers of {name}", 20):
            if not (key.strip() and value):
                continue
            if folded(key) == "careerskills":
                skills = reader.few(filter(None, (each.line() for each in value)), "career skills", 12)
                yield from (
                    [Effect(does=Does.CAREER, skills=tuple(self.skill(each).id for each in skills))]
                    if skills
                    else ()
                )
            elif folded(key) in tuple(Characteristic):
                yield Effect(does=Does.CHARACTERISTIC, characteristics=(Characteristic(folded(key)),))
            elif folded(key) in _NUMBERS:
                if amount := reader.number(value, f"a modifier of {name}", -50, 50):
                    yield Effect(does=_NUMBERS[folded(key)], amount=amount)
            else:
                yield from self._on_a_skill(name, LooseJson(key).line(), value)

    def _on_a_skill(self, name: str, key: str, value: LooseJson) -> Iterator[Effect]:
        """Dice or, as a number, free ranks."""
        written = _with_our_marks(value.text(200) or "".join(each.line() for each in islice(value, 20)))
        marks = [each.lower() for each in re.findall(r"\[(\w+)\]", written)]
        is_skill = self.reader.known_skill(key) or self.customs("Skills", key)[1]
        if is_skill and marks and set(marks) <= set(_DICE):
            for mark in dict.fromkeys(marks):
                does, sign = _DICE[mark]
                yield Effect(does=does, amount=sign * marks.count(mark), skills=(self.skill(key).id,))
        elif is_skill and (value.number() or 0) > 0:
            yield Effect(does=Does.RANKS, amount=self.ranks(key, value), skills=(self.skill(key).id,))
        else:
            self.reader.warn(f"The modifier “{spaced(key)}” of {name} is left out.")

    def _activation(self, own: LooseJson) -> str:
        return (own["turn"].line() or "incidental") if own["activation"].flag() else ""

    def talent(self, name: str, own: LooseJson, tier: int = 1, *, ranked: bool = False) -> Talent:
        return self.reader.talent(
            name,
            text_of(own),
            self.reader.number(own["tier"], f"the tier of {name}", 1, 5, tier),
            ranked=ranked or own["ranked"].flag(),
            activation=self._activation(own),
            effects=self.effects(name, own),
        )

    def ability(self, name: str, own: LooseJson) -> Ability:
        """Its free ranks are the archetype's."""
        effects = (each for each in self.effects(name, own) if each.does is not Does.RANKS)
        return self.reader.ability(name, text_of(own), self._activation(own), effects)

    def archetype(self, name: str, own: LooseJson) -> tuple[Archetype, dict[str, int]]:
        """Without its skills, and then the free ranks in each, by Emporium's id. "choice" is any skill."""
        reader, stats = self.reader, own["characteristics"] or own
        numbers = {
            **{
                each.value: reader.number(stats[each], f"{name}'s {each}", 1, 5, 2) for each in Characteristic
            },
            "wounds": reader.number(own["woundThreshold"], f"{name}'s wound threshold", 1, 50, 10),
            "strain": reader.number(own["strainThreshold"], f"{name}'s strain threshold", 1, 50, 10),
            "xp": reader.number(own["experience"], f"{name}'s XP", 0, 2000, 100),
        }
        ranks = {
            key: self.ranks(key, value)
            for key, value in reader.few(own["skills"].items(), "skills")
            if key.strip()
        }
        powers = []
        for key in reader.few(filter(None, (each.line() for each in own["talents"])), "abilities", 20):
            its_name, its = self.customs("ArchetypeTalents", key)
            known = reader.index.named(Ability, its_name)
            if known or its:
                powers.append((known or reader.keep(self.ability(its_name, its))).id)
            else:
                reader.warn(
                    f"{name}'s ability {its_name} is not in the file or the catalogue, and is left out."
                )
            for skill, value in reader.few(its["modifier"].items(), "modifiers", 20):
                is_skill = reader.known_skill(skill) or self.customs("Skills", skill)[1]
                if is_skill and (value.number() or 0) > 0:
                    ranks[skill] = ranks.get(skill, 0) + self.ranks(skill, value)
        entry = {
            "id": reader.new_id("archetype", name),
            "name": name,
            "power": " ".join(dict.fromkeys(powers)),
        }
        return Archetype.model_validate(entry | numbers | reader.described(text_of(own))), ranks

    def career_skills(self, own: LooseJson) -> list[str]:
        keys = self.reader.few(filter(None, (each.line() for each in own["skills"])), "career skills")
        return list(dict.fromkeys(self.skill(key).id for key in keys))

    def gear(self, kind: str, name: str, own: LooseJson) -> Gear:
        reader, given = self.reader, {"effects": tuple(self.effects(name, own))}
        if kind == "weapon":
            skill, details = self.customs("Skills", own["skill"].line())
            given |= equipment.damage_of(reader, name, own["damage"]) | equipment.wielded(
                reader, skill, own["range"], details
            )
        if kind == "armor":
            sides = ((does, own[does].number()) for does in (Does.MELEE_DEFENSE, Does.RANGED_DEFENSE))
            given["effects"] += tuple(Effect(does=does, amount=min(n, 4)) for does, n in sides if n and n > 0)
        return equipment.described(
            reader, kind, name, own, text_of(own), equipment.stocked(reader, kind, name), **given
        )
