"""Narrowing the history page. The filter is part of the page's name, so live updates follow it too."""

from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Self
from urllib.parse import parse_qsl, urlencode

from django.db.models import Q

from campaign.journal.kinds import FOR_GMS, Kind
from campaign.live.screens import Screen
from campaign.sessions.lookup import sessions_of


@dataclass(frozen=True)
class Filter:
    character: int = 0
    kind: str = ""
    session: int = 0
    until: int = 0  # the version of the newest entry, for a link to that one

    @classmethod
    def read(cls, query: str) -> Self:
        """What cannot be read narrows nothing."""
        asked = dict(parse_qsl(query))

        def number(name: str) -> int:
            with suppress(ValueError):
                return min(max(int(asked.get(name, "")), 0), 2**31 - 1)
            return 0

        return cls(
            number("character"),
            next((each for each in Kind if each == asked.get("kind")), ""),
            number("session"),
            number("until"),
        )

    @property
    def page(self) -> str:
        query = urlencode({name: value for name, value in asdict(self).items() if value})
        return f"history?{query}" if query else "history"

    def as_q(self, screen: Screen) -> Q:
        wanted = screen.game.entries_about(screen, self.character) if self.character else Q()
        if self.kind:
            marks = (self.kind, self.kind + FOR_GMS) if screen.seat.is_gm else (self.kind,)
            wanted &= Q(*(Q(kinds__contains=f" {each} ") for each in marks), _connector=Q.OR)
        if self.session:
            wanted &= next(
                (each.span for each in sessions_of(screen) if each.number == self.session), Q(pk=None)
            )
        return wanted & Q(version__lte=self.until) if self.until else wanted


def filter_of(screen: Screen) -> Filter:
    return Filter.read(screen.page.partition("?")[2])
