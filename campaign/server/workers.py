"""Several server processes on one socket, and the parent that replaces any that dies.

Each worker has a pipe to the parent. It says through it that it is ready, and stops when it closes: which
happens too when the parent is killed.
"""

import logging
import multiprocessing
import signal
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection, wait

import django
from django.conf import settings

from rules.refusal import Refused

_STOPPING_SECONDS = 10
_REPLACING_SECONDS = 1  # so that a worker that cannot start does not spin

log = logging.getLogger(__name__)


def stop_on_signals() -> None:
    """Ctrl-C and SIGTERM both unwind the stack. Uvicorn raises them again once it has shut down."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)


def _work(listener: socket.socket, parent: Connection, secret_key: str) -> None:
    with suppress(KeyboardInterrupt):
        stop_on_signals()
        settings.SECRET_KEY = secret_key
        django.setup()
        from campaign.server.process import Server, in_touch

        def report() -> None:
            with suppress(OSError):
                parent.send("ready")

        def stop_with_parent() -> None:
            with suppress(EOFError, OSError):
                parent.recv()
            server.should_exit = True

        server = Server(report)
        threading.Thread(target=stop_with_parent, name="parent", daemon=True).start()
        with in_touch():
            server.run([listener])


class _Worker:
    def __init__(self, listener: socket.socket) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=_work, args=[listener, theirs, settings.SECRET_KEY])
        self.process.start()
        theirs.close()

    def wait_until_ready(self) -> None:
        try:
            self.pipe.recv()
        except EOFError:
            raise Refused("A worker stopped as it started. The lines above say why.") from None


def supervise(listener: socket.socket, count: int, on_ready: Callable[[], None]) -> None:
    """Until interrupted."""
    workers: list[_Worker] = []
    try:
        for _ in range(count):
            workers.append(_Worker(listener))
        for worker in workers:
            worker.wait_until_ready()
        on_ready()
        while True:
            wait([worker.process.sentinel for worker in workers])
            time.sleep(_REPLACING_SECONDS)
            for at, worker in enumerate(workers):
                if (status := worker.process.exitcode) is not None:
                    log.warning(
                        "Worker %s ended with status %s. Starting another.", worker.process.pid, status
                    )
                    worker.pipe.close()
                    workers[at] = _Worker(listener)
    finally:
        listener.close()
        _stop(workers)


def _stop(workers: list[_Worker]) -> None:
    deadline = time.monotonic() + _STOPPING_SECONDS
    try:
        for worker in workers:
            worker.pipe.close()
        for worker in workers:
            worker.process.join(max(0, deadline - time.monotonic()))
    finally:
        for worker in workers:
            worker.process.kill()
