from django.db import models

from campaign import limits
from campaign.people.models import Campaign

PAUSE = "pause"
BOUNDARIES = "boundaries"


class Boundary(models.Model):
    """A line, which never comes up in play, or a veil, which stays off screen. It has no author or date."""

    class Kind(models.TextChoices):
        LINE = "line"
        VEIL = "veil"

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="boundaries")
    kind = models.CharField(max_length=4, choices=Kind)
    text = models.CharField(max_length=limits.NAME)
    removed = models.BooleanField(default=False)
