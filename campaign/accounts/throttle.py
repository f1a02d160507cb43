"""Limits on what someone with no seat can try. Attempts are rows, so every process counts the same ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from ipaddress import IPv6Address, IPv6Network, ip_address
from math import ceil

from django.conf import settings
from django.db import connection, transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from campaign.people.models import Attempt
from rules.reasons import counted
from rules.refusal import Refused

_QUARTER, _HOUR = timedelta(minutes=15), timedelta(hours=1)
_POSTGRESQL_LOCK = int.from_bytes(b"attempts")


class Throttled(Refused):
    def __init__(self, cause: str, wait: timedelta) -> None:
        self.seconds = max(1, ceil(wait.total_seconds()))
        super().__init__(f"{cause} Try again in {counted(ceil(self.seconds / 60), 'minute')}.")


@dataclass(frozen=True)
class Limit:
    """At most this many attempts that agree in the fields `per`."""

    most: int
    per: tuple[str, ...]
    cause: str


@dataclass(frozen=True)
class Throttle:
    kind: str
    window: timedelta
    limits: Sequence[Limit]

    def check(self, source: str, account: str = "") -> None:
        """Refuse if there is no room for another attempt. This only reads."""
        if settings.THROTTLE is None:
            return
        now, ours = timezone.now(), {"source": source, "account": account}
        standing = Attempt.objects.filter(kind=self.kind, expires__gt=now).order_by("-expires")
        waits = []
        for limit in self.limits:
            counting = standing.filter(**{name: ours[name] for name in limit.per})
            most = limit.most * settings.THROTTLE
            waits += [(last.expires - now, limit.cause) for last in counting[most - 1 : most]]
        if waits:
            wait, cause = max(waits)
            raise Throttled(cause, wait)

    def count(self, source: str, account: str = "") -> None:
        """Count an attempt, or refuse it. One that is refused does not lengthen the wait."""
        if settings.THROTTLE is None:
            return
        self.check(source, account)  # a flood is turned away without queueing for the lock
        with transaction.atomic():
            _take_turn()
            self.check(source, account)
            expires = timezone.now() + self.window
            Attempt.objects.create(kind=self.kind, source=source, account=account, expires=expires)

    def forgive(self, source: str, account: str) -> None:
        Attempt.objects.filter(kind=self.kind, source=source, account=account).delete()


def _take_turn() -> None:
    """On SQLite, opening the transaction has already done it."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_POSTGRESQL_LOCK])


def _by_address(kind: str, most: int, window: timedelta, what: str, *more: Limit) -> Throttle:
    return Throttle(kind, window, [Limit(most, ("source",), f"Too many {what} from your network."), *more])


_WRONG = "Too many wrong passwords for this name."
PASSWORDS = _by_address(
    "password",
    50,
    _QUARTER,
    "wrong passwords have come",
    Limit(10, ("source", "account"), _WRONG),
    Limit(50, ("account",), _WRONG),
)
OWN_PASSWORD = Throttle("own-password", _QUARTER, [Limit(10, ("source", "account"), _WRONG)])
"""For a browser that has proved the account before. No stranger's guesses count against it."""
SIGN_UPS = _by_address("sign-up", 20, _HOUR, "people have signed up")
JOINS = _by_address("join", 60, _HOUR, "people have taken seats")
WRONG_LINKS = _by_address("link", 30, _QUARTER, "links that lead nowhere have been opened")
SAMPLES = _by_address(
    "sample",
    20,
    _HOUR,
    "sample tables have been made",
    Limit(200, (), "This site has made as many sample tables as it can for now."),
)


def address_of(request: HttpRequest) -> str:
    """One IPv6 customer has a whole /64 to choose from, so it counts as one address."""
    try:
        address = ip_address(request.META.get("REMOTE_ADDR", ""))
    except ValueError:
        return "unknown"
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return str(address)


def account_named(name: str) -> str:
    """The same for every spelling that signs in. It is hashed, since people type passwords as names."""
    return salted_hmac("tableside.throttle", name.upper().casefold(), algorithm="sha256").hexdigest()


def lift_lock(name: str) -> None:
    Attempt.objects.filter(account=account_named(name)).delete()


def clear_expired(now: datetime) -> None:
    Attempt.objects.filter(expires__lte=now).delete()
