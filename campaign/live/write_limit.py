"""The limit on how fast one seat writes, so that a stuck key or a script cannot hold up its table."""

import threading
from collections import Counter, deque

from rules.refusal import Refused


class TooFast(Refused):
    """The same write will do in a second."""


class WriteLimit:
    """Remembers the last second's writes in this process. Refused ones do not count."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._recent: deque[tuple[float, int]] = deque()
        self._by_seat: Counter[int] = Counter()

    def admit(self, seat_id: int, per_second: int, now: float) -> None:
        with self._lock:
            while self._recent and self._recent[0][0] <= now - 1:
                _, seat = self._recent.popleft()
                self._by_seat[seat] -= 1
                if not self._by_seat[seat]:
                    del self._by_seat[seat]
            if self._by_seat[seat_id] >= per_second:
                raise TooFast(
                    f"Not saved: too many changes at once. The limit for one seat is {per_second} a second. "
                    "Wait a moment and try again."
                )
            self._recent.append((now, seat_id))
            self._by_seat[seat_id] += 1


WRITE_LIMIT = WriteLimit()
