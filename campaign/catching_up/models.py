from django.db import models

from campaign.people.models import Seat


class Place(models.Model):
    """How far a seat has read. It is no part of play, so it is neither journalled nor in a table's state."""

    seat = models.OneToOneField(Seat, models.PROTECT, primary_key=True, related_name="+")
    version = models.PositiveBigIntegerField()
