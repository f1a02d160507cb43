"""Moving through a creation wizard."""

from collections.abc import Mapping
from typing import Any

from campaign.journal.change import Change
from campaign.people.models import Seat
from rules.refusal import Refused, refuse_with_first
from sheets.characters.game import Step, Wizard, game_of
from sheets.characters.models import BaseWizardDraft, WizardDraft

REVIEW = Step("review", "Review", "Look it over. Everything can still be changed later, on the sheet.")


class Progress:
    """Where a draft has got to."""

    def __init__(self, wizard: Wizard[Any], blank: BaseWizardDraft) -> None:
        self.wizard = wizard
        self._stored = type(blank)._default_manager.filter(pk=blank.pk)
        self.draft = self._stored.first() or blank
        self.choices: Any = self.wizard.choices.model_validate(self.draft.choices)
        self.steps = (*self.wizard.steps, REVIEW)
        self.place = next((at for at, step in enumerate(self.steps) if step.id == self.draft.step), 0)
        self.step = self.steps[self.place]
        self.problems = self.wizard.problems(self.choices)
        self.skipped = self.wizard.skipped(self.choices)

    @property
    def route(self) -> list[Step]:
        """The steps that Back and Next pass through."""
        return [each for each in self.steps if each == self.step or each.id not in self.skipped]

    @property
    def following(self) -> Step:
        if self.step.id in self.skipped and self.problems.keys() <= {*self.skipped}:
            return REVIEW  # which is where they came from
        return self.route[self.route.index(self.step) + 1]

    def _save(self, change: Change, choices: Any, step: str) -> None:
        self.draft.choices, self.draft.step = choices.stored(), step
        self.draft.save()
        change.stamp(self.draft.topic)

    def decide(self, change: Change, field: str, value: str) -> None:
        self._save(change, self.wizard.decide(self.choices, field, value, change.dice), self.step.id)

    def move_on(self, change: Change, step: str) -> None:
        """If the draft is still at that step, and the step is finished."""
        if step == self.step.id != REVIEW.id and step not in self.problems:
            self._save(change, self.choices, self.following.id)

    def go_to(self, change: Change, step: str, *, after: str = "") -> None:
        """Any step can be visited. Going on `after` a step needs that one finished."""
        if after in self.problems:
            raise Refused(self.problems[after])
        self._save(change, self.choices, step)

    def surprise(self, change: Change, *, afresh: bool) -> None:
        start = self.wizard.choices() if afresh else self.choices
        self._save(change, self.wizard.surprise(start, change.dice), REVIEW.id)

    def discard(self, change: Change) -> None:
        self._stored.delete()
        change.stamp(self.draft.topic)

    def finish(self, change: Change) -> Any:
        refuse_with_first(self.problems.values())
        self.discard(change)
        return self.wizard.make(change, self.choices)

    def take_ready_made(self, change: Change, calling: str) -> Any:
        """The draft is left alone."""
        choices = self.wizard.ready_made(calling, change.dice)
        refuse_with_first(self.wizard.problems(choices).values())
        return self.wizard.make(change, choices)

    def enter(self, change: Change, answers: Mapping[str, str]) -> Any:
        """An experienced one, to which no starting limit applies. The draft is left alone."""
        choices = self.wizard.choices()
        for field, value in answers.items():
            choices = self.wizard.decide(choices, field, value, change.dice)
        return self.wizard.enter(change, choices)


def character_progress(seat: Seat) -> Progress:
    return Progress(game_of(seat.campaign).wizard(seat.campaign), WizardDraft(seat=seat))
