from django.db import models

from campaign.packs.models import OwnEntry
from campaign.people.models import Seat


class CatalogueEntry(OwnEntry):
    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "kind", "key"], name="one_scum_entry_per_key")
        ]

    def may_be_changed_by(self, seat: Seat) -> bool:
        return seat.is_gm
