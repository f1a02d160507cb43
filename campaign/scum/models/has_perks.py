from collections.abc import Collection, Mapping
from typing import Any, ClassVar

from django.db import models

from campaign.inputs import limits
from rules.scum.content import Ability
from rules.scum.perks import HeldPerk, Perk, held_from
from rules.scum.ship import Feature


def as_stored(perks: Collection[Perk]) -> list[dict[str, Any]]:
    return [each.stored() for each in perks]


class HasPerks(models.Model):
    """An ability or an upgrade. A shipped one reads its perks from the data, so corrections reach it."""

    content_id = models.CharField(max_length=60, blank=True, help_text="Blank for a custom one.")
    summary = models.TextField(blank=True)
    custom_perks = models.JSONField(default=list, help_text="As `rules.scum.perks.Perk` defines them.")
    own_perks = models.BooleanField(default=False, help_text="They stand in for the shipped ones.")
    key = models.CharField(
        max_length=limits.NAME, blank=True, help_text="Its origin, if that is not its name."
    )

    name: Any
    shipped: ClassVar[Mapping[str, tuple[Perk, ...]]]

    class Meta:
        abstract = True

    @property
    def origin(self) -> str:
        """What rolls, jobs and free dots know it by. It is the first name that it had."""
        return self.key or str(self.name)

    @property
    def perks(self) -> tuple[Perk, ...]:
        return self.perks_for(self.content_id, self.custom_perks, self.own_perks)

    @property
    def held(self) -> tuple[HeldPerk, ...]:
        return held_from(self.name, self.perks, self.origin)

    @classmethod
    def perks_for(
        cls, content_id: str, custom_perks: Collection[object], own_perks: bool
    ) -> tuple[Perk, ...]:
        shipped = () if own_perks else cls.shipped.get(content_id)
        return shipped or tuple(map(Perk.model_validate, custom_perks))

    @classmethod
    def copied_from(cls, entry: Ability | Feature) -> dict[str, Any]:
        """The values that a row takes from the catalogue."""
        shipped = cls.shipped.get(entry.id)
        return entry.model_dump(mode="json", exclude={"id", "perks"}) | {
            "custom_perks": [] if entry.perks == shipped else as_stored(entry.perks),
            "own_perks": shipped not in (None, entry.perks),
        }

    def keeping_origin(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """What to save for these new values."""
        return {**values, "key": self.origin} if values.get("name", self.name) != self.name else {**values}

    def set_apart_from(self, others: Collection["HasPerks"]) -> None:
        """For a new one, whose name another may once have had."""
        taken = {each.origin for each in others}
        for number in range(2, len(taken) + 2):
            if self.origin in taken:
                self.key = f"{self.name[: limits.NAME - 6]} ({number})"
