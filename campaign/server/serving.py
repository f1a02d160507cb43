"""Serving the site."""

import socket
import threading
from collections.abc import Callable
from contextlib import suppress

from campaign.server.housekeeping import keep_house
from campaign.server.process import Server, in_touch
from campaign.server.workers import stop_on_signals, supervise

_CHORE_SECONDS = 10  # how long stopping waits for a snapshot. The next start clears up after one that is cut


def serve(listener: socket.socket, workers: int, on_ready: Callable[[], None]) -> None:
    stop_on_signals()
    stopping = threading.Event()
    housekeeping = threading.Thread(target=keep_house, args=[stopping], name="housekeeping", daemon=True)
    housekeeping.start()
    try:
        with suppress(KeyboardInterrupt), in_touch():
            if workers > 1:
                supervise(listener, workers, on_ready)
            else:
                Server(on_ready).run([listener])
    finally:
        stopping.set()
        housekeeping.join(_CHORE_SECONDS)
