"""The six symbols, and what is left when they cancel."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.reasons import counted

# Faces are written with these letters.
NAMES = {"s": "success", "f": "failure", "a": "advantage", "h": "threat", "T": "Triumph", "D": "Despair"}
_PLURALS = {"s": "successes", "h": "threat"}


def in_words(letter: str, number: int) -> str:
    return counted(number, NAMES[letter], _PLURALS.get(letter, ""))


def face_in_words(face: str) -> str:
    return " and ".join(in_words(letter, face.count(letter)) for letter in dict.fromkeys(face)) or "blank"


class NetSymbols(NamedTuple):
    """Negative successes are failures, and negative advantage is threat."""

    successes: int
    advantage: int
    triumphs: int
    despairs: int

    @classmethod
    def of(cls, faces: Iterable[str]) -> "NetSymbols":
        s, f, a, h, triumphs, despairs = map("".join(faces).count, NAMES)
        return cls(s + triumphs - f - despairs, a - h, triumphs, despairs)

    @property
    def passed(self) -> bool:
        return self.successes > 0

    @property
    def counts(self) -> dict[str, int]:
        """How many of each symbol are left, by letter."""
        signed = (
            self.successes,
            -self.successes,
            self.advantage,
            -self.advantage,
            self.triumphs,
            self.despairs,
        )
        return {letter: max(count, 0) for letter, count in zip(NAMES, signed, strict=True)}

    def __str__(self) -> str:
        left = [in_words(letter, count) for letter, count in self.counts.items() if count]
        return ", ".join(left) or "nothing is left"
