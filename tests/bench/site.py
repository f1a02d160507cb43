"""The server under test, and the process that makes its campaigns."""

import json
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from functools import partial

from tests.bench.play import Table
from tests.bench.seats import Seat
from tests.server import ROOT, Server, environment


class Site:
    def __init__(self, server, maker):
        self.server, self._maker = server, maker

    def _ask(self, *request):
        print(json.dumps(request), file=self._maker.stdin, flush=True)
        return json.loads(self._maker.stdout.readline())

    def make(self, game, kind="new"):
        return self._ask("make", game, kind)

    def seat(self, made):
        return Table(made, partial(Seat, self.server.port))

    def queries(self, made, name):
        return self._ask("count_queries", made, name)


@contextmanager
def running_site():
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "cwd": ROOT}
        command = [sys.executable, "-m", "tests.bench.maker"]
        with subprocess.Popen(command, env=environment(server.data_dir) | server.env, **options) as maker:
            yield Site(server, maker)
