import resource

import pytest

from tests.campaign.live.remote import sample_gm
from tests.server import Server


@pytest.mark.sqlite
@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux's limits on another process")
def test_a_full_disk_refuses_the_whole_write_and_the_same_key_lands_once_there_is_room(tmp_path, closing):
    clock = {"key": "same", "name": "No room", "segments": 4, "kind": "progress"}
    clocks = "SELECT count(*) FROM clocks_clock WHERE name = 'No room'"
    with Server(tmp_path) as server:
        gm = sample_gm(server, closing)
        version, stream = gm.version(), gm.watches()
        with server.disk_full():
            refused = gm.tries("clock-add", **clock)
        assert refused.status_code == 503
        assert refused.text.startswith("Not saved")
        assert "disk has room" in refused.text
        assert (gm.version(), server.query(clocks)) == (version, [(0,)])
        gm.does("clock-add", **clock)
        stream.until("No room")
        assert server.query(clocks) == [(1,)]
