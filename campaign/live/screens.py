"""Pages as sets of panels.

A `Screen` is one seat looking at one page. The table's state keeps its panels, and what they were drawn as.
"""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple, cast

from django.conf import settings
from django.db.models import Model
from django.template import engines
from django.template.backends.jinja2 import Jinja2
from markupsafe import Markup

from campaign.live.finding import Search
from campaign.live.fragments import Fragment, placed
from campaign.people.access import Missing
from campaign.people.models import Seat
from campaign.state.keeping import kept_state
from campaign.state.rows import key_of
from campaign.state.table import TableState, open_table
from rules.refusal import Refused

PRESENCE = "presence"
"""The topic of who is online. The hub tracks it, so it is never stamped."""


class Panel(NamedTuple):
    """A piece of a page that is redrawn when one of its topics changes.

    The macro, named "file:macro", is called with `screen`, `panel` (its root element's attributes) and
    the context. A panel `by_role` is drawn once for all GMs and once for all players.

    A long list has `changed_items`, so that its items can travel one by one. Given a version, it draws
    those that have changed since, or gives None when a fresh page would be less to send.
    """

    name: str
    macro: str
    topics: Collection[str]
    context: Callable[[], Mapping[str, object]] = dict
    by_role: bool = False
    changed_items: Callable[[int], list[Fragment] | None] | None = None


class Screen:
    """Its seat comes from a table's state, which is open whenever the screen is used."""

    def __init__(self, seat: Seat, page: str = "") -> None:
        self.seat, self.page = seat, page
        self.page_name, _, self._subject = page.partition("?")[0].partition(":")
        self.campaign, self.game, self.url = seat.campaign, seat.campaign.game, seat.campaign.url
        self.search: Search | None = None  # in the dialog that it is asking for

    @property
    def table(self) -> TableState:
        table = open_table.get()
        assert table is not None, "a screen is used inside `viewing`"
        return table

    def showing(self, page: str, *, or_bare: bool = False) -> "Screen":
        """This seat on a page, named like "people", "sheet:7" or "history?kind=roll".

        A page that the seat may not see is refused or, `or_bare`, cut down to what every page has.
        """
        screen = Screen(self.seat, page)
        try:
            screen._listed_by(_own_panels)
        except Refused:
            if not or_bare:
                raise
            return Screen(self.seat)
        return screen

    @property
    def panels(self) -> Mapping[str, Panel]:
        def merge() -> dict[str, Panel]:
            return {name: panel for each in self._sources for name, panel in self._listed_by(each).items()}

        return self.table.memo.get(("panels", self.seat.id, self.page), merge)

    @property
    def _sources(self) -> Sequence["CommonSource"]:
        return (_own_panels,) if self.seat.is_table_screen else (_own_panels, *_EVERY_PAGE, _game_panels)

    def _listed_by(self, source: "CommonSource") -> Mapping[str, Panel]:
        def listed() -> dict[str, Panel]:
            self.table.memo.depend_on([key_of(self.seat), key_of(self.campaign)])
            return {panel.name: panel for panel in source(self)}

        return self.table.memo.get((source, self.seat.id, self.page), listed)

    def draw(self, panel: Panel | str) -> Markup:
        name = panel if isinstance(panel, str) else panel.name
        return self.place(name, lambda: self.fragment(name))

    def place(self, name: str, piece: Callable[[], Fragment]) -> Markup:
        return placed(name, piece, self.campaign.version)

    def fragment(self, name: str) -> Fragment:
        source = next(each for each in self._sources if name in self._listed_by(each))
        panel = self._listed_by(source)[name]

        def draw(root: Markup) -> str:
            self._listed_by(source)  # its context was made there
            return self.render(panel.macro, panel=root, **panel.context())

        if not panel.by_role:
            return self.kept(name, (self.seat.id, self.page), draw)
        return self.kept(name, (panel.macro, self.seat.is_gm, source is _own_panels and self.page), draw)

    def kept(self, name: str, viewer: Hashable, draw: Callable[[Markup], str]) -> Fragment:
        """Drawn once for all who are the same `viewer`, and again when something that it read changes."""
        return self.table.memo.get((Fragment, name, viewer), lambda: Fragment.drawn(name, draw))

    def by_role(self, name: str, macro: str, row: Model) -> Markup:
        """A piece of a panel that shows one row, and is drawn once for all GMs and once for all players."""

        def draw(root: Markup) -> str:
            self.table.memo.depend_on([key_of(row)])
            return _macro(macro)(self, root, row)

        self.table.memo.depend_on([key_of(self.seat)])  # others may be shown it as this seat sees it
        return self.place(name, lambda: self.kept(name, self.seat.is_gm, draw))

    def piece(self, name: str, caller: Callable[[Markup], str]) -> Markup:
        """For a template's `call` block: a piece that is drawn with its panel, but can travel alone."""
        fragment = Fragment.drawn(name, caller)
        return self.place(name, lambda: fragment)

    def render(self, macro: str, **context: object) -> Markup:
        if settings.DEBUG:
            _macro.cache_clear()
        return Markup(_macro(macro)(self, **context).strip())


@contextmanager
def viewing(seat: Seat) -> Iterator[Screen]:
    """A seat's screen, on the table as it is now."""
    with kept_state(seat.campaign_id) as table:
        table.refresh()
        if not table.seats:
            raise Missing("That campaign has just been deleted.")
        yield Screen(table.campaign.table_screen_seat() if seat.is_table_screen else table.seats[seat.id])


def _own_panels(screen: Screen) -> Iterable[Panel]:
    """Each page checks access as it lists its panels."""
    name, subject = screen.page_name, screen._subject
    if not screen.page:
        return ()
    if name not in _PAGES or not (subject or "0").isdecimal() or len(subject) > 18:
        raise Missing("There is no such page.")
    return _PAGES[name](screen, int(subject or 0))


def _game_panels(screen: Screen) -> Iterable[Panel]:
    return screen.game.table_panels(screen)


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
