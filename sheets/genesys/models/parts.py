"""The lists on a sheet."""

import re
from collections.abc import Collection, Iterable
from typing import ClassVar

from django.db import models

from campaign.inputs import limits
from campaign.people.models import Campaign, Journalled
from rules.genesys.effects import Effect
from rules.genesys.hero import HeroInjury, PendingModifier
from rules.genesys.injuries import INJURIES, Injury
from rules.genesys.turns import Escape, escape_from
from rules.genesys.words import Does
from sheets.characters.models import topics_for
from sheets.characters.rolls import PROMPTS
from sheets.genesys.models.sheet import Sheet

SIDES = "side-queues"
"""The topic of the modifiers that wait for a whole side."""


class Part(Journalled):
    sheet_id: int
    part: ClassVar[str]

    mentions: ClassVar[tuple[str, ...]] = ("sheet",)

    class Meta:
        abstract = True
        ordering = ["id"]

    def topics(self, fields: Collection[str]) -> Iterable[str]:
        return topics_for(self.sheet_id, self.part)


class SkillRank(Part):
    sheet = models.ForeignKey(Sheet, models.PROTECT, related_name="skills")
    key = models.CharField(max_length=60)
    ranks = models.PositiveSmallIntegerField(default=0)
    career = models.BooleanField(default=False)

    part = "traits"

    class Meta:
        constraints = [models.UniqueConstraint(fields=["sheet", "key"], name="one_row_per_skill")]


class TalentRank(Part):
    sheet = models.ForeignKey(Sheet, models.PROTECT, related_name="talents")
    key = models.CharField(max_length=60)
    choice = models.CharField(
        max_length=200, blank=True, help_text="What was chosen with it, between plus signs."
    )

    part = "talents"


class Spell(Part):
    sheet = models.ForeignKey(Sheet, models.PROTECT, related_name="spells")
    name = models.CharField(max_length=limits.NAME)
    skill = models.CharField(max_length=60)
    difficulty = models.PositiveSmallIntegerField()
    summary = models.TextField(blank=True)
    action = models.CharField(max_length=60, blank=True, default="", help_text="Blank for a plain check.")
    effects = models.JSONField(default=list, help_text="The ids of its magic effects.")
    wanted = models.CharField(max_length=80, blank=True, default="", help_text="What it conjures.")

    part = "talents"


class XpEntry(Part):
    sheet = models.ForeignKey(Sheet, models.PROTECT, related_name="ledger")
    amount = models.IntegerField()
    text = models.TextField()
    bought = models.CharField(max_length=80, blank=True, help_text="What was bought or refunded: kind:key.")
    level = models.PositiveSmallIntegerField(default=0, help_text="The rank that was bought or refunded.")
    session = models.PositiveIntegerField(default=0)

    part = "identity"

    @property
    def rank(self) -> int:
        """A line that release 0.1 stored has it only in its text, as in "Cool 2" or "Grit"."""
        written = re.search(r" ([0-9]+)( \([^()]+\))?$", self.text)
        return self.level or (int(written[1]) if written else 1)


class CriticalInjury(Part):
    class State(models.TextChoices):
        ACTIVE = "active"
        OVER = "over"  # its effect has ended, but it counts until it is healed
        HEALED = "healed"

    sheet = models.ForeignKey(Sheet, models.PROTECT, related_name="injuries")
    key = models.CharField(max_length=60, blank=True, help_text="Blank for a custom injury.")
    name = models.CharField(max_length=limits.NAME)
    severity = models.PositiveSmallIntegerField()
    summary = models.TextField(blank=True)
    effects = models.JSONField(
        default=list, help_text="A custom injury's, as `rules.genesys.effects` has them."
    )
    choice = models.CharField(max_length=limits.NAME, blank=True, help_text="Its limb or characteristic.")
    replaced = models.BooleanField(default=False, help_text="The lost limb has a replacement.")
    last_round = models.BooleanField(default=False, help_text="It kills as this round ends.")
    unsettled = models.BooleanField(default=False, help_text="It could kill, but no rounds count for it.")
    since_rest = models.BooleanField(default=False, help_text="Too new for the week's check on offer.")
    state = models.CharField(max_length=10, choices=State, default=State.ACTIVE)

    part = "injuries"

    @property
    def rule(self) -> Injury:
        if self.key:
            return INJURIES[self.key]
        own = {name: getattr(self, name) for name in ("name", "severity", "summary", "effects")}
        return Injury.model_validate({"id": "custom", **own})

    @property
    def healed(self) -> bool:
        return self.state == self.State.HEALED

    @property
    def undecided(self) -> bool:
        """Its limb or characteristic is still to be chosen. A lasting loss waits even past healing."""
        for_good = self.rule.loses_limb or self.rule.lowers_for_good
        return bool(self.rule.needs) and not self.choice and (for_good or not self.healed)

    @property
    def dooms(self) -> bool:
        return self.state == self.State.ACTIVE and self.rule.awaits == "doom"

    @property
    def limb_missing(self) -> bool:
        return self.rule.loses_limb and bool(self.choice) and not self.replaced

    @property
    def suffered(self) -> HeroInjury:
        return HeroInjury(self.id, self.rule, self.choice, self.state == self.State.ACTIVE)

    def topics(self, fields: Collection[str]) -> Iterable[str]:
        return (*super().topics(fields), PROMPTS)


class TimedStatus(Part):
    """A status that no lasting injury imposes."""

    sheet = models.ForeignKey(Sheet, models.PROTECT, related_name="statuses")
    kind = models.CharField(max_length=12)
    turns = models.PositiveSmallIntegerField(help_text="0 for one that lasts until it is ended.")
    injury = models.ForeignKey(CriticalInjury, models.PROTECT, null=True, related_name="statuses")
    cause = models.CharField(max_length=10, blank=True, help_text="The quality, if a check can end it.")
    amount = models.PositiveIntegerField(default=0, help_text="Burn's damage, or Tractor's difficulty.")
    counting = models.BooleanField(default=False, help_text="It loses a turn as the current turn ends.")

    part = "vitals"

    @property
    def escape(self) -> Escape | None:
        return escape_from(self.cause, self.amount, vehicle=self.sheet.kind == "vehicle")


class Pending(Journalled):
    """A modifier in a queue: one character's or, with no sheet, a whole side's."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    sheet = models.ForeignKey(Sheet, models.PROTECT, null=True, related_name="pending")
    for_gm = models.BooleanField(default=False, help_text="Which side's, when it has no sheet.")
    not_for = models.ForeignKey(Sheet, models.PROTECT, null=True, related_name="+")
    source = models.TextField()
    does = models.CharField(max_length=30)
    amount = models.SmallIntegerField(default=1)
    maneuver = models.BooleanField(default=False, help_text="It is the benefit of a maneuver.")
    injury = models.ForeignKey(CriticalInjury, models.PROTECT, null=True, related_name="pending")

    mentions = ("sheet",)

    class Meta:
        ordering = ["id"]

    @property
    def waiting(self) -> PendingModifier:
        return PendingModifier(self.id, self.source, Effect(does=Does(self.does)).times(self.amount))

    @property
    def label(self) -> str:
        return ": ".join(filter(None, (self.source, str(self.waiting.effect))))

    def topics(self, fields: Collection[str]) -> Iterable[str]:
        return topics_for(self.sheet_id, "vitals") if self.sheet_id else (SIDES,)


class Use(Part):
    """When something limited was last used, and how often since its limit last lifted."""

    class Period(models.TextChoices):
        ENCOUNTER = "encounter"
        DAY = "day"
        WEEK = "week"
        SESSION = "session"
        ROUND = "round"
        EVER = "ever"

    sheet = models.ForeignKey(Sheet, models.PROTECT, related_name="uses")
    what = models.CharField(max_length=160)
    label = models.TextField()
    period = models.CharField(max_length=10, choices=Period)
    moment = models.PositiveIntegerField(help_text="The party's encounter, day or session at the time.")
    count = models.PositiveSmallIntegerField()

    part = "vitals"

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["sheet", "what"], name="one_row_per_use")]

    def topics(self, fields: Collection[str]) -> Iterable[str]:
        return topics_for(self.sheet_id, self.part, "talents")


class Learned(Part):
    """A motivation or a true goal that the other side knows, or thinks that it does."""

    sheet = models.ForeignKey(Sheet, models.PROTECT, related_name="learned")
    which = models.CharField(max_length=10)
    text = models.TextField(help_text="As they learned it.")
    false = models.BooleanField(default=False)

    part = "story"

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["sheet", "which"], name="one_row_per_motivation")]
