"""Emptying the outbox. Any process may, since each request is made under a hold on its webhook's row.

No transaction is open while Discord is asked. A post that arrives, but whose answer is lost, is sent again.
"""

import logging
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import timedelta
from hashlib import sha256

from django.db import DatabaseError, connection
from django.db.models import QuerySet
from django.utils import timezone

from campaign.discord import actions, api
from campaign.discord.api import Answer, Outcome
from campaign.discord.markup import split
from campaign.discord.models import WAITING, Post, Webhook
from campaign.discord.wording import text_of
from campaign.journal.change import changing
from campaign.journal.turns import in_turn
from campaign.people.models import Seat, new_token

HOLD = timedelta(seconds=3 * api.TIMEOUT_SECONDS + 1)  # to connect, to send and to hear
_LOOKS_EVERY = 1  # seconds
_LONGEST_BACKOFF = 300
_AT_ONCE = 4  # tables

log = logging.getLogger(__name__)


def keep_sending(stopping: threading.Event) -> None:
    busy: dict[int, Future[None]] = {}
    with ThreadPoolExecutor(_AT_ONCE, "discord") as pool:
        while not stopping.wait(_LOOKS_EVERY):
            busy = {campaign_id: job for campaign_id, job in busy.items() if not job.done()}
            for campaign_id in _tables_with_posts() - busy.keys():
                busy[campaign_id] = pool.submit(_drain, campaign_id, stopping)
    connection.close()


def _free() -> QuerySet[Webhook]:
    return Webhook.objects.filter(stopped="", not_before__lte=timezone.now())


def _tables_with_posts() -> set[int]:
    try:
        waiting = Post.objects.filter(WAITING).values("campaign")
        return set(
            _free().filter(campaign__in=waiting, campaign__hidden_at=None).values_list("pk", flat=True)
        )
    except DatabaseError:  # the taps that fail meanwhile tell of it
        connection.close()
        return set()
    finally:
        if connection.vendor == "postgresql":
            connection.close()  # back to the pool


def _drain(campaign_id: int, stopping: threading.Event) -> None:
    try:
        while not stopping.is_set() and send_next(campaign_id):
            pass
    except Exception as error:
        failed = "Could not post table %s to Discord, and will try again: %s"
        log.error(failed, campaign_id, error, exc_info=not isinstance(error, DatabaseError))
    finally:
        connection.close()


def send_next(campaign_id: int) -> bool:
    """Make at most one request, for the first post in a table's queue. Says whether there was one to try."""
    queue, holder = Post.objects.filter(WAITING, campaign=campaign_id).order_by("due", "id"), new_token()
    if not queue.exists():
        return False
    with in_turn():
        _free().filter(pk=campaign_id, campaign__hidden_at=None).update(
            holder=holder, not_before=timezone.now() + HOLD
        )
    webhook = Webhook.objects.filter(pk=campaign_id, holder=holder).first()
    if webhook is None:
        return False
    post = queue.first()  # another sender may have sent the one that was there
    texts, answer = _attempt(webhook, post) if post else ([], Answer(Outcome.DONE))
    if answer.outcome is Outcome.GONE:
        gms = Seat.objects.filter(campaign=campaign_id, is_gm=True, removed=False)
        with changing(gms.latest("is_creator")) as change:
            actions.stop(change, holder, answer.why)
        return True
    with in_turn():
        if _release(webhook, answer) and post:
            _record(post, texts, answer)
    return True


def _attempt(webhook: Webhook, post: Post) -> tuple[list[str], Answer]:
    """A post that cannot be worded is set aside, or it would hold up all after it."""
    try:
        texts = split(text_of(post, webhook))
        return texts, _mend_one(webhook, post, texts)
    except DatabaseError:
        raise
    except Exception:
        log.exception("Could not word post %s for Discord", post.id)
        return [], Answer(Outcome.REFUSED, why="Tableside could not word it. The server's log says why.")


def _digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:16]


def _mend_one(webhook: Webhook, post: Post, texts: list[str]) -> Answer:
    """Bring one of Discord's messages into line with `texts`, and note that in `post.messages`."""
    have = post.messages
    if connection.vendor == "postgresql" and not connection.in_atomic_block:
        connection.close()  # taps may need it while Discord takes its time
    for at, text in enumerate(texts):
        message_id, digest = have[at] if at < len(have) else ("", "")
        if digest != _digest(text):
            answer = api.send(webhook, message_id, text)
            if answer.outcome is Outcome.DONE:
                have[at : at + 1] = [[answer.message_id, _digest(text)]]
            return answer
    if len(have) == len(texts):
        return Answer(Outcome.DONE)
    answer = api.send(webhook, have[-1][0], "")
    if answer.outcome is Outcome.DONE:
        have.pop()
    return answer


def _release(webhook: Webhook, answer: Answer) -> bool:
    """False if the hold has been lost, as when the GM has changed the address."""
    now, failed = timezone.now(), answer.outcome is Outcome.TROUBLE
    wait = min(2 ** min(webhook.failures, 10), _LONGEST_BACKOFF) if failed else answer.wait
    held = Webhook.objects.filter(pk=webhook.pk, holder=webhook.holder)
    return bool(
        held.update(
            holder="",
            not_before=now + timedelta(seconds=wait),
            failures=webhook.failures + 1 if failed else 0,
            trouble="" if answer.outcome is Outcome.REFUSED else answer.why,
            last_sent=now if answer.message_id else webhook.last_sent,
        )
    )


def _record(post: Post, texts: list[str], answer: Answer) -> None:
    """One that has changed since it was worded stays in the queue."""
    row = Post.objects.filter(id=post.id)
    row.update(messages=post.messages)
    if answer.outcome is Outcome.REFUSED:
        row.filter(revision=post.revision).update(failed=answer.why)
    elif [digest for _, digest in post.messages] == list(map(_digest, texts)):
        row.filter(revision=post.revision).update(due=None)
