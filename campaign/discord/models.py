"""Neither model is journalled or exported, since the webhook's address is a secret."""

from typing import NamedTuple

from django.db import models
from django.utils import timezone

from campaign.journal.kinds import Kind
from campaign.journal.models import Entry
from campaign.people.models import Campaign
from campaign.sessions.models import GameSession

DISCORD = "discord"


class Topic(NamedTuple):
    label: str
    kinds: tuple[Kind, ...] = ()


TOPICS = {
    "rolls": Topic("Rolls, and what they did", (Kind.ROLL, Kind.OUTCOME, Kind.HARM)),
    "chat": Topic("Chat", (Kind.CHAT,)),
    "clocks": Topic("Clocks and handouts", (Kind.CLOCK, Kind.NOTE)),
    "turns": Topic("Whose turn it is", (Kind.TURN,)),
    "recaps": Topic("Recaps"),
}


class Webhook(models.Model):
    """A table's state reads `topics` and `stopped`, so only a change may write those."""

    campaign = models.OneToOneField(Campaign, models.PROTECT, primary_key=True, related_name="+")
    path = models.CharField(max_length=300, help_text="Of its address, with the token.")
    thread = models.CharField(max_length=25, blank=True)
    site = models.CharField(max_length=300, help_text="Where the GM was, for links back.")
    topics = models.JSONField(default=list)
    stopped = models.TextField(blank=True, help_text="Why nothing more will be sent to it.")
    trouble = models.TextField(blank=True, help_text="Why the last try failed, if it will be tried again.")
    failures = models.PositiveIntegerField(default=0, help_text="In a row.")
    holder = models.CharField(max_length=40, blank=True, help_text="The sender that has a request under way.")
    not_before = models.DateTimeField(default=timezone.now, help_text="The end of a wait, or of a hold.")
    last_sent = models.DateTimeField(null=True)


class Post(models.Model):
    """An entry or a recap that Discord should show, or with neither a test. It is worded as it is sent."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    entry = models.ForeignKey(Entry, models.PROTECT, null=True, related_name="+")
    session = models.ForeignKey(GameSession, models.PROTECT, null=True, related_name="+")
    due = models.PositiveBigIntegerField(
        null=True, help_text="Its place in the queue: a version. Null once sent."
    )
    revision = models.PositiveIntegerField(default=0, help_text="Rises whenever its words may have changed.")
    messages = models.JSONField(default=list, help_text="Those that Discord has: each an id and a digest.")
    failed = models.TextField(blank=True, help_text="Why Discord refused it.")

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "due"], condition=models.Q(due__isnull=False), name="posts_due")
        ]


WAITING = models.Q(due__isnull=False, failed="")
