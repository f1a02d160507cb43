"""Who is online through the site's other processes, as each last said."""

from collections.abc import Iterable

Seated = dict[int, frozenset[int]]
"""Seats, by campaign."""


class RemotePresence:
    def __init__(self) -> None:
        self._seated: dict[str, Seated] = {}
        self._heard: dict[str, float] = {}
        self._moved: set[int] = set()

    def knows(self, process: str) -> bool:
        return process in self._heard

    def hear(self, process: str, now: float) -> None:
        self._heard[process] = now

    def hear_all(self, now: float) -> None:
        """Silence counts against nobody while this process could not listen."""
        self._heard = dict.fromkeys(self._heard, now)

    def seat(self, process: str, campaign_id: int, seats: Iterable[int]) -> None:
        tables = self._seated.setdefault(process, {})
        tables[campaign_id] = frozenset(seats)
        if not tables[campaign_id]:
            del tables[campaign_id]
        self._moved.add(campaign_id)

    def forget(self, process: str) -> None:
        self._heard.pop(process, None)
        self._moved.update(self._seated.pop(process, ()))

    def forget_silent(self, since: float) -> None:
        for process in [each for each, heard in self._heard.items() if heard < since]:
            self.forget(process)

    def take_changes(self) -> Seated:
        """All who are now at each table that has changed since the last call."""
        moved, self._moved = self._moved, set()
        return {
            campaign_id: frozenset(
                seat for each in self._seated.values() for seat in each.get(campaign_id, ())
            )
            for campaign_id in moved
        }
