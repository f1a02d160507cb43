"""What is passing: timed statuses, and the queues of pending modifiers."""

from campaign import limits
from campaign.journal.change import Change
from rules.genesys.effects import Effect, Status
from sheets.genesys.models import CriticalInjury, Pending, Sheet, TimedStatus

LONGEST_STATUS = 99


def add_status(
    change: Change, sheet: Sheet, status: Status, turns: int = 1, injury: CriticalInjury | None = None
) -> None:
    """Repeats add time. Prone has no length: it lasts until the character stands."""
    turns = 0 if status is Status.PRONE else turns
    held = sheet.statuses.filter(kind=status, injury=injury).first()
    if held:
        change.update(held, turns=min(held.turns + turns, LONGEST_STATUS))
    else:
        held = change.create(TimedStatus(sheet=sheet, kind=status, turns=turns, injury=injury))
    length = {0: "", 1: " through their next turn"}.get(held.turns, f" for {held.turns} turns")
    change.say(f"{sheet.name} is {status}{length}", tone="bad")


def end_status(change: Change, sheet: Sheet, status: TimedStatus) -> None:
    change.say(f"{sheet.name} is no longer {status.kind}")
    _remove(change, status)


def add_pending(change: Change, sheet: Sheet | None, source: str, effect: Effect, **more: object) -> None:
    pending = Pending(
        campaign=change.campaign, sheet=sheet, source=source, does=effect.does, amount=effect.amount, **more
    )
    limits.check_list(Pending.objects.filter(campaign=change.campaign, sheet=sheet).count())
    change.create(pending)
    whose = sheet.name if sheet else "the GM's side" if pending.for_gm else "the next ally to roll"
    change.say(f"Waiting for {whose}: {pending.label}")


def use_pending(change: Change, pending: Pending) -> None:
    _remove(change, pending)


def clear_pending(change: Change, pending: Pending) -> None:
    change.say(f"No longer waiting: {pending.label}")
    _remove(change, pending)


def _remove(change: Change, row: Pending | TimedStatus) -> None:
    """An injury whose whole effect this was is now over, though not healed."""
    injury = row.injury
    change.delete(row)
    if injury and injury.state == CriticalInjury.State.ACTIVE:
        change.update(injury, state=CriticalInjury.State.OVER)
