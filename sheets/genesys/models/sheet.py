from collections.abc import Collection, Iterable

from django.db import models

from campaign.inputs import limits
from campaign.journal.change import Change
from campaign.people import access
from campaign.people.models import Journalled
from rules.genesys.catalogue import SHIPPED
from rules.genesys.effects import Characteristic
from rules.genesys.naming import Subject
from rules.genesys.words import Does
from sheets.characters.models import Character, topics_for
from sheets.characters.rolls import PROMPTS

ADJUSTABLE = (Does.SOAK, Does.MELEE_DEFENSE, Does.RANGED_DEFENSE, Does.ENCUMBRANCE_THRESHOLD)

# The part of the sheet that each field belongs to. Fields not listed here are its vitals.
_PARTS: dict[str, str] = {
    **dict.fromkeys(Characteristic, "traits"),
    **dict.fromkeys(("archetype", "career", "xp"), "identity"),
    **dict.fromkeys(SHIPPED.motivations, "story"),
    **dict.fromkeys(("money", "encumbrance_threshold_adjustment"), "loadout"),
    "goal": "story",
    **dict.fromkeys(("power", "abilities"), "talents"),
}
_PROMPTING = {"injuries_due", "may_recover", "may_rest"}


class Sheet(Journalled):
    character = models.OneToOneField(Character, models.PROTECT, primary_key=True, related_name="+")
    archetype = models.CharField(max_length=limits.NAME, blank=True)
    career = models.CharField(max_length=limits.NAME, blank=True)
    power = models.TextField(blank=True, help_text="The ids of its abilities, between spaces.")
    abilities = models.JSONField(default=list, help_text="A stat block's own, copied whole.")
    origin = models.CharField(max_length=60, blank=True, default="", help_text="Its entry in the library.")

    kind = models.CharField(
        max_length=10, blank=True, help_text="A stat block's, or the stash. Blank for a player's character."
    )
    size = models.PositiveSmallIntegerField(default=1, help_text="Of a minion group, before any fell.")
    silhouette = models.PositiveSmallIntegerField(default=1)
    adversary = models.PositiveSmallIntegerField(default=0)
    friendly = models.BooleanField(default=False, help_text="The GM plays it, on the party's side.")
    two_turns = models.BooleanField(default=False, help_text="It has two initiative slots.")
    directed = models.BooleanField(default=False, help_text="It acts only for its keeper's maneuver.")

    brawn = models.PositiveSmallIntegerField()
    agility = models.PositiveSmallIntegerField()
    intellect = models.PositiveSmallIntegerField()
    cunning = models.PositiveSmallIntegerField()
    willpower = models.PositiveSmallIntegerField()
    presence = models.PositiveSmallIntegerField()
    wound_base = models.PositiveSmallIntegerField(help_text="With Brawn as it stood when creation ended.")
    strain_base = models.PositiveSmallIntegerField(help_text="With Willpower, likewise.")

    wounds = models.PositiveSmallIntegerField(default=0)
    strain = models.PositiveSmallIntegerField(default=0)
    xp = models.PositiveIntegerField(default=0, help_text="Unspent: the sum of the ledger.")
    money = models.PositiveBigIntegerField(default=0)

    soak_adjustment = models.SmallIntegerField(default=0)
    melee_defense_adjustment = models.SmallIntegerField(default=0)
    ranged_defense_adjustment = models.SmallIntegerField(default=0)
    encumbrance_threshold_adjustment = models.SmallIntegerField(default=0)

    desire = models.TextField(blank=True)
    fear = models.TextField(blank=True)
    strength = models.TextField(blank=True)
    flaw = models.TextField(blank=True)
    goal = models.TextField(blank=True, default="", help_text="An adversary's true one.")

    injuries_due = models.PositiveSmallIntegerField(default=0, help_text="Critical injuries still to roll.")
    injuries_answered = models.PositiveIntegerField(default=0, help_text="Of those that were ever due.")
    due_vicious = models.PositiveSmallIntegerField(default=0, help_text="Of the hit that made one due.")
    due_other = models.PositiveSmallIntegerField(default=0, help_text="Added to that roll, as by a fall.")
    recoverable = models.PositiveSmallIntegerField(
        null=True, help_text="The strain that the last encounter left, which is what recovery can heal."
    )
    may_recover = models.BooleanField(default=False, help_text="Has the check that follows an encounter.")
    may_rest = models.BooleanField(default=False, help_text="Has the check that follows a week's rest.")

    counters = ("wounds", "strain", "xp", "money", "injuries_due", "injuries_answered")
    mentions = ("character",)

    class Meta:
        ordering = ["character_id"]

    @property
    def name(self) -> str:
        return self.character.name

    @property
    def subject(self) -> Subject:
        return Subject.of(self.name, self.kind)

    @property
    def hostile(self) -> bool:
        """Two sheets are allies if this is the same for both."""
        return self.character.npc and not self.friendly

    @property
    def is_vehicle(self) -> bool:
        return self.kind == "vehicle"

    @property
    def is_companion(self) -> bool:
        return self.character.keeper_id is not None and not self.is_vehicle

    @property
    def next_due(self) -> int:
        """The number of the injury or critical hit that is due, by which a prompt names it. 0 if none is."""
        return self.injuries_answered + 1 if self.injuries_due else 0

    @property
    def hidden(self) -> bool:
        """Players may not know its numbers."""
        return self.character.audience != access.EVERYONE

    def tell(self, change: Change, text: str, *, tone: str = "", rule: str = "") -> None:
        """Add a line about this sheet, for those who may read the sheet."""
        change.say(text, audience=self.character.audience, tone=tone, rule=rule)

    def topics(self, fields: Collection[str]) -> Iterable[str]:
        parts = {_PARTS.get(field, "vitals") for field in fields}
        prompts = _PROMPTING & set(fields) or (self.may_recover and "strain" in fields)
        return (*topics_for(self.pk, *parts), *([PROMPTS] if prompts else []))
