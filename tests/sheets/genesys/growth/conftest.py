import pytest

from sheets.genesys.models import Sheet


@pytest.fixture
def game_id():
    return "genesys"


@pytest.fixture
def ash(sam):
    """Sam's Laborer Soldier: Brawn 3, thresholds 15 and 9, Athletics 1, 100 XP, 500 money and no gear."""
    sheets = Sheet.objects.filter(character=sam.makes(name="Ash", archetype="laborer", career="soldier"))
    sheets.update(money=500)
    return sheets.get()
