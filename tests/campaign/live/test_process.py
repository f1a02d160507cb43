"""Tests that stop the server or count what it holds, and so have their own."""

import re
import resource
from contextlib import suppress
from pathlib import Path

import pytest
from django.urls import reverse

from campaign.inputs import limits
from tests.campaign.helpers import PASSWORD
from tests.campaign.live.remote import Browser, sample_gm
from tests.server import Server, wait_until

OPEN_FILES = 2048


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """It inherits the raised limit on open files."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, OPEN_FILES), hard))
    with Server(tmp_path_factory.mktemp("site")) as running:
        yield running
    resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))


def held_by(server):
    process = Path("/proc", str(server.process.pid))
    status, files = (process / "status").read_text(), []
    for descriptor in (process / "fd").iterdir():
        with suppress(FileNotFoundError):
            files.append(str(descriptor.readlink()))
    return {
        "threads": int(re.search(r"Threads:\s+(\d+)", status)[1]),
        "database": sum(name.endswith(".sqlite3") for name in files),
        # SQLite keeps a closed connection's descriptor for reuse, but never its log's.
        "connections": sum(name.endswith(".sqlite3-wal") for name in files),
        "sockets": sum(name.startswith("socket:") for name in files),
        "megabytes": int(re.search(r"VmRSS:\s+(\d+)", status)[1]) // 1024,
    }


def test_ctrl_c_ends_open_streams_and_they_catch_up_after_a_restart(server, closing):
    gm = sample_gm(server, closing)
    since, streams = gm.version(), [gm.watches() for _ in range(3)]
    server.stop()
    assert server.process.returncode == 0
    assert server.log.read_text() == ""  # uvicorn complains of any response that it has to cut off
    for stream in streams:
        assert stream.last_word() in ("", "panels", "beat")
    server.start()
    gm.does("chat", text="We are back")
    assert "We are back" in gm.opens(since=since).next().data


@pytest.mark.skipif(not Path("/proc/self/fd").exists(), reason="counts from Linux's /proc")
def test_a_thousand_idle_streams_hold_no_thread_or_connection_each(server, closing):
    gm = Browser(server, closing)
    gm.submit(reverse("sign-up"), username="Morgan", password=PASSWORD)
    gm.arrives(reverse("new-campaign"), name="A crowd", game="scum")
    people = [gm, *(gm.invites(f"Player {number}") for number in range(1, limits.SEATS))]
    before, since = held_by(server), gm.version()
    streams = [person.opens("", since=since) for _ in range(limits.STREAMS_PER_SEAT) for person in people]
    assert [stream.next().name for stream in streams] == ["panels"] * 1000

    # PostgreSQL's pool has four threads of its own, and the listener one.
    wait_until(lambda: held_by(server)["threads"] <= (15 if server.postgres else 10))
    held = held_by(server)
    print(f"Before: {before}\nWith 1,000 streams: {held}")
    assert held["sockets"] >= 1000
    assert held["connections"] <= 10
    assert held["database"] <= 10
    if server.postgres:
        ours = "datname = current_database() AND application_name = 'tableside'"
        assert 2 < server.query(f"SELECT count(*) FROM pg_stat_activity WHERE {ours}")[0][0] <= 12

    gm.does("chat", text="Can everyone hear me?")
    assert {stream.until("hear me?").version for stream in streams} == {gm.version()}
    closing.close()
    wait_until(lambda: held_by(server)["sockets"] < 20)
