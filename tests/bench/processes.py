"""What the server costs the machine. Linux only."""

import ctypes
import re
import threading
import time
from contextlib import suppress
from pathlib import Path


def peak_megabytes(pid):
    status = Path(f"/proc/{pid}/status").read_text()
    return int(re.search(r"VmHWM:\s+(\d+)", status)[1]) * 1024 / 1e6


def megabytes_now(pid):
    return int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) * 1024 / 1e6


def children_of(pid):
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [int(child) for each in lists for child in each.read_text().split()]


def processor_seconds(pid):
    clock = ctypes.c_int()
    assert ctypes.CDLL(None).clock_getcpuclockid(pid, ctypes.byref(clock)) == 0
    return time.clock_gettime(clock.value)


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
                self._children = max(self._children, sum(map(peak_megabytes, children_of(self._pid))))
