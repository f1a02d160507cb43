"""One table at a time: how long a page or a tap takes, in a new campaign and in an old one."""

import time
from collections import defaultdict
from statistics import median

WARM_UP, RUNS = 5, 30
PAUSE = 0.03  # for the server to finish with the last request

MEASURES = {
    "scum": {"tick": 8, "roll": 15, "sheet": 12, "dashboard": 12},
    "genesys": {"tick": 8, "roll": 15, "attack": 15, "sheet": 12, "dashboard": 12},
}
"""The most that each may take, in baselines."""


def timed(table, request):
    """Seconds until the answer or, for a write, until the last stream has it; and the largest event."""
    seat, method, path, data = request
    time.sleep(PAUSE)
    start = time.perf_counter()
    response = seat.send(method, path, data)
    if method == "GET":
        return time.perf_counter() - start, 0
    events = [stream.reaching(response.version) for stream in table.streams]
    return max(each.arrived for each in events) - start, max(len(each.body) for each in events)


def baselines(seat, count):
    """One straight after another, which is the quickest that the server answers."""
    time.sleep(PAUSE)
    for _ in range(count):
        start = time.perf_counter()
        seat.send("GET", "/healthz")
        yield time.perf_counter() - start


class Timings:
    """The baseline and both campaigns take turns, so that a slow spell of the machine falls on all three."""

    def __init__(self, site, game):
        self.seconds, self.pushed = defaultdict(list), defaultdict(list)
        made = {kind: site.make(game, kind) for kind in ("new", "old")}
        self.queries = {
            (name, kind): site.queries(made[kind], name) for name in MEASURES[game] for kind in made
        }
        tables = {kind: site.seat(made[kind]) for kind in made}
        for name in MEASURES[game]:
            for run in range(-WARM_UP, RUNS):
                for kind, table in tables.items():
                    self._record(run, (name, kind), table, getattr(table, name)())
                self.seconds["baseline"] += baselines(table.gm, 5)
        for table in tables.values():
            table.close()

    def _record(self, run, key, table, request):
        seconds, size = timed(table, request)
        if run >= 0:
            self.seconds[key].append(seconds)
            self.pushed[key].append(size)

    def ms(self, key):
        return 1000 * median(self.seconds[key])


def side_by_side(site, size, counts, names):
    """Milliseconds for each named request, at a Genesys table with each count of something."""
    tables = [site.seat(site.make("genesys", **{size: each})) for each in counts]
    for name in names:
        runs = [[timed(each, getattr(each, name)())[0] for each in tables] for _ in range(WARM_UP + RUNS)]
        yield name, *(1000 * median(each) for each in zip(*runs[WARM_UP:], strict=True))
    for table in tables:
        table.close()
