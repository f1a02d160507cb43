"""The words round a match."""

import re

_BEFORE, _LENGTH = 40, 140


def excerpt(body: str, query: str) -> str:
    words = "|".join(map(re.escape, query.split()))
    match = re.search(rf"(?<!\w)(?:{words})", body, re.IGNORECASE)
    start = body.rfind(" ", 0, match.start() - _BEFORE) + 1 if match and match.start() > _BEFORE else 0
    start = max(start, match.start() - 2 * _BEFORE) if match else 0
    return (
        ("…" if start else "") + body[start : start + _LENGTH] + ("…" if len(body) > start + _LENGTH else "")
    )
