"""Genesys Emporium's files, which store choices and not totals."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import cast

from campaign.inputs.loose import LooseJson
from rules.genesys.abilities import raises_a_characteristic
from rules.genesys.catalogue import SHIPPED, E
from rules.genesys.effects import Characteristic
from rules.genesys.entries import Archetype, Attachment, Career, Gear, Talent
from rules.genesys.growth import MAX_RATING, career_skills_from
from rules.genesys.hero import HANDS
from rules.genesys.injuries import injury_for
from rules.genesys.items import Carry
from rules.genesys.qualities import read_qualities
from rules.genesys.words import Does, Family
from rules.refusal import Refused
from sheets.characters.importing import check_how_many
from sheets.genesys.importer import equipment
from sheets.genesys.importer.collector import TEXT_ONLY, one_of
from sheets.genesys.importer.draft import Draft
from sheets.genesys.importer.emporium_entries import EQUIPMENT, MOST_PARTS, Customs, Entries, parts_of, spaced
from sheets.genesys.importer.fitting import CatalogueIndex, spelling

_MARKS = ("name", "masterSkills", "masterTalents", "creationCharacteristics", "careerSkillsRank")
_BOOK = re.compile(r"(?<=[a-z])(SOTB|ROT|SF|SO|Core)$")
_SETTINGS = {"SF": "Sci-Fi", "SO": "Space Opera"}
_BEANSTALKS = ("riotarmor", "handcannon", "stunbaton", "lasercannon")
"""With no ending, these ids are Shadow of the Beanstalk's. The Core Rulebook's of those names differ."""


def _candidates(document: LooseJson) -> Iterator[LooseJson]:
    for part in parts_of(document):
        yield from part["characters"]
        yield part["character"]


def _is_character(candidate: LooseJson) -> bool:
    return bool(candidate) and any(candidate.has(key) for key in _MARKS)


def recognises(document: LooseJson) -> bool:
    return any(map(_is_character, islice(_candidates(document), MOST_PARTS)))


def read(document: LooseJson, index: CatalogueIndex) -> Iterator[Draft]:
    candidates = list(islice(_candidates(document), MOST_PARTS + 1))
    if len(candidates) > MOST_PARTS:
        raise Refused(f"This file lists more than {MOST_PARTS:,} things. Export fewer at a time.")
    characters = list(filter(_is_character, candidates))
    check_how_many(len(characters))
    customs = Customs(document)
    return (_Reader(each, customs, index).read() for each in characters)


def _counts_in_hand(weapon: Gear) -> bool:
    effects = (
        *weapon.effects,
        *(effect for each in read_qualities(weapon.qualities) for effect in each.effects),
    )
    return any(each.does.family is Family.SHEET for each in effects)


class _Reader:
    def __init__(self, source: LooseJson, customs: Customs, index: CatalogueIndex) -> None:
        self.source, self._custom, self.index = source, customs, index
        self.draft = Draft(source["name"], index)
        self.entries = Entries(self.draft, customs)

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
        self._more_career_skills()
        draft.settle_xp()
        self._equipment()
        self._injuries()
        for field, key in (("wounds", "currentWound"), ("strain", "currentStrain"), ("money", "money")):
            draft.set_number(field, source[key])
        for facet in SHIPPED.motivations:
            motivation = source["masterMotivations"][facet]
            draft.set_motivation(facet, motivation["key"], motivation["description"].text())
        draft.set_look(source["description"])
        draft.notes.append(source["description"]["notes"].text())
        if source["description"]["image"]:
            draft.warn("The portrait is not in the file. Upload it on the sheet.")
        return draft

    def _built_in(self, model: type[E], key: str, kind: str = "") -> E | None:
        """The file has only its id, which may end in a book or a setting."""
        bare, kind = _BOOK.sub("", key), kind or model.__name__.lower()
        ending, words = key.removeprefix(bare), spaced(bare).split()
        names = (
            key,
            f"{bare} {_SETTINGS.get(ending, '')}",
            f"{bare} {kind}",
            " ".join([*words[1:], *words[:1]]),
        )
        found = (
            next(filter(None, (self.index.named(model, each, kind) for each in names)), None) if key else None
        )
        if found is None:
            return None
        catalogue = self.index.catalogue
        if ending == "Core":
            ours = next(
                (each for each in SHIPPED.of_kind(kind) if spelling(each.name) == spelling(bare)), None
            )
            return (
                cast(E, ours.for_skills(catalogue.forms))
                if ours and catalogue.pack_of(kind, found.id)
                else found
            )
        another_books = ending in ("SOTB", "ROT") or spelling(key) in _BEANSTALKS
        if another_books and catalogue.is_as_shipped(kind, found.id):
            self.draft.warn(
                f"{found.name} is another book's in Emporium, "
                "and has the Core Rulebook's numbers here, which may "
                "differ. Add that book's pack before importing, or correct it on the sheet."
            )
        return found

    def _archetype(self) -> tuple[Archetype, dict[str, int]]:
        draft, key = self.draft, self.source["archetype"].line()
        name, own = self._custom("Archetypes", key)
        if own:
            archetype, ranks = self.entries.archetype(name, own)
            return archetype, {key: number for key, number in ranks.items() if spelling(key) != "choice"}
        if known := self._built_in(Archetype, key):
            return known, {self.index.catalogue.skill(key).name: 1 for key in known.skills}
        missing = (
            f"The archetype {name} is not in the file or the catalogue" if name else "There is no archetype"
        )
        draft.warn(
            f"{missing}, so the characteristics cannot be computed. They start from 2s, "
            "with thresholds of 10 and 100 XP. Add its book's pack before importing, "
            "or correct them on the sheet."
        )
        return Archetype(id="custom", name=name), {}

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
        known = None if own else self._built_in(Career, self.source["career"].line())
        draft.values["career"] = known.name if known else name
        draft.career.update(known.skills if known else ())
        draft.career.update(self.entries.career_skills(own))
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
            *((key, self.entries.ranks(key, each)) for key, each in special),
        ):
            free[noted(key)] = max(free[noted(key)], ranks)
        picked = {noted(each.line()) for each in draft.few(source["careerSkillsRank"], "career skills")}
        free.update(picked)
        bought = {
            noted(key): (self.entries.ranks(key, each["careerRank"]), self.entries.ranks(key, each["rank"]))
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
        if known := self.index.named(Talent, name) if own else self._built_in(Talent, key):
            return known
        talent = self.entries.talent(name, own, tier, ranked=ranked)
        return self.draft.keep(talent, "" if talent.effects else TEXT_ONLY)

    def _more_career_skills(self) -> None:
        hero = self.draft.hero()
        given = (effect for each in hero.abilities for effect in each.effects if effect.does is Does.CAREER)
        self.draft.career |= career_skills_from(hero.talents) | {key for each in given for key in each.skills}

    def _equipment(self) -> None:
        """Emporium counts every weapon that is carried as in hand, so those that defend are taken first."""
        draft, items = self.draft, []
        rows = ((kind, row) for kind, group in EQUIPMENT.items() for row in self.source[f"equipment{group}"])
        for kind, row in draft.few(rows, "items"):
            if row["id"].line():
                items.append((self._gear(kind, row), row))
            else:
                draft.warn("An item with no name is left out.")
        carried = [
            place for place, (_, row) in enumerate(items) if row["carried"].flag() or not row.has("carried")
        ]
        worn, hands = {place for place, (_, row) in enumerate(items) if row["equipped"].flag()}, HANDS
        for place in sorted(
            carried, key=lambda place: (place not in worn, not _counts_in_hand(items[place][0]))
        ):
            gear = items[place][0]
            if gear.implant or (gear.kind == "weapon" and gear.hands_needed <= hands):
                worn.add(place)
                hands -= gear.hands_needed
            elif gear.kind == "weapon" and place not in worn and _counts_in_hand(gear):
                draft.warn(
                    f"There is no hand free for {gear.name}, "
                    "so what it adds does not count until it is drawn."
                )
        for place, (gear, row) in enumerate(items):
            carry = Carry.WORN if place in worn else Carry.CARRIED if place in carried else Carry.STOWED
            draft.hold(gear, carry, row["quantity"], attachments=tuple(self._fittings(gear, row)))

    def _gear(self, kind: str, row: LooseJson) -> Gear:
        draft, key = self.draft, row["id"].line()
        name, own = self._custom(EQUIPMENT[kind], key)
        if not own and (built_in := self._built_in(Gear, key, kind)):
            return built_in
        gear = (
            self.entries.gear(kind, name, own)
            if own
            else equipment.described(draft, kind, name, own, "", None)
        )
        if not equipment.stocked(draft, kind, name):
            draft.keep(
                gear, "" if own else f"The file has no stats for this {kind}: fill them in on the sheet."
            )
        many = min(row["quantity"].number() or 1, 99)
        if many > 1 and gear.effects and own["modifier"]:
            draft.warn(f"What {name} does counts {many} times, as in Emporium, however many are left later.")
            return gear.model_copy(update={"effects": tuple(each.times(many) for each in gear.effects)})
        return gear

    def _fittings(self, gear: Gear, row: LooseJson) -> Iterator[Attachment]:
        listed = row["attachments"]
        names = (
            row["craftsmanship"].line(),
            *(key for key, _ in listed.items()),
            *(each.line() for each in listed),
        )
        for name in self.draft.few(dict.fromkeys(filter(None, names)), f"attachments of {gear.name}", 9):
            known = self._built_in(Attachment, name)
            if known and known.suits in ("", gear.kind) and gear.kind != "gear":
                yield known
            else:
                self.draft.warn(f"{spaced(name)}, on {gear.name}, is not in the catalogue, and is left out.")

    def _injuries(self) -> None:
        for each in self.draft.few(self.source["critical"], "critical injuries"):
            if (total := each.number()) is None:
                self.draft.warn("A critical injury that is not a d100 total is left out.")
            else:
                self.draft.suffer(injury_for(total))
