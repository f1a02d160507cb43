from contextlib import ExitStack

import pytest

from tests.engines.device import Device
from tests.engines.drivers import ENGINES


@pytest.fixture(params=ENGINES)
def device(request, server, game_id):
    """Starts a browser of its own. A script error or a fault in the server fails the test."""
    devices = []

    def start(name, width, height):
        driver = ENGINES[request.param]()
        closing.callback(driver.quit)
        driver.set_window_size(width, height)
        devices.append(Device(driver, server.url, f"{request.param}-{game_id}-{name}"))
        return devices[-1]

    with ExitStack() as closing:
        yield start
        assert [each.errors() for each in devices] == [None] * len(devices)
    assert "Traceback" not in server.log.read_text()
