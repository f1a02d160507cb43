"""The usual cast, but at the real server."""

from contextlib import ExitStack

import pytest

from tests.campaign.live.remote import sample_gm


@pytest.fixture
def closing():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def gm(server, closing):
    logged = server.log.read_text()
    yield sample_gm(server, closing)
    assert "Traceback" not in server.log.read_text().removeprefix(logged)


@pytest.fixture
def sam(gm):
    return gm.invites("Samira")


@pytest.fixture
def priya(gm):
    return gm.invites("Priyanka")
