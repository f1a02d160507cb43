"""The resistance roll's bookkeeping."""

from fractions import Fraction
from functools import cached_property
from typing import Any

from campaign.journal.change import Change
from rules.reasons import Total
from rules.refusal import Refused
from rules.scum.content import CONTENT
from rules.scum.perks import Perks
from rules.scum.pool import Throw
from rules.scum.resistance import ResistanceChoices, chance_of_costing, stress_cost
from sheets.scum.consequences import actions as consequences
from sheets.scum.models import Consequence, Roll
from sheets.scum.rolls.base import Build, charge_stress
from sheets.scum.sheet.stress import require_room_for_stress


class ResistanceBuild(Build[ResistanceChoices]):
    choices_type = ResistanceChoices
    links = ("consequence",)

    @property
    def title(self) -> str:
        return f"{CONTENT.attribute(self.choices.attribute).name} resistance"

    @property
    def pool(self) -> Total:
        return self.choices.pool(self.draft.roller.ratings, self.held())

    @property
    def perks(self) -> Perks:
        return self.choices.reading(self.held())

    @property
    def chance_of_trauma(self) -> Fraction:
        sheet = self.draft.roller
        return chance_of_costing(self.pool.value, sheet.stress_boxes.value - sheet.stress)

    @cached_property
    def waiting(self) -> list[Consequence]:
        """What this roll could answer."""
        return [] if self.draft.amends else consequences.faced_by(self.draft.roller)

    @property
    def objections(self) -> dict[str, str]:
        if self.draft.consequence_id or self.choices.unlisted or not self.waiting:
            return {}
        return {"consequence": f"Choose what {self.draft.roller.name} is resisting."}

    def choose(self, field: str, value: str) -> ResistanceChoices:
        if field == "attribute":
            CONTENT.attribute(value)
        if field == "protecting":
            raise Refused("To protect an ally, press Protect on their consequence.")
        if field in ("ruling", "unlisted"):
            raise Refused(f"There is no choice called “{field}” here.")
        if field == "avoids" and self.draft.consequence is None:
            raise Refused("This roll has no consequence waiting on it.")
        return super().choose(field, value)

    def settle(self, change: Change, roll: Roll, throw: Throw) -> dict[str, Any]:
        cost, consequence = stress_cost(throw), self.draft.consequence
        if consequence:
            consequences.require_waiting(consequence)
        if not self.draft.amends:
            require_room_for_stress(roll.roller)
        charge_stress(change, roll, cost, "resistance")
        if consequence:
            consequences.soften(change, consequence, consequences.State.RESISTED, avoided=self.choices.avoids)
        verdict = "Clear 1 stress" if cost < 0 else f"{cost or 'No'} stress"
        return {"verdict": verdict, "tag": "Critical" if cost < 0 else "", "notes": self.choices.departures}
