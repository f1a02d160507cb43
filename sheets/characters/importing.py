"""How a game reads and writes its characters' files."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from campaign.inputs.loose import LooseJson
from campaign.journal.change import Change
from campaign.people.models import Campaign
from rules.refusal import Refused
from sheets.characters.models import Character

MOST_AT_ONCE = 100


class Importable(ABC):
    """One character, adversary or ship. Reading it changes nothing."""

    game: str
    name: str
    warnings: Sequence[str]  # each guess or omission, as a sentence
    whereabouts = ""  # ends a sentence that starts with its name, for one that lands on no sheet

    @abstractmethod
    def report(self) -> Mapping[str, object]:
        """Its numbers, for `tableside inspect`: `ratings`, and its thresholds and soak, or its stress."""

    @abstractmethod
    def facts(self) -> Sequence[tuple[str, str]]:
        """A label and a text for each line of the preview."""

    @abstractmethod
    def land(self, change: Change) -> Character | None:
        """Bring it to the table, saying so in the journal, or refuse. A ship or an adversary gives None."""


@dataclass(frozen=True)
class Importer:
    """A reader is given the campaign that the file is bound for, unless that plays another game."""

    sources: tuple[str, ...]
    """The other tools whose files it reads."""

    read: Callable[[LooseJson, Campaign | None], list[Importable] | None]
    """Reads such a file, or gives None for a document that is not this game's."""

    export: Callable[[Character], dict[str, Any]]
    """The `sheet` of Tableside's own file."""

    read_own: Callable[[object, str, Campaign | None], Importable]
    """Reads what `export` wrote, for a character of this name."""


def check_how_many(characters: int) -> None:
    if not 0 < characters <= MOST_AT_ONCE:
        raise Refused(f"That file has {characters} characters, and an import takes from 1 to {MOST_AT_ONCE}.")
