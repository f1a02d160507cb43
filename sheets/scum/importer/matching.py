"""Finding the entry that another tool's name stands for."""

import re
import unicodedata
from collections.abc import Sequence
from difflib import get_close_matches

from campaign.inputs.loose import folded
from rules.scum.content import Entry

_TAG = re.compile(r"^\(\w{1,3}\)\s*(?=\S)")
_SPELLINGS = {"&": "and", "2nd": "second", "armour": "armor"}
_ALIKE = 0.88  # a slip of spelling passes, and an added "Fine" does not


def untagged(name: str) -> str:
    """Foundry sorts its lists by a tag: "(Me) Tinker"."""
    return _TAG.sub("", name)


def _words(name: str) -> list[str]:
    plain = unicodedata.normalize("NFKC", name).casefold()
    return [folded(_SPELLINGS.get(word, word)) for word in plain.split()]


def _by_key(options: Sequence[Entry]) -> dict[str, Entry]:
    """Of two entries with one name, the first wins."""
    return {folded(each.name): each for each in reversed(options)}


def same(name: str, options: Sequence[Entry]) -> Entry | None:
    return _by_key(options).get("".join(_words(name)))


def alike(name: str, options: Sequence[Entry], *, telling_words: int) -> Entry | None:
    """One that is spelt nearly the same, or else the longest name all of whose words are in `name`."""
    words, keyed = _words(name), _by_key(options)
    if close := get_close_matches("".join(words), keyed, n=1, cutoff=_ALIKE):
        return keyed[close[0]]
    within = (
        each
        for each in options
        if len(its := _words(each.name)) >= telling_words
        and set(its) <= set(words)
        and ("fine" in its) == ("fine" in words)
    )
    return max(within, key=lambda each: len(each.name), default=None)
