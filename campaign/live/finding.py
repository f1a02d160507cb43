"""Long lists, which are sent a page at a time and searched on the server.

A list is drawn by a macro of `components/finding.html`. To search it, the browser asks again for the dialog
or the panel that holds it. That is drawn afresh, and only the list's entries are sent.
"""

from collections.abc import Callable, Iterable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.http import HttpRequest
from markupsafe import Markup

from campaign.inputs import limits, matching
from campaign.live.fragments import Fragment

_HEADING_BYTES = 80

Groups = Iterable[tuple[str, Iterable[Any]]]
"""Headings, each with its entries. An entry has a `name`, and other `words` by which it is found."""


class Choice(NamedTuple):
    """A (value, label) pair, as an entry."""

    id: object
    name: str
    words: str = ""


@dataclass
class Search:
    key: str = ""  # of its list
    into: str = ""  # the id of the element that takes the answer
    query: str = ""
    topic: str = ""
    starts: tuple[int, ...] = ()  # of each page after the first, up to this one
    found: str = ""

    @classmethod
    def asked_in(cls, request: HttpRequest) -> "Search | None":
        if "find" not in request.GET:
            return None
        key, into, query, topic = (
            request.GET.get(each, "")[: limits.NAME] for each in ("find", "into", "q", "topic")
        )
        starts = (
            each for each in request.GET.get("from", "").split(",") if each.isdecimal() and len(each) < 7
        )
        return cls(key, into, query.strip(), topic, tuple(map(int, starts)))

    def answer(self, draw: Callable[[Markup], str]) -> str:
        """Empty if the list has gone. Inner pieces are not drawn, so none is kept with a search in it."""
        token = _under_way.set(self)
        try:
            Fragment.drawn("", draw)
        finally:
            _under_way.reset(token)
        wrapped = Markup('<hx-partial id="{}" hx-swap="outerMorph">{}</hx-partial>')
        return wrapped.format(self.into, self.found) if self.found else ""


_under_way: ContextVar[Search | None] = ContextVar("search", default=None)


def asked(key: str) -> Search:
    """A blank one, unless this list is being searched."""
    search = _under_way.get()
    return search if search and search.key == key else Search()


class Page(NamedTuple):
    groups: Sequence[tuple[str, Markup]]
    starts: tuple[int, ...]
    end: int
    total: int

    @property
    def start(self) -> int:
        return self.starts[-1] if self.starts else 0

    @property
    def is_all(self) -> bool:
        return self.end - self.start == self.total


def page(key: str, groups: Groups, draw: Callable[[Any], str], most_bytes: int) -> Page:
    """As many as fit, of those that match. The rest are never drawn."""
    search = asked(key)
    entries = [
        (heading, each)
        for heading, its in groups
        for each in (matching.search(search.query, its, _text) if search.query else its)
    ]
    starts = tuple(each for each in search.starts if each < len(entries))
    drawn: dict[str, list[str]] = {}
    end, size = starts[-1] if starts else 0, 0
    for heading, each in entries[end:]:
        html = draw(each).strip()
        size += len(html.encode()) + (0 if heading in drawn else len(heading.encode()) + _HEADING_BYTES)
        if size > most_bytes and drawn:
            break
        drawn.setdefault(heading, []).append(html)
        end += 1
    return Page(
        [(heading, Markup("".join(its))) for heading, its in drawn.items()], starts, end, len(entries)
    )


def _text(entry: Any) -> tuple[str, str]:
    return entry.name, entry.words


def choices(pairs: Iterable[tuple[object, str]]) -> list[Choice]:
    return [Choice(*each) for each in pairs]


def found(key: str, html: Markup) -> Markup:
    """Marks what answers a search."""
    search = asked(key)
    search.found = search.found or html
    return html
