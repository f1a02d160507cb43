"""What every reader of another tool's Genesys file does, whether it makes a sheet or a pack."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any

from campaign.inputs import limits, markdown
from campaign.inputs.loose import LooseJson, folded
from campaign.inputs.remarks import Remarks
from rules.genesys.catalogue import E
from rules.genesys.effects import Characteristic, Effect
from rules.genesys.entries import SKILL_GROUPS, Ability, Entry, Skill, Talent
from rules.genesys.pool import Die
from rules.genesys.symbols import NAMES
from rules.genesys.words import Activation
from sheets.genesys.importer.fitting import CatalogueIndex, spelling

_OTHER_SPELLINGS = {"skullduggery": "skulduggery"}
_SUMMARY = 240
_MARKS = re.compile(rf"(\[({'|'.join((*NAMES.values(), *(die.label for die in Die)))})\])\1*", re.IGNORECASE)
_ACTIVATIONS = {
    "outofturn": Activation.REACTION,
    "reaction": Activation.REACTION,
    "incidental": Activation.INCIDENTAL,
    "maneuver": Activation.MANEUVER,
    "manoeuvre": Activation.MANEUVER,
    "action": Activation.ACTION,
    "passive": Activation.PASSIVE,
}
TEXT_ONLY = "It changes no number until it is given effects."


def one_of(value: LooseJson, options: Iterable[str]) -> str:
    return next((each for each in options if folded(each) == folded(value.line())), "")


def as_markdown(plain: str) -> str:
    return "\n\n".join(filter(None, map(markdown.escaped, plain.splitlines())))


def in_a_line(text: str, longest: int = _SUMMARY) -> str:
    """The start of some Markdown as plain text, with its dice and symbols in words."""

    def in_words(marks: re.Match[str]) -> str:
        count = len(marks[0]) // len(marks[1])
        return f"{count if count > 1 else ''} {marks[2].capitalize()}".lstrip()

    words = markdown.plain(text[: 3 * longest].partition("\n\n")[0])
    line = _MARKS.sub(in_words, re.sub(r"(\[\w+\])(?!\1)(?=\[)", r"\1 and ", words))
    return line if len(line) <= longest else line[: longest - 1].rsplit(" ", 1)[0] + "…"


class Collector(Remarks, ABC):
    def __init__(self, index: CatalogueIndex) -> None:
        super().__init__()
        self.index = index
        self._guessed: dict[str, Skill] = {}

    @abstractmethod
    def new_id(self, kind: str, name: str) -> str: ...

    @abstractmethod
    def keep(self, entry: E, warning: str = "") -> E:
        """One that the catalogue lacks, and that what is being read needs."""

    def described(self, text: str, known: Entry | None = None) -> dict[str, str]:
        """An entry's summary and its text, from Markdown. A `known` one keeps its summary."""
        if len(text) > limits.ENTRY_TEXT:
            self.warn(f"The description was cut to {limits.ENTRY_TEXT:,} characters.")
            text = text[: limits.ENTRY_TEXT - 1] + "…"
        if known:
            return {"text": text or known.text}
        summary = in_a_line(text) if text else ""
        return {"summary": summary, "text": "" if markdown.escaped(summary) == text else text}

    def known_skill(self, name: str) -> Skill | None:
        return self.index.named(Skill, _OTHER_SPELLINGS.get(folded(name), name))

    def skill(self, name: str, details: LooseJson | None = None) -> Skill:
        """The campaign's form of a skill, or a new one."""
        catalogue = self.index.catalogue
        if known := self.known_skill(name):
            if not catalogue.offers("skill", known.id) and catalogue.offers("skill", known.otherwise):
                return catalogue.skill(known.otherwise)
            return known
        if spelling(name) not in self._guessed:
            self._guessed[spelling(name)] = self.keep(*self.new_skill(name, details or LooseJson()))
        return self._guessed[spelling(name)]

    def new_skill(self, name: str, details: LooseJson) -> tuple[Skill, str]:
        """With a warning, if it took a guess."""
        parent = self.index.named(Skill, re.split(r"[\s:(]", name)[0])  # of "Knowledge (Lore)" and the like
        stated = one_of(details["characteristic"], Characteristic)
        characteristic = stated or (parent.characteristic if parent else Characteristic.INTELLECT)
        group = one_of(details["category"] or details["type"], SKILL_GROUPS) or (
            parent.group if parent else "general"
        )
        entry = {
            "id": self.new_id("skill", name),
            "name": name,
            "characteristic": characteristic,
            "group": group,
        }
        guess = "" if stated else f"Its characteristic is a guess: {characteristic.capitalize()}."
        return Skill.model_validate(
            entry | self.described(as_markdown(details["description"].prose()))
        ), guess

    def activation(self, words: str) -> Activation:
        spelt = folded(words)
        found = next((each for word, each in _ACTIVATIONS.items() if word in spelt), None)
        if found is None and spelt not in ("", "no", "false"):
            self.warn(f"“{words[:40]}” is taken to be an incidental.")
            return Activation.INCIDENTAL
        return found or Activation.PASSIVE

    def talent(
        self,
        name: str,
        text: str,
        tier: int,
        *,
        ranked: bool,
        activation: str = "",
        effects: Iterable[Effect] = (),
    ) -> Talent:
        """As a file has it."""
        own = self._ability("talent", name, text, activation, tuple(effects))
        return Talent.model_validate(own | {"tier": tier, "ranked": ranked})

    def ability(self, name: str, text: str, activation: str = "", effects: Iterable[Effect] = ()) -> Ability:
        return Ability.model_validate(self._ability("ability", name, text, activation, tuple(effects)))

    def _ability(
        self, kind: str, name: str, text: str, words: str, effects: tuple[Effect, ...]
    ) -> dict[str, Any]:
        """Other tools' effects hold always, and one that is used could have no others."""
        activation = Activation.PASSIVE if effects else self.activation(words)
        own = {"id": self.new_id(kind, name), "name": name, "activation": activation, "effects": effects}
        return own | self.described(text)
