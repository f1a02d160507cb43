"""A sheet being pieced together from another tool's file, with a warning for each guess or omission."""

import hashlib
from collections.abc import Iterable
from itertools import islice
from typing import Any, TypeVar

from campaign.inputs import limits
from campaign.inputs.loose import LooseJson, folded
from rules.genesys.catalogue import E
from rules.genesys.effects import Characteristic, Effect
from rules.genesys.entries import SKILL_GROUPS, Entry, Gear, Skill, Talent
from rules.genesys.growth import MAX_RATING
from rules.genesys.hero import Hero
from rules.genesys.injuries import Injury
from rules.genesys.items import Carry
from sheets.characters.importing import Importable
from sheets.genesys.importer.figures import hero_of
from sheets.genesys.importer.fitting import CatalogueIndex, kind_of, spelling
from sheets.genesys.importer.importables import Story, importable_of
from sheets.genesys.importer.portable import (
    Custom,
    PortableInjury,
    PortableItem,
    PortableSheet,
    PortableSkill,
    PortableTalent,
    PortableXp,
)
from sheets.genesys.sheet.numbers import NUMBERS

_OTHER_SPELLINGS = {"skullduggery": "skulduggery"}

T = TypeVar("T")


def one_of(value: LooseJson, options: Iterable[str]) -> str:
    return next((each for each in options if folded(each) == folded(value.line())), "")


def own_id(kind: str, name: str) -> str:
    """The same for the same name, so that two characters of one file share an entry."""
    return "own-" + hashlib.sha256(f"{kind}:{spelling(name)}".encode()).hexdigest()[:12]


class Draft:
    def __init__(self, name: LooseJson, index: CatalogueIndex) -> None:
        self.index, self.name = index, name.line() or "Unnamed"
        self.warnings = [] if name.line() else ["The file gives no name, so this one is called Unnamed."]
        self.values: dict[str, Any] = dict.fromkeys(Characteristic, 2) | {"wound_base": 10, "strain_base": 10}
        self.look = ""
        self.notes: list[str] = []
        self.ranks: dict[str, int] = {}
        self.career: set[str] = set()
        self.talents: list[PortableTalent] = []
        self.ledger: list[PortableXp] = []
        self._items: list[PortableItem] = []
        self._injuries: list[PortableInjury] = []
        self._custom: dict[str, Entry] = {}

    def warn(self, text: str) -> None:
        self.warnings.append(text)

    def clamp(self, number: int, label: str, low: int, high: int) -> int:
        kept = min(max(number, low), high)
        if kept != number:
            shown = f"{number:,}" if abs(number) < 10**15 else "out of range"
            self.warn(f"{label[:1].upper()}{label[1:]} is {shown} in the file, and was set to {kept:,}.")
        return kept

    def number(self, value: LooseJson, label: str, low: int, high: int, default: int = 0) -> int:
        number = value.number()
        if number is None and value and value.line() not in ("-", "–"):
            self.warn(
                f"{label[:1].upper()}{label[1:]} is not a number in the file, and was set to {default}."
            )
        return default if number is None else self.clamp(number, label, low, high)

    def set_number(self, field: str, value: LooseJson) -> None:
        span = NUMBERS[field]
        self.values[field] = self.number(value, span.label, span.low, span.high, self.values.get(field, 0))

    def set_total(self, field: str, number: int) -> None:
        span = NUMBERS[field]
        self.values[field] = self.clamp(number, span.label, span.low, span.high)

    def few(self, rows: Iterable[T], what: str, most: int = limits.LIST) -> list[T]:
        kept = list(islice(rows, most + 1))
        if len(kept) > most:
            self.warn(f"Only the first {most:,} {what} were read.")
        return kept[:most]

    def summary(self, value: LooseJson) -> str:
        return " ".join(value.prose(limits.LINE).split())

    def set_motivation(self, facet: str, name: LooseJson, description: LooseJson) -> None:
        text = ": ".join(filter(None, (name.line(), self.summary(description))))
        self.values[facet] = text[: limits.LINE]

    def set_look(self, details: LooseJson) -> None:
        labels = ("gender", "age", "height", "build", "hair", "eyes")
        parts = [f"{each.capitalize()}: {details[each].line()}" for each in labels if details[each].line()]
        features = self.summary(details["features"]) or self.summary(details["notableFeatures"])
        self.look = ". ".join(filter(None, (*parts, features)))[: limits.LINE]

    def keep(self, entry: E, warning: str = "") -> E:
        """As one of the campaign's own."""
        if entry.id not in self._custom:
            self._custom[entry.id] = entry
            if not self.values.get("kind") or isinstance(entry, Skill):
                what = "item" if isinstance(entry, Gear) else kind_of(entry)
                self.warn(
                    f"{entry.name} is not in the catalogue, so it is a custom {what}. {warning}".strip()
                )
        return entry

    def skill(self, name: str, details: LooseJson | None = None) -> Skill:
        """The campaign's form of a skill, or a new one."""
        details, catalogue = details or LooseJson(), self.index.catalogue
        known = self.index.named(Skill, name) or self.index.named(
            Skill, _OTHER_SPELLINGS.get(folded(name), "")
        )
        if known:
            if not catalogue.offers("skill", known.id) and catalogue.offers("skill", known.otherwise):
                return catalogue.skill(known.otherwise)
            return known
        if isinstance(kept := self._custom.get(own_id("skill", name)), Skill):
            return kept
        # "Knowledge (Lore)" is most likely a kind of Knowledge.
        parent = self.index.named(Skill, name.split()[0])
        stated = one_of(details["characteristic"], Characteristic)
        characteristic = stated or (parent.characteristic if parent else Characteristic.INTELLECT)
        group = one_of(details["category"] or details["type"], SKILL_GROUPS)
        entry = {
            "id": own_id("skill", name),
            "name": name,
            "characteristic": characteristic,
            "group": group or (parent.group if parent else "general"),
            "summary": self.summary(details["description"]),
        }
        guess = "" if stated else f"Its characteristic is a guess: {characteristic.capitalize()}."
        return self.keep(Skill.model_validate(entry), guess)

    def train(self, name: str, ranks: int, details: LooseJson | None = None) -> Skill:
        """Where two of the file's skills are one here, the higher counts."""
        skill, theirs = self.skill(name, details), self.index.named(Skill, name)
        if ranks and theirs and theirs != skill:
            self.warn(f"This campaign has no {theirs.name}, so its ranks count as {skill.name}.")
        ranks = self.clamp(ranks, skill.name, 0, MAX_RATING)
        self.ranks[skill.id] = max(ranks, self.ranks.get(skill.id, 0))
        return skill

    def talent(
        self, name: str, details: LooseJson, tier: int, *, ranked: bool, effects: Iterable[Effect] = ()
    ) -> Talent:
        if known := self.index.named(Talent, name):
            return known
        entry = Talent(
            id=own_id("talent", name),
            name=name,
            tier=self.number(details["tier"], f"the tier of {name}", 1, 5, tier),
            ranked=ranked or details["ranked"].flag(),
            summary=self.summary(details["description"]),
            effects=tuple(effects),
        )
        return self.keep(entry, "" if entry.effects else "It changes no number until it is given modifiers.")

    def learn(self, talent: Talent, choice: str = "") -> int:
        """Add one rank. Gives the rank reached, or 0 if there is no room for it."""
        held = sum(each.key == talent.id for each in self.talents)
        if held and not talent.ranked:
            self.warn(f"{talent.name} has no ranks, so it is taken once.")
        elif len(self.talents) >= limits.LIST:
            self.warn(f"Only the first {limits.LIST} ranks of talents were read.")
        else:
            self.talents.append(PortableTalent.model_validate({"key": talent.id, "choice": choice}))
            return held + 1
        return 0

    def hold(self, gear: Gear, carry: Carry, quantity: LooseJson, condition: int = 0) -> None:
        if gear.kind == "armor" and carry is Carry.WORN and any(each.worn_armor for each in self._items):
            self.warn(f"Only one armor is worn at a time, so {gear.name} is carried.")
            carry = Carry.CARRIED
        number = self.number(quantity, f"the quantity of {gear.name}", 0, 999, 1)
        self._items.append(PortableItem(gear=gear, carry=carry, quantity=number, condition=condition))

    def suffer(self, rule: Injury, *, shipped: bool = True) -> None:
        """What an injury does as it is suffered has already happened."""
        if rule.kills:
            self.warn(f"The critical injury “{rule.name}” is left out. The sheet can mark them dead.")
            return
        if rule.needs:
            self.warn(
                f"The file does not say which {rule.needs} {rule.name} affects. Choose it on the sheet."
            )
        lasts = not shipped or rule.needs or (rule.lasting and rule.awaits != "turn")
        self._injuries.append(
            PortableInjury(
                key=rule.id if shipped else "",
                name=rule.name,
                severity=rule.severity,
                summary="" if shipped else rule.summary,
                state="active" if lasts else "over",
            )
        )

    def book(self, amount: int, text: str, bought: str = "") -> None:
        if amount:
            self.ledger.append(PortableXp(amount=amount, text=text, bought=bought))

    def settle_xp(self) -> None:
        """A ledger adds up to the unspent XP, which is never below 0."""
        left = sum(each.amount for each in self.ledger)
        if left < 0:
            self.warn(f"XP is overspent by {-left:,}. Everything bought is kept, with 0 left to spend.")
        self.set_total("xp", max(left, 0))
        correction = self.values["xp"] - left
        if abs(correction) > NUMBERS["xp"].high:
            self.ledger.clear()
            self.warn("The XP history is far out of balance, and is left out.")
            self.book(self.values["xp"], "Unspent on import")
        else:
            self.book(correction, "Evened out on import")

    def _sheet(self) -> PortableSheet:
        own = self._custom.values()
        return PortableSheet(
            **self.values,
            skills=tuple(
                PortableSkill(key=key, ranks=self.ranks.get(key, 0), career=key in self.career)
                for key in sorted({*self.career, *(key for key, ranks in self.ranks.items() if ranks)})
            ),
            talents=tuple(self.talents),
            ledger=tuple(self.ledger),
            items=tuple(self._items),
            injuries=tuple(self._injuries),
            custom=Custom(
                skills=tuple(each for each in own if isinstance(each, Skill)),
                talents=tuple(each for each in own if isinstance(each, Talent)),
                gear=tuple(each for each in own if isinstance(each, Gear)),
            ),
        )

    def hero(self) -> Hero:
        return hero_of(self.name, self._sheet(), self.index.catalogue)

    def importable(self) -> Importable:
        story = Story(self.look, "\n\n".join(filter(None, self.notes))[: limits.NOTE])
        return importable_of(self.name, self._sheet(), self.index, story, self.warnings)
