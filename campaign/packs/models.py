from collections.abc import Collection, Iterable

from django.db import models

from campaign.inputs import limits
from campaign.people.models import Campaign, Journalled, Seat, User, new_token
from rules.refusal import Refused

CATALOGUE = "catalogue"
"""The topic of a campaign's content."""


class Heading(models.Model):
    key = models.CharField(max_length=60, help_text="The pack's id.")
    name = models.CharField(max_length=limits.NAME)
    author = models.CharField(max_length=limits.NAME, blank=True)
    revision = models.CharField(max_length=limits.NAME, blank=True)
    size = models.PositiveIntegerField(help_text="How many entries it has.")

    class Meta:
        abstract = True


class LibraryPack(Heading):
    user = models.ForeignKey(User, models.CASCADE, related_name="packs")
    game_id = models.CharField(max_length=20)
    file = models.BinaryField(help_text="Gzipped.")

    class Meta:
        ordering = ["name", "id"]
        constraints = [models.UniqueConstraint(fields=["user", "game_id", "key"], name="one_pack_per_id")]


class PackCopy(Heading, Journalled):
    """One revision of a pack, as a campaign has it. Its entries never change.

    It stays when it is removed or updated, since sheets may still hold its entries.
    """

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="packs")
    active = models.BooleanField(default=False)
    staged = models.DateTimeField(null=True, help_text="Set until it lands, to when it was begun.")
    left_out = models.JSONField(default=list, help_text="The entries that the GM did not want, as kind:id.")
    token = models.CharField(max_length=40, default=new_token, help_text="Names it in a process's memory.")

    class Meta:
        ordering = ["id"]

    def topics(self, fields: Collection[str]) -> Iterable[str]:
        return (CATALOGUE,)

    def may_be_changed_by(self, seat: Seat) -> bool:
        return seat.is_gm

    def check_limits(self, fields: Collection[str]) -> None:
        if not ("active" in fields and self.active):
            return
        others = list(self.campaign.packs.filter(active=True).exclude(id=self.id))
        if any(each.key == self.key for each in others):
            raise Refused(f"This campaign has {self.name} again. Remove that one first.")
        check_room([self.size, *(each.size for each in others)])
        if self.entries.count() < self.size:
            raise Refused(f"That revision of {self.name} is no longer kept. Add its file again.")


def check_room(sizes: Collection[int]) -> None:
    """For the packs that a campaign would have."""
    if len(sizes) > limits.PACKS:
        raise Refused(f"A campaign holds at most {limits.PACKS} packs. Remove one first.")
    if sum(sizes) > limits.PACKS_ENTRIES:
        raise Refused(
            f"A campaign's packs hold at most {limits.PACKS_ENTRIES:,} entries, "
            f"and that would make {sum(sizes):,}."
        )


class CopiedEntry(models.Model):
    pack = models.ForeignKey(PackCopy, models.PROTECT, related_name="entries")
    kind = models.CharField(max_length=12)
    own_id = models.CharField(max_length=60, help_text="Its id in the pack.")
    key = models.CharField(max_length=60, help_text="Its id in the campaign.")
    data = models.JSONField(help_text="As the pack's file has it.")
    offered = models.BooleanField(default=True)
    borrowed = models.BooleanField(
        default=False, help_text="The campaign's entry with this key stands in for it."
    )

    class Meta:
        ordering = ["id"]


class OwnEntry(Journalled):
    """A campaign's own entry, or its change to a shipped one or a pack's. The rest is not copied."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=12)
    key = models.CharField(max_length=60)
    data = models.JSONField(null=True, help_text="As a pack would have it. Null if it is unchanged.")
    offered = models.BooleanField(null=True, help_text="Null leaves it to the setting.")

    class Meta:
        abstract = True

    def topics(self, fields: Collection[str]) -> Iterable[str]:
        return (CATALOGUE,)
