from contextlib import ExitStack

import pytest

from tests.campaign.live.remote import sample_gm
from tests.postgres.hosts import two_hosts


@pytest.fixture
def closing():
    with ExitStack() as stack:
        yield stack


@pytest.fixture(scope="module")
def hosts(tmp_path_factory):
    with two_hosts(tmp_path_factory.mktemp("hosts"), env={"TABLESIDE_THROTTLE": "1"}) as running:
        yield running


@pytest.fixture
def gm(hosts, closing):
    """At the first host."""
    logs = [host.log.read_text() for host in hosts]
    hosts[0].query("DELETE FROM people_attempt")
    yield sample_gm(hosts[0], closing)
    for host, logged in zip(hosts, logs, strict=True):
        assert "Traceback" not in host.log.read_text().removeprefix(logged)
