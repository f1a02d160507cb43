from collections.abc import Collection, Iterable

from django.db import models
from django.utils import timezone

from campaign.inputs import limits
from campaign.people.models import Campaign, Journalled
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

    until: int | None = None  # set by `campaign.sessions.lookup`

    class Meta:
        ordering = ["began", "id"]

    @property
    def title(self) -> str:
        return f"Session {self.number}" + (f": {self.name}" if self.name else "")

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
