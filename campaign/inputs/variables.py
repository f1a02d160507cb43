"""Reading the environment variables that configure a site. A bad value is refused in one line."""

import os
import re
from ipaddress import ip_network
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

_LARGEST = 10**9
_PORTS = {"http": 80, "https": 443}
_HOST = re.compile(r"[a-z0-9-]+(\.[a-z0-9-]+)*|[0-9a-f:]+")


def _text(name: str) -> str:
    return os.environ.get(name, "").strip()


def _refuse(name: str, wanted: str) -> ImproperlyConfigured:
    return ImproperlyConfigured(f"{name} must be {wanted}, not “{_text(name)}”.")


def whole_number(name: str, default: int, wanted: str = "a whole number from 1") -> int:
    text = _text(name) or str(default)
    if not text.isdecimal() or float(text) < 1:
        raise _refuse(name, wanted)
    return int(min(float(text), _LARGEST))


def throttle() -> int | None:
    """What to multiply the limits on attempts by, or None for no limits."""
    if _text("TABLESIDE_THROTTLE").lower() == "off":
        return None
    return whole_number("TABLESIDE_THROTTLE", 1, "a whole number from 1, or off")


def sign_up_is_open() -> bool:
    choice = _text("TABLESIDE_SIGN_UP").lower() or "open"
    if choice not in ("open", "closed"):
        raise _refuse("TABLESIDE_SIGN_UP", "open or closed")
    return choice == "open"


def origin(name: str) -> str:
    """As a browser writes it in an Origin header: in lower-case ASCII, without a default port."""
    text = _text(name)
    if not text:
        return ""
    refusal = _refuse(name, "an address with no path, such as https://table.example.org")
    try:
        url = urlsplit(text)
        port, host = url.port, (url.hostname or "").encode("idna").decode()
    except ValueError:
        raise refusal from None
    extra = url.path.strip("/") or url.query or url.fragment or "@" in url.netloc
    if url.scheme not in _PORTS or extra or port == 0 or not _HOST.fullmatch(host):
        raise refusal
    host = f"[{host}]" if ":" in host else host
    return f"{url.scheme}://{host}" + ("" if port in (None, _PORTS[url.scheme]) else f":{port}")


def proxies() -> list[str]:
    listed = _text("TABLESIDE_PROXIES").replace(",", " ").split()
    try:
        return [str(ip_network(each, strict=False)) for each in listed]
    except ValueError:
        raise _refuse("TABLESIDE_PROXIES", "addresses or networks, such as 10.0.0.2,172.17.0.0/16") from None
