"""What the four types of roll have in common."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Generic, TypeVar

from campaign.journal.change import Change
from campaign.scum.models import Crew
from rules.reasons import Total
from rules.scum.pool import Throw
from rules.values import Frozen
from sheets.scum.models import Draft, Roll
from sheets.scum.sheet.stress import mark_stress

Choices = TypeVar("Choices", bound=Frozen)


class Build(ABC, Generic[Choices]):
    """A draft read against its sheet and the crew. The builder previews it, and Roll commits it."""

    choices_type: type[Choices]
    links: ClassVar[tuple[str, ...]] = ()  # which of the draft's assistant and clocks this type uses

    def __init__(self, draft: Draft, crew: Crew) -> None:
        self.draft, self.crew = draft, crew
        self.choices = self.choices_type.model_validate(draft.choices)

    @property
    @abstractmethod
    def title(self) -> str: ...

    @property
    @abstractmethod
    def pool(self) -> Total: ...

    @property
    def objections(self) -> dict[str, str]:
        """Why it cannot be rolled as it stands, by the choice at fault."""
        return {}

    def choose(self, field: str, value: str) -> Choices:
        return self.choices.choose(field, value)

    @abstractmethod
    def settle(self, change: Change, roll: Roll, throw: Throw) -> dict[str, Any]:
        """Do the bookkeeping that `roll` has not done yet, and give the card's `verdict`, `tag` and `notes`.

        A new roll has done none. An amended one is brought from what it did to what it should have done.
        """


def charge_stress(change: Change, roll: Roll, due: int, why: str) -> None:
    """Stress that ran off either end of the track is neither refunded nor charged back."""
    if due == roll.stress_due:
        return
    if due > roll.stress_due:
        amount = due - max(roll.stress_due, roll.stress_marked)
    else:
        amount = min(due - roll.stress_marked, 0)
    marked = mark_stress(change, roll.roller, amount, "amended" if roll.stress_due else why)
    change.update(roll, stress_due=due, stress_marked=roll.stress_marked + marked)
