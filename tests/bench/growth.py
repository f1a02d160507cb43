"""How the server's processor time grows with what a table holds."""

import json
import resource
import subprocess
import sys
import time
from collections import Counter

from tests.bench.one_table import timed
from tests.bench.processes import processor_seconds
from tests.server import MANAGE, environment

USUAL = {"characters": 6, "notes": 30, "factions": 20}
OF_ONE_CHARACTER = ("mark", "roll", "attack")
MEASURES = {
    "scum": ("sheet", "dashboard", "party", "notes", "factions", "search", "tick", "mark", "roll"),
    "genesys": ("sheet", "dashboard", "party", "notes", "search", "tick", "mark", "roll", "attack"),
}


def costs(site, names, small, large, runs):
    """Milliseconds for each measure at both tables, which take turns. A tap's include drawing six streams."""
    tables, pid = [site.seat(small), site.seat(large)], site.server.process.pid
    for name in names:
        spent = Counter()
        for run in range(-1, runs):
            for table in tables:
                request = getattr(table, name)()
                for stream in table.streams:
                    stream.reaching(request.seat.version, patience=0.02)
                time.sleep(0.05)
                before = processor_seconds(pid)
                timed(table, request)
                spent[table] += (processor_seconds(pid) - before) * (run >= 0)
        yield name, *(1000 * spent[table] / runs for table in tables)
    for table in tables:
        table.close()


def tenfold(site, game):
    large = {name: 10 * count for name, count in USUAL.items()}
    return costs(site, MEASURES[game], site.make(game, **USUAL), site.make(game, **large), runs=20)


def at_the_limits(site, game):
    """From a tenth of what a campaign may hold to all of it."""
    made = (site.make(game, characters=count, notes=count, note_length=20_000) for count in (100, 1_000))
    return costs(site, ("dashboard", "party", "notes", "search"), *made, runs=7)


def nobodys_json(folder):
    """The processor seconds that refusing 10 MB adds to `tableside inspect`, and those that parsing takes."""

    def seconds(command, text, refusal):
        (folder / "file.json").write_text(text)
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        done = subprocess.run(
            [*command, folder / "file.json"],
            env=environment(folder),
            capture_output=True,
            text=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30)),
        )
        assert refusal in done.stderr, done.stderr
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - sum(before[:2])

    parse = (sys.executable, "-c", "import json, sys; json.load(open(sys.argv[1]))")
    shapes = {
        "[{},…]": "[" + "{}," * 3_300_000 + "{}]",
        '[{"a":1},…]': "[" + '{"a":1},' * 1_240_000 + "{}]",
        "one object": json.dumps({f"k{number}": 1 for number in range(700_000)}),
    }
    for name, text in shapes.items():
        yield (
            name,
            *(
                seconds(command, text, refusal) - seconds(command, "[]", refusal)
                for command, refusal in (((*MANAGE, "inspect"), "holds no character"), (parse, ""))
            ),
        )
