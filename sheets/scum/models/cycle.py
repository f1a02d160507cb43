"""What each character has done in a job's steps, and at the end of a session."""

from collections.abc import Collection, Iterable

from django.db import models

from campaign.clocks.models import Clock
from campaign.people.models import Campaign, Journalled
from campaign.scum.models import Asset, Job, StarSystem
from rules.scum import downtime
from rules.scum.downtime import RESULTS
from rules.scum.job import CYCLE
from sheets.characters.models import BaseWizardDraft
from sheets.scum.models.rolls import Roll
from sheets.scum.models.sheet import CHORES, Sheet


class ChoreRow(Journalled):
    class Meta:
        abstract = True
        ordering = ["id"]

    def topics(self, fields: Collection[str]) -> Iterable[str]:
        return (CHORES,)


class Mark(ChoreRow):
    class Kind(models.TextChoices):
        LOAD = "load"  # has picked one for this job
        DONE = "done"  # with downtime
        FED = "fed"  # has indulged, at someone else's table

    job = models.ForeignKey(Job, models.PROTECT, related_name="marks")
    sheet = models.ForeignKey(Sheet, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)

    mentions = ("sheet",)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["job", "sheet", "kind"], name="each_mark_once")]


class Share(ChoreRow):
    """Cred taken from a payoff, which an even share of the rest allows for."""

    job = models.ForeignKey(Job, models.PROTECT, related_name="shares")
    sheet = models.ForeignKey(
        Sheet, models.PROTECT, null=True, related_name="+", help_text="None for the ship."
    )
    cred = models.PositiveSmallIntegerField()

    mentions = ("sheet",)


class Activity(ChoreRow):
    job = models.ForeignKey(Job, models.PROTECT, related_name="activities")
    sheet = models.ForeignKey(Sheet, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=20)
    slot = models.TextField(help_text="What paid for it, as `rules.scum.downtime.Slots` gives it.")
    detail = models.TextField(blank=True, help_text="The track trained, the system mended, and so on.")
    step = models.PositiveSmallIntegerField(null=True, help_text="The result of its roll, as raised by cred.")
    asset = models.ForeignKey(Asset, models.PROTECT, null=True, related_name="+")
    clock = models.ForeignKey(Clock, models.PROTECT, null=True, related_name="+")
    star = models.ForeignKey(StarSystem, models.PROTECT, null=True, related_name="+")
    overdone = models.BooleanField(default=False, help_text="An overindulgence that waits for its price.")
    roll = models.OneToOneField(Roll, models.PROTECT, null=True, related_name="+")
    marked = models.PositiveSmallIntegerField(
        default=0, help_text="The ticks that fitted, or the stress cleared."
    )

    mentions = ("sheet",)

    @property
    def name(self) -> str:
        return CYCLE.activity(self.kind).name

    @property
    def result(self) -> str:
        """What its roll came to, if that is one of the four results."""
        return "" if self.step is None or self.kind == "vice" else RESULTS[min(self.step, 3)]

    @property
    def gain(self) -> str:
        """What it brought, as anyone may read it."""
        if self.asset:
            return f"{self.asset.name}, quality {self.asset.quality}"
        if self.clock and not self.clock.secret:
            return f"{self.clock.filled} of {self.clock.segments}"
        return self.detail

    @property
    def raisable(self) -> bool:
        return self.step is not None and downtime.may_raise(self.kind, self.step)


class Session(ChoreRow):
    """The xp questions at the end of a game night."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    open = models.BooleanField(default=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["campaign"], condition=models.Q(open=True), name="one_open_session"
            )
        ]


class Question(ChoreRow):
    """Someone whom a session's end asks. It is due for as long as they have no `Answer`."""

    session = models.ForeignKey(Session, models.PROTECT, related_name="questions")
    sheet = models.ForeignKey(
        Sheet, models.PROTECT, null=True, related_name="+", help_text="None for the crew."
    )

    mentions = ("sheet",)


class Answer(ChoreRow):
    session = models.ForeignKey(Session, models.PROTECT, related_name="answers")
    sheet = models.ForeignKey(
        Sheet, models.PROTECT, null=True, related_name="+", help_text="None for the crew."
    )
    xp = models.PositiveSmallIntegerField()

    mentions = ("sheet",)


class ShipDraft(BaseWizardDraft):
    campaign = models.OneToOneField(Campaign, models.PROTECT, primary_key=True, related_name="+")
