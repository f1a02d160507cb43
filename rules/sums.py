"""Dice that are added up, such as 1d100 or 2d6+1, for whatever a game's own pools do not cover."""

import re
from typing import NamedTuple

from rules.dice import Dice, check_pool_size
from rules.refusal import Refused

MOST_SIDES = 1_000
_DICE = r"[0-9]{0,6}d(?:[0-9]{1,6}|%)"
_SUM = re.compile(rf"({_DICE}(?:\s*[-+]\s*(?:{_DICE}|[0-9]{{1,6}}))*)(?:\s*[:#]|\s+(?![-+*/\s])|$)", re.I)


class Term(NamedTuple):
    """Some dice, or with no `sides` a plain number."""

    sign: int
    number: int
    sides: int = 0

    def __str__(self) -> str:
        return f"{'+' if self.sign > 0 else '−'} {self.number}{f'd{self.sides}' if self.sides else ''}"


class Sum(NamedTuple):
    terms: tuple[Term, ...]
    goal: str  # whatever was typed after it

    def __str__(self) -> str:
        return " ".join(map(str, self.terms)).removeprefix("+ ")

    def roll(self, dice: Dice) -> tuple[int, str]:
        """The total, and how it came about, as in "[4, 2] + 1"."""
        check_pool_size(sum(each.number for each in self.terms if each.sides))
        total, working = 0, []
        for sign, number, sides in self.terms:
            faces = [dice.roll(sides) for _ in range(number)] if sides else []
            total += sign * (sum(faces) if sides else number)
            working.append(f"{'+' if sign > 0 else '−'} {faces or number}")
        return total, " ".join(working).removeprefix("+ ")


def read_sum(text: str) -> Sum | None:
    """None for text that does not start with one."""
    match = _SUM.match(text.replace("−", "-"))
    if match is None:
        return None
    written = re.findall(r"([-+]?)([0-9]*)(d[0-9]+)?", "".join(match[1].lower().replace("%", "100").split()))
    terms = [(sign, number, die) for sign, number, die in written if number or die]
    if any(die and not (2 <= int(die[1:]) <= MOST_SIDES and int(number or 1)) for _, number, die in terms):
        raise Refused(f"Roll at least one die, with 2 to {MOST_SIDES:,} sides.")
    return Sum(
        tuple(Term(int(f"{sign}1"), int(number or 1), int(die[1:] or 0)) for sign, number, die in terms),
        text[match.end() :].strip(),
    )
