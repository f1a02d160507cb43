"""Large packs: how long one takes to land, and how much the pickers then send."""

import json
import re
import time
from contextlib import ExitStack
from itertools import count
from statistics import median

import httpx

from tests.bench.neighbours import CALM_SECONDS, LEAST_SECONDS, taps_during
from tests.bench.one_table import timed
from tests.packs.documents import many


class Uploader:
    """A GM who keeps updating a pack of 1,000 entries."""

    def __init__(self, site, closing):
        made = site.make("genesys")
        self.table, self.root = site.seat(made), f"/t/{made['id']}"
        closing.callback(self.table.close)
        self.http = closing.enter_context(httpx.Client(base_url=site.server.url, timeout=60, trust_env=False))
        self.http.get(made["links"][0])
        self.http.headers["X-CSRFToken"] = self.http.cookies["tableside_csrf"]
        self.http.post(made["links"][0])
        self.revisions, self.previews, self.landings = count(), [], []

    def adds_a_pack(self):
        file = json.dumps(many(1_000) | {"revision": next(self.revisions)}).encode()
        start = time.perf_counter()
        preview = self.http.post(f"{self.root}/packs/choose/", files={"file": file}, follow_redirects=True)
        shown = time.perf_counter()
        form = dict(re.findall(r'name="(replaces)" value="(\d+)"', preview.raise_for_status().text))
        assert self.http.post(preview.url, data=form).is_redirect
        self.previews.append(shown - start)
        self.landings.append(time.perf_counter() - shown)


def landing(site):
    """Milliseconds for a page, a preview and a landing; then another table's taps, calm and meanwhile."""
    with ExitStack() as closing:
        uploader, table = Uploader(site, closing), site.seat(site.make("scum"))
        closing.callback(table.close)
        pages = [timed(uploader.table, uploader.table.sheet())[0] for _ in range(30)]
        for _ in range(5):
            uploader.adds_a_pack()
        times = [1000 * median(each) for each in (pages, uploader.previews, uploader.landings)]
        calm = taps_during(table, lambda: time.sleep(1), CALM_SECONDS)
        return times, calm, taps_during(table, uploader.adds_a_pack, LEAST_SECONDS)


def pickers(site):
    """The bytes of each answer, before it is compressed, at a table with 3,000 entries."""
    table = site.seat(site.make("genesys", entries=3_000))
    gm, sheet = table.gm, f"{table.root}/sheets/{table.player.character}"
    library = re.search(r'hx-get="([^"]*/library/)"', gm.html)[1]
    dialogs = (library, *(f"{sheet}/{each}/" for each in ("items", "talents", "abilities")))
    sizes = {each.split("/")[-2]: gm.send("GET", each).text() for each in dialogs}
    gm.page = "wizard"
    for step in ("archetype", "career", "talents", "shopping"):
        sizes[f"the wizard's {step}"] = gm.post(f"{table.campaign}/wizard/step/", step=step)
    table.close()
    return {name: len(html.encode()) for name, html in sizes.items()}
