"""Rolling a pool of d6, and its odds."""

import re
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from rules.dice import Dice, check_pool_size
from rules.reasons import counted
from rules.refusal import Refused


class Outcome(StrEnum):
    BAD = "bad"
    PARTIAL = "partial"
    FULL = "full"
    CRITICAL = "critical"

    @property
    def step(self) -> int:
        """From 0 for a 1–3 to 3 for a critical."""
        return list(Outcome).index(self)

    @property
    def clean(self) -> bool:
        return self in (Outcome.FULL, Outcome.CRITICAL)

    @classmethod
    def at(cls, step: int) -> "Outcome":
        return list(cls)[min(step, len(cls) - 1)]


@dataclass(frozen=True)
class Throw:
    """The faces that a pool of `size` dice showed."""

    size: int
    faces: tuple[int, ...]

    @property
    def kept(self) -> int:
        return max(self.faces) if self.size > 0 else min(self.faces)

    @property
    def outcome(self) -> Outcome:
        if self.kept == 6:
            return Outcome.CRITICAL if self.size > 0 and self.faces.count(6) > 1 else Outcome.FULL
        return Outcome.PARTIAL if self.kept >= 4 else Outcome.BAD

    @property
    def counting(self) -> tuple[int, ...]:
        """Where the faces that decided the outcome lie."""
        matches = tuple(place for place, face in enumerate(self.faces) if face == self.kept)
        return matches if self.outcome is Outcome.CRITICAL else matches[:1]


def dice_to_roll(size: int) -> int:
    """A pool of 0 or less rolls two dice and keeps the lower."""
    return size if size > 0 else 2


def throw(size: int, dice: Dice, already: tuple[int, ...] = ()) -> Throw:
    """Roll a pool. Faces `already` on the table are used first, in order, and never rolled again."""
    check_pool_size(size)
    needed = dice_to_roll(size)
    fresh = tuple(dice.roll(6) for _ in range(needed - len(already)))
    return Throw(size, (already + fresh)[:needed])


def odds(size: int) -> dict[Outcome, Fraction]:
    check_pool_size(size)
    if size <= 0:
        bad, full, critical = 1 - Fraction(3, 6) ** 2, Fraction(1, 6) ** 2, Fraction(0)
    else:
        no_six = Fraction(5, 6) ** size
        bad, full = Fraction(3, 6) ** size, no_six * size / 5
        critical = 1 - no_six - full
    return {
        Outcome.BAD: bad,
        Outcome.PARTIAL: 1 - bad - full - critical,
        Outcome.FULL: full,
        Outcome.CRITICAL: critical,
    }


def chance_of_keeping_at_most(size: int, face: int) -> Fraction:
    low = Fraction(max(face, 0), 6)
    return low**size if size > 0 else 1 - (1 - low) ** 2


def read_faces(text: str, needed: int | None = None) -> tuple[int, ...]:
    """Faces typed from real dice: "4 2 1", "4, 2, 1" or "421"."""
    marks = re.sub(r"[\s,;.+/-]", "", text)
    for mark in marks:
        if not mark.isdecimal() or not 1 <= int(mark) <= 6:
            raise Refused(f"“{mark}” is not a face of a d6. Type each die as a number from 1 to 6.")
    if needed is not None and len(marks) != needed:
        raise Refused(f"This roll needs {counted(needed, 'die', 'dice')}, and you typed {len(marks)}.")
    return tuple(int(mark) for mark in marks)


def read_pool(text: str) -> int:
    """A typed pool: "3", "3d" or "3d6"."""
    match = re.fullmatch(r"([-+]?\d{1,6})\s*(?:d6?|die|dice)?", text.strip().replace("−", "-"), re.IGNORECASE)
    if not match:
        raise Refused(f"“{text.strip()[:40]}” is not a pool. Give a number of six-sided dice, such as 3d.")
    size = int(match[1])
    check_pool_size(size)
    return size
