import pytest

from sheets.genesys.sheet.lookup import own_sheet


@pytest.fixture
def game_id():
    return "genesys"


@pytest.fixture
def tamsin(sam):
    """Sam's Laborer Soldier: Brawn 3, Willpower 1 and the rest 2; thresholds of 15 wounds and 9 strain.

    Athletics 2, and Perception, Survival and Vigilance 1.
    """
    ranks = ("athletics", "perception", "survival", "vigilance")
    character = sam.makes(name="Tamsin", archetype="laborer", career="soldier", career_ranks=ranks)
    return own_sheet(sam.seat, character.id)


@pytest.fixture
def idris(priya):
    """Priya's Intellectual Healer: Intellect 3, Agility 1 and the rest 2; thresholds of 10 and 14.

    Cool, Discipline, Knowledge, Medicine and Resilience 1, and a first aid kit.
    """
    ranks = ("cool", "discipline", "medicine", "resilience")
    character = priya.makes(
        name="Idris", archetype="intellectual", career="healer", career_ranks=ranks, cart={"first-aid-kit": 1}
    )
    return own_sheet(priya.seat, character.id)
