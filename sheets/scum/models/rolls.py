from collections.abc import Collection, Iterable

from django.db import models

from campaign.clocks.models import Clock
from campaign.journal.models import Entry
from campaign.journal.rows import Journalled
from campaign.people import access
from campaign.people.models import Campaign, Seat
from rules.scum.consequences import Kind, Setback
from rules.scum.pool import Outcome, Throw, dice_to_roll
from rules.scum.position import Effect
from sheets.characters.rolls import PROMPTS, ROLLS, Rolling
from sheets.scum.models.sheet import Sheet


class Setup(Rolling):
    """What is decided before the dice fall."""

    class Type(models.TextChoices):
        ACTION = "action"
        FORTUNE = "fortune"
        ENGAGEMENT = "engagement"
        RESISTANCE = "resistance"

    type = models.CharField(max_length=12, choices=Type)
    sheet = models.ForeignKey(Sheet, models.PROTECT, null=True, related_name="+")
    assistant = models.ForeignKey(Sheet, models.PROTECT, null=True, related_name="+")
    clock = models.ForeignKey(Clock, models.PROTECT, null=True, related_name="+")
    price_clock = models.ForeignKey(Clock, models.PROTECT, null=True, related_name="+")

    class Meta:
        abstract = True

    @property
    def roller(self) -> Sheet:
        """The sheet, for the types of roll that always have one."""
        assert self.sheet is not None
        return self.sheet


class Roll(Setup, Journalled):
    """A roll that was made, with what it paid and earned, so that amending it settles the difference."""

    seat = models.ForeignKey(Seat, models.PROTECT, related_name="+")
    entry = models.OneToOneField(Entry, models.PROTECT, related_name="+", help_text="Its latest card.")
    facts = models.JSONField(default=dict, help_text="The sheet and the crew as they stood.")
    size = models.SmallIntegerField(default=0)
    faces = models.JSONField(default=list, help_text="Every face rolled, even those an amendment set aside.")
    typed = models.BooleanField(default=False)
    position = models.CharField(max_length=10, blank=True)
    effect = models.PositiveSmallIntegerField(default=0)
    effect_lost = models.PositiveSmallIntegerField(default=0)
    withdrawn = models.BooleanField(default=False)

    stress_due = models.SmallIntegerField(default=0)
    stress_marked = models.SmallIntegerField(default=0)
    gambit_spent = models.BooleanField(default=False)
    gambit_earned = models.BooleanField(default=False)
    xp_attribute = models.CharField(max_length=10, blank=True)
    ticks = models.PositiveSmallIntegerField(default=0)
    price_ticks = models.PositiveSmallIntegerField(default=0)

    @property
    def outcome(self) -> Outcome:
        return Throw(self.size, tuple(self.faces[: dice_to_roll(self.size)])).outcome

    @property
    def final_effect(self) -> Effect:
        return Effect.ZERO if self.withdrawn and self.gave_up else Effect.at(self.effect - self.effect_lost)

    @property
    def gave_up(self) -> bool:
        """Withdrawing at controlled gives up the attempt. At risky the roll has already had its way."""
        return self.position == "controlled"

    def topics(self, fields: Collection[str]) -> Iterable[str]:
        return (ROLLS,)


class Consequence(Journalled):
    class State(models.TextChoices):
        WAITING = "waiting"
        OVERFLOWING = "overflowing"  # harm with no row left, until the GM chooses
        TAKEN = "taken"
        RESISTED = "resisted"
        ARMORED = "armored"
        DISMISSED = "dismissed"

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    sheet = models.ForeignKey(Sheet, models.PROTECT, related_name="consequences")
    roll = models.ForeignKey(Roll, models.PROTECT, null=True, related_name="consequences")
    kind = models.CharField(max_length=12)
    level = models.PositiveSmallIntegerField()
    text = models.TextField(blank=True)
    clock = models.ForeignKey(Clock, models.PROTECT, null=True, related_name="+")
    attribute = models.CharField(max_length=10, help_text="What resists it.")
    avoidable = models.BooleanField(default=False, help_text="Resisting avoids it instead of reducing it.")
    automatic = models.BooleanField(
        default=False, help_text="A position that slid, and holds unless answered."
    )
    state = models.CharField(max_length=12, choices=State, default=State.WAITING)

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["campaign", "state"], name="consequences_by_state")]

    @property
    def setback(self) -> Setback:
        return Setback(Kind(self.kind), self.level)

    @property
    def label(self) -> str:
        return self.setback.label + (f": {self.text}" if self.text else "")

    @property
    def phrase(self) -> str:
        return self.setback.phrase + (f": {self.text}" if self.text else "")

    @property
    def audience(self) -> str:
        """A secret roll's consequence is still its character's player's to answer."""
        secret = self.roll is not None and self.roll.secret
        return access.with_gms(self.sheet.character.owner_id) if secret else access.EVERYONE

    def topics(self, fields: Collection[str]) -> Iterable[str]:
        return (PROMPTS,)


class Draft(Setup):
    """A roll being built. Never journalled, so it goes when undo removes what it was about."""

    seat = models.OneToOneField(Seat, models.PROTECT, related_name="+")
    amends = models.ForeignKey(Roll, models.CASCADE, null=True, related_name="+")
    consequence = models.ForeignKey(Consequence, models.CASCADE, null=True, related_name="+")

    class Meta:
        ordering = ["id"]
