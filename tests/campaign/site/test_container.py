"""The Dockerfile's own commands, outside a container and on loopback."""

import json
import re
import subprocess
import sys

from tests.server import MANAGE, ROOT, Server


def command(instruction):
    return json.loads(re.search(rf"^{instruction} .*?(\[.*\])$", (ROOT / "Dockerfile").read_text(), re.M)[1])


def test_its_command_serves_its_health_check_tells_and_it_stops_when_asked(tmp_path):
    _, serve, *options, port_flag, port = command("CMD")
    assert port_flag == "--port"
    options = [each.replace("0.0.0.0", "127.0.0.1") for each in options]

    def health():
        check = [each.replace(f":{port}", f":{server.port}") for each in command("HEALTHCHECK")[1:]]
        return subprocess.run([sys.executable, *check], capture_output=True).returncode

    with Server(tmp_path, *options, command=(*MANAGE, serve), env={"TABLESIDE_URL": ""}) as server:
        assert health() == 0
        server.process.terminate()
        assert server.process.wait(20) == 0
        assert health() == 1
