"""Today's processor time beside that of release 0.1, whose code comes out of git's history."""

import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.bench.growth import costs
from tests.bench.site import running_site
from tests.postgres.cluster import Cluster
from tests.postgres.databases import new_database
from tests.server import ROOT

COMMIT = "105a82c"
RUNS = 20
WRITES = ("tick", "mark", "build", "roll")
PAGES = ("sheet", "dashboard")


@contextmanager
def released_site(*options, **more):
    with tempfile.TemporaryDirectory() as code:
        archive = subprocess.run(["git", "archive", COMMIT], cwd=ROOT, check=True, stdout=subprocess.PIPE)
        subprocess.run(["tar", "-x", "-C", code], input=archive.stdout, check=True)
        command = (sys.executable, Path(code, "manage.py"))
        with running_site(*options, root=code, command=command, fresh=True, **more) as site:
            yield site


def _side_by_side(sites, measures):
    """For each game and measure, the release's milliseconds and today's."""
    for game, names in measures.items():
        for row in costs(names, [(site, site.make(game)) for site in sites], RUNS):
            yield game, *row


def on_sqlite():
    with released_site() as old, running_site() as new:
        yield from _side_by_side(
            (old, new), {"scum": (*WRITES, *PAGES), "genesys": (*WRITES, "attack", *PAGES)}
        )


def on_postgres(workers):
    options = ("--workers", str(workers))
    with (
        Cluster() as cluster,
        released_site(*options, postgres=new_database(cluster.url)) as old,
        running_site(*options, postgres=new_database(cluster.url), fresh=True) as new,
    ):
        yield from _side_by_side((old, new), dict.fromkeys(("scum", "genesys"), WRITES))
