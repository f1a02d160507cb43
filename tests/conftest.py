import gc
import json
import os

import pytest
from hypothesis import HealthCheck, settings

from campaign.accounts.actions import create_campaign, join
from campaign.discord.sender import send_next
from campaign.people.models import GAMES, User
from sheets.scum.sheet.lookup import own_sheet
from tests import heavy_work
from tests.built_once import once, setting_up
from tests.cast import Person
from tests.discord_stand_in import ADDRESS, StandIn
from tests.postgres.databases import POSTGRES
from tests.server import Server

pytest_plugins = ["tests.kept_state"]

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

_TIES = {
    "heritage": "spacer",
    "background": "military",
    "friend": "Ansa",
    "rival": "Corvo",
    "vice": "gambling",
}


def pytest_xdist_auto_num_workers():
    """One more than there are cores, since tests of the real server spend much of their time waiting."""
    return (os.cpu_count() or 1) + 1


def pytest_collection_finish():
    """What is loaded by now lasts for the whole run, and the collector need not look at it again."""
    gc.freeze()
    gc.set_threshold(20_000, 10, 10)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup(item):
    if POSTGRES and item.get_closest_marker("sqlite"):
        pytest.skip("runs on SQLite alone")
    if not POSTGRES and item.get_closest_marker("postgres"):
        pytest.skip("needs PostgreSQL: make test-postgres")
    with setting_up():
        return (yield)


@pytest.fixture
def game_id():
    return "scum"


@pytest.fixture
def gm(db, game_id):
    """Has an account, and created the campaign."""

    def create():
        user = User(username="Morgan")
        user.set_password("a long way round")
        user.save()
        return create_campaign("The Long Way Round", GAMES[game_id], user.username, user)

    return Person(once(("gm", game_id), create))


@pytest.fixture
def sam(gm):
    """A guest."""
    return Person(once("Sam", lambda: join(gm.campaign, "Sam")))


@pytest.fixture
def priya(gm):
    """Another guest."""
    return Person(once("Priya", lambda: join(gm.campaign, "Priya")))


@pytest.fixture
def juno(sam):
    """Sam's Pilot: Helm 2, and Rig, Study, Scramble, Skulk and Sway 1. Insight 2, Prowess 3, Resolve 1."""
    dots = ("scramble", "study", "skulk", "sway")
    character = sam.makes(name="Juno", playbook="pilot", ability="keen-eye", dots=dots, **_TIES)
    return own_sheet(sam.seat, character.id)


@pytest.fixture
def oke(priya):
    """Priya's Mechanic, with special armor: Rig 2, and Study, Hack, Scramble, Consort and Attune 1."""
    dots = ("scramble", "hack", "consort", "attune")
    character = priya.makes(name="Oke", playbook="mechanic", ability="hacker", dots=dots, **_TIES)
    return own_sheet(priya.seat, character.id)


@pytest.fixture
def dice(monkeypatch):
    """A list of the faces that the server will roll next."""
    faces = []
    monkeypatch.setattr("rules.dice.SystemDice.roll", lambda self, sides: faces.pop(0))
    yield faces
    assert not faces, "some scripted dice were never rolled"


@pytest.fixture
def discord(gm, settings):
    """A stand-in that the campaign posts to. `send()` empties the outbox, and gives the channel."""

    def send():
        while send_next(gm.campaign.id):
            pass
        return stand_in.texts

    with StandIn() as stand_in:
        settings.DISCORD_URL, stand_in.send = stand_in.url, send
        gm.does("discord", value=ADDRESS)
        yield stand_in


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """The real server, shared by the tests that leave it running."""
    with Server(tmp_path_factory.mktemp("site")) as running:
        yield running


@pytest.fixture(scope="session")
def new_sample(server):
    """Makes a sample table of a game on that server."""
    with server.commands() as run:
        yield lambda game: json.loads(run("sample", game))


@pytest.fixture(autouse=True, scope="session")
def _heavy_work_in_this_process():
    """Tests of the real server use real ones."""
    with heavy_work.in_this_process():
        yield
