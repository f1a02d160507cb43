import os
import re
import subprocess
import sys
import sysconfig
from contextlib import ExitStack
from importlib.util import find_spec

from tests.campaign.live.remote import sample_gm
from tests.server import ROOT, Server


def python(*words):
    result = subprocess.run([sys.executable, *map(str, words)], capture_output=True, text=True, timeout=300)
    assert result.returncode == 0, result.stdout + result.stderr


def test_the_wheel_runs_outside_the_checkout(tmp_path):
    isolation = ["--no-isolation"] if find_spec("hatchling") else []
    python("-m", "build", "--wheel", *isolation, "--outdir", tmp_path, ROOT)
    (wheel,), target = tmp_path.glob("*.whl"), tmp_path / "installed"
    python("-m", "pip", "install", "--no-deps", "--no-index", "--no-compile", "--target", target, wheel)

    # With -S the editable install's .pth file is not read, so the checkout cannot be imported.
    command = (sys.executable, "-S", str(target / "bin" / "tableside"))
    path = os.pathsep.join([str(target), sysconfig.get_path("purelib"), sysconfig.get_path("platlib")])
    with (
        Server(tmp_path, command=command, env={"PYTHONPATH": path}, fresh=True) as server,
        ExitStack() as closing,
    ):
        gm = sample_gm(server, closing)
        page = gm.http.get(gm.url("dashboard"))
        assert page.status_code == 200
        style = gm.http.get(re.search(r"/static/css/\w+\.[0-9a-f]{12}\.css", page.text)[0])
        assert style.status_code == 200
        assert "immutable" in style.headers["Cache-Control"]
        assert style.headers["Content-Encoding"] in ("br", "gzip")
