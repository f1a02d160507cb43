"""Item qualities, and lists of them as people write them: "Pierce 2, Auto-Fire"."""

import re
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from rules.genesys.effects import Effect
from rules.refusal import Refused
from rules.values import Frozen, read_data


class Quality(Frozen):
    """Its effects count once for each point of its rating."""

    id: str
    name: str
    summary: str = ""
    rated: bool = False
    effects: tuple[Effect, ...] = ()


class RatedQuality(NamedTuple):
    quality: Quality
    rating: int  # 0 for one that has none

    def __str__(self) -> str:
        return f"{self.quality.name} {self.rating or ''}".strip()

    @property
    def effects(self) -> tuple[Effect, ...]:
        return tuple(effect.times(self.rating or 1) for effect in self.quality.effects)


QUALITIES = {
    each["id"]: Quality.model_validate(each) for each in read_data("rules.genesys", "qualities")["quality"]
}
_SPELLINGS = {key.replace("-", ""): quality for key, quality in QUALITIES.items()}


@lru_cache(1024)
def read_qualities(text: str) -> tuple[RatedQuality, ...]:
    """A name that is no quality's is kept as a custom one, unless it looks like a slip of the finger."""
    return tuple(_read_quality(part.strip()) for part in re.split(r"[,;]", text) if part.strip(" -–"))


def _read_quality(text: str) -> RatedQuality:
    match = re.fullmatch(r"(.*?)[\s:(]*(?<![0-9])([0-9]{1,2})\)?", text)
    name, rating = (match[1], int(match[2])) if match and match[1] else (text, 0)
    spelling = re.sub(r"[\W_]", "", name.lower())
    quality = _SPELLINGS.get(spelling)
    if quality is None:
        if near := get_close_matches(spelling, _SPELLINGS, 1, 0.8):
            raise Refused(f"There is no quality called “{name}”. Did you mean {_SPELLINGS[near[0]].name}?")
        own = Quality(id="", name=name if rating else text, summary="A quality of this campaign's own.")
        return RatedQuality(own, rating)
    if quality.rated and not rating:
        raise Refused(f"{quality.name} needs a rating, as in “{quality.name} 1”.")
    return RatedQuality(quality, rating if quality.rated else 0)


def write_qualities(qualities: tuple[RatedQuality, ...]) -> str:
    return ", ".join(map(str, qualities))
