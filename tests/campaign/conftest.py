import pytest
from django.test import Client


@pytest.fixture
def visitor(db):
    """A browser that has never been here."""
    return Client()


@pytest.fixture
def add_clock(gm):
    def add(name="Alarm", segments=6, kind="danger", secret=False):
        gm.does("clock-add", name=name, segments=segments, kind=kind, secret=int(secret))
        return gm.campaign.clocks.latest("id")

    return add
