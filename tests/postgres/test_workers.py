import os
import signal
from pathlib import Path

import pytest

from tests.campaign.live.remote import sample_gm
from tests.server import Server, wait_until

pytestmark = [
    pytest.mark.postgres,
    pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="finds the workers in Linux's /proc"),
]


def read(pid, name):
    try:
        return Path("/proc", str(pid), name).read_text()
    except OSError:
        return ""


def workers(server):
    processes = (int(each.name) for each in Path("/proc").iterdir() if each.name.isdecimal())
    children = (pid for pid in processes if f"PPid:\t{server.process.pid}\n" in read(pid, "status"))
    return {pid for pid in children if "spawn_main" in read(pid, "cmdline")}


def running(pids):
    return [pid for pid in pids if read(pid, "cmdline")]


@pytest.fixture
def site(tmp_path):
    # One connection each is enough only if every thread gives its own back.
    with Server(tmp_path, "--workers", "2", env={"TABLESIDE_POOL_SIZE": "1"}) as server:
        yield server


def test_workers_share_a_table_a_dead_one_is_replaced_and_sigterm_ends_them_all(site, closing):
    gm = sample_gm(site, closing)
    first, second = workers(site)
    os.kill(first, signal.SIGSTOP)  # so that the second takes the stream
    try:
        stream = gm.in_another_tab().watches()
    finally:
        os.kill(first, signal.SIGKILL)
    wait_until(lambda: len(workers(site) - {first}) == 2)
    os.kill(second, signal.SIGSTOP)  # and the replacement takes the write
    try:
        gm.in_another_tab().does("chat", text="From the new worker")
    finally:
        os.kill(second, signal.SIGCONT)
    stream.until("From the new worker")

    last = workers(site)
    site.process.terminate()
    assert stream.last_word() in ("", "panels", "beat")
    assert site.process.wait(60) == 0
    assert not running(last)
    assert site.process.stdout.read() == ""  # no second banner
    assert site.log.read_text() == f"Worker {first} ended with status -9. Starting another.\n"


def test_ctrl_c_which_reaches_every_process_stops_them_quietly(site, closing):
    stream, pids = sample_gm(site, closing).watches(), workers(site)
    for pid in (site.process.pid, *pids):
        os.kill(pid, signal.SIGINT)
    assert stream.last_word() in ("", "panels", "beat")
    assert site.process.wait(60) == 0
    assert not running(pids)
    assert site.log.read_text() == ""


def test_workers_do_not_outlive_a_killed_parent(site, closing):
    stream, pids = sample_gm(site, closing).watches(), workers(site)
    assert len(pids) == 2
    site.kill()
    assert stream.last_word() in ("", "panels", "beat")
    wait_until(lambda: not running(pids))
