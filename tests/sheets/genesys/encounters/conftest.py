import pytest

from tests.sheets.genesys.encounters.table import add, begin, prepare
from tests.sheets.genesys.play.conftest import game_id, idris, tamsin

__all__ = ["game_id", "idris", "tamsin"]


@pytest.fixture(autouse=True)
def blank_dice(monkeypatch):
    """Whatever the server rolls comes up blank."""
    monkeypatch.setattr("rules.dice.SystemDice.roll", lambda self, sides: 1)


@pytest.fixture
def ambush(gm):
    """A prepared encounter, still empty."""
    return prepare(gm)


@pytest.fixture
def brute(gm, ambush):
    """A rival in the ambush: every characteristic 2, soak 2, 10 wounds."""
    return add(gm, ambush, "Brute")


@pytest.fixture
def fight(gm, ambush, tamsin, idris, brute):
    """The first slot of round 1, unclaimed. The slots are the players', the GM's and the players'."""
    return begin(gm, ambush, tamsin, brute, idris)
