"""A session's recap, as Markdown, from the highlights of the entries that everyone may read."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from campaign.inputs import limits, markdown
from campaign.journal.kinds import HIGHLIGHTED, Kind
from campaign.people import access
from campaign.people.models import Campaign
from campaign.sessions.models import GameSession

_HEADINGS = {
    Kind.HARM: "Harm and injuries",
    Kind.CLOCK: "Clocks filled",
    Kind.NOTE: "Revealed",
    Kind.XP: "XP earned",
    Kind.ADVANCE: "Advances",
}


def _items(kind: Kind, totals: Counter[str]) -> Iterator[str]:
    details: dict[str, list[str]] = {}
    for text, amount in totals.items():
        head, _, detail = text.partition("\n")
        if kind == Kind.XP:
            head += f": {amount}"
        elif kind == Kind.HARM and amount > 1:
            head += f" (×{amount})"
        own = details.setdefault(head, [])
        if detail:
            own.append(detail)
    for head, own in details.items():
        if own or not any(other.startswith(f"{head}: ") for other in details):  # it was named later
            yield f"- {markdown.escaped(head)}"
            yield from (f"  - {markdown.escaped(each)}" for each in own)


class _Highlight(NamedTuple):
    version: int
    undone: bool
    kind: str
    text: str  # as it was at the time
    amount: int
    about: int = 0  # the id of a note or a clock


class Highlights:
    """What the journal offers to the recaps of a session and of all after it.

    A note or a clock goes by its present name, and is left out while the table cannot see it.
    """

    def __init__(self, campaign: Campaign, earliest: GameSession) -> None:
        self._story = campaign.game.story
        entries = campaign.entries.filter(version__gte=earliest.began, kinds__contains=HIGHLIGHTED)
        public = entries.filter(audience=access.EVERYONE).order_by("version")
        self._all = [
            each for row in public.values_list("version", "undone", "payload") for each in _read(*row)
        ]
        reveals = (each for each in self._all if each.kind == Kind.NOTE and not each.undone)
        self._last_reveal = {each.about: each.version for each in reveals}
        self._rows: dict[str, dict[int, Any]] = {
            kind: {each.id: each for each in rows.only("campaign", "name", "audience", "deleted")}
            for kind, rows in ((Kind.NOTE, campaign.notes), (Kind.CLOCK, campaign.clocks))
            if any(each.kind == kind for each in self._all)
        }

    def draw(self, session: GameSession, *, after: int = 0) -> str:
        """Leaves out what was undone, and whatever adds up to nothing, such as a clock emptied again."""
        totals: dict[str, Counter[str]] = defaultdict(Counter)
        for each in self._within(session):
            if each.undone or each.version <= after:
                continue
            revealed_again = each.kind == Kind.NOTE and each.version < self._last_reveal[each.about]
            row = self._subject(each)
            if not revealed_again and not _withdrawn(row):
                totals[each.kind][row.name if row else each.text] += each.amount
        sections = (
            "\n".join([f"## {heading}", *_items(kind, +totals[kind])])
            for kind, heading in {Kind.STORY: self._story, **_HEADINGS}.items()
            if +totals[kind]
        )
        return "\n\n".join(sections)

    def whole(self, session: GameSession) -> str:
        """As the session's page shows it: a GM's text, then what has written itself since."""
        return f"{session.recap}\n\n{self.draw(session, after=session.recapped)}".strip()

    def withdrawn_from(self, session: GameSession) -> list[str]:
        """The names in a GM's own text of the session's notes and clocks that the table can no longer see."""
        names = set()
        for each in self._within(session):
            if _withdrawn(row := self._subject(each)):
                names |= {each.text, row.name}
        return sorted(
            each for each in names if each in session.recap or markdown.escaped(each) in session.recap
        )

    def _within(self, session: GameSession) -> list[_Highlight]:
        until = session.until or limits.ROW_ID
        return [each for each in self._all if session.began <= each.version < until]

    def _subject(self, highlight: _Highlight) -> Any:
        """Older entries know a clock only by its name."""
        rows = self._rows.get(highlight.kind, {})
        if highlight.about:
            return rows.get(highlight.about)
        return min(
            (each for each in rows.values() if each.name == highlight.text), key=_withdrawn, default=None
        )


def _withdrawn(row: Any) -> bool:
    return row is not None and (row.deleted or row.audience != access.EVERYONE)


def _read(version: int, undone: bool, payload: dict[str, Any]) -> Iterator[_Highlight]:
    for stored in payload.get("highlights", ()):
        highlight = _Highlight(version, undone, *stored)
        if highlight.kind != Kind.NOTE:
            yield highlight
        elif payload.get("card", {}).get("note"):  # a reveal, of a note that an export did not leave behind
            yield highlight._replace(about=payload["card"]["note"])


def draw_recap(campaign: Campaign, session: GameSession, *, after: int = 0) -> str:
    return Highlights(campaign, session).draw(session, after=after)


def merged(written: str, drawn: str) -> str:
    """Each drawn section goes at the end of the list under its heading, if the text still has that."""
    for section in filter(None, drawn.split("\n\n")):
        heading, _, items = section.partition("\n")
        found = re.search(rf"^{re.escape(heading)}$(?:\n *- .*)*", written, re.MULTILINE)
        if found:
            written = f"{written[: found.end()]}\n{items}{written[found.end() :]}"
        else:
            written = f"{written.rstrip()}\n\n{section}".lstrip("\n")
    return written
