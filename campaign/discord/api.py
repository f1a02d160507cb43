"""One request to a webhook, and what Discord's answer means."""

from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from typing import TYPE_CHECKING

from django.conf import settings

from campaign.discord.models import Webhook
from campaign.inputs.loose import LooseJson

if TYPE_CHECKING:
    import httpx

TIMEOUT_SECONDS = 8
_LONGEST_WAIT = 3_600
_UNKNOWN_MESSAGE = 10008
_SUPPRESS_EMBEDS = 1 << 2


class Outcome(Enum):
    DONE = auto()
    TOO_SOON = auto()
    TROUBLE = auto()  # that may pass
    REFUSED = auto()  # this message
    GONE = auto()  # the webhook, for good


@dataclass(frozen=True)
class Answer:
    outcome: Outcome
    why: str = ""
    wait: float = 0  # seconds, before the next request
    message_id: str = ""


@cache
def _client() -> "httpx.Client":
    import httpx  # a site that never posts is spared its memory

    return httpx.Client(timeout=TIMEOUT_SECONDS, follow_redirects=False, headers={"User-Agent": "Tableside"})


def send(webhook: Webhook, message_id: str, text: str) -> Answer:
    """Post a text, or edit a message to it. With no text, the message is deleted."""
    import httpx

    address = settings.DISCORD_URL + webhook.path + (f"/messages/{message_id}" if message_id else "")
    query = ({} if message_id else {"wait": "true"}) | (
        {"thread_id": webhook.thread} if webhook.thread else {}
    )
    body = {"content": text, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS} if text else None
    method = "POST" if not message_id else "PATCH" if text else "DELETE"
    try:
        return _read(_client().request(method, address, params=query, json=body), message_id)
    except httpx.TimeoutException:
        return Answer(Outcome.TROUBLE, f"Discord did not answer in {TIMEOUT_SECONDS} seconds.")
    except httpx.HTTPError:
        return Answer(Outcome.TROUBLE, "This server could not reach Discord.")


def _read(response: "httpx.Response", message_id: str) -> Answer:
    status, said = response.status_code, LooseJson()
    with suppress(ValueError):
        said = LooseJson(response.json())
    if status == 429:
        wait = _seconds(said["retry_after"].value or response.headers.get("Retry-After"))
        return Answer(Outcome.TOO_SOON, "Discord asked for a pause.", wait)
    # Someone may have deleted the message that was to be edited, and the webhook is none the worse.
    if response.is_success or (message_id and said["code"].value == _UNKNOWN_MESSAGE):
        spent = response.headers.get("X-RateLimit-Remaining") == "0"
        wait = _seconds(response.headers.get("X-RateLimit-Reset-After")) if spent else 0
        given = said["id"].line()
        return Answer(Outcome.DONE, wait=wait, message_id=message_id or (given if given.isdecimal() else "0"))
    if status in (401, 404):
        return Answer(Outcome.GONE, f"It no longer knows this webhook (error {status}).")
    if response.is_client_error:
        return Answer(
            Outcome.REFUSED, f"Discord refused it (error {status}). {said['message'].line(200)}".strip()
        )
    return Answer(Outcome.TROUBLE, f"Discord answered with error {status}.")


def _seconds(value: object) -> float:
    with suppress(ValueError):
        if (seconds := float(str(value))) >= 0:
            return min(seconds, _LONGEST_WAIT)
    return 1
