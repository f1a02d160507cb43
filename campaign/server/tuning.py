"""Settings of the interpreter that suit a server which answers many small taps."""

import gc
import sys


def tune() -> None:
    """Call this once the application is loaded."""
    # Each drawing leaves thousands of short-lived objects. What is loaded by now never needs looking at.
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 10, 10)
    # The event loop waits this long for a thread that is drawing, each time that it has something to send.
    sys.setswitchinterval(0.001)
