"""Star systems and factions."""

from collections.abc import Collection, Iterable

from django.db import models

from campaign.inputs import limits
from campaign.notes.models import Link
from campaign.people import access
from campaign.people.models import Campaign, Journalled
from rules.refusal import Refused
from rules.scum import factions, job

GALAXY = "galaxy"


class FactionOrSystem(Journalled):
    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    name = models.CharField(max_length=limits.NAME)
    content_id = models.CharField(max_length=60, blank=True, help_text="What a pack knows it by.")
    notes = models.TextField(blank=True, help_text="For GMs only.")
    audience = models.CharField(max_length=30, default=access.EVERYONE)
    deleted = models.BooleanField(default=False)

    class Meta:
        abstract = True
        ordering = ["id"]

    @property
    def secret(self) -> bool:
        return self.audience != access.EVERYONE

    @property
    def label(self) -> str:
        """Its name in a list."""
        return f"{self.name} (GM only)" if self.secret else self.name

    def topics(self, fields: Collection[str]) -> Iterable[str]:
        return (GALAXY,)


class StarSystem(FactionOrSystem):
    heat = models.PositiveSmallIntegerField(default=0)
    wanted = models.PositiveSmallIntegerField(default=0)
    lying_low = models.PositiveSmallIntegerField(default=0, help_text="Ticks towards a lower wanted level.")
    segments = models.PositiveSmallIntegerField(default=6, help_text="Of the clock for lying low.")

    counters = ("heat", "wanted", "lying_low")

    def check_limits(self, fields: Collection[str]) -> None:
        vanishing = ("deleted" in fields and self.deleted) or ("audience" in fields and self.secret)
        if vanishing and self.crews.exists():
            raise Refused(f"The crew is in {self.name}. Move them first.")

    def ceiling(self, counter: str) -> int:
        return {"heat": job.HEAT - 1, "wanted": job.MAX_WANTED}.get(counter, self.segments - 1)


class Faction(FactionOrSystem):
    tier = models.PositiveSmallIntegerField(default=1)
    status = models.SmallIntegerField(default=0)
    hegemony = models.BooleanField(default=False)
    goal = models.CharField(max_length=limits.NAME, blank=True)
    segments = models.PositiveSmallIntegerField(default=8)
    filled = models.PositiveSmallIntegerField(default=0)
    goal_secret = models.BooleanField(default=False)

    counters = ("filled",)

    @property
    def numeral(self) -> str:
        return factions.TIERS[self.tier - 1]

    @property
    def standing(self) -> str:
        return factions.STANDINGS[self.status]

    @property
    def at_war(self) -> bool:
        return self.status == factions.WAR

    @property
    def goal_audience(self) -> str:
        return access.GMS if self.goal_secret else self.audience

    def ceiling(self, counter: str) -> int:
        return self.segments


class FactionLink(Link):
    noun = "faction"
    page = "factions"
    target_topic = GALAXY

    target = models.ForeignKey(Faction, models.PROTECT, related_name="+")
