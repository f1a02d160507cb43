from collections.abc import Collection, Iterable, Mapping
from typing import Any

from django.db import models

from campaign.journal.kept_pictures import KeptPicture, changing_picture
from campaign.packs.models import CATALOGUE, OwnEntry
from campaign.people.models import Campaign, Journalled, Seat

POINTS = "story-points"
TIME = "time"


class Party(Journalled):
    campaign = models.OneToOneField(Campaign, models.PROTECT, primary_key=True, related_name="+")
    setting = models.CharField(max_length=20)
    magic = models.BooleanField(default=False)
    knowledge = models.CharField(max_length=60, default="knowledge", help_text="The skill that spells count.")
    player_points = models.PositiveSmallIntegerField(default=0)
    gm_points = models.PositiveSmallIntegerField(default=0)
    session = models.PositiveIntegerField(default=0)
    encounter = models.PositiveIntegerField(default=1)
    day = models.PositiveIntegerField(default=1)
    attacks_wait = models.BooleanField(
        default=False, help_text="A player's attack lands only at the GM's tap."
    )

    counters = ("player_points", "gm_points")

    def points(self, *, gm: bool) -> int:
        return self.gm_points if gm else self.player_points

    def topics(self, fields: Collection[str]) -> Iterable[str]:
        named = dict.fromkeys(("setting", "magic", "knowledge"), CATALOGUE) | dict.fromkeys(
            self.counters, POINTS
        )
        return {named.get(field, TIME) for field in fields}


class EntryPicture(KeptPicture):
    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")


class CatalogueEntry(OwnEntry):
    author = models.ForeignKey(Seat, models.PROTECT, null=True, related_name="+")
    picture = models.ForeignKey(EntryPicture, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["campaign", "kind", "key"], name="one_entry_per_key")]

    def before_saving(self, was: Mapping[str, Any]) -> None:
        if "picture_id" in was:
            changing_picture(EntryPicture, was["picture_id"], self.picture_id)

    def may_be_changed_by(self, seat: Seat) -> bool:
        return seat.is_gm or self.author_id == seat.id
