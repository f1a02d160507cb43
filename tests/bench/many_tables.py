"""A club night on one process: many tables, each with six streams and a tap every few seconds."""

import random
import re
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from statistics import quantiles

import httpx

from tests.bench.processes import megabytes_now, peak_megabytes

TABLES, EVERY, SECONDS = 150, 5, 60


def play(table, start, first):
    """Tick a clock, open a roll, roll it, mark stress or strain, and round again. Yields each write."""
    last = ""
    for turn, tap in enumerate(islice(cycle(("tick", "build", "roll", "mark")), first, None)):
        if turn * EVERY >= SECONDS:
            return
        seat, method, path, data = table.roll_built(last) if tap == "roll" else getattr(table, tap)()
        time.sleep(max(start + turn * EVERY - time.perf_counter(), 0))
        sent = time.perf_counter()
        response = seat.send(method, path, data)
        last = response.text()
        yield sent, response.version, tap != "build" and max(map(int, re.findall(r'id="entry-(\d+)"', last)))


def club_night(site):
    """The writes made, the deliveries lost, the 95th percentile in ms, and the server's peak memory."""
    made = [site.make(game) for game in islice(cycle(("scum", "genesys")), TABLES)]
    tables = [site.seat(each) for each in made]
    chance, begin = random.Random(7), time.perf_counter() + 2
    plans = [(table, begin + chance.uniform(0, EVERY), chance.choice((0, 1, 3))) for table in tables]
    with ThreadPoolExecutor(TABLES) as players:
        played = list(players.map(lambda plan: list(play(*plan)), plans))
    times, lost = [], 0
    for table, writes in zip(tables, played, strict=True):
        for sent, version, entry in writes:
            events = [stream.reaching(version, patience=1) for stream in table.streams]
            card = f'id="entry-{entry}"'.encode() if entry else b""
            lost += sum(each is None or card not in each.body for each in events)
            times.append(max((each.arrived for each in events if each), default=float("inf")) - sent)
        table.close()
    return len(times), lost, 1000 * quantiles(times, n=20)[-1], peak_megabytes(site.server.process.pid)


def one_after_another(site, count=2_000):
    """The server's memory after each 500 of so many campaigns have had their dashboard opened."""
    cookie, addresses = site.make_many(count)
    with httpx.Client(base_url=site.server.url, headers={"Cookie": cookie}, trust_env=False) as browser:
        for opened, address in enumerate(addresses, 1):
            browser.get(address).raise_for_status()
            if opened % 500 == 0:
                yield opened, megabytes_now(site.server.process.pid)
