"""The things that a character has."""

import json
from functools import lru_cache
from typing import Any

from django.db import models

from campaign.inputs import limits
from rules.genesys.catalogue import SHIPPED
from rules.genesys.entries import Attachment, Gear
from rules.genesys.items import Belonging, Carry, Condition
from sheets.genesys.models.parts import Part
from sheets.genesys.models.sheet import Sheet

GEAR_FIELDS = (
    *(
        "name",
        "summary",
        "kind",
        "price",
        "encumbrance",
        "qualities",
        "skill",
        "damage",
        "adds_brawn",
        "crit",
    ),
    *("range", "melee", "thrown", "hands", "soak", "defense", "capacity", "medical", "autohealer"),
)
"""Those that have columns."""
_NOT_IN_MORE = {*GEAR_FIELDS, "id", "settings", "magic", "page"}
_SHIPPED = {each.id: each for each in SHIPPED.items}


def more_of(gear: Gear) -> dict[str, Any]:
    return gear.model_dump(mode="json", exclude=_NOT_IN_MORE, exclude_defaults=True)


def more_as_shipped(key: str) -> dict[str, Any]:
    """For an item from before items had any more."""
    return more_of(_SHIPPED[key]) if key in _SHIPPED else {}


@lru_cache(4096)
def _gear(key: str, more: str | None, *stats: Any) -> Gear:
    values = dict(zip(GEAR_FIELDS, stats, strict=True))
    if not values["hands"] and key in _SHIPPED:
        values["hands"] = _SHIPPED[key].hands
    return Gear(id=key, **values, **(more_as_shipped(key) if more is None else json.loads(more)))


@lru_cache(1024)
def _attachment(written: str) -> Attachment:
    return Attachment.model_validate_json(written)


class Item(Part):
    """Its stats are copied from the catalogue, so that one item can differ from the rest of its kind."""

    sheet = models.ForeignKey(Sheet, models.PROTECT, related_name="items")
    key = models.CharField(max_length=60, default="custom")
    name = models.CharField(max_length=limits.NAME)
    summary = models.TextField(blank=True)
    kind = models.CharField(max_length=10)
    price = models.PositiveIntegerField()
    encumbrance = models.PositiveSmallIntegerField()
    qualities = models.TextField(blank=True)
    skill = models.CharField(max_length=60, blank=True)
    damage = models.PositiveSmallIntegerField()
    adds_brawn = models.BooleanField()
    crit = models.PositiveSmallIntegerField()
    range = models.CharField(max_length=10)
    melee = models.BooleanField()
    thrown = models.BooleanField()
    hands = models.CharField(max_length=10, blank=True, default="")
    soak = models.PositiveSmallIntegerField()
    defense = models.PositiveSmallIntegerField()
    capacity = models.PositiveSmallIntegerField()
    medical = models.BooleanField()
    autohealer = models.BooleanField()
    more = models.JSONField(null=True, help_text="Its ability and its other stats. Null if as shipped.")
    attachments = models.JSONField(default=list, help_text="A copy of each, and of its craftsmanship.")
    choices = models.JSONField(default=list, help_text="What its ability has had chosen.")

    carry = models.CharField(max_length=10, default=Carry.CARRIED.value)
    quantity = models.PositiveSmallIntegerField(default=1)
    condition = models.PositiveSmallIntegerField(default=0)
    out_of_ammo = models.BooleanField(default=False)
    shots = models.PositiveSmallIntegerField(
        default=0, help_text="Of its Limited Ammo, since it was reloaded."
    )
    other_shots = models.JSONField(default=dict, help_text="Likewise, for each other way that it attacks.")
    prepared = models.PositiveSmallIntegerField(
        default=0, help_text="Maneuvers spent since it was last used."
    )
    ready_round = models.PositiveIntegerField(
        default=0, help_text="When a Slow-Firing weapon can be used again."
    )

    part = "loadout"
    counters = ("quantity",)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["sheet"], condition=models.Q(kind="armor", carry="worn"), name="one_worn_armor"
            )
        ]

    @property
    def belonging(self) -> Belonging:
        more = None if self.more is None else json.dumps(self.more)
        gear = _gear(self.key, more, *(getattr(self, name) for name in GEAR_FIELDS))
        return Belonging(
            self.id,
            gear,
            Carry(self.carry),
            self.quantity,
            Condition(self.condition),
            self.out_of_ammo,
            tuple(_attachment(json.dumps(each)) for each in self.attachments),
            tuple(self.choices),
        )

    def shots_in(self, mode: int) -> int:
        return int(self.other_shots.get(str(mode), 0)) if mode else self.shots

    @property
    def shots_used(self) -> int:
        return self.shots + int(sum(self.other_shots.values()))
