from django.db import models

from campaign.inputs import limits
from campaign.people.models import Campaign

PAUSE = "pause"
BOUNDARIES = "boundaries"


def current_pause(campaign: Campaign) -> int | None:
    """A pause is known by the version at which it was asked for, which tells nothing of who asked."""
    if not campaign.paused:
        return None
    return campaign.stamps.filter(topic=PAUSE).values_list("version", flat=True).first()


class Boundary(models.Model):
    """A line, which never comes up in play, or a veil, which stays off screen. It has no author or date."""

    class Kind(models.TextChoices):
        LINE = "line"
        VEIL = "veil"

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="boundaries")
    kind = models.CharField(max_length=4, choices=Kind)
    text = models.CharField(max_length=limits.NAME)
    removed = models.BooleanField(default=False)
