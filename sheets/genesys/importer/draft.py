"""A sheet being pieced together from another tool's file, with a warning for each guess or omission."""

import hashlib
from typing import Any

from campaign.inputs import limits
from campaign.inputs.loose import LooseJson
from rules.genesys.catalogue import E
from rules.genesys.effects import Characteristic
from rules.genesys.entries import Ability, Entry, Gear, Skill, Talent
from rules.genesys.growth import MAX_RATING
from rules.genesys.hero import Hero
from rules.genesys.injuries import Injury
from rules.genesys.items import Carry
from sheets.characters.importing import Importable
from sheets.genesys.importer.collector import Collector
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


def own_id(kind: str, name: str) -> str:
    """The same for the same name, so that two characters of one file share an entry."""
    return "own-" + hashlib.sha256(f"{kind}:{spelling(name)}".encode()).hexdigest()[:12]


class Draft(Collector):
    def __init__(self, name: LooseJson, index: CatalogueIndex) -> None:
        super().__init__(index)
        self.name = name.line() or "Unnamed"
        if not name.line():
            self.warn("The file gives no name, so this one is called Unnamed.")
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

    def new_id(self, kind: str, name: str) -> str:
        return own_id(kind, name)

    def set_number(self, field: str, value: LooseJson) -> None:
        span = NUMBERS[field]
        self.values[field] = self.number(value, span.label, span.low, span.high, self.values.get(field, 0))

    def set_total(self, field: str, number: int) -> None:
        span = NUMBERS[field]
        self.values[field] = self.clamp(number, span.label, span.low, span.high)

    def set_motivation(self, facet: str, name: LooseJson, description: str) -> None:
        text = ": ".join(filter(None, (name.line(), " ".join(description.split()))))
        self.values[facet] = text[: limits.LINE]

    def set_look(self, details: LooseJson) -> None:
        labels = ("gender", "age", "height", "build", "hair", "eyes")
        parts = [f"{each.capitalize()}: {details[each].line()}" for each in labels if details[each].line()]
        features = " ".join((details["features"].text() or details["notableFeatures"].prose()).split())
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

    def train(self, name: str, ranks: int, details: LooseJson | None = None) -> Skill:
        """Where two of the file's skills are one here, the higher counts."""
        skill, theirs = self.skill(name, details), self.index.named(Skill, name)
        if ranks and theirs and theirs != skill:
            self.warn(f"This campaign has no {theirs.name}, so its ranks count as {skill.name}.")
        ranks = self.clamp(ranks, skill.name, 0, MAX_RATING)
        self.ranks[skill.id] = max(ranks, self.ranks.get(skill.id, 0))
        return skill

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

    def gain(self, ability: Ability) -> None:
        self.values["power"] = " ".join(dict.fromkeys((*self.values.get("power", "").split(), ability.id)))

    def hold(self, gear: Gear, carry: Carry, quantity: LooseJson, **more: Any) -> None:
        if gear.kind == "armor" and carry is Carry.WORN and any(each.worn_armor for each in self._items):
            self.warn(f"Only one armor is worn at a time, so {gear.name} is carried.")
            carry = Carry.CARRIED
        number = self.number(quantity, f"the quantity of {gear.name}", 0, 999, 1)
        self._items.append(PortableItem(gear=gear, carry=carry, quantity=number, **more))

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

    def sheet(self) -> PortableSheet:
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
                abilities=tuple(each for each in own if type(each) is Ability),
            ),
        )

    def hero(self) -> Hero:
        return hero_of(self.name, self.sheet(), self.index.catalogue)

    @property
    def story(self) -> Story:
        return Story(self.look, "\n\n".join(filter(None, self.notes))[: limits.NOTE])

    def importable(self) -> Importable:
        return importable_of(self.name, self.sheet(), self.index, self.story, self.warnings)
