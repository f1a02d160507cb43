"""Only a path is kept of what a GM pastes, so a request can go to no host but Discord's."""

import re
from typing import NamedTuple
from urllib.parse import parse_qs

from rules.refusal import Refused

_ADDRESS = re.compile(
    r"(?i:https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com)"
    r"(?P<path>/api(?:/v\d{1,2})?/webhooks/\d{1,25}/[\w-]{1,200})/?(?:\?(?P<query>[^#\s]*))?",
    re.ASCII,
)


class Address(NamedTuple):
    path: str
    thread: str


def read_address(text: str) -> Address:
    """A refusal never quotes it, since a near miss holds the secret too."""
    match = _ADDRESS.fullmatch(text.strip("<>"))
    if match is None:
        raise Refused(
            "That is not a Discord webhook's address, which starts https://discord.com/api/webhooks/. "
            "In the channel's settings, choose Integrations, Webhooks, and Copy Webhook URL."
        )
    thread = parse_qs(match["query"] or "").get("thread_id", [""])[-1]
    if not re.fullmatch(r"[0-9]{0,25}", thread):
        raise Refused("The thread_id in that address should be a number.")
    return Address(match["path"], thread)
