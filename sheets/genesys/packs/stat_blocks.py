"""Adversaries and vehicles, in the shape that GenesysRef and fans' lists have in common."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from campaign.inputs import limits
from campaign.inputs.loose import LooseJson, folded
from rules.genesys.adversary import Adversary, Kit, KnownSpell, KnownTalent
from rules.genesys.effects import Characteristic, Effect
from rules.genesys.entries import ARCS, MOST_LISTED, VEHICLE_RANGES, Ability, Gear, Talent
from rules.genesys.qualities import read_qualities, write_qualities
from rules.genesys.social import SECRETS
from rules.genesys.stat_blocks import hero_from
from rules.genesys.words import Does, When
from rules.packs import id_for
from rules.reference import listed
from rules.refusal import Refused
from sheets.genesys.importer import equipment
from sheets.genesys.importer.collector import in_a_line
from sheets.genesys.importer.fitting import spelling
from sheets.genesys.packs.draft import GenesysDraft
from sheets.genesys.packs.tags import difficulty_called

_MOST = MOST_LISTED // 4
_KINDS = ("minion", "rival", "nemesis")
_SIDES = {"left": "port", "right": "starboard", "rear": "aft", "front": "forward", "fore": "forward"}
_RATED = {
    **dict.fromkeys(("terrifying", "fearsome"), (Effect(does=Does.FEARSOME), 5)),
    **dict.fromkeys(
        ("regeneration", "regenerate", "regenerates"), (Effect(does=Does.HEAL_WOUNDS, when=When.TURN), 99)
    ),
}
_ATTACK_PARTS = {
    "damage": "damage",
    "dam": "damage",
    "critical": "critical",
    "crit": "critical",
    "range": "range",
}


def split(text: str) -> list[str]:
    """At each comma, semicolon or line's end that is not in brackets."""
    parts, depth = [""], 0
    for letter in text:
        depth = max(depth + (letter in "([{") - (letter in ")]}"), 0)
        if letter == "\n" or (letter in ",;" and not depth):
            parts, depth = [*parts, ""], 0
        else:
            parts[-1] += letter
    return [each.strip(" .") for each in parts if each.strip(" .-–—")]


def _numbered(text: str) -> tuple[str, int | None]:
    """Parry 3, as its name and its number."""
    found = re.fullmatch(r"(.*?\S)[\s:]+([0-9]{1,3})", text)
    return (found[1], int(found[2])) if found else (text, None)


def _things(value: LooseJson) -> Iterator[LooseJson]:
    """A list's entries, or the parts of a line that lists them."""
    return (
        map(LooseJson, split(value.text(limits.ENTRY_TEXT))) if isinstance(value.value, str) else iter(value)
    )


def _name_and_note(thing: LooseJson) -> tuple[str, LooseJson]:
    """Of an object, or of a line such as "Flyer: can fly" or "Flyer (can fly)"."""
    if thing["name"].line():
        return thing["name"].line(), thing["description"]
    name, *note = re.split(r":\s|\s\((?=[^)]* [^)]* )", thing.line(limits.LINE), maxsplit=1)
    return LooseJson(name).line(), LooseJson(note[0].removesuffix(")") if note else "")


def written_attack(text: str) -> LooseJson:
    """As books have it: "Sword (Melee; Damage 6; Critical 2; Range Engaged; Defensive 1)"."""
    name, _, inside = text.removesuffix(")").partition("(")
    attack: dict[str, Any] = {"name": name, "qualities": []}
    for place, part in enumerate(split(inside)):
        word, _, rest = re.sub(r"[\[(:]", " ", part).partition(" ")
        if word.lower() in _ATTACK_PARTS:
            attack[_ATTACK_PARTS[word.lower()]] = rest.strip(" ])")
        elif part.lower() in VEHICLE_RANGES:
            attack["range"] = part
        elif place:
            attack["qualities"].append(part)
        else:
            attack["skill"] = part
    return LooseJson(attack)


@dataclass
class StatBlocks:
    draft: GenesysDraft
    markdown: Callable[[LooseJson], str]
    ability_texts: Mapping[str, LooseJson] = field(default_factory=dict)  # by the spelling of each name

    def adversary(self, name: str, source: LooseJson) -> None:
        draft, derived = self.draft, source["derived"] or source
        if not source["characteristics"]:
            raise Refused("it has no characteristics")
        kind = next((each for each in _KINDS if each in source["type"].line().lower()), "")
        if not kind:
            kind = "nemesis" if derived["strain"] else "rival"
            draft.warn(f"The file does not say what kind of adversary this is. It is read as a {kind}.")
        values: dict[str, Any] = {
            each.value: draft.required(source["characteristics"][each], each, 1, 6, 2)
            for each in Characteristic
        }
        pair = derived["defense"] or derived["defence"]
        both = list(pair) if isinstance(pair.value, list) else [pair["melee"], pair["ranged"]]
        melee, ranged, *_ = (*both, pair, pair)
        values |= {
            "kind": kind,
            "size": draft.number(source["size"], "the size of the group", 1, 20, 1)
            if kind == "minion"
            else 1,
            "soak": draft.required(derived["soak"], "soak", 0, 99, values["brawn"]),
            "wounds": draft.required(
                derived["wounds"], "the wound threshold", 1, 99, 5 if kind == "minion" else 10
            ),
            "strain": draft.required(derived["strain"], "the strain threshold", 1, 99, 10)
            if kind == "nemesis"
            else 10,
            "melee_defense": draft.number(melee, "melee defense", 0, 4),
            "ranged_defense": draft.number(ranged, "ranged defense", 0, 4),
            "ranks": dict(self._ranks(source["skills"], minion=kind == "minion")),
            "kit": (*self._weapons(source), *self._gear(source["gear"])),
            "spells": tuple(self._spells(source["spells"])),
            **{each: in_a_line(self.markdown(source["motivations"][each]), 600) for each in SECRETS},
        }
        self._add(name, source, values | self._powers(source, values["brawn"]))

    def vehicle(self, name: str, source: LooseJson) -> None:
        draft = self.draft
        control = source["controlSkill"] or source["skill"]
        skill = control["name"].line() or control.line()
        if not skill:
            draft.warn("It names no control skill, so it uses Operating.")
        defense = draft.number(source["defense"], "defense", 0, 4)
        crew = sum(map(int, re.findall(r"[0-9]{1,4}", source["complement"].line().replace(",0", "0"))))
        hull, strain = (
            source["htt"] or source["hullTraumaThreshold"],
            source["sst"] or source["systemStrainThreshold"],
        )
        values = {
            "kind": "vehicle",
            "soak": draft.number(source["armor"], "armor", 0, 99),
            "wounds": draft.required(hull, "the hull trauma threshold", 1, 99, 10),
            "strain": draft.required(strain, "the system strain threshold", 1, 99, 10),
            "melee_defense": defense,
            "ranged_defense": defense,
            "top_speed": draft.required(source["maxSpeed"], "top speed", 0, 5, 3),
            "handling": draft.number(source["handling"], "handling", -5, 5),
            "control_skill": draft.skill(skill or "Operating").id,
            "crew": draft.clamp(crew or 1, "the crew", 1, 9_999),
            "passengers": draft.number(source["passengers"], "the number of passengers", 0, 9_999),
            "cargo": draft.number(source["encumbranceCapacity"], "cargo", 0, 9_999),
            "kit": tuple(self._weapons(source, mounted=True)),
        }
        values |= self._powers(source, 0) | {
            "silhouette": draft.required(source["silhouette"], "silhouette", 0, 10, 2)
        }
        facts = (
            f"{each.capitalize()}: {source[each].line()}."
            for each in ("price", "rarity", "consumables")
            if source[each].line()
        )
        self._add(name, source, values, " ".join(facts))

    def _add(self, name: str, source: LooseJson, values: dict[str, Any], more: str = "") -> None:
        """The file's defenses count the weapons in hand, and an entry's do not."""
        draft = self.draft
        text = "\n\n".join(
            filter(None, (self.markdown(source["description"]), self.markdown(LooseJson(more))))
        )
        entry = Adversary.model_validate(
            values | {"id": draft.new_id("adversary", name), "name": name} | draft.described(text)
        )
        hero = hero_from(entry, draft.index.catalogue)
        for side in ("melee", "ranged"):
            total = getattr(entry, f"{side}_defense")
            from_weapons = hero.defense(melee=side == "melee").value - total
            if from_weapons > total:
                draft.warn(
                    f"Its weapons in hand make its {side} defense {from_weapons}, where the file has {total}."
                )
            entry = entry.model_copy(update={f"{side}_defense": max(total - max(from_weapons, 0), 0)})
        draft.add(entry, source)

    def _ranks(self, skills: LooseJson, *, minion: bool) -> Iterator[tuple[str, int]]:
        draft = self.draft
        for key, each in draft.few(
            skills.items() or (("", each) for each in _things(skills)), "skills", _MOST
        ):
            written, number = _numbered(each.line())
            name = LooseJson(key).line() or each["name"].line() or written
            given = each["ranks"] or (each if key else LooseJson(number))
            ranks = 1 if minion else draft.required(given, f"the rank in {name}", 0, 5, 1)
            if name and ranks:
                yield draft.skill(name, each).id, ranks

    def _weapons(self, source: LooseJson, *, mounted: bool = False) -> Iterator[Kit]:
        draft = self.draft
        for each in draft.few(_things(source["weapons"]), "weapons", _MOST):
            stats = written_attack(each.line(limits.LINE)) if isinstance(each.value, str) else each
            name = stats["name"].line()
            if not stats.has("damage") and (stocked := equipment.stocked(draft, "weapon", name)):
                yield Kit(gear=stocked)
                continue
            if not name:
                draft.warn("A weapon with no name is called Attack.")
            name = name or "Attack"
            given = equipment.damage_of(draft, name, stats["damage"])
            given |= equipment.wielded(
                draft, stats["skill"]["name"].line() or stats["skill"].line(), stats["range"]
            )
            text = self.markdown(stats["details"])
            gear = equipment.described(draft, "weapon", name, stats, text, None, id="custom", **given)
            yield Kit(gear=self._mounted(gear, stats["fireArc"]) if mounted else gear)

    def _mounted(self, gear: Gear, written: LooseJson) -> Gear:
        words = (_SIDES.get(each, each) for each in re.findall(r"[a-z]+", written.line().lower()))
        arcs = [each for each in words if each in ARCS] or ["all"]
        if len(arcs) > 1:
            self.draft.warn(f"A weapon has one arc here, so {gear.name} has {arcs[0]}, of {listed(arcs)}.")
        qualities = read_qualities(gear.qualities)
        rest = tuple(each for each in qualities if folded(each.quality.name) != "personalscale")
        changes = {"arc": arcs[0], "personal_scale": rest != qualities, "qualities": write_qualities(rest)}
        return gear.model_copy(update=changes)

    def _gear(self, listed_gear: LooseJson) -> Iterator[Kit]:
        """Armor is told by its numbers, which the totals already count."""
        for each in self.draft.few(_things(listed_gear), "pieces of gear", _MOST):
            line = in_a_line(self.markdown(each["name"] or each), limits.LINE).rstrip(".")
            name, *notes = re.split(r":\s|\s\(", line, maxsplit=1)
            soak, defense = (
                re.search(rf"\+([0-{most}]) {word}", line, re.IGNORECASE)
                for word, most in (("soak", 9), ("defen[sc]e", 4))
            )
            if name.strip():
                yield Kit(
                    gear=Gear(
                        id="custom",
                        name=LooseJson(name).line(),
                        summary=line if notes or len(name) > limits.NAME else "",
                        kind="armor" if soak or defense else "gear",
                        soak=int(soak[1]) if soak else 0,
                        defense=int(defense[1]) if defense else 0,
                    )
                )

    def _spells(self, magic: LooseJson) -> Iterator[KnownSpell]:
        """Each is a check at the difficulty that its description names."""
        draft = self.draft
        usual = next((each["name"].line() or each.line() for each in magic["skills"]), "")
        for each in draft.few(magic["spells"], "spells", _MOST):
            name, description = each["name"].line(), each["description"]
            written = description.text() or " ".join(
                part.text() for part in draft.few(description, "paragraphs")
            )
            check = re.search(r"\{@difficulty (\w+)\|?([^|}]*)", written)
            level, skill = (
                difficulty_called(check[1]) if check else None,
                draft.known_skill(check[2] if check else ""),
            )
            if not name:
                continue
            if level is None:
                draft.warn(f"The spell {name} names no difficulty, and was made Average.")
            draft.warn("Its spells are plain checks: the table plays what they do.")
            yield KnownSpell(
                name=name,
                skill=(skill if skill and skill.group == "magic" else draft.skill(usual or "Arcana")).id,
                difficulty=2 if level is None else level,
                summary=in_a_line(self.markdown(description).replace("\n\n", " "), 600),
            )

    def _powers(self, source: LooseJson, brawn: int) -> dict[str, Any]:
        """Its talents and abilities, some of which are numbers of the stat block here."""
        draft, values = self.draft, dict[str, Any]()
        talents: list[KnownTalent] = []
        abilities: dict[str, Ability] = {}
        for title in ("talents", "abilities"):
            for thing in draft.few(_things(source[title]), title, _MOST):
                name, note = _name_and_note(thing)
                plain, number = _numbered(name.replace("$", ""))
                number = thing["ranks"].number() or number
                if folded(plain) in ("adversary", "silhouette"):
                    most = 5 if folded(plain) == "adversary" else 10
                    values[folded(plain)] = draft.required(
                        LooseJson(number), f"the number of {plain}", 0, most, 1
                    )
                    if "$" in name:
                        draft.warn(
                            f"“{name}” looks like a slip in the file, "
                            f"and is read as {plain} {values[folded(plain)]}."
                        )
                elif title == "talents" and (talent := draft.index.named(Talent, plain)):
                    ranks = draft.clamp(number or 1, f"the rank of {plain}", 1, 9 if talent.ranked else 1)
                    talents += [KnownTalent(key=talent.id)] * ranks
                elif name:
                    abilities[id_for(name)] = self._ability(name, note, brawn)
        if texts := [each.name for each in abilities.values() if not each.effects]:
            draft.warn(f"Only text, until given effects: {listed(texts)}.")
        return values | {"talents": tuple(talents[:MOST_LISTED]), "abilities": tuple(abilities.values())}

    def _ability(self, name: str, note: LooseJson, brawn: int) -> Ability:
        draft, (plain, number) = self.draft, _numbered(name)
        written = note or self.ability_texts.get(spelling(name)) or self.ability_texts.get(spelling(plain))
        text, own = self.markdown(written or LooseJson()), {"id": id_for(name), "name": name}
        if ours := draft.shipped.named(Ability, name):
            return ours.model_copy(update=own | draft.described(text, ours) | {"settings": (), "page": None})
        effects: tuple[Effect, ...] = ()
        if number and folded(plain) in _RATED:
            effect, most = _RATED[folded(plain)]
            effects = (effect.times(draft.clamp(number, plain, 1, most)),)
        elif number and folded(plain) == "encumbrancecapacity" and number != 5 + brawn:
            effects = (Effect(does=Does.ENCUMBRANCE_THRESHOLD).times(number - 5 - brawn),)
        return draft.ability(name, text, effects=effects).model_copy(update=own)
