"""What all types of roll have in common."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Generic, TypeVar

from campaign.journal.blockers import refuse_if_any, relying_on, standing_after
from campaign.journal.change import Change
from campaign.journal.models import RowChange
from campaign.scum.models import Crew
from rules.reasons import Total
from rules.refusal import Refused
from rules.scum.perks import Does, HeldPerk, Perks
from rules.scum.pool import Throw
from rules.values import Frozen
from sheets.scum.models import Draft, Roll, Sheet
from sheets.scum.models.crew_abilities import crew_abilities_of
from sheets.scum.sheet.stress import mark_stress

Choices = TypeVar("Choices", bound=Frozen)


class Build(ABC, Generic[Choices]):
    """A draft read against its sheet and the crew. The builder previews it, and Roll commits it."""

    choices_type: type[Choices]
    # Which of the draft's assistant, clocks, star and consequence it uses.
    links: ClassVar[tuple[str, ...]] = ()
    card = "scum-roll"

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

    @property
    @abstractmethod
    def perks(self) -> Perks:
        """The abilities in reach, read for this roll."""

    @property
    def toggles(self) -> list[HeldPerk]:
        return self.perks.offered(Does.DICE)

    def held(self) -> Perks:
        """The character's abilities or, for a roll without one, the crew's. An amendment keeps the roll's."""
        if self.draft.amends:
            facts = self.draft.amends.facts
            return Perks(tuple(map(HeldPerk.model_validate, facts["held"])), frozenset(facts["conditions"]))
        sheet, job = self.draft.sheet, self.crew.job
        perks = sheet.perks if sheet else crew_abilities_of(self.draft.campaign).perks
        if job and job.in_downtime:
            return perks.at(*self.crew.conditions, "downtime")
        return perks.at(*self.crew.conditions)

    def choose(self, field: str, value: str) -> Choices:
        return self.choices.choose(field, value)

    def switch(self, key: str, on: bool | None) -> Choices:
        if key not in (each.key for each in self.toggles):
            raise Refused("That ability does not apply to this roll.")
        return self.choices.choose("perks", self.perks.switched(key, on))

    @property
    def facts(self) -> dict[str, Any]:
        """What an amendment needs to know of how things stood."""
        held = self.held()
        perks = [each.stored() for each in held.held]
        return {"held": perks, "conditions": sorted(held.tags)}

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
    marked = move_stress(change, roll, roll.roller, amount, "amended" if roll.stress_due else why)
    change.update(roll, stress_due=due, stress_marked=roll.stress_marked + marked)


def move_stress(change: Change, roll: Roll, sheet: Sheet, amount: int, why: str) -> int:
    """No refund comes after a trauma. The track may be empty by then, so no row's change would show it."""
    made = RowChange.objects.filter(model=roll._meta.label_lower, row_id=roll.id, before__isnull=True)
    if amount < 0 and (first := made.select_related("entry").first()):
        since = standing_after(first.entry).filter(model=sheet._meta.label_lower, row_id=sheet.pk)
        refuse_if_any(change.seat, since.filter(relying_on(["stress"])))
    return mark_stress(change, sheet, amount, why)
