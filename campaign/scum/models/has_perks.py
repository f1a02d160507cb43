from collections.abc import Mapping
from typing import ClassVar

from django.db import models

from rules.scum.perks import Perk


class HasPerks(models.Model):
    """An ability or an upgrade. A shipped one reads its perks from the data, so corrections reach it."""

    content_id = models.CharField(max_length=60, blank=True, help_text="Blank for a custom one.")
    summary = models.TextField(blank=True)
    custom_perks = models.JSONField(default=list, help_text="As `rules.scum.perks.Perk` defines them.")

    shipped: ClassVar[Mapping[str, tuple[Perk, ...]]]

    class Meta:
        abstract = True

    @property
    def perks(self) -> tuple[Perk, ...]:
        return self.perks_for(self.content_id, self.custom_perks)

    @classmethod
    def perks_for(cls, content_id: str, custom_perks: list[object]) -> tuple[Perk, ...]:
        return cls.shipped.get(content_id) or tuple(map(Perk.model_validate, custom_perks))
