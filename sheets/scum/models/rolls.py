from collections.abc import Collection, Iterable

from django.db import models

from campaign.clocks.models import Clock
from campaign.journal.models import Entry
from campaign.people import access
from campaign.people.models import Campaign, Journalled, Seat
from campaign.scum.models import StarSystem
from rules.scum.consequences import Kind, Severity
from rules.scum.pool import Outcome
from rules.scum.position import Effect
from rules.scum.resistance import ResistanceChoices
from sheets.characters.models import Called
from sheets.characters.rolls import PROMPTS, ROLLS, BaseRoll
from sheets.scum.models.sheet import Sheet

GROUP = "group"


class Group(Journalled):
    """A group action. Each member rolls, and then one more `Roll` holds the result that stands."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    leader = models.ForeignKey(Sheet, models.PROTECT, related_name="+")
    action = models.CharField(max_length=20)
    goal = models.TextField(blank=True)
    open = models.BooleanField(default=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign"], condition=models.Q(open=True), name="one_open_group")
        ]

    @property
    def running(self) -> bool:
        """It lapses if its leader leaves play."""
        return self.open and self.leader.character.in_play

    def topics(self, fields: Collection[str]) -> Iterable[str]:
        return (GROUP, ROLLS)


class RollSetup(BaseRoll):
    """What is decided before the dice fall."""

    class Type(models.TextChoices):
        ACTION = "action"
        FORTUNE = "fortune"
        ENGAGEMENT = "engagement"
        RESISTANCE = "resistance"
        DOWNTIME = "downtime"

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


class Roll(RollSetup, Journalled):
    """A roll that was made, with what it paid and earned, so that amending it settles the difference."""

    seat = models.ForeignKey(Seat, models.PROTECT, related_name="+")
    entry = models.OneToOneField(Entry, models.PROTECT, related_name="+", help_text="Its latest card.")
    facts = models.JSONField(default=dict, help_text="The sheet and the crew as they stood.")
    group = models.ForeignKey(Group, models.PROTECT, null=True, related_name="rolls")
    stands = models.BooleanField(default=False, help_text="It is its group's result, and nobody's own roll.")
    job_number = models.PositiveIntegerField(
        null=True, help_text="Of the job that its offers end with: 0 before the first, null if not recorded."
    )
    size = models.SmallIntegerField(default=0)
    result = models.CharField(max_length=10, blank=True)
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
    bonus_ticks = models.SmallIntegerField(default=0)
    price_ticks = models.PositiveSmallIntegerField(default=0)
    armor_spent = models.BooleanField(default=False)
    system = models.CharField(max_length=10, blank=True)
    damage = models.PositiveSmallIntegerField(default=0)
    boost = models.SmallIntegerField(default=0)
    opening = models.CharField(max_length=10, blank=True, help_text="Of a set-up: open, then used.")

    mentions = ("sheet", "assistant")

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "opening"], name="rolls_by_opening"),
            models.Index(fields=["campaign", "entry"], name="rolls_by_age"),
        ]

    @property
    def outcome(self) -> Outcome:
        return Outcome(self.result)

    @property
    def in_group(self) -> bool:
        """One member's dice, which have no consequences of their own."""
        return self.group_id is not None and not self.stands

    @property
    def ticks_due(self) -> int:
        return max(self.final_effect.ticks + self.bonus_ticks, 0) if self.final_effect else 0

    @property
    def effect_left(self) -> Effect:
        return Effect.at(self.effect - self.effect_lost)

    @property
    def final_effect(self) -> Effect:
        return Effect.ZERO if self.given_up else self.effect_left

    @property
    def given_up(self) -> bool:
        """Older rolls may be withdrawn at risky, which left their success standing."""
        return self.withdrawn and self.position == "controlled"

    def topics(self, fields: Collection[str]) -> Iterable[str]:
        return (ROLLS, GROUP) if self.group_id else (ROLLS,)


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
    heat_in = models.ForeignKey(
        StarSystem, models.PROTECT, null=True, related_name="+", help_text="Where a complication adds heat."
    )
    protected = models.TextField(blank=True, help_text="The name of the ally whom it was meant for.")
    attribute = models.CharField(max_length=10, help_text="What resists it.")
    avoidable = models.BooleanField(default=False, help_text="Resisting avoids it instead of reducing it.")
    automatic = models.BooleanField(
        default=False, help_text="A position that slid, and holds unless answered."
    )
    state = models.CharField(max_length=12, choices=State, default=State.WAITING)

    mentions = ("sheet",)

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["campaign", "state"], name="consequences_by_state")]

    @property
    def severity(self) -> Severity:
        return Severity(Kind(self.kind), self.level)

    @property
    def label(self) -> str:
        return self.severity.label + (f": {self.text}" if self.text else "")

    @property
    def phrase(self) -> str:
        return self.severity.phrase + (f": {self.text}" if self.text else "")

    @property
    def resistance(self) -> ResistanceChoices:
        """The roll that would resist it."""
        goal, protecting = self.label[:1].upper() + self.label[1:], bool(self.protected)
        return ResistanceChoices(
            attribute=self.attribute, goal=goal, avoids=self.avoidable, protecting=protecting
        ).as_ruled("attribute", "avoids")

    @property
    def audience(self) -> str:
        """A secret roll's consequence is still its character's player's to answer."""
        secret = self.roll is not None and self.roll.secret
        return access.with_gms(self.sheet.character.owner_id) if secret else access.EVERYONE

    def topics(self, fields: Collection[str]) -> Iterable[str]:
        return (PROMPTS,)


class Draft(RollSetup):
    """A roll being built. Never journalled, so it goes when undo removes what it was about."""

    seat = models.OneToOneField(Seat, models.PROTECT, related_name="+")
    called = models.ForeignKey(Called, models.CASCADE, null=True, related_name="+")
    amends = models.ForeignKey(Roll, models.CASCADE, null=True, related_name="+")
    consequence = models.ForeignKey(Consequence, models.CASCADE, null=True, related_name="+")
    group = models.ForeignKey(Group, models.CASCADE, null=True, related_name="+")
    star = models.ForeignKey(StarSystem, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["id"]

    @property
    def fixed_audience(self) -> str:
        if self.group_id or self.type == self.Type.DOWNTIME:
            return "The whole table sees group actions and downtime."
        return super().fixed_audience
