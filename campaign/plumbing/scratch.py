"""Files that are being made. Each appears whole or not at all, and a killed process's are cleared away."""

import os
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from campaign.plumbing.file_locks import lock
from rules.refusal import Refused

_PREFIX = ".tableside-partial-"
_DAY = 24 * 60 * 60


@contextmanager
def scratch_file(folder: Path) -> Iterator[Path]:
    """A private file that goes afterwards, with whatever SQLite has put beside it."""
    sweep(folder)
    with TemporaryDirectory(prefix=_PREFIX, dir=folder) as scratch, closing(_lock(Path(scratch))):
        path = Path(scratch, "copy")
        path.touch(mode=0o600)
        yield path


def move_into_place(partial: Path, target: Path) -> None:
    """Flushed before it is renamed, so that a power cut cannot leave an empty file under the name."""
    with partial.open("rb+") as file:
        os.fsync(file.fileno())
    partial.replace(target)


def sweep(folder: Path) -> None:
    for scratch in folder.glob(f"{_PREFIX}*"):
        with suppress(OSError, sqlite3.Error, Refused):  # it is in use, or another user's
            if (scratch / "copy").exists() or scratch.stat().st_mtime < time.time() - _DAY:
                _lock(scratch).close()  # its maker took this before making the copy
                shutil.rmtree(scratch)


def _lock(scratch: Path) -> sqlite3.Connection:
    return lock(scratch / "in-use.lock", f"{scratch} is in use.", seconds=0)
