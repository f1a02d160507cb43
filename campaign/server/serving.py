"""Serving the site."""

import socket
import threading
from collections.abc import Callable
from contextlib import suppress

from campaign.discord.sender import keep_sending
from campaign.server.housekeeping import keep_house
from campaign.server.process import Server, in_touch
from campaign.server.workers import stop_on_signals, supervise

_CHORE_SECONDS = 10  # that stopping waits for a snapshot or a post. The next start redoes one that is cut


def serve(listener: socket.socket, workers: int, on_ready: Callable[[], None]) -> None:
    stop_on_signals()
    stopping = threading.Event()
    chores = [
        threading.Thread(target=work, args=[stopping], name=work.__name__, daemon=True)
        for work in (keep_house, keep_sending)
    ]
    for chore in chores:
        chore.start()
    try:
        with suppress(KeyboardInterrupt), in_touch():
            if workers > 1:
                supervise(listener, workers, on_ready)
            else:
                Server(on_ready).run([listener])
    finally:
        stopping.set()
        for chore in chores:
            chore.join(_CHORE_SECONDS)
