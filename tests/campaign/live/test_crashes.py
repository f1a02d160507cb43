"""The server is killed in the middle of play, again and again."""

import random
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import httpx

from tests.campaign.live.remote import sample_gm
from tests.server import Server

KILLS, WRITERS = 20, 4


class Writer:
    """Adds clocks, each named after its request key. A write that got no answer is sent again."""

    def __init__(self, browser, name):
        self.browser, self.names = browser, (f"Crash {name}.{number}" for number in count())
        self.acknowledged, self.unanswered = [], None

    def write(self):
        name = self.unanswered = self.unanswered or next(self.names)
        # Asking for no panels keeps the server in its transactions, which is where a kill should land.
        headers = {"HX-Request": "true", "X-Key": name, "X-Since": str(10**9)}
        self.browser.submit(self.browser.url("clock-add"), headers, name=name, segments=4, kind="progress")
        self.acknowledged.append(name)
        self.unanswered = None

    def write_until_cut_off(self, answers):
        try:
            while True:
                self.write()
                answers.release()
        except httpx.TransportError:
            return


def stored(server):
    """The clocks, once each has been matched with its entry, its undo record and its request key."""
    clocks = Counter(server.query("SELECT name FROM clocks_clock WHERE name LIKE 'Crash %'"))
    journalled = server.query(
        "SELECT name FROM journal_rowchange JOIN clocks_clock clock ON clock.id = row_id "
        "JOIN journal_entry entry ON entry.id = entry_id "
        "WHERE model = 'clocks.clock' AND name LIKE 'Crash %' "
        "AND CAST(payload AS TEXT) LIKE '%' || name || ',%'"
    )
    assert Counter(journalled) == clocks
    assert Counter(server.query("SELECT key FROM journal_requestkey WHERE key LIKE 'Crash %'")) == clocks
    assert server.query("SELECT count(*) FROM journal_entry WHERE CAST(payload AS TEXT) LIKE '%Crash %'") == [
        (clocks.total(),)
    ]
    return [name for (name,) in clocks.elements()]


def test_twenty_kills_amid_writes_lose_nothing_acknowledged_and_leave_nothing_unjournalled(tmp_path, closing):
    chance = random.Random(6)
    with Server(tmp_path) as server, ThreadPoolExecutor(WRITERS) as pool:
        tables = [sample_gm(server, closing) for _ in range(2)]
        writers = [Writer(tables[number % 2].in_another_tab(), number) for number in range(WRITERS)]
        for _ in range(KILLS):
            answers = threading.Semaphore(0)
            running = [pool.submit(writer.write_until_cut_off, answers) for writer in writers]
            try:
                for _ in range(chance.randint(1, 6)):
                    assert answers.acquire(timeout=60)
                threading.Event().wait(chance.uniform(0, 0.03))
            finally:
                server.kill()
            for each in running:
                each.result()
            server.start()  # the server is first to open what the crash left
            acknowledged = {name for writer in writers for name in writer.acknowledged}
            in_doubt = {writer.unanswered for writer in writers}
            assert acknowledged <= set(stored(server)) <= acknowledged | in_doubt

        for writer in writers:
            writer.write()
        assert sorted(stored(server)) == sorted(name for writer in writers for name in writer.acknowledged)
        if not server.postgres:
            assert server.query("PRAGMA integrity_check") == [("ok",)]
            assert server.query("PRAGMA foreign_key_check") == []
        assert "Traceback" not in server.log.read_text()
