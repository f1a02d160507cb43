"""What a change says of itself: its lines, card and highlights, and the topics that it makes stale."""

from typing import Any

from campaign.journal.kinds import DICE_CARDS, FOR_GMS, HIGHLIGHTED, Kind
from campaign.journal.models import PAYLOAD_VERSION, Entry
from campaign.journal.topics import CARDS, RECAPS
from campaign.people import access
from campaign.people.models import Seat


class EntryBuilder:
    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.campaign = seat.campaign
        self._topics: set[str] = set()
        self._lines: list[dict[str, Any]] = []
        self._kinds: set[tuple[Kind, str]] = set()
        self._highlights: list[tuple[str | int, ...]] = []
        self._payers: set[int] = set()
        self._card: dict[str, Any] | None = None
        self._details: dict[str, Any] = {}

    def stamp(self, *topics: str) -> None:
        """Redraw the panels that watch these topics. Saves through the change do this themselves."""
        self._topics.update(topics)

    def paid_by(self, seat_id: int) -> None:
        self._payers.add(seat_id)

    def say(
        self,
        text: str,
        *,
        audience: str = access.EVERYONE,
        tone: str = "",
        kind: Kind | None = None,
        rule: str = "",
        listed: bool = False,
    ) -> None:
        """Add a line to the entry. `tone` is "good", "bad" or blank.

        `rule` is a name in the text that opens its explanation. Only the teller knows which words are one.
        Lines that are `listed` are shown as a list, not run together.
        """
        if audience == access.EVERYONE:  # those who were told in private need not read it twice
            self._lines = [
                each for each in self._lines if each["text"] != text or each["audience"] == audience
            ]
        line = {"text": text, "audience": audience, "tone": tone}
        self._lines.append(line | ({"rule": rule} if rule else {}) | ({"listed": True} if listed else {}))
        if kind:
            self._kinds.add((kind, audience))

    def file_under(self, kind: Kind, audience: str = access.EVERYONE) -> None:
        """Let the history's filter for this kind find the entry."""
        self._kinds.add((kind, audience))

    def highlight(
        self, kind: Kind, text: str, amount: int = 1, *, audience: str = access.EVERYONE, about: int = 0
    ) -> None:
        """Offer something to the session's recap, which adds up the amounts of like texts and is public.

        A second line of `text` is listed under the first. `about` is the id of a clock, which may be renamed
        or hidden later.
        """
        self._kinds.add((kind, audience))
        if audience == access.EVERYONE:
            self._highlights.append((kind, text, amount, about) if about else (kind, text, amount))
            self.stamp(RECAPS)

    def announce(self, kind: Kind, text: str, *, audience: str = access.EVERYONE, tone: str = "") -> None:
        """A line that is a highlight too."""
        self.say(text, audience=audience, tone=tone)
        self.highlight(kind, text, audience=audience)

    def show(
        self, kind: str, card: dict[str, Any], *, about: Kind = Kind.ROLL, undoable: bool = True
    ) -> None:
        """Make the entry a card."""
        self._card = card
        self._kinds.add((about, access.EVERYONE))
        if kind in DICE_CARDS or kind in self.campaign.game.cards:
            self.stamp(CARDS)
        self._details |= {"kind": kind, "undoable": undoable}

    def keep_to(self, audience: str) -> None:
        """Hide the whole entry from everyone else, whatever its lines say."""
        if audience != access.EVERYONE:
            self._details["audience"] = audience

    def keep_out_of_feed(self) -> None:
        """The history page still lists it."""
        self._details["in_feed"] = False

    def _tell(self, entry: Entry) -> None:
        entry.payload = {"v": PAYLOAD_VERSION, "who": self.seat.name, "lines": self._lines}
        if self._card:
            entry.payload["card"] = self._card
        else:
            audiences = [line["audience"] for line in self._lines]
            entry.audience = max(audiences, key=lambda each: (each == access.EVERYONE, each != access.GMS))
        for name, value in self._details.items():
            setattr(entry, name, value)
        self._classify(entry)

    def _classify(self, entry: Entry) -> None:
        open_to = (access.EVERYONE, entry.audience)
        kinds = {kind + (FOR_GMS if audience not in open_to else "") for kind, audience in self._kinds}
        if self._highlights:
            entry.payload["highlights"] = self._highlights
            kinds.add(HIGHLIGHTED)
        entry.kinds = f" {' '.join(sorted(kinds))} " if kinds else ""
