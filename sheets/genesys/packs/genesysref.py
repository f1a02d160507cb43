"""A GenesysRef book or fan setting."""

import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from campaign.inputs import limits
from campaign.inputs.loose import LooseJson, folded
from rules.genesys.catalogue import SHIPPED
from rules.genesys.effects import Characteristic, Effect
from rules.genesys.entries import (
    GEAR_KINDS,
    VEHICLE_RANGES,
    Ability,
    Archetype,
    Attachment,
    Gear,
    MagicAction,
    MagicEffect,
    Skill,
)
from rules.genesys.items import usual_hard_points
from rules.genesys.kinds import KINDS
from rules.genesys.qualities import QUALITIES
from rules.genesys.words import Does, Lasts, Per, Who
from rules.packs import Pack
from rules.reasons import counted
from rules.reference import listed
from rules.refusal import Refused
from sheets.genesys.importer import equipment
from sheets.genesys.importer.collector import in_a_line, one_of
from sheets.genesys.importer.fitting import spelling
from sheets.genesys.packs import tags
from sheets.genesys.packs.draft import GenesysDraft
from sheets.genesys.packs.stat_blocks import StatBlocks

_LINKED = {
    "skill": "skill",
    "talent": "talent",
    "career": "career",
    "archetype": "archetype",
    "spell": "action",
}
_READ_WITH_OTHERS = ("meta", "schema", "adversaryability", "quality")
_QUALITIES = {folded(each.name): each.id for each in QUALITIES.values()}
_SKILL_DICE = {"setback": Does.SETBACK, "boost": Does.BOOST}


def recognises(document: LooseJson) -> bool:
    return bool(document["_meta"]["source"])


def read(document: LooseJson) -> Pack:
    return _Book(document).read()


def _name(thing: LooseJson) -> str:
    """Of an entry, or of a reference to one."""
    return thing["name"].line() or thing.line()


def _kind_of_gear(source: LooseJson) -> str:
    return one_of(source["type"], ("weapon", "armor", "attachment")) or "gear"


class _Book:
    def __init__(self, document: LooseJson) -> None:
        self._document, self.draft = document, GenesysDraft()
        self._kinds = {(tag, name): kind for tag, kind in _LINKED.items() for name in self._by_name(tag)}
        self._kinds |= {("gear", name): _kind_of_gear(each) for name, each in self._by_name("gear").items()}
        self._qualities = self._by_name("quality")
        texts = {name: each["description"] for name, each in self._by_name("adversaryAbility").items()}
        self._blocks = StatBlocks(self.draft, self._markdown, texts)

    def _by_name(self, title: str) -> dict[str, LooseJson]:
        return {spelling(_name(each)): each for each in islice(self._document[title], limits.PACK_ENTRIES)}

    def _link(self, tag: str, name: str) -> str:
        if tag == "quality":
            return f"quality-{_QUALITIES[folded(name)]}" if folded(name) in _QUALITIES else ""
        for kind in GEAR_KINDS if tag == "gear" else filter(None, [_LINKED.get(tag)]):
            if ours := self.draft.shipped.named(KINDS[kind], name, kind):
                return f"{kind}-{ours.id}"
        its_kind = self._kinds.get((tag, spelling(name)))
        return f"{its_kind}-{self.draft.new_id(its_kind, name)}" if its_kind else ""

    def _markdown(self, description: LooseJson) -> str:
        return tags.as_markdown(description, self._link)

    def _text(self, source: LooseJson, *more: str) -> str:
        return "\n\n".join(filter(None, (self._markdown(source["description"]), *more)))

    def _headed(self, title: str, value: LooseJson) -> str:
        return (
            self._markdown(LooseJson({"title": title, "items": [each.value for each in islice(value, 20)]}))
            if value
            else ""
        )

    def read(self) -> Pack:
        draft, about = self.draft, self._document["_meta"]["source"]
        pack = draft.pack
        pack.id, pack.name, pack.revision = (
            about["json"].line(),
            about["full"].line() or about.line(),
            about["version"].line(),
        )
        pack.author = LooseJson(", ".join(each.line() for each in islice(about["authors"], 9))).line()
        # In an order in which each finds what it names.
        readers: dict[str, Callable[[str, LooseJson], object]] = {
            "skill": self._skill,
            "talent": self._talent,
            "archetypeAbility": self._archetype_ability,
            "archetype": self._archetype,
            "career": self._career,
            "gear": self._gear,
            "optionFeature": self._option,
            "spell": self._spell,
            "vehicle": self._blocks.vehicle,
            "adversary": self._blocks.adversary,
        }
        for title, read_one in readers.items():
            for where, name, source in draft.each_in(f"“{title}”", self._document[title]):
                with draft.reading(where, name):
                    read_one(name, source)
        read_lists = {*map(folded, readers), *_READ_WITH_OTHERS}
        for title, rest in self._document.items()[: limits.LIST]:
            if folded(title) not in read_lists and (names := [_name(each) for each in islice(rest, 8)]):
                pack.warnings.append(
                    f"A pack has no place for “{title[:40]}”, so these are left out: {listed(names)}."
                )
        return pack

    def _skill(self, name: str, source: LooseJson) -> None:
        draft = self.draft
        skill, guess = draft.new_skill(name, source)
        text = self._text(
            source,
            self._headed("Use it to", source["shouldUse"]),
            self._headed("But not to", source["shouldNotUse"]),
        )
        changes = draft.described(text)
        if guess:
            draft.warn(guess)
        if skill.group == "magic" and not draft.shipped.named(Skill, name):
            changes["casts_as"] = self._nearest_magic({folded(_name(each)) for each in source["spells"]})
        draft.add(skill.model_copy(update=changes), source)

    def _nearest_magic(self, actions: set[str]) -> str:
        def differences(skill: Skill) -> int:
            return sum((skill.id in each.check_skills) != (each.id in actions) for each in SHIPPED.action)

        nearest = min((each for each in SHIPPED.skill if each.group == "magic"), key=differences)
        self.draft.warn(
            f"It has the actions and effects of {nearest.name}, whose list is the nearest to its own."
        )
        return nearest.id

    def _talent(self, name: str, source: LooseJson) -> None:
        draft = self.draft
        tier, ranked = draft.required(source["tier"], "the tier", 1, 5, 1), source["ranked"].flag()
        talent = draft.talent(
            name, self._text(source), tier, ranked=ranked, activation=source["activation"].line()
        )
        draft.add(talent, source)

    def _archetype_ability(self, name: str, source: LooseJson) -> Ability:
        draft = self.draft
        words = " ".join(each.line() for each in islice(source["tags"], 20))
        use = (
            re.search(r"\b(incidental( \(out of turn\))?|(?<!free )maneuver|action)", words)
            if "active" in words
            else None
        )
        effects = [Effect(does=Does.SILHOUETTE, amount=-1)] if folded(name) == "small" else []
        ability = draft.ability(name, self._text(source), use[0] if use else "", effects)
        if "(" in name and (ours := draft.shipped.named(Ability, name.partition("(")[0])):
            draft.warn(f"It is taken to do what {ours.name} does.")
            ability = ours.model_copy(
                update=ability.model_dump(include={"id", "name", "summary", "text", "page"})
            )
        return draft.add(ability, source)

    def _archetype(self, name: str, source: LooseJson) -> None:
        draft = self.draft
        if not source["characteristics"]:
            raise Refused("it has no characteristics")
        values: dict[str, Any] = {
            **{
                each.value: draft.required(source["characteristics"][each], each, 1, 5, 2)
                for each in Characteristic
            },
            "wounds": draft.required(source["wt"], "the wound threshold", 1, 50, 10),
            "strain": draft.required(source["st"], "the strain threshold", 1, 50, 10),
            "xp": draft.required(source["xp"], "starting XP", 0, 2000, 100),
            "power": " ".join(dict.fromkeys(self._powers(source["abilities"]))),
            **draft.described(self._text(source, self._markdown(source["skills"]["description"]))),
        }
        archetype = Archetype.model_validate(values | {"id": draft.new_id("archetype", name), "name": name})
        draft.add(self._with_skills(archetype, source["skills"]), source)

    def _powers(self, abilities: LooseJson) -> Iterator[str]:
        draft = self.draft
        for each in draft.few(abilities, "abilities", 20):
            if known := draft.index.named(Ability, _name(each)):
                yield known.id
            elif _name(each):
                if not each["description"]:
                    draft.warn(f"{_name(each)} is described in another book, so it comes as a name alone.")
                yield self._archetype_ability(_name(each), each).id

    def _with_skills(self, archetype: Archetype, free: LooseJson) -> Archetype:
        """A choice is among the skills that it lists or, if it lists only words, among any."""
        draft = self.draft
        names = [name for each in draft.few(free["skills"], "skills", 40) if (name := _name(each))]
        each_has = draft.number(free["ranksEach"], "the ranks in each free skill", 0, 2, 1)
        if not free["choice"].flag():
            return draft.with_free_ranks(archetype, {draft.skill(name).id: each_has for name in names})
        picks = draft.number(free["ranksTotal"], "the number of free ranks", 0, 6 * (each_has or 1), 1) // (
            each_has or 1
        )
        among = tuple(dict.fromkeys(skill.id for skill in map(draft.known_skill, names) if skill))
        if not among and "career" not in " ".join(names):
            where = "any that have no rank" if each_has > 1 else "those outside the career"
            draft.warn(
                f"Its free ranks go in {counted(picks, 'skill')} among {where}. Check that against its text."
            )
        return archetype.model_copy(update={"picks": picks, "pick_from": among, "pick_ranks": each_has or 1})

    def _career(self, name: str, source: LooseJson) -> None:
        draft = self.draft
        skills = [
            draft.skill(_name(each)).id for each in draft.few(source["skills"], "skills", 20) if _name(each)
        ]
        text = self._text(source, self._headed("Starting gear", source["startingGear"]["gear"]))
        draft.add_career(name, text, skills, source)

    def _price(self, source: LooseJson) -> int:
        if source["price"].number() is None:
            self.draft.warn("It has no price, so it costs 0 here. Stop offering it, or give it one.")
            return 0
        return self.draft.number(source["price"], "the price", 0, 10**9)

    def _gear(self, name: str, source: LooseJson) -> None:
        draft, kind = self.draft, _kind_of_gear(source)
        if kind == "attachment":
            return self._attachment(name, source)
        stats = {key: source[key].value for key in ("rarity", "critical", "range", "defense")}
        stats |= {key: self._leading_number(source[key], key) for key in ("soak", "encumbrance")}
        stats |= {"price": self._price(source), "qualities": source["special"].value or []}
        known = equipment.stocked(draft, kind, name)
        given: dict[str, Any] = {"effects": tuple(self._modifiers(source))}
        if kind == "weapon":
            given |= equipment.damage_of(draft, name, source["damage"])
            given |= equipment.wielded(draft, _name(source["skill"]), source["range"])
        elif folded(source["type"].line()) == "implement":
            given |= {"implement": True, "damage": draft.number(source["damage"], "the damage", 0, 99)}
        elif folded(source["type"].line()) == "cybernetic" and not known:
            given["implant"] = "other"
        if kind == "armor" and isinstance(source["soak"].value, str) and source["soak"].line()[:1].isdigit():
            draft.warn("Its soak has no plus sign in the file. Here it is added to Brawn.")
        own = (self._qualities.get(spelling(_name(each))) for each in islice(source["special"], 20))
        text = self._text(
            source,
            *(
                self._markdown(LooseJson({"title": _name(each), "entries": each["description"].value}))
                for each in own
                if each
            ),
        )
        gear = equipment.described(draft, kind, name, LooseJson(stats), text, known, **given)
        draft.add(self._with_hard_points(gear, source["hardPoints"]), source)
        return None

    def _leading_number(self, value: LooseJson, label: str) -> object:
        """As in "+2 (Rad 2)" or "0-4"."""
        found = re.match(r"[+-]?[0-9]{1,4}", value.line())
        if value.number() is not None or not found:
            return value.value
        self.draft.warn(
            f"Its {label} is “{in_a_line(self._markdown(value), 60)}” in the file, "
            f"and was set to {int(found[0])}."
        )
        return int(found[0])

    def _modifiers(self, source: LooseJson) -> Iterator[Effect]:
        for each in self.draft.few(source["modifiers"], "modifiers", 20):
            skill, marks = self.draft.known_skill(_name(each)), self._markdown(each["value"])
            dice = re.fullmatch(r"(\[(setback|boost)\])+", marks)
            if skill and dice:
                yield Effect(does=_SKILL_DICE[dice[2]], amount=marks.count("["), skills=(skill.id,))
            else:
                self.draft.warn(f"Its modifier to {_name(each) or 'something'} is left out.")

    def _with_hard_points(self, gear: Gear, written: LooseJson) -> Gear:
        usual = usual_hard_points(gear)
        more = self.draft.number(written, "the number of hard points", 0, 20, usual) - usual
        if not more or gear.kind == "gear" or any(each.does is Does.HARD_POINTS for each in gear.effects):
            return gear
        effect = Effect(does=Does.HARD_POINTS, amount=more, who=Who.ITEM, per=Per.ONCE.value)
        return gear.model_copy(update={"effects": (*gear.effects, effect)})

    def _attachment(self, name: str, source: LooseJson, **given: object) -> None:
        draft, suits = self.draft, source["class"].line().lower()
        values = {"id": draft.new_id("attachment", name), "name": name, **draft.described(self._text(source))}
        if not draft.shipped.named(Attachment, name):
            given = given or {
                "price": self._price(source),
                "points": draft.required(source["hardPoints"], "the number of hard points", 0, 9, 1),
            }
        given |= {
            "suits": next((each for each in ("weapon", "armor") if each in suits), ""),
            "rarity": draft.number(source["rarity"], "the rarity", 0, 10),
        }
        draft.add(Attachment.model_validate(values | given), source)

    def _option(self, name: str, source: LooseJson) -> None:
        kind = folded(source["type"].line())
        if kind == "attachment":
            self._attachment(name, source)
        elif kind in ("craftmanship", "craftsmanship"):
            self._attachment(name, source, craftsmanship=True)
        elif kind == "heroicability":
            upgrade = folded(source["class"].line()) == "upgrade"
            title = f"{name[:90]} (heroic {'upgrade' if upgrade else 'ability'})"
            self.draft.add(
                self.draft.ability(title, self._text(source), "" if upgrade else "incidental"), source
            )
        else:
            raise Refused(f"a pack has no place for an option of the type “{source['type'].line(40)}”")

    def _spell(self, name: str, source: LooseJson) -> None:
        draft = self.draft
        ours, level = (
            draft.shipped.named(MagicAction, name, "action"),
            tags.difficulty_called(source["difficulty"].line()),
        )
        if level is None and not ours:
            draft.warn("It names no difficulty, and was made Easy.")
        text = self._text(source, *(self._markdown(source[each]) for each in ("narrative", "structured")))
        action = MagicAction.model_validate(
            {
                "id": draft.new_id("action", name),
                "name": name,
                "magic": True,
                "difficulty": 1 if level is None else level,
                "check_skills": [
                    draft.skill(_name(each)).id for each in islice(source["skills"], 20) if _name(each)
                ],
                "reach": one_of(source["range"], VEHICLE_RANGES),
                "lasts": Lasts.CONCENTRATION if source["concentration"].flag() else Lasts.INSTANT,
                **draft.described(text),
            }
        )
        if not ours:
            draft.warn("It is cast at the right difficulty, and the table plays what it does.")
        key = ours.id if ours else action.id
        has = {spelling(each.name) for each in SHIPPED.effect if key in each.actions}
        for each in draft.few(source["additionalEffects"], "effects", 40):
            if _name(each) and spelling(_name(each)) not in has:
                has.add(spelling(_name(each)))
                harder = draft.required(each["difficultyMod"], f"the difficulty of {_name(each)}", 0, 5, 1)
                values = {
                    "id": draft.new_id("effect", f"{key} {_name(each)}"),
                    "name": _name(each),
                    "magic": True,
                }
                values |= {"actions": [key], "difficulty": harder, **draft.described(self._text(each))}
                draft.add(MagicEffect.model_validate(values))
        draft.add(action, source)
