from collections.abc import Collection, Iterable

from django.db import models

from campaign.inputs import limits
from campaign.people.models import Campaign, Journalled
from rules.genesys.turns import Turn
from sheets.genesys.models.sheet import Sheet

FIGHT = "fight"
"""The topic of encounters: who is in them, and whose turn it is."""


class _FightRow(Journalled):
    class Meta:
        abstract = True

    def topics(self, fields: Collection[str]) -> Iterable[str]:
        return (FIGHT,)


class Encounter(_FightRow):
    class State(models.TextChoices):
        PREPARED = "prepared"  # known only to the GM
        OPEN = "open"  # on everyone's screen; at round 0 initiative is still being rolled
        ENDED = "ended"

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    name = models.CharField(max_length=limits.NAME)
    state = models.CharField(max_length=10, choices=State, default=State.PREPARED)
    opened = models.BooleanField(default=False, help_text="It has been on everyone's screen.")
    social = models.BooleanField(default=False, help_text="It has rounds of talk, and no initiative.")
    round = models.PositiveIntegerField(default=0)
    slot = models.ForeignKey("Slot", models.PROTECT, null=True, related_name="+")
    actor = models.ForeignKey("Fighter", models.PROTECT, null=True, related_name="+")
    acted = models.BooleanField(default=False)
    maneuvers = models.PositiveSmallIntegerField(default=0)
    free_maneuver = models.BooleanField(default=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["campaign"], condition=models.Q(state="open"), name="one_open_encounter"
            )
        ]

    @property
    def turn_name(self) -> str:
        """By which a tap says which turn it was meant for."""
        return f"{self.round}-{self.slot_id}"

    @property
    def turn(self) -> Turn:
        return Turn(self.acted, self.maneuvers, self.free_maneuver)


class Fighter(_FightRow):
    encounter = models.ForeignKey(Encounter, models.PROTECT, related_name="fighters")
    sheet = models.ForeignKey(Sheet, models.PROTECT, related_name="+")
    present = models.BooleanField(default=True)
    acted_round = models.PositiveIntegerField(
        default=0, help_text="The last round in which they took a turn."
    )
    second_round = models.PositiveIntegerField(default=0, help_text="Likewise, for a second turn.")
    pressure = models.PositiveSmallIntegerField(default=0, help_text="Strain from talk, that no track holds.")
    engagement = models.PositiveIntegerField(
        default=0, help_text="Those who share a number are engaged; 0 is none."
    )

    counters = ("pressure",)
    mentions = ("sheet",)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["encounter", "sheet"], name="one_fighter_per_sheet")]

    @property
    def for_gm(self) -> bool:
        return self.sheet.character.npc

    @property
    def has_acted(self) -> bool:
        """Their turns in this round are over."""
        return self.encounter.round > 0 and not self.turns_left and self.id != self.encounter.actor_id

    @property
    def turns_left(self) -> int:
        """In this round."""
        now, twice = self.encounter.round, self.sheet.two_turns and not self.encounter.social
        return (self.acted_round < now) + (twice and self.second_round < now)


class Slot(_FightRow):
    """An initiative result. It belongs to a side, not to whoever rolled it."""

    encounter = models.ForeignKey(Encounter, models.PROTECT, related_name="slots")
    rolled_by = models.ForeignKey(Fighter, models.PROTECT, related_name="+")
    second = models.BooleanField(default=False, help_text="Of a nemesis that has two.")
    for_gm = models.BooleanField()
    successes = models.SmallIntegerField()
    advantage = models.SmallIntegerField()

    class Meta:
        ordering = ["-successes", "-advantage", "for_gm", "id"]
        constraints = [models.UniqueConstraint(fields=["rolled_by", "second"], name="one_slot_per_roll")]
