"""Sentences about a combatant, whose name may be a plural: "Thugs attack", but "Hunting pack attacks"."""

import re
from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

_PLURAL = re.compile(r"(?:[^su]s|men|folk|people)$", re.IGNORECASE)
_AFTER_THE_NOUN = re.compile(r" (?:(?:of|with|from|in|on|at) |[(#\d]).*| [A-Z]$")
_IRREGULAR = {"is": "are", "has": "have"}


class Subject(NamedTuple):
    name: str
    plural: bool = False

    @classmethod
    def of(cls, name: str, kind: str) -> "Subject":
        """Only a minion group is ever a plural, so Idris and Silas never are."""
        return cls(name, kind == "minion" and bool(_PLURAL.search(_AFTER_THE_NOUN.sub("", name))))

    def verb(self, singular: str) -> str:
        return _IRREGULAR.get(singular, singular.removesuffix("s")) if self.plural else singular

    def does(self, verb: str) -> str:
        """The name, and a verb that is given in the singular."""
        return f"{self.name} {self.verb(verb)}"

    @property
    def whose(self) -> str:
        return self.name + ("'" if self.plural and self.name.lower().endswith("s") else "'s")


def unused_name(name: str, taken: Iterable[str]) -> str:
    """It is numbered if need be."""
    used = {each.casefold() for each in taken}
    numbered = (f"{name[:115]} {number}" if number > 1 else name for number in count(1))
    return next(each for each in numbered if each.casefold() not in used)


def without_number(name: str) -> str:
    return re.sub(r" [0-9]+$", "", name)
