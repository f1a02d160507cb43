from collections.abc import Collection, Iterable

from django.db import models

from campaign.inputs import limits
from campaign.people import access
from campaign.people.models import Campaign, Journalled, Seat

USUAL_SIZES = (4, 6, 8, 10, 12)
SMALLEST, LARGEST = 2, 24


class Clock(Journalled):
    class Kind(models.TextChoices):
        PROGRESS = "progress"
        DANGER = "danger"
        PROJECT = "project"

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="clocks")
    name = models.CharField(max_length=limits.NAME)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.PROGRESS)
    segments = models.PositiveSmallIntegerField()
    filled = models.PositiveSmallIntegerField(default=0)
    audience = models.CharField(max_length=30, default=access.EVERYONE)
    order = models.PositiveIntegerField(default=0)
    archived = models.BooleanField(default=False)
    deleted = models.BooleanField(default=False)

    counters = ("filled",)

    class Meta:
        ordering = ["order", "id"]
        constraints = [models.CheckConstraint(condition=models.Q(segments__gt=0), name="clock_has_segments")]

    @property
    def secret(self) -> bool:
        return self.audience != access.EVERYONE

    def may_be_changed_by(self, seat: Seat) -> bool:
        """A player's roll can tick any clock that they know of."""
        return access.may_see(seat, self.audience)

    @property
    def running(self) -> bool:
        return not (self.archived or self.deleted)

    def ceiling(self, counter: str) -> int:
        return self.segments

    def topics(self, fields: Collection[str]) -> Iterable[str]:
        """A tick redraws one clock. Anything else may change the lists that it is in."""
        return (f"clock:{self.id}",) if set(fields) == {"filled"} else (f"clock:{self.id}", "clocks")
