from collections.abc import Collection, Iterable

from django.db import models

from campaign.inputs import limits
from campaign.journal.models import Entry
from campaign.people.models import Journalled
from campaign.scum.models.galaxy import StarSystem
from campaign.scum.models.prepared import PreparedJob
from campaign.state.reading import list_of
from rules.scum.job import CYCLE, Plan, Reckoning, Step

JOB = "job"
END = "end"
"""The step that closes downtime."""


class Job(Journalled):
    """`step` and `choices` say only what the table is looking at, and are never journalled."""

    crew = models.ForeignKey("Crew", models.PROTECT, related_name="jobs")
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=limits.NAME, blank=True)
    plan_id = models.CharField(max_length=20, blank=True)
    detail = models.TextField(blank=True)
    system = models.ForeignKey(StarSystem, models.PROTECT, related_name="jobs")
    prepared = models.ForeignKey(PreparedJob, models.PROTECT, null=True)
    unshared = models.PositiveSmallIntegerField(default=0, help_text="Cred of the payoff still on the table.")
    bought = models.JSONField(default=list, help_text="The abilities whose heat was taken.")
    entanglement_id = models.CharField(max_length=30, blank=True, help_text="Until it is settled.")
    step = models.CharField(max_length=20, default=Step.PLAN.value)
    choices = models.JSONField(default=dict, help_text="As `rules.scum.job.Reckoning` defines them.")

    counters = ("unshared",)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["crew", "number"], name="one_job_per_number")]

    @property
    def title(self) -> str:
        return f"Job {self.number}" + (f": {self.name}" if self.name else "")

    @property
    def plan(self) -> Plan | None:
        return next((each for each in CYCLE.plans if each.id == self.plan_id), None)

    @property
    def covert(self) -> bool:
        return bool(self.plan and self.plan.covert)

    @property
    def chosen(self) -> Reckoning:
        return Reckoning.model_validate(self.choices)

    @property
    def done(self) -> dict[str, "JobStep"]:
        return {each.step: each for each in list_of(self, "steps")}

    @property
    def in_downtime(self) -> bool:
        return Step.DOWNTIME in self.done and END not in self.done

    @property
    def ready_to_move_on(self) -> bool:
        """Whether the step that the table is looking at has nothing left to apply."""
        if self.step == Step.PAYOFF and self.unshared:
            return False
        return self.step in self.done or self.step in (Step.PLAN, Step.LOAD, Step.ACTION)

    def topics(self, fields: Collection[str]) -> Iterable[str]:
        return (JOB,)


class JobStep(Journalled):
    """A step that has been applied. Its row is why it cannot be applied twice, and its line in the log."""

    job = models.ForeignKey(Job, models.PROTECT, related_name="steps")
    step = models.CharField(max_length=20)
    summary = models.TextField()
    entry = models.ForeignKey(Entry, models.PROTECT, related_name="+")

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["job", "step"], name="each_step_once")]

    def topics(self, fields: Collection[str]) -> Iterable[str]:
        return (JOB,)
