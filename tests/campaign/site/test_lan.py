import io
import sys
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
import segno

from campaign.server import network
from tests.campaign.live.remote import sample_gm
from tests.server import ROOT, Server

ADDRESS = "192.0.2.7"  # reserved for documentation, and never connected to


def on_a_network(folder, addresses, **env):
    """A server that believes it has these addresses, but listens on loopback alone."""
    script = (
        "from campaign.site import cli; from campaign.server import network;"
        f"network.local_addresses = lambda: {addresses!r};"
        "network.EVERYWHERE = '127.0.0.1';"
        "cli.main()"
    )
    return Server(
        folder, "--lan", command=(sys.executable, "-c", script), env={"PYTHONPATH": str(ROOT), **env}
    )


def test_the_banner_its_code_and_invites_use_the_network_address(tmp_path):
    with on_a_network(tmp_path, [ADDRESS]) as server, ExitStack() as closing:
        address, code = f"http://{ADDRESS}:{server.port}", io.StringIO()
        segno.make_qr(address).terminal(code, compact=True, border=2)
        assert f"{address}/" in server.banner
        assert code.getvalue() in server.banner
        gm = sample_gm(server, closing)
        assert f"{address}/join/" in gm.http.get(gm.url("invite")).text
        for host, status in ((ADDRESS, 200), ("192.0.2.8", 400)):
            assert gm.http.get("/", headers={"Host": f"{host}:{server.port}"}).status_code == status


def test_output_that_cannot_hold_the_code_still_gives_the_address(tmp_path):
    """As when it is piped on Windows."""
    with on_a_network(tmp_path, [ADDRESS], PYTHONIOENCODING="cp1252") as server:
        assert f"join at http://{ADDRESS}:{server.port}/" in server.banner
        assert "?" not in server.banner


@pytest.mark.parametrize(
    "virtual",
    [
        "Hyper-V Virtual Ethernet Adapter",
        "VirtualBox Host-Only Ethernet Adapter",
        "VMware Virtual Ethernet Adapter for VMnet8",
        "TAP-Windows Adapter V9",
        "WireGuard Tunnel",
        "bridge100",
    ],
)
def test_windows_and_macos_names_for_virtual_adapters_are_known(monkeypatch, virtual):
    found = [(virtual, "192.168.0.1"), ("Intel(R) Wi-Fi 6 AX201 160MHz", "192.168.1.20")]
    adapters = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in found]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    assert network.local_addresses()[0] == "192.168.1.20"


def test_a_machine_on_no_network_says_so(tmp_path):
    result = on_a_network(tmp_path, []).run("--lan", "--port", "0")
    (line,) = result.stderr.splitlines()
    assert result.returncode == 1
    assert "no network" in line


def test_the_home_network_comes_before_virtual_ones(monkeypatch):
    found = [
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("eth0", "10.0.0.5"),
        ("eth1", "169.254.3.4"),
        ("wlan0", ("fe80::1", 0, 0)),
        ("wlan0", "192.168.1.20"),
    ]
    adapters = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in found]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    assert network.local_addresses() == ["192.168.1.20", "10.0.0.5", "172.17.0.1"]
