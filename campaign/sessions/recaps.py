"""A session's recap, as Markdown, from the highlights of the entries that everyone may read."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from campaign import markdown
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
        tail = f": {amount}" if kind == Kind.XP else f" (×{amount})" * (kind == Kind.HARM and amount > 1)
        details.setdefault(head + tail, []).extend([detail] * bool(detail))
    for head, own in details.items():
        if own or not any(other.startswith(f"{head}: ") for other in details):  # it was named later
            yield f"- {markdown.escaped(head)}"
            yield from (f"  - {markdown.escaped(each)}" for each in own)


def draw_recap(campaign: Campaign, session: GameSession, *, after: int = 0) -> str:
    """What was undone is left out, and so is whatever adds up to nothing, such as a clock emptied again."""
    entries = campaign.entries.filter(session.span, version__gt=after, kinds__contains=HIGHLIGHTED)
    standing = entries.filter(undone=False, audience=access.EVERYONE).order_by("version")
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    for payload in standing.values_list("payload", flat=True):
        for kind, text, amount in payload.get("highlights", ()):
            totals[kind][text] += amount
    sections = (
        "\n".join([f"## {heading}", *_items(kind, +totals[kind])])
        for kind, heading in {Kind.STORY: campaign.game.story, **_HEADINGS}.items()
        if +totals[kind]
    )
    return "\n\n".join(sections)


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
