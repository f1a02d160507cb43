"""What a game's reference is made of. Each game builds its own from the values that its rules run on."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from rules.readings import Difference

LONGEST_SECTION = 150


class Link(NamedTuple):
    """A table's cell that names another article."""

    text: str
    article: str


class Picture(NamedTuple):
    """A table's cell that the game draws, such as dice. `text` says the same in words."""

    text: str
    kind: str
    letters: str


Cell = str | Link | Picture


@dataclass(frozen=True)
class Grid:
    """A table, whose first column heads its rows."""

    head: tuple[str, ...]
    rows: tuple[tuple[Cell, ...], ...]

    @classmethod
    def of(cls, head: Iterable[str], rows: Iterable[Iterable[Cell | int]]) -> "Grid":
        cells = (tuple(str(cell) if isinstance(cell, int) else cell for cell in row) for row in rows)
        return cls(tuple(head), tuple(cells))

    def __str__(self) -> str:
        lines = (self.head, *self.rows)
        return "\n".join(" | ".join(c if isinstance(c, str) else c.text for c in line) for line in lines)


@dataclass(frozen=True)
class Reading:
    """The side that a table takes in one difference."""

    difference: Difference
    rulebook: bool

    @classmethod
    def of(cls, differences: Iterable[Difference], wanted: str, rulebook: Collection[str]) -> "Reading":
        return cls(next(each for each in differences if each.id == wanted), wanted in rulebook)

    @property
    def source(self) -> str:
        return "rulebook" if self.rulebook else "quick reference"

    @property
    def rule(self) -> str:
        return self.difference.rulebook if self.rulebook else self.difference.quick

    def __str__(self) -> str:
        return f"{self.difference.topic}: {self.rule}"


Block = str | Grid | Reading


@dataclass(frozen=True)
class Article:
    """All but what is `written` is plain text, since some comes from a campaign's own entries."""

    id: str
    title: str
    summary: str
    body: Sequence[Block] = ()
    tag: str = ""  # a few facts, shown beside the title
    see: Sequence[str] = ()  # the ids of related articles
    also: str = ""  # other words that should find it
    section: str = ""
    written: str = ""  # an entry's full text, in Markdown, which its game draws

    @cached_property
    def text(self) -> str:
        """Everything but the title."""
        return "\n".join(
            filter(None, (self.summary, self.tag, *map(str, self.body), self.also, self.written))
        )


class Section(NamedTuple):
    id: str
    title: str
    articles: tuple[Article, ...]

    @classmethod
    def of(cls, key: str, title: str, articles: Iterable[Article]) -> "Section":
        return cls(key, title, tuple(replace(each, section=title) for each in articles))

    def in_parts(self) -> Iterator["Section"]:
        """A page shows one, and packs can make it very long."""
        starts = range(0, len(self.articles), LONGEST_SECTION)
        if len(starts) <= 1:
            yield self
            return
        for number, start in enumerate(starts, 1):
            key, title = (
                f"{self.id}-{number}" if start else self.id,
                f"{self.title}, {number} of {len(starts)}",
            )
            yield Section.of(key, title, self.articles[start : start + LONGEST_SECTION])


class Reference:
    def __init__(self, *sections: Section) -> None:
        self.sections = tuple(part for each in sections for part in each.in_parts())
        self.articles = {each.id: each for section in self.sections for each in section.articles}

    def section_of(self, article: Article) -> Section:
        return next(each for each in self.sections if each.title == article.section)

    def related(self, article: Article) -> list[Article]:
        """Leaves out any that the campaign does not offer."""
        return [self.articles[each] for each in article.see if each in self.articles]


def listed(things: Iterable[object], last: str = "and") -> str:
    """For example "Hull, Engines and Comms"."""
    *most, final = [str(each) for each in things] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}"


def readings_articles(differences: Iterable[Difference], rulebook: Collection[str]) -> Iterator[Article]:
    yield Article(
        "readings",
        "The two readings",
        "The quick reference and the rulebook differ in a few places. The GM picks a side for each in "
        "Settings, and both the rolls and these pages follow it.",
        [Reading(each, each.id in rulebook) for each in differences],
        also="house rules",
    )
