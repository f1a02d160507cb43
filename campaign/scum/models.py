from collections.abc import Collection, Iterable

from django.db import models

from campaign.journal.rows import Journalled
from campaign.people.models import Campaign
from rules.scum import tracks


class Crew(Journalled):
    campaign = models.OneToOneField(Campaign, models.PROTECT, primary_key=True, related_name="+")
    quality = models.PositiveSmallIntegerField(default=0)
    gambits = models.PositiveSmallIntegerField(default=2)
    gambits_per_job = models.PositiveSmallIntegerField(default=2)
    heavy_load = models.PositiveSmallIntegerField(default=tracks.HEAVY_LOAD)

    counters = ("gambits",)

    def topics(self, fields: Collection[str]) -> Iterable[str]:
        return ("gambits",) if set(fields) == {"gambits"} else ("gambits", "crew")
