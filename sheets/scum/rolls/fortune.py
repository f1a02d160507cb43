"""The bookkeeping of fortune and engagement rolls."""

from typing import Any

from campaign.journal.change import Change
from campaign.journal.kinds import Kind
from campaign.scum.models import Crew, JobStep
from rules.reasons import Total
from rules.refusal import Refused
from rules.scum.content import CONTENT
from rules.scum.fortune import (
    FORTUNE_EFFECT,
    FORTUNE_RESULT,
    OPENING_POSITION,
    EngagementChoices,
    FortuneChoices,
)
from rules.scum.job import Step
from rules.scum.perks import Does, HeldPerk, Perks
from rules.scum.pool import Outcome, Throw
from sheets.characters.rolls import save_draft
from sheets.scum.job import cycle
from sheets.scum.models import Draft, Roll
from sheets.scum.rolls.base import Build
from sheets.scum.rolls.progress import work_on
from sheets.scum.sheet.lookup import crew_sheets
from sheets.scum.sheet.numbers import set_next_position

_ENGAGEMENT = "the engagement roll"


class FortuneBuild(Build[FortuneChoices]):
    choices_type = FortuneChoices
    links = ("clock",)
    title = "Fortune"

    @property
    def pool(self) -> Total:
        return self.choices.pool(self.held())

    @property
    def perks(self) -> Perks:
        return self.choices.reading(self.held())

    @property
    def toggles(self) -> list[HeldPerk]:
        return self.perks.offered(Does.DICE, Does.FLOOR)

    @property
    def traits(self) -> dict[str, int]:
        """The traits whose ratings the table already knows."""
        traits = {"Crew quality": self.crew.quality}
        if self.crew.ship_id:
            traits |= {each.name: max(each.dice.value, 0) for each in self.crew.systems.values()}
        if sheet := self.draft.sheet:
            traits |= {each.name: each.rating(sheet.ratings) for each in CONTENT.attributes}
            traits |= {each.name: sheet.ratings[each.id] for each in CONTENT.actions}
        return traits

    def choose(self, field: str, value: str) -> FortuneChoices:
        choices = super().choose(field, value)
        if field == "trait" and value:
            if value not in self.traits:
                raise Refused(f"There is no trait called “{value[:40]}” here. Set its rating instead.")
            return choices.choose("rating", self.traits[value])
        return choices.choose("trait", "") if field == "rating" else choices

    def settle(self, change: Change, roll: Roll, throw: Throw) -> dict[str, Any]:
        effect = FORTUNE_EFFECT[roll.outcome]
        if change.update(roll, effect=effect) or self.draft.clock != roll.clock:
            work_on(change, roll, self.draft.clock, roll.ticks_due)
        systems = (each for each in self.crew.systems.values() if each.name == self.choices.trait)
        worn = [f"{each.dice}." for each in systems if each.dice.changes]
        return {
            "verdict": FORTUNE_RESULT[roll.outcome].capitalize(),
            "tag": "Gather information" if self.choices.gather else "",
            "notes": worn + ([roll.final_effect.promise] if self.choices.gather else []),
        }


class EngagementBuild(Build[EngagementChoices]):
    choices_type = EngagementChoices
    title = "Engagement"

    def __init__(self, draft: Draft, crew: Crew) -> None:
        super().__init__(draft, crew)
        self._amended_entry = draft.amends.entry_id if draft.amends else None

    @property
    def pool(self) -> Total:
        return self.choices.pool(self.held())

    @property
    def perks(self) -> Perks:
        return self.choices.reading(self.held())

    def settle(self, change: Change, roll: Roll, throw: Throw) -> dict[str, Any]:
        position, amending = OPENING_POSITION[roll.outcome], self.draft.amends is not None
        if not amending:
            cycle.drop_leftovers(change)
        self._log(change, f"Started {position}")
        for sheet in crew_sheets(change.campaign):
            if not amending or sheet.next_position_why == _ENGAGEMENT:
                set_next_position(change, sheet, position, _ENGAGEMENT)
                for draft in Draft.objects.filter(sheet=sheet, type=Draft.Type.ACTION, amends=None):
                    draft.choices["position"] = position.value  # someone had their first roll open already
                    save_draft(change, draft)
        notes = [f"Everyone's first roll starts {position}."]
        if throw.outcome is Outcome.CRITICAL:
            notes.append("A critical: the crew is already past the first obstacle.")
        plan = self.crew.job.plan if self.crew.job else None
        return {"verdict": f"Start {position}", "tag": plan.name if plan else "", "notes": notes}

    def _log(self, change: Change, summary: str) -> None:
        if self.draft.amends:
            for step in JobStep.objects.filter(entry=self._amended_entry):
                change.update(step, summary=summary, entry=change.entry)
        elif self.crew.job:
            job = self.crew.job
            if job.plan:
                plan = ". ".join(filter(None, (job.plan.name, job.detail)))
                change.highlight(Kind.STORY, f"{job.title}\nPlan: {plan}")
            cycle.record(change, job, Step.ENGAGEMENT, summary)
