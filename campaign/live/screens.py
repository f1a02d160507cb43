"""Pages as sets of panels.

A `TableState` is one reading of a campaign. A `Screen` is one seat looking at one page of it.
"""

import threading
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar, TypeVarTuple, cast

from django.conf import settings
from django.db.models import QuerySet
from django.template import engines
from django.template.backends.jinja2 import Jinja2
from django.utils.functional import cached_property  # before Python 3.12, its own locks every screen at once
from markupsafe import Markup

from campaign.people.access import Missing
from campaign.people.models import Campaign, Seat
from campaign.plumbing.queries import Prepared
from rules.refusal import Refused

PRESENCE = "presence"
"""The topic of who is online. The hub tracks it, so it is never stamped."""

T = TypeVar("T")
Args = TypeVarTuple("Args")


@dataclass(frozen=True)
class Panel:
    """A piece of a page that is redrawn when one of its topics changes.

    The macro, named "file:macro", is called with `screen`, `panel` (its root element's attributes) and
    the context. A panel `by_role` is drawn once for all GMs and once for all players.

    A long list has `changed_items`, so that its items can travel one by one. Given a version, it draws
    those that have changed since, by their ids, or gives None when a fresh page would be less to send.
    """

    name: str
    macro: str
    topics: Collection[str]
    context: Callable[[], Mapping[str, object]] = dict
    by_role: bool = False
    changed_items: Callable[[int], Mapping[str, str] | None] | None = None


@Prepared
def _seats(campaign_id: int) -> QuerySet[Seat]:
    return Seat.objects.filter(campaign=campaign_id).order_by("id")


class TableState:
    """Shares queries and drawings among the screens that look at a campaign at one version.

    The version is read before any data, so a panel is never older than it claims. Threads that share
    a table draw from it one at a time, holding `turn`.
    """

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.version = campaign.version
        self.turn = threading.Lock()
        self.drawn: dict[Hashable, Markup] = {}
        self._loaded: dict[Hashable, Any] = {}

    def load(self, loader: Callable[["TableState", *Args], T], *args: *Args) -> T:
        key = (loader, *args)
        if key not in self._loaded:
            self._loaded[key] = loader(self, *args)
        return cast(T, self._loaded[key])

    def rows(self, query: Prepared[T], *numbers: int) -> list[T]:
        """The answer to a query that takes the campaign's id first."""
        return self.load(TableState._rows, query, numbers)

    def _rows(self, query: Prepared[T], numbers: tuple[int, ...]) -> list[T]:
        rows = query(self.campaign.id, *numbers)
        for row in rows:
            if hasattr(row, "campaign_id"):
                cast(Any, row).campaign = self.campaign
        return rows

    @property
    def seats(self) -> dict[int, Seat]:
        return self.load(TableState._seats_by_id)

    def _seats_by_id(self) -> dict[int, Seat]:
        return {seat.id: seat for seat in self.rows(_seats)}


class Screen:
    def __init__(self, table: TableState, seat: Seat, page: str = "") -> None:
        self.table, self.seat, self.page = table, seat, page
        self.page_name, _, self._subject = page.partition("?")[0].partition(":")
        self.campaign, self.game, self.url = table.campaign, table.campaign.game, table.campaign.url

    def showing(self, page: str, *, or_bare: bool = False) -> "Screen":
        """This seat on a page, named like "people", "sheet:7" or "history?kind=roll".

        A page that the seat may not see is refused or, `or_bare`, cut down to what every page has.
        """
        screen = Screen(self.table, self.seat, page)
        try:
            screen.panels = screen._list_panels()
        except Refused:
            if not or_bare:
                raise
            return Screen(self.table, self.seat)
        return screen

    @cached_property
    def panels(self) -> dict[str, Panel]:
        return self._list_panels()

    def _list_panels(self) -> dict[str, Panel]:
        """Each page checks access as it lists its panels."""
        name, subject = self.page_name, self._subject
        if self.page and (name not in _PAGES or not (subject or "0").isdecimal() or len(subject) > 18):
            raise Missing("There is no such page.")
        own = _PAGES[name](self, int(subject or 0)) if self.page else ()
        if self.seat.is_table_screen:
            return {panel.name: panel for panel in own}
        common = (panel for source in _EVERY_PAGE for panel in source(self))
        return {panel.name: panel for panel in (*own, *common, *self.game.table_panels(self))}

    def draw(self, panel: Panel | str) -> Markup:
        if isinstance(panel, str):
            panel = self.panels[panel]
        key = (
            panel.name,
            panel.macro,
            self.page,
            self.seat.is_gm if panel.by_role else f"seat {self.seat.id}",
        )
        if key not in self.table.drawn:
            self.table.drawn[key] = self.render(panel.macro, panel=self.mark(panel.name), **panel.context())
        return self.table.drawn[key]

    def mark(self, name: str) -> Markup:
        """The attributes of a panel's root element."""
        return Markup(f'id="{name}" data-v="{self.table.version}"')

    def by_role(self, macro: str, **context: Hashable) -> Markup:
        """A part of a panel that is drawn once for all GMs and once for all players."""
        key = (macro, self.seat.is_gm, *context.values())
        if key not in self.table.drawn:
            self.table.drawn[key] = self.render(macro, **context)
        return self.table.drawn[key]

    def render(self, macro: str, **context: object) -> Markup:
        if settings.DEBUG:
            _macro.cache_clear()
        return Markup(_macro(macro)(self, **context).strip())


@cache
def _macro(path: str) -> Callable[..., str]:
    template, _, name = path.partition(":")
    module = cast(Jinja2, engines["jinja2"]).env.get_template(template).module
    return cast(Callable[..., str], getattr(module, name))


PageSource = Callable[[Screen, int], Iterable[Panel]]
CommonSource = Callable[[Screen], Iterable[Panel]]

_PAGES: dict[str, PageSource] = {}
_SLOW_PAGES: set[str] = set()
_EVERY_PAGE: list[CommonSource] = []


def on_page(name: str, *, slow: bool = False) -> Callable[[PageSource], PageSource]:
    """Register the function that checks access to a page and lists its own panels.

    A `slow` page, such as one with Markdown, is never drawn on the writer's thread.
    """

    def register(source: PageSource) -> PageSource:
        _PAGES[name] = source
        if slow:
            _SLOW_PAGES.add(name)
        return source

    return register


def is_slow(page: str) -> bool:
    return page.partition("?")[0].partition(":")[0] in _SLOW_PAGES


def on_every_page(source: CommonSource) -> CommonSource:
    _EVERY_PAGE.append(source)
    return source
