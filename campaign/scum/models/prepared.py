import re
from collections.abc import Collection, Iterable

from django.db import models

from campaign.inputs import limits
from campaign.people import access
from campaign.people.models import Campaign, Journalled, Seat
from rules.refusal import Refused
from rules.scum.job import MAX_PAYOFF

PREPARED = "prepared-jobs"
BRIEF = ("name", "client", "target", "pay")
"""What the crew is told of a job that is offered. The rest is for the GMs, always."""


class PreparedJob(Journalled):
    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    name = models.CharField(max_length=limits.NAME)
    client = models.TextField(blank=True)
    target = models.TextField(blank=True)
    pay = models.TextField(blank=True)
    twist = models.TextField(blank=True)
    notes = models.TextField(blank=True)
    clocks = models.JSONField(default=list, help_text="Each has a name, segments, kind and secret.")
    audience = models.CharField(max_length=30, default=access.GMS)
    deleted = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]

    @property
    def offered(self) -> bool:
        return self.audience == access.EVERYONE

    @property
    def cred(self) -> int | None:
        """From a pay such as "8" or "8 cred and a favour"."""
        named = re.fullmatch(r"([0-9]{1,3})", self.pay) or re.search(r"\b([0-9]{1,3}) ?cred", self.pay, re.I)
        return min(int(named[1]), MAX_PAYOFF) if named else None

    def may_be_changed_by(self, seat: Seat) -> bool:
        return seat.is_gm

    def check_limits(self, fields: Collection[str]) -> None:
        others = PreparedJob.objects.filter(campaign=self.campaign_id, deleted=False, job=None)
        if "deleted" in fields and not self.deleted and others.count() >= limits.LIST:
            raise Refused(f"A campaign holds at most {limits.LIST} prepared jobs. Discard one first.")

    def topics(self, fields: Collection[str]) -> Iterable[str]:
        return (PREPARED,)
