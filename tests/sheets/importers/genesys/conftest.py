import pytest

from campaign.accounts.actions import create_campaign
from campaign.genesys.models import Party
from campaign.people.models import GAMES
from tests.cast import Person


@pytest.fixture
def game_id():
    return "genesys"


@pytest.fixture(autouse=True)
def modern(gm):
    Party.objects.filter(campaign=gm.campaign).update(setting="modern", magic=False)


@pytest.fixture
def elsewhere(gm):
    """The same GM, at a fantasy table."""
    seat = create_campaign("Elsewhere", GAMES["genesys"], "Morgan", gm.seat.user)
    Party.objects.filter(campaign=seat.campaign).update(setting="fantasy", magic=True, day=40)
    return Person(seat)
