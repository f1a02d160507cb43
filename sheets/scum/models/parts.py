"""The lists on a sheet."""

from collections.abc import Collection, Iterable
from typing import Any, ClassVar

from django.db import models

from campaign.inputs import limits
from campaign.people.models import Journalled
from campaign.scum.models import Job
from campaign.scum.models.crew import CREW
from campaign.scum.models.has_perks import HasPerks
from rules.scum import content
from rules.scum.catalogue import SHIPPED
from sheets.characters.models import topics_for


class Part(Journalled):
    name = models.CharField(max_length=limits.NAME)

    sheet_id: int
    shown_in: ClassVar[tuple[str, ...]]
    mentions = ("sheet",)

    class Meta:
        abstract = True
        ordering = ["id"]

    def topics(self, fields: Collection[str]) -> Iterable[str]:
        return topics_for(self.sheet_id, *self.shown_in)


class Trauma(Part):
    sheet = models.ForeignKey("Sheet", models.PROTECT, related_name="traumas")
    job = models.ForeignKey(Job, models.PROTECT, null=True, related_name="+", help_text="When it was taken.")

    shown_in = ("stress",)


class Harm(Part):
    sheet = models.ForeignKey("Sheet", models.PROTECT, related_name="harms")
    level = models.PositiveSmallIntegerField()
    slot = models.PositiveSmallIntegerField()
    patched = models.BooleanField(default=False, help_text="It brings no penalty until the job is over.")

    shown_in = ("harm",)

    class Meta:
        ordering = ["level", "slot"]
        constraints = [models.UniqueConstraint(fields=["sheet", "level", "slot"], name="one_harm_per_slot")]


class Catastrophe(Part):
    """What harm past the top of the table did for good."""

    sheet = models.ForeignKey("Sheet", models.PROTECT, related_name="catastrophes")

    shown_in = ("harm",)


class Ability(Part, HasPerks):
    sheet = models.ForeignKey("Sheet", models.PROTECT, related_name="abilities")
    special_armor = models.BooleanField(default=False)

    shown_in = ("abilities",)
    shipped = {each.id: each.perks for each in SHIPPED.abilities.values()}

    def topics(self, fields: Collection[str]) -> Iterable[str]:
        return (*super().topics(fields), CREW)


class Boon(Part):
    """The origin of an ability whose free dot has been taken."""

    sheet = models.ForeignKey("Sheet", models.PROTECT, related_name="boons")

    shown_in = ()


class Item(Part):
    sheet = models.ForeignKey("Sheet", models.PROTECT, related_name="items")
    content_id = models.CharField(max_length=60, blank=True, help_text="Blank for a custom item.")
    load = models.PositiveSmallIntegerField()
    fine = models.BooleanField(default=False)
    armor = models.BooleanField(default=False)
    ticked = models.BooleanField(default=False)

    shown_in = ("load", "stress")

    @staticmethod
    def copied_from(entry: content.Item) -> dict[str, Any]:
        return entry.model_dump(exclude={"id", "summary"})


class Friend(Part):
    class Bond(models.TextChoices):
        FRIEND = "friend"
        RIVAL = "rival"
        CONTACT = "contact"

    sheet = models.ForeignKey("Sheet", models.PROTECT, related_name="friends")
    bond = models.CharField(max_length=10, choices=Bond)

    shown_in = ("ties",)
