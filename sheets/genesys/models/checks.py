from collections.abc import Collection, Iterable

from django.db import models

from campaign.journal.models import Entry
from campaign.journal.rows import Journalled
from campaign.people.models import Seat
from rules.genesys.symbols import Net
from sheets.characters.rolls import ROLLS, Rolling
from sheets.genesys.models.parts import CriticalInjury, Item
from sheets.genesys.models.sheet import Sheet

SPENT = {"a": "advantage_spent", "T": "triumphs_spent", "h": "threat_spent", "D": "despairs_spent"}


class Setup(Rolling):
    class Purpose(models.TextChoices):
        PLAIN = "plain"
        WOUNDS = "wounds"  # Medicine, for a patient's wounds
        INJURY = "injury"  # Medicine, for one injury
        RECOVERY = "recovery"  # after an encounter
        REST = "rest"  # after a week's rest

    sheet = models.ForeignKey(Sheet, models.PROTECT, null=True, related_name="+")
    for_gm = models.BooleanField(default=False, help_text="Rolled for someone of the GM's, who has no sheet.")
    purpose = models.CharField(max_length=10, choices=Purpose, default=Purpose.PLAIN)
    patient = models.ForeignKey(Sheet, models.PROTECT, null=True, related_name="+")

    class Meta:
        abstract = True


class Draft(Setup):
    """A check being built. Never journalled, so it gives way when what it names is removed."""

    seat = models.OneToOneField(Seat, models.PROTECT, related_name="+")
    injury = models.ForeignKey(CriticalInjury, models.CASCADE, null=True, related_name="+")
    item = models.ForeignKey(Item, models.SET_NULL, null=True, related_name="+")
    helper = models.ForeignKey(Sheet, models.PROTECT, null=True, related_name="+")
    opponent = models.ForeignKey(Sheet, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["id"]


class Check(Setup, Journalled):
    """A check that was rolled: its faces, what has been spent of them, and what it has healed."""

    seat = models.ForeignKey(Seat, models.PROTECT, related_name="+")
    entry = models.OneToOneField(Entry, models.PROTECT, related_name="+", help_text="Its latest card.")
    injury = models.ForeignKey(CriticalInjury, models.PROTECT, null=True, related_name="+")
    pool = models.CharField(max_length=40, blank=True)
    rolled = models.JSONField(
        default=dict, help_text="Each kind of die's faces, with any an amendment set aside."
    )
    automatic = models.TextField(blank=True)
    strain_factor = models.PositiveSmallIntegerField(default=1)

    advantage_spent = models.PositiveSmallIntegerField(default=0)
    triumphs_spent = models.PositiveSmallIntegerField(default=0)
    threat_spent = models.PositiveSmallIntegerField(default=0)
    despairs_spent = models.PositiveSmallIntegerField(default=0)

    wounds_healed = models.PositiveSmallIntegerField(default=0)
    strain_healed = models.PositiveSmallIntegerField(default=0)
    advantage_used = models.PositiveSmallIntegerField(
        default=0, help_text="By Medicine, on the patient's strain."
    )
    cured_from = models.CharField(
        max_length=10, blank=True, help_text="The state of the injury that it healed."
    )

    counters = tuple(SPENT.values())

    @property
    def faces(self) -> list[tuple[str, str]]:
        """Each die in the pool, with its face."""
        return [
            (die, face)
            for die in dict.fromkeys(self.pool)
            for face in self.rolled[die][: self.pool.count(die)]
        ]

    @property
    def net(self) -> Net:
        return Net.of([*(face for _, face in self.faces), self.automatic])

    @property
    def balance(self) -> dict[str, int]:
        """The symbols left to spend, by letter."""
        counts = self.net.counts
        counts["a"] -= self.advantage_used
        return {letter: counts[letter] - getattr(self, field) for letter, field in SPENT.items()}

    def ceiling(self, counter: str) -> int:
        """Undo, too, may not leave more spent than the faces show."""
        letter = next(letter for letter, field in SPENT.items() if field == counter)
        return self.balance[letter] + int(getattr(self, counter))

    def topics(self, fields: Collection[str]) -> Iterable[str]:
        return (ROLLS,)
