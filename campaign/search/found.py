"""What a search can turn up, and the words round the match."""

import re
from typing import NamedTuple

_BEFORE, _LENGTH = 40, 140


class Found(NamedTuple):
    title: str
    what: str  # its kind, in a word or two
    body: str  # searched, and quoted from, so it holds only what the seat may read
    address: str
    in_dialog: bool = False
    hidden: bool = False  # from the rest of the table


def excerpt(body: str, query: str) -> str:
    words = "|".join(map(re.escape, query.split()))
    match = re.search(rf"(?<!\w)(?:{words})", body, re.IGNORECASE)
    start = body.rfind(" ", 0, match.start() - _BEFORE) + 1 if match and match.start() > _BEFORE else 0
    start = max(start, match.start() - 2 * _BEFORE) if match else 0
    return "…" * bool(start) + body[start : start + _LENGTH] + "…" * (len(body) > start + _LENGTH)
