"""Where the server listens, and the addresses that reach it."""

import errno
import re
import socket
from ipaddress import IPv4Address

import ifaddr

from rules.refusal import Refused

EVERYWHERE = "0.0.0.0"
# Linux and macOS give an adapter's short name. Windows gives its description, whose words can come anywhere.
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|vmnet|vmenet|vbox|tun|utun|tap|wg|zt)"
    r"|virtual|hyper-v|vmware|tunnel|vpn|wireguard|wintun|tailscale|zerotier",
    re.IGNORECASE,
)


def local_addresses() -> list[str]:
    """This machine's IPv4 addresses, with the likeliest one on a home network first."""
    found = [
        (bool(_VIRTUAL.search(adapter.nice_name)), not ip.ip.startswith("192.168."), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    return [
        str(address) for *_, address in sorted(found) if not (address.is_loopback or address.is_link_local)
    ]


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refused(f"Port {port} is in use. Choose another with --port (or PORT= for make).") from None
        raise Refused(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None
    # Connections inherit this. Without it, a body waits some 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if hasattr(socket, "TCP_USER_TIMEOUT"):  # Linux would keep a vanished phone's stream for 15 minutes
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 60_000)
    return listener
