"""Reading the environment variables that configure a site. A bad value is refused in one line."""

import os

from django.core.exceptions import ImproperlyConfigured

_LARGEST = 10**9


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
