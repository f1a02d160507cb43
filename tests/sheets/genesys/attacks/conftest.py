import pytest

from tests.sheets.genesys.attacks.arena import Arena
from tests.sheets.genesys.play.conftest import game_id, idris, tamsin

__all__ = ["game_id", "idris", "tamsin"]


@pytest.fixture
def arena(gm, sam, tamsin):
    """An open encounter whose rounds have not begun, so nobody waits for a turn."""
    return Arena(gm, sam, tamsin)


@pytest.fixture
def foe(arena):
    return arena.foe()
