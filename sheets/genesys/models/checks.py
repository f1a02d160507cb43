from collections.abc import Collection, Iterable
from copy import copy
from typing import Any

from django.apps import apps
from django.db import models

from campaign.clocks.models import Clock
from campaign.journal.models import Entry
from campaign.people.models import Journalled, Seat
from campaign.state.reading import kept, kept_rows
from rules.genesys.effects import Effect
from rules.genesys.entries import Ability
from rules.genesys.hits import Plan
from rules.genesys.items import Sourced
from rules.genesys.spending import Option
from rules.genesys.symbols import NetSymbols
from rules.genesys.words import Does
from sheets.characters.models import Called
from sheets.characters.rolls import ROLLS, BaseRoll
from sheets.genesys.models.items import Item
from sheets.genesys.models.parts import CriticalInjury, TimedStatus
from sheets.genesys.models.sheet import Sheet

SPENT = {"a": "advantage_spent", "T": "triumphs_spent", "h": "threat_spent", "D": "despairs_spent"}
_NO_PLAN = Plan()


@kept_rows
def _attack_of(check_id: int) -> models.QuerySet[Any]:
    attacks: models.QuerySet[Any] = apps.get_model("genesys_sheets.Attack").objects.filter(roll=check_id)
    return attacks


@kept
def _open_plan(check_id: int) -> Plan:
    plans = apps.get_model("genesys_sheets.AttackPlan").objects.filter(
        attack__roll=check_id, attack__state="open"
    )
    return Plan.model_validate(plans.values_list("plan", flat=True).first() or {})


class CheckSetup(BaseRoll):
    class Purpose(models.TextChoices):
        PLAIN = "plain"
        WOUNDS = "wounds"  # Medicine, for a patient's wounds
        INJURY = "injury"  # Medicine, for one injury
        RECOVERY = "recovery"  # after an encounter
        REST = "rest"  # after a week's rest
        INITIATIVE = "initiative"
        ATTACK = "attack"
        ESCAPE = "escape"  # from Burn, Ensnare or Tractor
        REPAIR = "repair"
        ABILITY = "ability"  # its own check, or a spell that is no attack
        TASK = "task"  # one whose result the rules land, such as fear, talk or a vehicle's action

    sheet = models.ForeignKey(Sheet, models.PROTECT, null=True, related_name="+")
    for_gm = models.BooleanField(default=False, help_text="Rolled for someone on the GM's side.")
    purpose = models.CharField(max_length=10, choices=Purpose, default=Purpose.PLAIN)
    patient = models.ForeignKey(Sheet, models.PROTECT, null=True, related_name="+")
    vehicle = models.ForeignKey(
        Sheet, models.PROTECT, null=True, related_name="+", help_text="Whose weapon or action it is."
    )
    clock = models.ForeignKey(Clock, models.PROTECT, null=True, related_name="+", help_text="For a pass.")
    failure_clock = models.ForeignKey(Clock, models.PROTECT, null=True, related_name="+")

    class Meta:
        abstract = True

    @property
    def roller(self) -> Sheet:
        """The sheet, for the purposes that always have one."""
        assert self.sheet is not None
        return self.sheet

    @property
    def bearer(self) -> Sheet:
        """Whose weapon it is made with."""
        return self.vehicle or self.roller


class Draft(CheckSetup):
    """A check being built. Never journalled, so it gives way when what it names is removed."""

    seat = models.OneToOneField(Seat, models.PROTECT, related_name="+")
    called = models.ForeignKey(Called, models.CASCADE, null=True, related_name="+")
    injury = models.ForeignKey(CriticalInjury, models.CASCADE, null=True, related_name="+")
    item = models.ForeignKey(Item, models.SET_NULL, null=True, related_name="+")
    helper = models.ForeignKey(Sheet, models.PROTECT, null=True, related_name="+")
    opponent = models.ForeignKey(
        Sheet, models.PROTECT, null=True, related_name="+", help_text="Or the target."
    )
    status = models.ForeignKey(TimedStatus, models.CASCADE, null=True, related_name="+")
    follows = models.ForeignKey("Attack", models.CASCADE, null=True, related_name="+")
    offer = models.PositiveIntegerField(
        null=True, help_text="The party's encounter, if it takes up an offer."
    )

    class Meta:
        ordering = ["id"]


class Check(CheckSetup, Journalled):
    """A check that was rolled: its faces, what has been spent of them, and what it has healed."""

    class Landing(models.TextChoices):
        NONE = ""
        OPEN = "open"
        DELAYED = "delayed"  # until the next round starts
        LANDED = "landed"

    seat = models.ForeignKey(Seat, models.PROTECT, related_name="+")
    entry = models.OneToOneField(Entry, models.PROTECT, related_name="+", help_text="Its latest card.")
    injury = models.ForeignKey(CriticalInjury, models.PROTECT, null=True, related_name="+")
    opponent = models.ForeignKey(
        Sheet, models.PROTECT, null=True, related_name="+", help_text="In an opposed check."
    )
    pool = models.CharField(max_length=40, blank=True)
    rolled = models.JSONField(
        default=dict, help_text="Each kind of die's faces, with any an amendment set aside."
    )
    automatic = models.TextField(blank=True)
    strain_factor = models.PositiveSmallIntegerField(default=1)

    encounter = models.PositiveIntegerField(null=True, help_text="The party's, when it was rolled.")
    riders = models.JSONField(default=list, help_text="The sources and effects that act once it is rolled.")
    abilities = models.JSONField(
        default=list, help_text="The one that it was made for, then its improvements."
    )
    targets = models.JSONField(default=list, help_text="Their sheets. For an attack, those it also catches.")
    landing = models.CharField(max_length=10, choices=Landing, blank=True, default="")
    answered = models.JSONField(default=list, help_text="The reactions used on it, and the extras bought.")
    advantage_spent = models.PositiveSmallIntegerField(default=0)
    triumphs_spent = models.PositiveSmallIntegerField(default=0)
    threat_spent = models.PositiveSmallIntegerField(default=0)
    despairs_spent = models.PositiveSmallIntegerField(default=0)

    wounds_found = models.PositiveSmallIntegerField(null=True, help_text="The most that it can ever heal.")
    strain_found = models.PositiveSmallIntegerField(null=True, help_text="Likewise.")
    wounds_healed = models.PositiveSmallIntegerField(default=0)
    strain_healed = models.PositiveSmallIntegerField(default=0)
    advantage_used = models.PositiveSmallIntegerField(
        default=0, help_text="By Medicine, on the patient's strain."
    )
    cured_from = models.CharField(
        max_length=10, blank=True, help_text="The state of the injury that it healed."
    )

    ticks = models.PositiveSmallIntegerField(default=0, help_text="That it has put on its clock.")
    failure_ticks = models.PositiveSmallIntegerField(default=0)

    counters = tuple(SPENT.values())
    mentions = ("sheet", "patient", "vehicle")
    _trying: Plan | None = None

    class Meta:
        indexes = [models.Index(fields=["campaign", "entry"], name="checks_by_age")]

    @property
    def faces(self) -> list[tuple[str, str]]:
        """Each die in the pool, with its face."""
        return [
            (die, face)
            for die in dict.fromkeys(self.pool)
            for face in self.rolled[die][: self.pool.count(die)]
        ]

    @property
    def net(self) -> NetSymbols:
        return NetSymbols.of([*(face for _, face in self.faces), self.automatic])

    @property
    def carried(self) -> list[Sourced]:
        """Its `riders`. Release 0.1 noted only that strain was doubled."""
        found = [(source, Effect.model_validate(effect)) for source, effect in self.riders]
        return found or [("an ability", Effect(does=Does.DOUBLE_STRAIN))] * (self.strain_factor - 1)

    @property
    def doubled(self) -> str:
        """Why its strain is doubled, or blank."""
        sources = (source for source, effect in self.carried if effect.does is Does.DOUBLE_STRAIN)
        return next((f"doubled by {each}" for each in sources), "")

    @property
    def made_for(self) -> list[Ability]:
        return list(map(Ability.model_validate, self.abilities))

    @property
    def attack(self) -> Any:
        """The `Attack` of a check that was one."""
        return _attack_of(self.pk)[0]

    @property
    def plan(self) -> Plan:
        """What an attack that has not landed is going to buy."""
        if self._trying:
            return self._trying
        return _open_plan(self.pk) if self.pk and self.purpose == self.Purpose.ATTACK else _NO_PLAN

    def trying(self, plan: Plan) -> "Check":
        """A copy that has this plan in place of the stored one."""
        trial = copy(self)
        trial._trying = plan
        return trial

    def ceiling(self, counter: str) -> int:
        """Undo, too, may not leave more spent than the faces show."""
        return self._shown[next(letter for letter, field in SPENT.items() if field == counter)]

    @property
    def _shown(self) -> dict[str, int]:
        counts = self.net.counts
        return counts | {"a": counts["a"] - self.advantage_used}

    def must_ask_about(self, option: Option) -> bool:
        """Whether buying it takes a dialog: to name someone, or to agree to pay with a Triumph or Despair."""
        whose_unknown = option.on == "roller" and not (self.sheet_id or self.for_gm)
        return option.asks or whose_unknown or not option.at_own_price(self.balance)

    def spent(self, letters: str) -> int:
        return sum(getattr(self, SPENT[letter]) for letter in letters)

    @property
    def unspent(self) -> dict[str, int]:
        """By letter. It includes what an attack that has not landed is going to spend."""
        shown = self._shown
        return {letter: shown[letter] - getattr(self, field) for letter, field in SPENT.items()}

    @property
    def balance(self) -> dict[str, int]:
        """The symbols left to spend, by letter."""
        return {letter: count - self.plan.reserved(letter) for letter, count in self.unspent.items()}

    def topics(self, fields: Collection[str]) -> Iterable[str]:
        return (ROLLS,)
