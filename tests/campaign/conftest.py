import pytest
from django.test import Client

from tests.campaign.helpers import fresh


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


@pytest.fixture
def add_note(gm):
    def add(name="The harbour master", text="", by=gm, kind="person", revealed=False):
        by.does("note-add", name=name, kind=kind)
        note = gm.campaign.notes.latest("id")
        by.does("note-text", note.id, value=text, base="")
        if revealed:
            by.does("note-revealed", note.id, value=1)
        return fresh(note)

    return add
