"""The states that this process keeps between requests: one for each campaign in use, within a budget."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from cachetools import TTLCache
from django.conf import settings
from django.db import Error

from campaign.state.steps import Step
from campaign.state.table import TableState

IDLE_SECONDS = 20 * 60
BUDGET_BYTES = 120_000_000
STARTS_AGAIN_EVERY = 1_000  # uses, since a state gathers every card and roll that it sees
_BYTES_EACH = 1_400  # a row or a kept value, with what leads to it
_LEAST_BYTES = 500_000
_CROWDED_BYTES = BUDGET_BYTES // 4
_A_PAGE = 40_000  # characters
_MOST_STEPS = 10  # further behind, it is quicker to start again


@dataclass
class _Kept:
    table: TableState
    turn: threading.Lock = field(default_factory=threading.Lock)
    size: int = _LEAST_BYTES
    uses: int = 0
    steps: dict[int, Step] = field(default_factory=dict)


_lock = threading.Lock()
_kept = TTLCache[int, _Kept](BUDGET_BYTES, IDLE_SECONDS, getsizeof=lambda each: each.size)


@contextmanager
def kept_state(campaign_id: int, *, patience: float = 1) -> Iterator[TableState]:
    """Open a campaign's state, which `refresh` or a change must then bring up to date.

    If another thread has it for more than `patience` seconds, a new one takes its place.
    """
    with _lock:
        held = _kept.get(campaign_id)
    if held is None or not held.turn.acquire(timeout=patience):
        held = _Kept(TableState(campaign_id))
        held.turn.acquire()
        with _lock:
            _kept[campaign_id] = held
    try:
        held.uses += 1
        if settings.DEBUG or held.uses % STARTS_AGAIN_EVERY == 0:
            held.table.clear()
        with held.table.open() as table:
            table.catch_up(held.steps)
            yield table
    except Error:
        held.table.clear()  # it may have been half way through reading
        raise
    finally:
        _weigh(held)
        held.turn.release()


def _weigh(held: _Kept) -> None:
    table = held.table
    with _lock:
        others = _kept.currsize - held.size
    # Whole pages are nearly half of a state and taps need none of them, so on a crowded server they go first.
    if others > _CROWDED_BYTES and table.memo.characters > _A_PAGE:
        table.memo.forget_texts()
    held.size = max(
        _BYTES_EACH * (len(table.rows) + len(table.memo)) + 2 * table.memo.characters, _LEAST_BYTES
    )
    with _lock:
        if _kept.get(table.campaign_id) is held:
            del _kept[table.campaign_id]
            if held.size <= BUDGET_BYTES:
                _kept[table.campaign_id] = held


def hear_of(campaign_id: int, step: Step) -> None:
    """Another process has made a change. Without this news, the state would be read again from nothing."""
    with _lock:
        if held := _kept.get(campaign_id):
            if len(held.steps) >= _MOST_STEPS:
                held.steps = {}
            held.steps[step.old_key] = step


def drop_idle() -> None:
    with _lock:
        _kept.expire()
