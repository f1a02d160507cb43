"""The database restarts, or the line to it goes quiet."""

import socket
import threading
from contextlib import suppress
from urllib.parse import urlsplit

import pytest
from django.urls import reverse

from tests.campaign.live.test_hammering import together
from tests.postgres.cluster import Cluster, programs
from tests.postgres.databases import new_database
from tests.postgres.hosts import at, two_hosts
from tests.server import wait_until

pytestmark = [
    pytest.mark.postgres,
    pytest.mark.skipif(not programs(), reason="starts a PostgreSQL of its own"),
]


class Proxy:
    """Passes connections on to the database, and can swallow all that its present listeners say and hear."""

    def __init__(self, port):
        self.port, self.listeners, self.silenced = port, set(), set()
        self.socket = socket.create_server(("127.0.0.1", 0))
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while client := self.socket.accept()[0]:
                try:
                    database = socket.create_connection(("127.0.0.1", self.port))
                except OSError:
                    client.close()
                    continue
                for ends in ((client, database), (database, client)):
                    threading.Thread(target=self._pass_on, args=[client, *ends], daemon=True).start()

    def _pass_on(self, client, source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                if b"LISTEN " in data:
                    self.listeners.add(client)
                if client not in self.silenced:
                    target.sendall(data)
        with suppress(OSError):
            target.shutdown(socket.SHUT_RDWR)
        source.close()


@pytest.fixture(scope="module")
def cluster():
    with Cluster() as running:
        yield running


@pytest.fixture(scope="module")
def proxy(cluster):
    proxy = Proxy(cluster.port)
    with proxy.socket:
        yield proxy


@pytest.fixture(scope="module")
def hosts(cluster, proxy, tmp_path_factory):
    url = new_database(cluster.url).replace(f":{cluster.port}/", f":{proxy.socket.getsockname()[1]}/")
    hasty = "relay.ALIVE_SECONDS, relay.ANSWER_SECONDS = 1, 4"
    with two_hosts(tmp_path_factory.mktemp("hosts"), url, hasty) as running:
        yield running


def test_after_the_database_restarts_both_recover_and_open_streams_catch_up(gm, hosts, cluster):
    tabs = [at(each, gm) for each in hosts for _ in range(6)]
    together(tabs, lambda tab: [tab.does("chat", text="Filling the pools")])
    streams = [at(each, gm).watches() for each in hosts]
    cluster.crash()
    cluster.start()
    assert together(tabs, lambda tab: [tab.tries("chat", text=f"Back {tabs.index(tab)}.")]) == [200] * 12
    for stream in streams:
        while not all(f"Back {number}." in stream.received for number in range(12)):
            assert stream.next()
    assert "Filling the pools" in gm.http.get(gm.url("table"), follow_redirects=True).text


def test_totals_carry_on_from_where_they_were_after_the_database_restarts(gm, hosts, cluster):
    sheet = gm.newest("characters_character")
    gm.does("scum-number", sheet, "stress", value=2)
    cluster.crash()
    cluster.start()
    assert "stress 2 → 3" in at(hosts[1], gm).does("scum-flashback-pay", sheet, story="Then", price=1).text
    assert "stress 3 → 4" in gm.does("scum-flashback-pay", sheet, story="Now", price=1).text


def test_while_the_database_is_down_a_write_is_refused_and_its_key_lands_once_afterwards(gm, hosts, cluster):
    cluster.crash()
    try:
        refused = gm.tries("chat", key="same", text="Anyone there")
    finally:
        cluster.start()
    assert refused.status_code == 503
    assert refused.text.startswith("Not saved")
    for each in hosts:
        at(each, gm).does("chat", key="same", text="Anyone there")
        assert urlsplit(cluster.url).password not in each.log.read_text() + refused.text
    said = "SELECT count(*) FROM journal_entry WHERE CAST(payload AS TEXT) LIKE '%Anyone there%'"
    assert hosts[0].query(said) == [(1,)]


def test_a_listener_that_goes_silent_is_replaced_and_what_it_missed_is_made_good(gm, hosts, proxy):
    sam = gm.invites("Samira")
    wait_until(lambda: sum(each.fileno() > 0 for each in proxy.listeners.copy()) == 2)
    staying, ending = at(hosts[1], gm).watches(), at(hosts[1], sam).watches()
    proxy.silenced |= proxy.listeners
    sam.submit(reverse("sign-out"))
    gm.does("chat", text="Into the silence")
    staying.until("Into the silence")
    ending.last_word()
    assert "Into the silence" not in ending.received
