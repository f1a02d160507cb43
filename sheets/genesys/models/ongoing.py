"""What an ability or a spell has left on a sheet."""

import json
from collections.abc import Collection, Iterable
from functools import lru_cache

from django.db import models

from campaign.inputs import limits
from rules.genesys.abilities import Held
from rules.genesys.effects import any_that
from rules.genesys.entries import Ability
from rules.genesys.sentences import clause
from rules.genesys.words import Does, Lasts
from rules.reasons import counted
from sheets.characters.models import topics_for
from sheets.genesys.models.items import Item
from sheets.genesys.models.parts import Part
from sheets.genesys.models.sheet import Sheet


@lru_cache(1024)
def _ability(name: str, effects: str) -> Ability:
    return Ability(id="ongoing", name=name, effects=json.loads(effects))


class Ongoing(Part):
    """Its amounts were worked out as it landed, so nothing that happens to its maker changes them."""

    sheet = models.ForeignKey(Sheet, models.PROTECT, related_name="ongoing")
    by = models.ForeignKey(Sheet, models.PROTECT, related_name="+")
    item = models.ForeignKey(Item, models.PROTECT, null=True, related_name="+", help_text="That it is about.")
    key = models.CharField(max_length=160, help_text="Of the ability or the magic action.")
    name = models.CharField(max_length=limits.NAME)
    effects = models.JSONField(help_text="As `rules.genesys.effects` has them.")
    lasts = models.CharField(max_length=16, choices=[(each.value, each.value) for each in Lasts])
    turns = models.PositiveSmallIntegerField(default=0, help_text="0 if turns do not count it down.")
    counting = models.BooleanField(default=False, help_text="It loses a turn as the current turn ends.")
    ends_if = models.CharField(max_length=16, blank=True)
    spell = models.BooleanField(default=False)

    mentions = ("sheet", "by")

    class Meta:
        ordering = ["id"]

    @property
    def ability(self) -> Ability:
        return _ability(self.name, json.dumps(self.effects))

    @property
    def held(self) -> Held:
        return Held(
            f"ongoing-{self.id}",
            self.ability,
            self.name,
            item=self.item_id or 0,
            by=self.by_id,
            left_by=self.key,
        )

    def does(self, does: Does) -> bool:
        return any_that(does, self.ability.effects)

    @property
    def counted_by(self) -> int:
        """The sheet whose turns count it down."""
        return int(self.sheet_id if self.lasts == Lasts.TARGET_TURNS else self.by_id)

    @property
    def does_what(self) -> str:
        return "; ".join(
            "conjured" if each.does is Does.SUMMON else clause(each) for each in self.ability.effects
        )

    @property
    def length(self) -> str:
        if self.lasts == Lasts.CONCENTRATION:
            return "needs Concentrate this turn" if self.counting else "while concentrated on"
        if self.turns:
            return (
                "until this turn ends" if self.counting and self.turns == 1 else counted(self.turns, "turn")
            )
        if self.lasts == Lasts.NEXT_TURN:
            return f"until {self.by.subject.whose} next turn"
        return Lasts(self.lasts).label

    def topics(self, fields: Collection[str]) -> Iterable[str]:
        return (*topics_for(self.sheet_id, "vitals", "talents"), *topics_for(self.by_id, "vitals"))
