"""`make bench`: the real server on loopback, with a sample table and six open streams."""

import re
import statistics
import tempfile
import time

from playwright.sync_api import sync_playwright

from rules.genesys import odds
from rules.genesys.pool import read_pool
from tests.bench.seats import Seat
from tests.browser import chromium
from tests.browser.screens import button, wait_until_live
from tests.browser.weight import first_load
from tests.server import Server

RUNS = 50


def median_ms(work):
    def timed():
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return 1000 * statistics.median(timed() for _ in range(RUNS))


def until_all_have_it(streams, prepare, marker):
    """The median time from a write until the last stream has it, and the most that any one was sent."""
    times, sizes = [], []
    for run in range(RUNS):
        write = prepare(run)
        time.sleep(0.05)
        for stream in streams:
            stream.queue.clear()
        start = time.perf_counter()
        write()
        arrivals = [
            next(e for e in iter(lambda s=s: s.get(timeout=10), None) if marker in e[1]) for s in streams
        ]
        times.append(max(when for when, _ in arrivals) - start)
        sizes.append(max(len(text.encode()) for _, text in arrivals))
    return 1000 * statistics.median(times), statistics.median(sizes) / 1000


def fresh_odds():
    odds._odds.cache_clear()
    odds.odds(read_pool("5y 3g 3b 4r 3p 2k"))


def sheet_weight(server, link):
    with sync_playwright() as playwright:
        page = chromium.launch(playwright).new_page(base_url=server.url)
        page.goto(link)
        button(page, "Continue").click()
        wait_until_live(page)
        return sum(first_load(page, page.url).values()) / 1000


def measure(server):
    sample = server.sample()
    gm, players = Seat(server, sample["gm"]), [Seat(server, each["link"]) for each in sample["players"]]
    pilot, table = players[0], f"/t/{sample['campaign']}"
    streams = [seat.listen() for seat in (gm, *players, pilot)]
    clock = re.search(r'hx-post="([^"]*/fill/)"', gm.html)[1]

    def tick(run):
        return lambda: gm.post(clock, value=run % 2)

    def roll(run):
        builder = pilot.post(f"{table}/scum/drafts/", character=pilot.page.partition(":")[2], what="helm")
        return lambda: pilot.post(re.search(r'hx-post="([^"]*/roll/)"', builder)[1])

    yield "Genesys odds for a 20-die pool, uncached", f"{median_ms(fresh_odds):.1f} ms"
    yield "`GET /healthz`, the baseline", f"{median_ms(lambda: gm.http.get('/healthz')):.1f} ms"
    yield "Whole sheet", f"{median_ms(lambda: pilot.http.get(pilot.address)):.0f} ms"
    yield "Dashboard, four characters", f"{median_ms(lambda: gm.http.get(gm.address)):.0f} ms"
    for name, prepare, marker in (("Clock tick", tick, "→"), ("Action roll", roll, "rolls Helm")):
        ms, kb = until_all_have_it(streams, prepare, marker)
        yield f"{name}, from POST to the last of six streams", f"{ms:.0f} ms, {kb:.1f} KB pushed"
    for game in ("scum", "genesys"):
        weight = sheet_weight(server, server.sample(game)["players"][0]["link"])
        yield f"First load of a `{game}` sheet, gzip, headers included", f"{weight:.0f} KB"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Server(folder) as running:
        print(f"| Measure (median of {RUNS}) | Result |\n|---|---|")
        for label, result in measure(running):
            print(f"| {label} | {result} |", flush=True)
