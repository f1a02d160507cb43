"""The server under test, and the process that makes its campaigns."""

import json
import tempfile
from contextlib import contextmanager
from functools import partial

from tests.bench.play import Table
from tests.bench.seats import Seat
from tests.server import Server


class Site:
    def __init__(self, server, maker):
        self.server, self._maker = server, maker

    def _ask(self, *request):
        return self._maker(json.dumps(request))

    def make(self, game, kind="new", **sizes):
        return self._ask("make", game, kind, sizes)

    def seat(self, made):
        return Table(made, partial(Seat, self.server.port))

    def queries(self, made, name):
        return self._ask("count_queries", made, name)


@contextmanager
def running_site():
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder) as server,
        server.helper("tests.bench.maker") as maker,
    ):
        yield Site(server, maker)
