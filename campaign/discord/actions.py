from django.db.models import QuerySet
from django.utils import timezone

from campaign.discord import outbox
from campaign.discord.addresses import Address
from campaign.discord.models import DISCORD, TOPICS, Post, Webhook
from campaign.journal.change import Change
from campaign.people import access
from campaign.sessions.models import GameSession
from rules.refusal import Refused


def _webhook(change: Change) -> QuerySet[Webhook]:
    change.stamp(DISCORD)
    return Webhook.objects.filter(campaign=change.campaign)


def _posts(change: Change) -> QuerySet[Post]:
    return Post.objects.filter(campaign=change.campaign)


def _topics(change: Change) -> list[str]:
    topics = outbox.topics_sent(change.campaign.id)
    if topics is None:
        raise Refused("Discord is not connected. Paste a webhook's address in Settings first.")
    return topics


def connect(change: Change, address: Address, site: str) -> None:
    """What was still waiting goes to the new address. What the old one has can no longer be edited."""
    was = _webhook(change).values("path", "thread", "stopped").first()
    if was == {**address._asdict(), "stopped": ""}:
        return
    if was is None:
        Webhook.objects.create(campaign=change.campaign, topics=list(TOPICS))
    cleared = {"stopped": "", "trouble": "", "failures": 0, "holder": "", "last_sent": None}
    _webhook(change).update(**address._asdict(), **cleared, site=site, not_before=timezone.now())
    _posts(change).exclude(due__isnull=False, messages=[]).delete()
    change.say("Discord is connected. What everyone here can see may be posted there, and nothing else")


def disconnect(change: Change) -> None:
    if _webhook(change).delete()[0]:
        _posts(change).delete()
        change.say("Discord is disconnected")


def set_topic(change: Change, topic: str, *, sent: bool) -> None:
    was = _topics(change)
    topics = [each for each in TOPICS if (sent if each == topic else each in was)]
    _webhook(change).update(topics=topics)


def send_test(change: Change) -> None:
    _topics(change)
    outbox.queue(change)


def send_recap(change: Change, session: GameSession) -> None:
    _topics(change)
    outbox.queue_recap(change, session)
    change.say(f"The recap of session {session.number} is on its way to Discord", audience=access.GMS)


def try_again(change: Change) -> None:
    """A wait that Discord asked for is kept, and so is a request that is under way."""
    _webhook(change).filter(holder="", failures__gt=0).update(not_before=timezone.now())
    _posts(change).exclude(failed="").update(failed="")


def give_up(change: Change) -> None:
    _webhook(change).update(trouble="")
    _posts(change).filter(due__isnull=False, messages=[]).delete()
    _posts(change).filter(due__isnull=False).update(due=None, failed="")


def stop(change: Change, holder: str, why: str) -> None:
    """Unless the GM has given it another address meanwhile."""
    if _webhook(change).filter(holder=holder).update(stopped=why, trouble="", holder=""):
        line = f"Discord has stopped. {why} Paste a new address in Settings"
        change.say(line, audience=access.GMS, tone="bad")
