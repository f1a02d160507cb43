from collections.abc import Collection, Iterable, Mapping
from typing import Any

from django.db import models

from campaign.clocks.models import Clock
from campaign.inputs import limits
from campaign.journal.kept_pictures import KeptPicture, changing_picture
from campaign.journal.models import Entry
from campaign.people import access
from campaign.people.models import Campaign, Journalled, Seat
from rules.refusal import Refused

ROSTER = "characters"
"""The topic of who is at the table: their names, players and whether they are in play."""
CALLS = "calls"
PLAYED = models.Q(npc=False, keeper=None, shared=False)
"""Picks the players' own characters."""


def topics_for(character_id: int, *parts: str) -> tuple[str, ...]:
    """What a change to some parts of a sheet stamps: each part, and the character as a whole."""
    return (f"character:{character_id}", *(part_topic(character_id, part) for part in parts))


def part_topic(character_id: int, part: str) -> str:
    return f"character:{character_id}/{part}"


class Portrait(KeptPicture):
    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="portraits")


class Character(Journalled):
    class Status(models.TextChoices):
        ACTIVE = "active"
        RETIRED = "retired"
        DEAD = "dead"

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="characters")
    owner = models.ForeignKey(Seat, models.PROTECT, related_name="characters")
    name = models.CharField(max_length=limits.NAME)
    look = models.TextField(blank=True)
    notes = models.TextField(blank=True)
    portrait = models.ForeignKey(Portrait, models.PROTECT, null=True, related_name="+")
    status = models.CharField(max_length=10, choices=Status, default=Status.ACTIVE)
    deleted = models.BooleanField(default=False)
    npc = models.BooleanField(default=False, help_text="One of the GM's, who is no part of the party.")
    audience = models.CharField(max_length=30, default=access.EVERYONE, help_text="Who may read the sheet.")
    keeper = models.ForeignKey(
        "self", models.PROTECT, null=True, related_name="+", help_text="Whose companion or vehicle it is."
    )
    shared = models.BooleanField(default=False, help_text="Every player can change its sheet.")
    pins = models.JSONField(default=list, help_text="The keys of what its player keeps at hand.")

    mentions = ("id",)
    long_texts = ("notes",)

    class Meta:
        ordering = ["id"]

    @property
    def gone(self) -> bool:
        """Deleted, or kept by someone who is."""
        return self.deleted or bool(self.keeper and self.keeper.deleted)

    @property
    def in_play(self) -> bool:
        return self.status == self.Status.ACTIVE and not self.gone

    @property
    def played(self) -> bool:
        """It is a player's own character, and not an adversary or something that the party has."""
        return not (self.npc or self.keeper_id or self.shared)

    def topics(self, fields: Collection[str]) -> Iterable[str]:
        if set(fields) in ({"notes"}, {"pins"}):
            return (part_topic(self.id, *fields),)
        return (ROSTER, *topics_for(self.id, "identity"))

    def may_be_changed_by(self, seat: Seat) -> bool:
        theirs = self.shared or access.may_act_for(seat, self.owner_id)
        return theirs and access.may_see(seat, self.audience)

    def before_saving(self, was: Mapping[str, Any]) -> None:
        if "portrait_id" in was:
            changing_picture(Portrait, was["portrait_id"], self.portrait_id)

    def check_limits(self, fields: Collection[str]) -> None:
        arriving = "deleted" in fields and not (self.deleted or self.npc)
        if (
            arriving
            and self.campaign.characters.filter(deleted=False, npc=False).count() >= limits.CHARACTERS
        ):
            raise Refused(f"A campaign holds at most {limits.CHARACTERS:,} characters. Delete one first.")


class BaseWizardDraft(models.Model):
    """How far a wizard has got. It follows people from device to device, and is never journalled."""

    step = models.CharField(max_length=30, blank=True)
    choices = models.JSONField(default=dict)

    class Meta:
        abstract = True

    @property
    def topic(self) -> str:
        return f"{self._meta.model_name}:{self.pk}"


class WizardDraft(BaseWizardDraft):
    seat = models.OneToOneField(Seat, models.PROTECT, primary_key=True, related_name="+")


class Mention(models.Model):
    """An entry that concerns a character, for the journal's filter."""

    entry = models.ForeignKey(Entry, models.PROTECT, related_name="+")
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")


class Call(Journalled):
    """The GM's asking some characters for the same roll."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    title = models.TextField()
    ways = models.JSONField(help_text="The id and the name of each skill or action that answers it.")
    choices = models.JSONField(help_text="That each roll starts with, as the game's rules define them.")
    clock = models.ForeignKey(Clock, models.PROTECT, null=True, related_name="+")
    open = models.BooleanField(default=True)

    class Meta:
        ordering = ["id"]

    def topics(self, fields: Collection[str]) -> Iterable[str]:
        return (CALLS,)


class Called(Journalled):
    """One who is asked, and how their roll went."""

    call = models.ForeignKey(Call, models.PROTECT, related_name="called")
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    result = models.TextField(blank=True, help_text="Blank until they have rolled.")
    tone = models.CharField(max_length=4, blank=True)

    mentions = ("character",)

    class Meta:
        ordering = ["id"]

    @property
    def waiting(self) -> bool:
        return self.call.open and not self.result and self.character.in_play

    def topics(self, fields: Collection[str]) -> Iterable[str]:
        return (CALLS,)
