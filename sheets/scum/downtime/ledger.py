"""Who has done what in a job's downtime, and paying for the next activity."""

from collections.abc import Collection, Mapping

from campaign.journal.change import Change
from campaign.scum.crew import crew_of
from campaign.scum.models import Crew, Job
from campaign.state.reading import kept, list_of
from rules.refusal import Refused
from rules.scum import downtime, job
from rules.scum.downtime import Slots
from rules.scum.perks import Does, Perks
from sheets.characters.actions import require_in_play
from sheets.scum import money
from sheets.scum.models import Activity, Mark, Sheet


@kept
def _marks_of(job: Job) -> Mapping[tuple[int, str], Mark]:
    return {(each.sheet_id, each.kind): each for each in list_of(job, "marks")}


class Ledger:
    def __init__(self, job: Job) -> None:
        self.job = job

    @property
    def _activities(self) -> list[Activity]:
        return list_of(self.job, "activities")

    @property
    def _marks(self) -> Mapping[tuple[int, str], Mark]:
        return _marks_of(self.job)

    def marked(self, sheet: Sheet, kind: str) -> bool:
        return (sheet.pk, kind) in self._marks

    def activities(self, sheet: Sheet) -> list[Activity]:
        return [each for each in self._activities if each.sheet_id == sheet.pk]

    @property
    def overdone(self) -> list[Activity]:
        return [each for each in self._activities if each.overdone and each.sheet.character.in_play]

    def perks(self, sheet: Sheet) -> Perks:
        return sheet.perks.at("downtime", *self.job.crew.conditions)

    def slots(self, sheet: Sheet) -> Slots:
        own = [each.slot for each in self.activities(sheet)]
        return Slots(self.perks(sheet), own, [each.slot for each in self._activities])

    def indulgences(self, sheet: Sheet) -> list[Activity | Mark]:
        meal = self._marks.get((sheet.pk, Mark.Kind.FED))
        return [*(each for each in self.activities(sheet) if each.kind == "vice"), *filter(None, [meal])]

    def withdrawal(self, sheet: Sheet) -> int:
        """The stress that ending downtime now would cost them."""
        traumas = list_of(sheet, "traumas")
        spared = sheet.away or self.indulgences(sheet) or any(each.job_id == self.job.id for each in traumas)
        return 0 if spared else len(traumas)

    def turn(self, sheet: Sheet, kind: str = "") -> str:
        """Names their next activity, or their next of one kind. A dialog or a builder is opened for it."""
        return f"{self.job.number}-{sum(kind in ('', each.kind) for each in self.activities(sheet))}"

    def lateness(self, sheet: Sheet, turn: str, kind: str = "") -> str:
        """Why what was opened for that turn can no longer be used, or nothing."""
        if turn in ("", self.turn(sheet, kind)):
            return ""
        if not turn.startswith(f"{self.job.number}-"):
            return "This was opened in an earlier downtime. Close it, and choose the activity afresh."
        return f"{sheet.name} has already taken or undone an activity since this was opened. Choose afresh."

    def trained(self, sheet: Sheet) -> list[str]:
        return [each.detail for each in self.activities(sheet) if each.kind == "train"]

    def price(self, sheet: Sheet, kind: str) -> int:
        """In cred: for the activity if it is an extra one, and for a meal or a repair."""
        slot, _ = self.slots(sheet).next(kind)
        price = 1 if slot == downtime.BOUGHT else 0
        if kind == "home-cooking" or (kind == "repair" and not sheet.perks.source(Does.FREE_REPAIR)):
            price += 1
        return price

    def likeliest_purse(self, sheet: Sheet, kind: str) -> str:
        """The ship pays if it can, except for training that the character can afford."""
        price = self.price(sheet, kind)
        own_affair = kind == "train" and sheet.cred >= price
        return "ship" if self.job.crew.cred >= price and not own_affair else "pocket"

    def owes_load(self, sheet: Sheet) -> bool:
        return not (sheet.away or self.marked(sheet, Mark.Kind.LOAD))

    def is_busy(self, sheet: Sheet) -> bool:
        """Whether their downtime is still going on."""
        return self.job.in_downtime and not (sheet.away or self.marked(sheet, Mark.Kind.DONE))

    def open_to(self, sheet: Sheet) -> list[job.Activity]:
        return downtime.open_activities(self.perks(sheet))

    def objection(self, sheet: Sheet, kind: str) -> str:
        """Why they cannot take up this activity at all, or nothing."""
        activity = job.CYCLE.activity(kind)
        fitted = [each.content_id for each in self.job.crew.fittings if each.complete]
        if sheet.away:
            return f"{sheet.name} is away. Their sheet can bring them back aboard."
        if activity not in self.open_to(sheet):
            return f"{activity.name} needs the ability of that name."
        if activity.needs and activity.needs not in fitted:
            return f"{activity.name} needs a {activity.needs.capitalize()} aboard."
        if kind in ("vice", "home-cooking") and sheet.trauma_due:
            return f"{sheet.name}'s stress is full. Pick a trauma first."
        if kind == "recover" and not list_of(sheet, "harms"):
            return f"{sheet.name} has no harm to recover from."
        if kind == "repair" and not any(each.damage or each.dead for each in self.job.crew.systems.values()):
            return "The ship has no damage to mend."
        return ""


def running_downtime(crew: Crew) -> Ledger:
    if crew.job is None or not crew.job.in_downtime:
        raise Refused("It is not downtime. A GM starts it from the job's last step.")
    return Ledger(crew.job)


def take_up(
    change: Change,
    sheet: Sheet,
    kind: str,
    purse: money.Purse,
    chosen: Collection[str] = (),
    **values: object,
) -> Activity:
    """Spend one of their activities, or 1 cred when none is left."""
    require_in_play(sheet.character)
    ledger = running_downtime(crew_of(change.campaign))
    if objection := ledger.objection(sheet, kind):
        raise Refused(objection)
    slot, _ = ledger.slots(sheet).next(kind, chosen)
    if slot == downtime.BOUGHT:
        money.pay(change, purse, 1, "an extra activity")
    change.paid_by(sheet.character.owner_id)
    change.rely_on(ledger.job.done[job.Step.DOWNTIME])
    for earlier in ledger.activities(sheet):
        if slot == downtime.BOUGHT and earlier.slot == downtime.FREE:
            change.rely_on(earlier)  # or undoing a free one would leave this one paid for
    return change.create(Activity(job=ledger.job, sheet=sheet, kind=kind, slot=slot, **values))
