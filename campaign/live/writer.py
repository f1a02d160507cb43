"""The one thread on which a SQLite server makes its taps, in the order that they came.

SQLite has one writer at a time in any case. A thread that lasts keeps its connection and the statements that
it has compiled, and taps that wait for it do not fight it for the interpreter.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextvars import copy_context
from functools import partial, wraps
from typing import Any, TypeVar

from django.core.handlers.asgi import ASGIRequest
from django.db import connection
from django.http import HttpRequest

from campaign.live.screens import is_slow
from rules.refusal import Refused

PATIENCE_SECONDS = 10

T = TypeVar("T")

_THREAD = ThreadPoolExecutor(1, "write")


class Busy(Refused):
    """The write was never begun, and will do later."""


def on_the_writer(view: Callable[..., T]) -> Callable[..., T]:
    """For a view that does nothing slow besides its change."""

    @wraps(view)
    def tap(request: HttpRequest, *args: Any, **kwargs: Any) -> T:
        work = partial(view, request, *args, **kwargs)
        served = isinstance(request, ASGIRequest) and connection.vendor == "sqlite"
        return _in_turn(work) if served and not is_slow(request.headers.get("X-Page", "")) else work()

    return tap


def _in_turn(work: Callable[[], T]) -> T:
    job = _THREAD.submit(copy_context().run, _carefully, work)
    if not wait([job], PATIENCE_SECONDS).done and job.cancel():
        raise Busy("Not saved: the server is busy with earlier changes. Try again in a moment.")
    return job.result()


def _carefully(work: Callable[[], T]) -> T:
    try:
        return work()
    finally:
        if connection.errors_occurred:
            connection.close()  # it may be broken, and this thread would keep it for ever
