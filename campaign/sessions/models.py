from collections.abc import Collection, Iterable
from itertools import pairwise

from django.db import models
from django.utils import timezone

from campaign.inputs import limits
from campaign.people.models import Campaign, Journalled
from campaign.state.reading import kept, kept_rows
from rules.refusal import Refused

SESSIONS = "sessions"
SESSION_BOUNDS = "session-bounds"
"""The topic of which sessions there are, and what they are called."""


class GameSession(Journalled):
    """It holds the journal from the version at which it began until the next session begins."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="game_sessions")
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=limits.NAME, blank=True)
    began = models.PositiveBigIntegerField()
    started = models.DateTimeField(default=timezone.now)
    ended = models.PositiveBigIntegerField(default=0, help_text="The version at which a GM ended it, if any.")
    recap = models.TextField(blank=True, help_text="Markdown, once a GM has taken it over.")
    recapped = models.PositiveBigIntegerField(default=0, help_text="The version up to which `recap` reaches.")
    deleted = models.BooleanField(default=False)

    long_texts = ("recap",)

    class Meta:
        ordering = ["began", "id"]

    @property
    def title(self) -> str:
        return f"Session {self.number}" + (f": {self.name}" if self.name else "")

    @property
    def until(self) -> int | None:
        """The version at which the next session began."""
        return _next_beginnings(self.campaign_id).get(self.id)

    @property
    def span(self) -> models.Q:
        """Picks its entries."""
        return models.Q(version__gte=self.began, version__lt=self.until or limits.ROW_ID)

    def check_limits(self, fields: Collection[str]) -> None:
        """A start that is redone finds its number taken, if the session was started afresh."""
        if "deleted" not in fields or self.deleted:
            return
        if other := self.campaign.game_sessions.filter(deleted=False, number__gte=self.number).last():
            raise Refused(f"Session {other.number} has already begun.")

    def topics(self, fields: Collection[str]) -> Iterable[str]:
        return (SESSIONS,) if set(fields) <= {"recap", "recapped"} else (SESSIONS, SESSION_BOUNDS)


@kept_rows
def all_sessions(campaign_id: int) -> models.QuerySet[GameSession]:
    return GameSession.objects.filter(campaign=campaign_id, deleted=False)


@kept
def _next_beginnings(campaign_id: int) -> dict[int, int]:
    return {earlier.id: later.began for earlier, later in pairwise(all_sessions(campaign_id))}
