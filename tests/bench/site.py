"""The server under test, and the process that makes its campaigns."""

import json
import tempfile
from contextlib import contextmanager
from functools import partial

from tests.bench.play import Table
from tests.bench.processes import children_of, processor_seconds
from tests.bench.seats import Seat
from tests.server import ROOT, Server


class Site:
    def __init__(self, server, maker):
        self.server, self._maker = server, maker
        self._pids = [server.process.pid, *children_of(server.process.pid)]

    def processor_seconds(self):
        """Of the server and its workers."""
        return sum(map(processor_seconds, self._pids))

    def make_many(self, count):
        return self._ask("make_many", count)

    def _ask(self, *request):
        return self._maker(json.dumps(request))

    def make(self, game, kind="new", **sizes):
        return self._ask("make", game, kind, *([sizes] if sizes else []))

    def seat(self, made):
        return Table(made, partial(Seat, self.server.port))

    def queries(self, made, name):
        return self._ask("count_queries", made, name)


@contextmanager
def running_site(*options, root=ROOT, **more):
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder, *options, **more) as server,
        server.helper("tests.bench.maker", root) as maker,
    ):
        yield Site(server, maker)
