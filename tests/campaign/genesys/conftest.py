import pytest

from sheets.genesys.models import Sheet


@pytest.fixture
def game_id():
    return "genesys"


@pytest.fixture
def ash(sam):
    """Sam's Laborer Soldier, with Forager and 95 XP. Wound threshold 15."""
    made = sam.makes(name="Ash", archetype="laborer", career="soldier", bought=("talent:forager",))
    return Sheet.objects.get(character=made)
