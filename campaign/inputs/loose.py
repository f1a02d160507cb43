"""Reading another tool's JSON, in which any key may be missing, cased otherwise or of another type."""

import math
import re
import unicodedata
from collections.abc import Iterator
from itertools import islice

import nh3
from markupsafe import Markup

from campaign.inputs import limits

_KEYS_FOLDED = 5_000  # past these, a key is found only as it is spelt
_NOT_LETTERS = re.compile(r"[\W_]+")
_GROUPED = re.compile(r"([+-]?[1-9]\d{0,2}(?:[,.'’\s]\d{3})+)(?:[.,](\d{1,2}))?")
_BREAKS = re.compile(r"<\s*(?:br|/p|/div|/li|/h[1-6]|/tr)\b[^<>]*>", re.IGNORECASE)


def folded(name: str) -> str:
    """For matching names: "Ranged (Light)", "RangedLight" and "ranged-light" fold alike."""
    return _NOT_LETTERS.sub("", unicodedata.normalize("NFKC", name).casefold())


class LooseJson:
    """A JSON value. Asking for what is not there gives an empty one, and never an error."""

    def __init__(self, value: object = None) -> None:
        self.value = value
        self._by_folded_name: dict[str, object] | None = None

    def __bool__(self) -> bool:
        return self.value not in (None, "", [], {})

    def __getitem__(self, key: str) -> "LooseJson":
        if not (self.value and isinstance(self.value, dict)):
            return LooseJson()
        if key in self.value:
            return LooseJson(self.value[key])
        if self._by_folded_name is None:
            pairs = list(islice(self.value.items(), _KEYS_FOLDED))
            self._by_folded_name = {folded(name): value for name, value in reversed(pairs)}
        return LooseJson(self._by_folded_name.get(folded(key)))

    def has(self, key: str) -> bool:
        return self[key].value is not None

    def items(self) -> list[tuple[str, "LooseJson"]]:
        pairs = self.value.items() if isinstance(self.value, dict) else ()
        return [(_clean(name), LooseJson(value)) for name, value in pairs]

    def __iter__(self) -> Iterator["LooseJson"]:
        """A list's entries, or an object's values."""
        if isinstance(self.value, dict):
            return map(LooseJson, self.value.values())
        return map(LooseJson, self.value if isinstance(self.value, list) else ())

    def number(self) -> int | None:
        """From 3, 3.0, "3", " +3 ", "$1,250" or [3]."""
        exact = self.exact()
        return None if exact is None else round(exact)

    def exact(self) -> float | None:
        value = self.value[0] if isinstance(self.value, list) and self.value else self.value
        try:
            number = float(_plain_number(value) if isinstance(value, str) else value)  # type: ignore[arg-type]
        except (TypeError, ValueError, OverflowError):
            return None
        return number if math.isfinite(number) else None

    def flag(self) -> bool:
        return self.line().casefold() in ("true", "yes", "y", "x", "on") or bool(self.number())

    def text(self, limit: int = limits.NOTE) -> str:
        plain = isinstance(self.value, str | int | float)
        return _clean(str(self.value)).replace("\r\n", "\n").strip()[:limit] if plain else ""

    def line(self, limit: int = limits.NAME) -> str:
        return " ".join(self.text().split())[:limit].strip()

    def prose(self, limit: int = limits.NOTE) -> str:
        """HTML as plain text, with its paragraphs as lines."""
        stripped = nh3.clean(_BREAKS.sub("\n", self.text(4 * limit)), tags=set())
        lines = (" ".join(line.split()) for line in _clean(Markup(stripped).unescape()).split("\n"))
        return "\n".join(filter(None, lines))[:limit]


def _plain_number(text: str) -> str:
    """Every number that Tableside reads is whole, so three digits after a point or a comma are thousands."""
    text = text.strip()[:400].strip("$€£¥ \u00a0").replace("−", "-")
    if grouped := _GROUPED.fullmatch(text):
        return re.sub(r"[^\d+-]", "", grouped[1]) + "." + (grouped[2] or "0")
    return text.replace(",", ".")


def _clean(text: str) -> str:
    """JSON can spell a NUL or half a surrogate pair, and a database can store neither."""
    return unicodedata.normalize("NFC", text.replace("\0", "").encode(errors="replace").decode())
