import pytest

from campaign.journal.change import changing
from rules.scum.ship_creation import ShipChoices
from sheets.scum.ship_wizard import ShipWizard
from tests.sheets.scum.cycle.job_taps import new_job, step

_STARDANCER = ShipChoices(
    ship="stardancer",
    name="Bad Penny",
    reputation="Daring",
    improvements=("engines", "comms"),
    ability="the-getaway",
    upgrades=("brig", "shuttle"),
    contact="Marlo",
)


@pytest.fixture
def ship(gm):
    """Hull 2, Engines 2, Comms 1 and Weapons 0, with 2 cred, a Galley and Insight training."""
    with changing(gm.seat) as change:
        return ShipWizard(change.campaign).make(change, _STARDANCER)


@pytest.fixture
def job(gm, ship):
    return new_job(gm)


@pytest.fixture
def downtime(gm, job):
    step(gm, "downtime-start")
    return job
