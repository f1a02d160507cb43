import pytest

from campaign.inputs import limits
from campaign.live.write_limit import TooFast, WriteLimit


def test_the_limit_is_for_any_one_second_and_one_seat():
    pace = WriteLimit()
    for number in range(20):
        pace.admit(1, 20, now=number / 100)
    for now in (0.2, 0.5, 0.99):
        with pytest.raises(TooFast):
            pace.admit(1, 20, now)
    pace.admit(2, 20, now=0.99)
    pace.admit(1, 20, now=1.0)
    with pytest.raises(TooFast):
        pace.admit(1, 20, now=1.005)


def test_steady_tapping_is_never_refused():
    pace = WriteLimit()
    for number in range(1000):
        pace.admit(1, limits.WRITES_PER_SECOND, now=number / 19)
