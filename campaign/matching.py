"""Finding things by what someone types, for every search at the table."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import TypeVar

T = TypeVar("T")

MOST_WORDS = 12

# The words of a question that are not about anything. They count only in a query that has no others.
_FILLER = frozenset(
    ["a", "an", "the", "i", "my", "do", "does", "is", "how", "what", "to", "can", "work", "works"]
)
_SILENT = re.compile(r"[\u0300-\u036f'’ʼ]")  # accents and apostrophes
_STROKED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i"})
_WORD = re.compile(r"[^\W_]+")
_COMPOUND = re.compile(r"(?<![^\W_])[^\W_]++(?:[-‐./][^\W_]++)+")


def search(query: str, things: Iterable[T], text: Callable[[T], tuple[str, str]]) -> list[T]:
    """The things that match, best first. `text` gives each one's title and body.

    Each word of the query must start a word of either, in any order. Case, accents and punctuation do not
    count. Titles rank above bodies, and equals keep their order. A query with no words finds nothing.
    """
    terms = [words for chunk in _fold(query).split() if (words := _WORD.findall(chunk))][:MOST_WORDS]
    terms = [each for each in terms if "".join(each) not in _FILLER] or terms
    if not terms:
        return []
    ranked = ((_rank(terms, *text(thing)), thing) for thing in things)
    return [thing for _, thing in sorted((each for each in ranked if each[0]), key=lambda each: each[0])]


def _fold(text: str) -> str:
    if text.isascii():
        return text.lower().replace("'", "")
    return _SILENT.sub("", unicodedata.normalize("NFKD", text.casefold())).translate(_STROKED)


def _words(text: str) -> str:
    """Each word between spaces. "Auto-Fire" gives auto, fire and autofire."""
    folded = _fold(text)
    joined = ("".join(_WORD.findall(compound)) for compound in _COMPOUND.findall(folded))
    return " ".join(("", *_WORD.findall(folded), *joined, ""))


def _starts(term: list[str], words: str) -> bool:
    return f" {''.join(term)}" in words or all(f" {part}" in words for part in term)


def _rank(terms: list[list[str]], title: str, body: str) -> tuple[int, ...]:
    """Lower is better. Empty if it does not match."""
    heading = _words(title)
    elsewhere = [term for term in terms if not _starts(term, heading)]
    if elsewhere:
        words = _words(body)
        return (len(elsewhere),) if all(_starts(term, words) for term in elsewhere) else ()
    unfinished = sum(f" {''.join(term)} " not in heading for term in terms)
    return 0, unfinished, len(title)
