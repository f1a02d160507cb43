"""What the processes of one site tell each other, through PostgreSQL's NOTIFY."""

import json
import os
import secrets
from enum import StrEnum

from django.db import connection

from campaign.state.steps import Step

CHANNEL = "tableside"
_LONGEST_STEP = 7_000  # a notice holds under 8,000 bytes
_HOST = secrets.token_hex(6)


class Notice(StrEnum):
    CHANGED = "changed"  # a campaign's id, then its `Step` if that fits
    SIGNED_OUT = "signed-out"  # a browser's id
    SEATED = "seated"  # a campaign's id, then all its seats that are online at the sender
    ROLL_CALL = "roll-call"  # asks everyone for a roster
    ROSTER = "roster"  # the notices that follow replace all that the sender has said of seats
    ALIVE = "alive"
    LEAVING = "leaving"


def this_process() -> str:
    return f"{_HOST}.{os.getpid()}"


def encoded(notice: Notice, *about: object) -> str:
    return json.dumps([this_process(), notice, *about])


def tell_others(notice: Notice, *about: object) -> None:
    """Inside a transaction, they hear of it only if it commits. SQLite has no others."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, encoded(notice, *about)])


def tell_of_change(campaign_id: int, step: Step | None) -> None:
    if connection.vendor == "postgresql":
        told = step.as_json() if step else []
        tell_others(Notice.CHANGED, campaign_id, *(told if len(json.dumps(told)) <= _LONGEST_STEP else ()))
