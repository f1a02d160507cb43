import pytest

from tests.sheets.genesys.abilities.conftest import game_id, idris, stage, tamsin
from tests.sheets.genesys.scenes.chase import Chase

__all__ = ["game_id", "idris", "stage", "tamsin"]


@pytest.fixture
def chase(stage):
    return Chase(stage)
