"""Vehicles. Each also has a sheet, for the tracks, armor, weapons and statuses that any target has."""

from collections.abc import Collection, Iterable

from django.db import models

from campaign.people.models import Journalled
from rules.genesys import vehicles as rules
from sheets.characters.models import topics_for
from sheets.characters.rolls import PROMPTS
from sheets.genesys.models.encounters import FIGHT
from sheets.genesys.models.items import Item
from sheets.genesys.models.parts import Part
from sheets.genesys.models.sheet import Sheet

ABOARD = "aboard"
"""The topic of who is in which vehicle."""


class Vehicle(Journalled):
    sheet = models.OneToOneField(Sheet, models.PROTECT, primary_key=True, related_name="+")
    top_speed = models.PositiveSmallIntegerField(default=3)
    handling = models.SmallIntegerField(default=0)
    control_skill = models.CharField(max_length=60, default="operating")
    crew = models.PositiveSmallIntegerField(default=2, help_text="Places, with the pilot's.")
    passengers = models.PositiveSmallIntegerField(default=2)
    cargo = models.PositiveSmallIntegerField(default=10)
    minions = models.BooleanField(default=False, help_text="They crew it, or a group like it.")

    speed = models.PositiveSmallIntegerField(default=0)
    terrain = models.PositiveSmallIntegerField(default=0, help_text="Setback on its control checks.")
    advantage_over = models.ForeignKey(Sheet, models.PROTECT, null=True, related_name="+")
    gunners_ready = models.PositiveSmallIntegerField(default=0, help_text="Boosts from Fire Discipline.")
    strained_on = models.PositiveIntegerField(default=0, help_text="The last day that it took system strain.")
    patched = models.BooleanField(default=False, help_text="By Emergency Repairs, and not yet in port.")
    scanned = models.BooleanField(default=False, help_text="The other side knows its weapons.")
    destroyed = models.BooleanField(default=False)

    counters = ("gunners_ready",)
    mentions = ("sheet",)

    class Meta:
        ordering = ["sheet_id"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(speed__lte=rules.FASTEST, top_speed__lte=rules.FASTEST),
                name="speed_is_on_the_table",
            )
        ]

    def topics(self, fields: Collection[str]) -> Iterable[str]:
        return (*topics_for(self.sheet_id, "vitals"), *([FIGHT, PROMPTS] if "destroyed" in fields else []))


class Place(Journalled):
    """Someone aboard."""

    vehicle = models.ForeignKey(Sheet, models.PROTECT, related_name="+")
    sheet = models.ForeignKey(Sheet, models.PROTECT, related_name="+")
    station = models.CharField(max_length=10, choices=[(each.value, each.value) for each in rules.Station])

    mentions = ("vehicle", "sheet")

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["sheet"], name="aboard_one_vehicle"),
            models.UniqueConstraint(
                fields=["vehicle"], condition=models.Q(station="pilot"), name="one_pilot"
            ),
        ]

    def topics(self, fields: Collection[str]) -> Iterable[str]:
        return (ABOARD, FIGHT, *topics_for(self.vehicle_id, "vitals"), *topics_for(self.sheet_id))


class CriticalHit(Part):
    sheet = models.ForeignKey(Sheet, models.PROTECT, related_name="critical_hits")
    key = models.CharField(max_length=60)
    by = models.ForeignKey(Sheet, models.PROTECT, null=True, related_name="+", help_text="The attacker.")
    weapon = models.ForeignKey(Item, models.PROTECT, null=True, related_name="+")
    rating = models.PositiveSmallIntegerField(default=0, help_text="Of its fire, while that burns.")
    undecided = models.BooleanField(default=False, help_text="It waits for its weapon, rating or ruling.")
    rounds = models.PositiveSmallIntegerField(default=0, help_text="That must end before it breaks up.")
    repaired = models.BooleanField(default=False)

    part = "injuries"

    @property
    def rule(self) -> rules.CriticalHit:
        return rules.CRITICAL_HITS[self.key]

    @property
    def name(self) -> str:
        return self.rule.name

    @property
    def burning(self) -> bool:
        return self.rule.does == "fire" and not self.repaired and (self.undecided or self.rating > 0)

    def topics(self, fields: Collection[str]) -> Iterable[str]:
        return (*super().topics(fields), PROMPTS)
