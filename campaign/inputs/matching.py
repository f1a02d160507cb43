"""Finding things by what someone types, for every search at the table."""

import re
import sys
import unicodedata
from bisect import insort
from collections.abc import Callable, Iterable
from typing import TypeVar

T = TypeVar("T")

MOST_WORDS = 12

# The words of a question that are not about anything. They count only in a query that has no others.
_FILLER = frozenset(
    ["a", "an", "the", "i", "my", "do", "does", "is", "how", "what", "to", "can", "work", "works"]
)
_SILENT = re.compile(r"[\u0300-\u036f'’ʼ]")  # accents and apostrophes
_STROKED = {"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i", "þ": "th", "ð": "d"}
_WORD = re.compile(r"[^\W_]+")


def search(query: str, things: Iterable[T], text: Callable[[T], tuple[str, str]]) -> list[T]:
    """The things that match, best first. `text` gives each one's title and body.

    Each word of the query must start a word of either, in any order. Case, accents and punctuation do not
    count. Titles rank above bodies, and equals keep their order. A query with no words finds nothing.
    """
    return best(query, things, text, sys.maxsize)[0]


def best(
    query: str, things: Iterable[T], text: Callable[[T], tuple[str, str]], most: int
) -> tuple[list[T], int]:
    """The first of what `search` finds, and how many it finds. The rest are not kept in memory."""
    chunks = [words for chunk in unaccented(query).split() if (words := _WORD.findall(chunk))][:MOST_WORDS]
    terms = [_Term(each) for each in [each for each in chunks if "".join(each) not in _FILLER] or chunks]
    found, count = list[tuple[tuple[int, ...], T]](), 0
    for thing in things if terms else ():
        if rank := _rank(terms, *text(thing)):
            insort(found, (rank, thing), key=lambda each: each[0])
            del found[most:]
            count += 1
    return [thing for _, thing in found], count


def unaccented(text: str) -> str:
    """In lower case, and with no apostrophes."""
    if text.isascii():
        return text.lower().replace("'", "")
    folded = _SILENT.sub("", unicodedata.normalize("NFKD", text.casefold()))
    for letter, plain in _STROKED.items():
        folded = folded.replace(letter, plain)
    return folded


def _starting(word: str) -> str:
    """A pattern for a word's start: "autofire" starts "auto-fire". A letter leads, as that is quickest."""
    return rf"{word[0]}(?<![^\W_].)" + "".join(f"[-‐./]?{letter}" for letter in word[1:])


class _Term:
    """A word of a query, which may have parts, as "auto-fire" does."""

    def __init__(self, parts: list[str]) -> None:
        self._joined = re.compile(_starting("".join(parts)))
        self._whole = re.compile(rf"{self._joined.pattern}(?![^\W_])")
        self._parts = [re.compile(_starting(each)) for each in parts] if len(parts) > 1 else []

    def starts_a_word(self, folded: str) -> bool:
        in_parts = bool(self._parts) and all(each.search(folded) for each in self._parts)
        return in_parts or bool(self._joined.search(folded))

    def is_a_word(self, folded: str) -> bool:
        return bool(self._whole.search(folded))


def _rank(terms: list[_Term], title: str, body: str) -> tuple[int, ...]:
    """Lower is better. Empty if it does not match."""
    heading = unaccented(title)
    elsewhere = [term for term in terms if not term.starts_a_word(heading)]
    if elsewhere:
        folded = unaccented(body)
        return (len(elsewhere),) if all(term.starts_a_word(folded) for term in elsewhere) else ()
    return 0, sum(not term.is_a_word(heading) for term in terms), len(title)
