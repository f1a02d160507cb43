"""What every reader of a file gives: things that can be previewed, and then brought to a table."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence

from campaign.journal.change import Change
from rules.refusal import Refused
from sheets.characters.models import Character

MOST_AT_ONCE = 100


class Arrival(ABC):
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


def check_how_many(characters: int) -> None:
    if not 0 < characters <= MOST_AT_ONCE:
        raise Refused(f"That file has {characters} characters, and an import takes from 1 to {MOST_AT_ONCE}.")
