"""Genesys Emporium's files, which store choices and not totals."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from campaign.inputs import limits
from campaign.inputs.loose import LooseJson
from rules.genesys.abilities import raises_a_characteristic
from rules.genesys.catalogue import SHIPPED
from rules.genesys.effects import Characteristic, Effect
from rules.genesys.entries import Archetype, Career, Gear, Talent
from rules.genesys.growth import MAX_RATING
from rules.genesys.injuries import injury_for
from rules.genesys.items import Carry
from rules.genesys.words import Does
from rules.refusal import Refused
from sheets.characters.importing import check_how_many
from sheets.genesys.importer import equipment
from sheets.genesys.importer.draft import Draft, one_of
from sheets.genesys.importer.fitting import CatalogueIndex, spelling

_MOST_PARTS = 20_000
_MARKS = ("name", "masterSkills", "masterTalents", "creationCharacteristics", "careerSkillsRank")
_CUSTOM = ("Archetypes", "Careers", "Skills", "Talents", "Weapons", "Armor", "Gear")
_EQUIPMENT = {"weapon": "Weapons", "armor": "Armor", "gear": "Gear"}
_MODIFIERS = (
    Does.WOUND_THRESHOLD,
    Does.STRAIN_THRESHOLD,
    Does.SOAK,
    Does.DEFENSE,
    Does.MELEE_DEFENSE,
    Does.RANGED_DEFENSE,
)

Customs = dict[tuple[str, str], LooseJson]


def _parts(document: LooseJson) -> Iterator[LooseJson]:
    """The older form is a list of what the newer has one of."""
    return iter(document) if isinstance(document.value, list) else iter([document])


def _candidates(document: LooseJson) -> Iterator[LooseJson]:
    for part in _parts(document):
        yield from part["characters"]
        yield part["character"]


def _is_character(candidate: LooseJson) -> bool:
    return bool(candidate) and any(candidate.has(key) for key in _MARKS)


def recognises(document: LooseJson) -> bool:
    return any(map(_is_character, islice(_candidates(document), _MOST_PARTS)))


def read(document: LooseJson, index: CatalogueIndex) -> Iterator[Draft]:
    candidates = list(islice(_candidates(document), _MOST_PARTS + 1))
    if len(candidates) > _MOST_PARTS:
        raise Refused(f"This file lists more than {_MOST_PARTS:,} things. Export fewer at a time.")
    characters = list(filter(_is_character, candidates))
    check_how_many(len(characters))
    customs: Customs = {}
    for part in _parts(document):
        for group in _CUSTOM:
            listed = part[f"custom{group}"]
            for key, each in listed.items() or [("", each) for each in listed]:
                customs |= {(group, spelling(name)): each for name in (key, each["name"].line()) if name}
    return (_Reader(each, customs, index).read() for each in characters)


def _spaced(key: str) -> str:
    """The name that an id was most likely made from."""
    name = re.sub(r"(?<=[a-z])(?=[A-Z0-9])", " ", key)
    return (name[:1].upper() + name[1:])[: limits.NAME].strip()


class _Reader:
    def __init__(self, source: LooseJson, customs: Customs, index: CatalogueIndex) -> None:
        self.source, self.customs, self.index = source, customs, index
        self.draft = Draft(source["name"], index)

    def read(self) -> Draft:
        draft, source = self.draft, self.source
        archetype, free_ranks = self._archetype()
        draft.values |= {"archetype": archetype.name, "power": archetype.power}
        draft.book(archetype.xp, f"Starting XP, as {archetype.name}" if archetype.name else "Starting XP")
        draft.book(draft.number(source["earnedXP"], "earned XP", 0, 100_000), "Earned before the import")
        self._characteristics(archetype)
        self._career()
        self._skills(free_ranks)
        self._talents()
        draft.settle_xp()
        self._equipment()
        self._injuries()
        for field, key in (("wounds", "currentWound"), ("strain", "currentStrain"), ("money", "money")):
            draft.set_number(field, source[key])
        for facet in SHIPPED.motivations:
            motivation = source["masterMotivations"][facet]
            draft.set_motivation(facet, motivation["key"], motivation["description"])
        draft.set_look(source["description"])
        draft.notes.append(source["description"]["notes"].prose())
        if source["description"]["image"]:
            draft.warn("The portrait is not in the file. Upload it on the sheet.")
        return draft

    def _custom(self, group: str, key: str) -> tuple[str, LooseJson]:
        """What an id is called, and the file's own entry for it if there is one."""
        entry = self.customs.get((group, spelling(key)), LooseJson())
        return entry["name"].line() or _spaced(key), entry

    def _archetype(self) -> tuple[Archetype, dict[str, int]]:
        draft = self.draft
        name, own = self._custom("Archetypes", self.source["archetype"].line())
        if own:
            stats = own["characteristics"] or own
            numbers = {
                **{
                    each.value: draft.number(stats[each], f"{name}'s {each}", 1, 5, 2)
                    for each in Characteristic
                },
                "wounds": draft.number(own["woundThreshold"], f"{name}'s wound threshold", 1, 50, 10),
                "strain": draft.number(own["strainThreshold"], f"{name}'s strain threshold", 1, 50, 10),
                "xp": draft.number(own["experience"], f"{name}'s XP", 0, 2000, 100),
            }
            ranks = {
                key: self._ranks(key, value) for key, value in draft.few(own["skills"].items(), "skills")
            }
            ranks = {key: number for key, number in ranks.items() if spelling(key) != "choice"}
            if own["talents"]:
                draft.warn(f"The abilities of {name} are left out.")
            return Archetype.model_validate({"id": "custom", "name": name, **numbers}), ranks
        if known := self.index.named(Archetype, name):
            return known, {self.index.catalogue.skill(key).name: 1 for key in known.skills}
        missing = (
            f"The archetype {name} is not in the file or the catalogue" if name else "There is no archetype"
        )
        draft.warn(
            f"{missing}, so the characteristics cannot be computed. They start from 2s, "
            "with thresholds of 10 and 100 XP. Correct them on the sheet."
        )
        return Archetype(id="custom", name=name), {}

    def _ranks(self, skill: str, value: LooseJson) -> int:
        number = value["rank"] if value.items() else value
        return self.draft.number(number, f"the rank in {_spaced(skill)}", 0, MAX_RATING)

    def _characteristics(self, archetype: Archetype) -> None:
        draft = self.draft
        for each in Characteristic:
            start, label = getattr(archetype, each), each.capitalize()
            steps = draft.number(
                self.source["creationCharacteristics"][each], f"{label} bought", 0, 6 - start
            )
            draft.values[each] = start + steps
            for level in range(start + 1, start + steps + 1):
                draft.book(-10 * level, f"{label} {level}", f"characteristic:{each}")
        draft.values["wound_base"] = archetype.wounds + draft.values["brawn"]
        draft.values["strain_base"] = archetype.strain + draft.values["willpower"]

    def _career(self) -> None:
        draft = self.draft
        name, own = self._custom("Careers", self.source["career"].line())
        known = None if own else self.index.named(Career, name)
        draft.values["career"] = known.name if known else name
        draft.career.update(known.skills if known else ())
        for key in draft.few(filter(None, (each.line() for each in own["skills"])), "career skills"):
            draft.career.add(draft.skill(*self._custom("Skills", key)).id)
        if name and not (known or own):
            draft.warn(
                f"The career {name} is not in the file or the catalogue. "
                "Only the skills with career ranks are marked as career skills."
            )

    def _skills(self, archetype_ranks: dict[str, int]) -> None:
        draft, source = self.draft, self.source
        names: dict[str, str] = {}
        free: Counter[str] = Counter()

        def noted(key: str) -> str:
            """One spelling for a skill, wherever the file names it."""
            spelt = spelling(self._custom("Skills", key)[0]).replace("skull", "skul")
            names.setdefault(spelt, LooseJson(key).line())
            return spelt

        special = draft.few(source["archetypeSpecialSkills"].items(), "skills")
        for key, ranks in (
            *archetype_ranks.items(),
            *((key, self._ranks(key, each)) for key, each in special),
        ):
            free[noted(key)] = max(free[noted(key)], ranks)
        picked = {noted(each.line()) for each in draft.few(source["careerSkillsRank"], "career skills")}
        free.update(picked)
        bought = {
            noted(key): (self._ranks(key, each["careerRank"]), self._ranks(key, each["rank"]))
            for key, each in draft.few(source["masterSkills"].items(), "skills")
        }
        for spelt, key in names.items():
            in_career, outside = bought.get(spelt, (0, 0))
            total = free[spelt] + in_career + outside
            if not (key and total):
                continue
            name, own = self._custom("Skills", key)
            skill = draft.train(name, total, own)
            if in_career or spelt in picked:
                draft.career.add(skill.id)
            for step, level in enumerate(range(free[spelt] + 1, min(total, MAX_RATING) + 1)):
                dearer = step < outside and (in_career or skill.id not in draft.career)
                draft.book(-5 * level - (5 if dearer else 0), f"{skill.name} {level}", f"skill:{skill.id}")

    def _talents(self) -> None:
        draft = self.draft
        cells = (
            (min(max(LooseJson(tier).number() or 1, 1), 5), each.line())
            for row in self.source["masterTalents"]
            for tier, each in row.items() or [(str(place), each) for place, each in enumerate(row, 1)]
            if each.line()
        )
        slots = sorted(draft.few(cells, "talents"), key=lambda slot: (slot[0], spelling(slot[1])))
        counts = Counter(spelling(key) for _, key in slots)
        raised = (one_of(each, Characteristic) for each in self.source["talentModifiers"]["Dedication"])
        picks = draft.few(filter(None, raised), "Dedications")
        for tier, key in slots:
            talent = self._talent(key, tier, ranked=counts[spelling(key)] > 1)
            choice = picks.pop(0) if picks and raises_a_characteristic(talent) else ""
            if raises_a_characteristic(talent) and not choice:
                draft.warn(
                    f"The file does not say which characteristic {talent.name} raises, so it raises none."
                )
            if rank := draft.learn(talent, choice):
                draft.book(-5 * tier, talent.name + (f" {rank}" if rank > 1 else ""), f"talent:{talent.id}")
        for each in picks:
            draft.warn(f"Dedication raises {each.capitalize()} in the file, though the talent is not there.")
            draft.set_total(each, draft.values[each] + 1)

    def _talent(self, key: str, tier: int, *, ranked: bool) -> Talent:
        name, own = self._custom("Talents", key)
        amounts = {
            does: self.draft.number(own["modifier"][does], f"a modifier of {name}", -50, 50)
            for does in _MODIFIERS
        }
        effects = (Effect(does=does, amount=amount) for does, amount in amounts.items() if amount)
        return self.draft.talent(name, own, tier, ranked=ranked, effects=effects)

    def _equipment(self) -> None:
        rows = ((kind, row) for kind, group in _EQUIPMENT.items() for row in self.source[f"equipment{group}"])
        for kind, row in self.draft.few(rows, "items"):
            if not row["id"].line():
                self.draft.warn("An item with no name is left out.")
                continue
            carried = row["carried"].flag() or not row.has("carried")
            carry = Carry.WORN if row["equipped"].flag() else Carry.CARRIED if carried else Carry.STOWED
            gear = self._gear(kind, row["id"].line())
            self.draft.hold(gear, carry, row["quantity"])
            if row["craftsmanship"] or row["attachments"]:
                self.draft.warn(f"The craftsmanship and attachments of {gear.name} are left out.")

    def _gear(self, kind: str, key: str) -> Gear:
        draft = self.draft
        name, own = self._custom(_EQUIPMENT[kind], key)
        if not own:
            without = f"The file has no stats for this {kind}: fill them in on the sheet."
            return equipment.stocked(draft, kind, name) or equipment.described(
                draft, kind, name, own, without
            )
        if kind != "weapon":
            return equipment.described(draft, kind, name, own)
        skill, details = self._custom("Skills", own["skill"].line())
        return equipment.described(
            draft,
            kind,
            name,
            own,
            damage=draft.number(own["damage"], f"the damage of {name}", 0, 99),
            adds_brawn=own["damage"].line().startswith("+"),
            **equipment.wielded(draft, skill, own["range"], details),
        )

    def _injuries(self) -> None:
        for each in self.draft.few(self.source["critical"], "critical injuries"):
            if (total := each.number()) is None:
                self.draft.warn("A critical injury that is not a d100 total is left out.")
            else:
                self.draft.suffer(injury_for(total))
