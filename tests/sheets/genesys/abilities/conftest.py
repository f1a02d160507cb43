import pytest

from tests.sheets.genesys.abilities.stage import Stage
from tests.sheets.genesys.play.conftest import game_id, idris, tamsin

__all__ = ["game_id", "idris", "tamsin"]


@pytest.fixture
def stage(gm, sam, priya, tamsin, idris, dice):
    return Stage(gm, sam, priya, tamsin, idris, dice)
