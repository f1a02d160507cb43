"""A long text's undo record holds only the part that changed.

Undo and Redo set a field only from the value that the entry left or found, so the rest is always at hand.
"""

from bisect import bisect
from hashlib import sha256
from typing import Any

LONG = 2_000
_MARK = "splice of"


def _digest(text: str) -> str:
    return sha256(text.encode(errors="surrogatepass")).hexdigest()


def _is_splice(stored: Any) -> bool:
    return isinstance(stored, dict) and _MARK in stored


def _shared(one: str, other: str) -> int:
    """How many characters they both start with."""
    return bisect(range(1, len(one) + 1), False, key=lambda length: not other.startswith(one[:length]))


def shortened(before: Any, after: Any) -> tuple[Any, Any]:
    """What to store for a field that went from one value to another."""
    if not (isinstance(before, str) and isinstance(after, str) and min(len(before), len(after)) > LONG):
        return before, after
    start = _shared(before, after)
    end = _shared(before[start:][::-1], after[start:][::-1])
    old, new = (
        {_MARK: _digest(text), "at": start, "text": text[start : len(text) - end]} for text in (before, after)
    )
    return old, new


def same(one: Any, other: Any) -> bool:
    """Whether two values, each whole or as stored, are one."""
    if not (_is_splice(one) or _is_splice(other)):
        return bool(one == other)
    return _identity(one) == _identity(other)


def _identity(value: Any) -> str | None:
    return value[_MARK] if _is_splice(value) else _digest(value) if isinstance(value, str) else None


def fits(now: Any, start: Any) -> bool:
    return not _is_splice(start) or same(now, start)


def whole(now: Any, start: Any, end: Any) -> Any:
    """The value stored as `end`, where `now` is the one stored as `start`."""
    if not _is_splice(end):
        return end
    return now[: start["at"]] + end["text"] + now[start["at"] + len(start["text"]) :]
