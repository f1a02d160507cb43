"""Reading another tool's numbers and lists, with a warning for each guess or omission."""

from collections.abc import Iterable
from itertools import islice
from typing import TypeVar

from campaign.inputs import limits
from campaign.inputs.loose import LooseJson

T = TypeVar("T")


def _sentence(label: str) -> str:
    return label[:1].upper() + label[1:]


class Remarks:
    def __init__(self) -> None:
        self.warnings: list[str] = []

    def warn(self, text: str) -> None:
        if text not in self.warnings:
            self.warnings.append(text)

    def clamp(self, number: int, label: str, low: int, high: int) -> int:
        kept = min(max(number, low), high)
        if kept != number:
            shown = f"{number:,}" if abs(number) < 10**15 else "out of range"
            self.warn(f"{_sentence(label)} is {shown} in the file, and was set to {kept:,}.")
        return kept

    def number(self, value: LooseJson, label: str, low: int, high: int, default: int = 0) -> int:
        exact = value.exact()
        if exact is None:
            if value and value.line() not in ("-", "–", "—"):
                self.warn(f"{_sentence(label)} is not a number in the file, and was set to {default}.")
            return default
        if exact != round(exact):
            self.warn(f"{_sentence(label)} is {exact:g} in the file, and was rounded.")
        return self.clamp(round(exact), label, low, high)

    def required(self, value: LooseJson, label: str, low: int, high: int, default: int) -> int:
        if not value:
            self.warn(f"{_sentence(label)} is not in the file, and was set to {default}.")
        return self.number(value, label, low, high, default)

    def flag(self, value: LooseJson, label: str, *, unclear: bool = False) -> bool:
        """`unclear` is what any other word is taken for."""
        if value.flag() or value.line().casefold() in ("", "no", "n", "false", "0", "off", "-", "–"):
            return value.flag()
        taken = "Yes" if unclear else "No"
        self.warn(f"{_sentence(label)} should be Yes or No, so “{value.line(20)}” is read as {taken}.")
        return unclear

    def few(self, rows: Iterable[T], what: str, most: int = limits.LIST) -> list[T]:
        kept = list(islice(rows, most + 1))
        if len(kept) > most:
            self.warn(f"Only the first {most:,} {what} were read.")
        return kept[:most]
