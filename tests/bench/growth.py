"""How the server's processor time grows with what a table holds."""

import json
import resource
import subprocess
import sys
import time
from collections import Counter

from tests.bench.one_table import timed
from tests.server import MANAGE, environment

USUAL = {"characters": 6, "notes": 30, "factions": 20}
OF_ONE_CHARACTER = ("mark", "roll", "attack")
MEASURES = {
    "scum": ("sheet", "dashboard", "party", "notes", "factions", "search", "tick", "mark", "roll"),
    "genesys": ("sheet", "dashboard", "party", "notes", "search", "tick", "mark", "roll", "attack"),
}


def costs(names, campaigns, runs):
    """Milliseconds for each measure at each (site, campaign), in turn. A tap's include drawing six streams.

    A page is asked for after a tap, as in play, so that it is never just the last answer again.
    """
    sites = {site.seat(made): site for site, made in campaigns}
    for name in names:
        spent = Counter()
        for run in range(-2, runs):
            for table, site in sites.items():
                request = getattr(table, name)()
                if request.method == "GET":
                    timed(table, table.mark())
                for stream in table.streams:
                    stream.reaching(request.seat.version, patience=0.02)
                time.sleep(0.02)
                before = site.processor_seconds()
                timed(table, request)
                time.sleep(0.01)
                spent[table] += (site.processor_seconds() - before) * (run >= 0)
        yield name, *(1000 * spent[table] / runs for table in sites)
    for table in sites:
        table.close()


def tenfold(site, game):
    large = {name: 10 * count for name, count in USUAL.items()}
    return costs(MEASURES[game], [(site, site.make(game, **sizes)) for sizes in (USUAL, large)], runs=20)


def at_the_limits(site, game):
    """From a tenth of what a campaign may hold to all of it."""
    made = [site.make(game, characters=count, notes=count, note_length=20_000) for count in (100, 1_000)]
    return costs(("dashboard", "party", "notes", "search"), [(site, each) for each in made], runs=7)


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
