from collections.abc import Collection, Iterable

from django.db import models

from campaign.people.models import Campaign, Journalled
from sheets.characters.rolls import PROMPTS, ROLLS
from sheets.genesys.models.checks import Check
from sheets.genesys.models.parts import CriticalInjury
from sheets.genesys.models.sheet import Sheet


class Attack(Journalled):
    """A check made with a weapon. Its weapons are copied, since an item can change or go before it lands."""

    class State(models.TextChoices):
        OPEN = "open"
        APPLIED = "applied"
        DROPPED = "dropped"

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    roll = models.OneToOneField(Check, models.PROTECT, related_name="+")
    target = models.ForeignKey(Sheet, models.PROTECT, null=True, related_name="+")
    weapon = models.JSONField()
    second = models.JSONField(null=True)
    brawn = models.PositiveSmallIntegerField()
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    encounter = models.PositiveIntegerField(null=True, help_text="The party's, when it was rolled.")
    round = models.PositiveIntegerField(default=0)
    guided = models.BooleanField(default=False, help_text="Its second roll has been made.")
    overpowers = models.ForeignKey(CriticalInjury, models.PROTECT, null=True, related_name="+")

    unpicked = models.CharField(
        max_length=60,
        blank=True,
        default="",
        help_text="An injury that was rolled, and that an ability may swap.",
    )
    unpicked_for = models.ForeignKey(Sheet, models.PROTECT, null=True, related_name="+")

    mentions = ("target", "unpicked_for")

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["campaign", "state"], name="attacks_by_state")]

    @property
    def gives_free_attack(self) -> bool:
        return self.overpowers is not None and self.overpowers.state == CriticalInjury.State.ACTIVE

    def topics(self, fields: Collection[str]) -> Iterable[str]:
        return (ROLLS, PROMPTS)


class AttackPlan(models.Model):
    """What has been chosen on an attack's card. Like a draft it is never journalled: Apply is the change."""

    attack = models.OneToOneField(Attack, models.CASCADE, primary_key=True, related_name="+")
    plan = models.JSONField(default=dict, help_text="As `rules.genesys.strike` defines it.")
