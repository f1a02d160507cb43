"""Sources of dice faces."""

import secrets
from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

from rules.refusal import Refused

MAX_POOL = 40

T = TypeVar("T")


class Dice(Protocol):
    def roll(self, sides: int) -> int:
        """One face, from 1 to `sides`."""


class SystemDice:
    """The operating system's randomness."""

    def roll(self, sides: int) -> int:
        return secrets.SystemRandom().randint(1, sides)


class ScriptedDice:
    """Faces known in advance, handed out in order."""

    def __init__(self, faces: Iterable[int]) -> None:
        self._faces = iter(faces)

    def roll(self, sides: int) -> int:
        face = next(self._faces)
        if not 1 <= face <= sides:
            raise Refused(f"A d{sides} has no face {face}.")
        return face


def pick(dice: Dice, options: Sequence[T]) -> T:
    if not options:
        raise Refused("There is nothing on offer to pick from.")
    return options[dice.roll(len(options)) - 1]


def check_pool_size(size: int) -> None:
    if size > MAX_POOL:
        raise Refused(f"A pool holds at most {MAX_POOL} dice, and this one has {size}.")
