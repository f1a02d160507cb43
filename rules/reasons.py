"""Numbers that explain themselves."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple


class Reason(NamedTuple):
    source: str
    amount: int


def signed(amount: int) -> str:
    return f"{amount:+d}".replace("-", "−")


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def the(name: str) -> str:
    """For a name in mid-sentence, which may bring its own article."""
    return name if name.casefold().startswith(("the ", "a ", "an ")) else f"the {name}"


def percent(chance: Fraction | float) -> str:
    """Rounded half up, but never to a certainty that it is not."""
    whole = int(chance * 200 + 1) // 2
    if 0 < chance < 1 and whole in (0, 100):
        return "<1%" if whole == 0 else ">99%"
    return f"{whole}%"


@dataclass(frozen=True)
class Total:
    """A base, and whatever moved it."""

    base: Reason
    changes: tuple[Reason, ...] = ()

    @classmethod
    def of(cls, base: tuple[str, int], *changes: tuple[str, int]) -> "Total":
        """Changes of 0 explain nothing, and are left out."""
        return cls(Reason(*base), tuple(Reason(*change) for change in changes if change[1]))

    @property
    def value(self) -> int:
        return self.base.amount + sum(change.amount for change in self.changes)

    @property
    def moves(self) -> list[str]:
        return [f"{change.source} {signed(change.amount)}" for change in self.changes]

    def __str__(self) -> str:
        """For example "Helm 2, push +1, cracked ribs −1"."""
        return ", ".join([f"{self.base.source} {self.base.amount}", *self.moves])
