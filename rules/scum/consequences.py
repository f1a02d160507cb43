"""The five consequences, and what each result suggests."""

from dataclasses import dataclass
from enum import StrEnum

from rules.scum.harm import FATAL
from rules.scum.pool import Outcome
from rules.scum.position import Position

SEVERITIES = {1: "minor", 2: "ordinary", 3: "serious"}


class Kind(StrEnum):
    HARM = "harm"
    COMPLICATION = "complication"
    EFFECT = "effect"
    OPPORTUNITY = "opportunity"
    POSITION = "position"


@dataclass(frozen=True)
class Severity:
    """A consequence of some size.

    `level` is the level of harm, a complication's ticks, the steps of effect lost, or the danger of the
    position that it leads to.
    """

    kind: Kind
    level: int = 1

    @property
    def label(self) -> str:
        match self.kind:
            case Kind.HARM:
                return f"level {self.level} harm"
            case Kind.COMPLICATION:
                return "complication" if self.level == 2 else f"{SEVERITIES[self.level]} complication"
            case Kind.EFFECT:
                return "less effect" if self.level == 1 else f"{self.level} steps less effect"
            case Kind.OPPORTUNITY:
                return "lost opportunity"
            case Kind.POSITION:
                return f"{self.position} position"

    @property
    def phrase(self) -> str:
        """The label, as it reads in a sentence."""
        return self.label if self.kind in (Kind.HARM, Kind.EFFECT) else f"a {self.label}"

    @property
    def position(self) -> Position:
        return Position.CONTROLLED.worse(self.level - 1)

    @property
    def kills(self) -> bool:
        return self.kind is Kind.HARM and self.level >= FATAL

    def resisted(self, *, avoided: bool) -> "Severity | None":
        """What is left after resistance or armor. One that has no smaller size is avoided."""
        if avoided or self.level == 1 or self.kind in (Kind.OPPORTUNITY, Kind.POSITION):
            return None
        return Severity(self.kind, self.level - 1)


LEVELS = {
    Kind.HARM: range(1, 5),
    Kind.COMPLICATION: range(1, 4),
    Kind.EFFECT: range(1, 4),
    Kind.OPPORTUNITY: range(1, 2),
    Kind.POSITION: range(2, 4),
}


def suggested(position: Position, outcome: Outcome, *, slides: bool) -> tuple[Severity, ...]:
    """The consequences that the table of results lists.

    Where positions slide by themselves (the quick reference), a worse one is not the GM's to pick, and
    the two readings also size a failure's complication differently.
    """
    if outcome in (Outcome.FULL, Outcome.CRITICAL):
        return ()
    danger = position.danger
    worse = () if slides or danger == 3 else (Severity(Kind.POSITION, danger + 1),)
    harm = Severity(Kind.HARM, danger)
    if outcome is Outcome.PARTIAL:
        return (harm, Severity(Kind.COMPLICATION, danger), Severity(Kind.EFFECT), *worse)
    if position is Position.CONTROLLED:
        return worse
    serious = slides if position is Position.RISKY else not slides
    return (harm, Severity(Kind.COMPLICATION, 3 if serious else 2), Severity(Kind.OPPORTUNITY), *worse)


def meaning(position: Position, outcome: Outcome) -> str:
    """A result in one line."""
    if outcome is Outcome.CRITICAL:
        return "It works, with more effect."
    if outcome is Outcome.FULL:
        return "It works."
    partial, bad = {
        Position.CONTROLLED: (
            "Withdraw and try another way, or succeed at a small price.",
            "Withdraw, or press on at risky.",
        ),
        Position.RISKY: ("It works, at a price.", "It goes wrong, at a price."),
        Position.DESPERATE: ("It works, at a heavy price.", "It goes wrong, at a heavy price."),
    }[position]
    return partial if outcome is Outcome.PARTIAL else bad
