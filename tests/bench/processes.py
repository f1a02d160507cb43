"""What the server costs the machine. Linux only."""

import os
import re
import threading
from contextlib import suppress
from pathlib import Path


def peak_megabytes(pid):
    status = Path(f"/proc/{pid}/status").read_text()
    return int(re.search(r"VmHWM:\s+(\d+)", status)[1]) * 1024 / 1e6


def processor_seconds(pid):
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


class Memory:
    """The server's own peak, plus the most that its children's peaks came to together."""

    def __init__(self, pid):
        self._pid, self._children, self._done = pid, 0, threading.Event()

    def __enter__(self):
        Path(f"/proc/{self._pid}/clear_refs").write_text("5")  # starts its peak afresh
        threading.Thread(target=self._watch, daemon=True).start()
        return self

    def __exit__(self, *error):
        self._done.set()
        self.megabytes = peak_megabytes(self._pid) + self._children

    def _watch(self):
        while not self._done.wait(0.1):
            with suppress(OSError, TypeError):  # one has just ended
                lists = Path(f"/proc/{self._pid}/task").glob("*/children")
                children = [pid for each in lists for pid in each.read_text().split()]
                self._children = max(self._children, sum(map(peak_megabytes, children)))
