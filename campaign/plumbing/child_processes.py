"""Heavy work, in a process of its own. There it neither slows the server's threads nor swells its memory."""

import multiprocessing
import os
import pickle
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

import django
from django.apps import apps
from django.conf import settings
from django.db import OperationalError, connection

from rules.refusal import Refused

AT_ONCE = 2
PATIENCE_SECONDS = 50  # within the minute that a proxy waits for an answer
# A file with no name is SQLite's own temporary one, which goes however its process ends.
_SCRATCH = {"ENGINE": "django.db.backends.sqlite3", "NAME": "file:"}

T = TypeVar("T")

_stopping = threading.Event()
_places = threading.Condition()
_working_for: set[str] = set()
_running: set[BaseProcess] = set()


def run(asker: str, work: Callable[[], T], *, in_scratch_database: bool = False) -> T:
    """Wait for `work`, which must pickle. An asker's jobs run one at a time, to leave room for others."""
    if not connection.in_atomic_block:
        connection.close()  # on PostgreSQL, others need it more
    with _place_for(asker):
        return _in_child(work, in_scratch_database)


def stop_all() -> None:
    _stopping.set()
    for process in _running.copy():
        process.kill()


@contextmanager
def _place_for(asker: str) -> Iterator[None]:
    with _places:
        if not _places.wait_for(
            lambda: len(_working_for) < AT_ONCE and asker not in _working_for, PATIENCE_SECONDS
        ):
            raise Refused("The server is busy with earlier imports or exports. Try again in a minute.")
        _working_for.add(asker)
    try:
        yield
    finally:
        with _places:
            _working_for.remove(asker)
            _places.notify_all()


def _in_child(work: Callable[[], T], scratch: bool) -> T:
    if _stopping.is_set():
        raise Refused("The server is stopping. Try again once it is back.")
    context = multiprocessing.get_context("spawn")
    pipe, theirs = context.Pipe()
    # Pickled here, since the child can import the work only once it has set Django up.
    process = context.Process(target=_child, args=[theirs, pickle.dumps(work), scratch])
    with pipe:
        with theirs:
            process.start()
        _running.add(process)
        try:
            outcome: T | Exception = pipe.recv()
        except (EOFError, ConnectionError):
            raise Refused(
                "The server could not finish that. Try again, and tell whoever runs it if it happens twice."
            ) from None
        finally:
            _running.remove(process)
            process.kill()
            process.join()
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def _child(parent: Connection, pickled: bytes, scratch: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the server too, which ends this
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if scratch:
        settings.DATABASES["default"] = dict(_SCRATCH)
    django.setup()
    try:
        if scratch:
            _make_tables()
        outcome: Any = pickle.loads(pickled)()
    except Refused as refusal:
        outcome = Refused(str(refusal))
    except OperationalError as error:
        outcome = OperationalError(str(error))
    except OSError as error:
        outcome = Refused(f"The server could not store that file: {error.strerror}.")
    connection.close()
    parent.send(outcome)


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)


def _make_tables() -> None:
    with connection.schema_editor() as editor:
        for model in apps.get_models():
            editor.create_model(model)
