"""What is passing: timed statuses, and the queues of pending modifiers."""

from campaign.inputs import limits
from campaign.journal.change import Change
from campaign.people import access
from rules.genesys.effects import Effect, Status
from rules.genesys.turns import MOST_AIMS
from rules.genesys.words import Does
from rules.reasons import counted
from rules.refusal import Refused
from sheets.genesys.models import CriticalInjury, Pending, Sheet, TimedStatus

LONGEST_STATUS = 99


def add_status(
    change: Change,
    sheet: Sheet,
    status: Status,
    turns: int = 1,
    injury: CriticalInjury | None = None,
    *,
    cause: str = "",
    amount: int = 0,
) -> None:
    """Repeats add time. With 0 `turns` it lasts until it is ended."""
    turns = turns if status.timed else 0
    held = sheet.statuses.filter(kind=status, injury=injury, cause=cause).first()
    if held:
        change.update(held, turns=min(held.turns + turns, LONGEST_STATUS), amount=max(held.amount, amount))
    else:
        held = change.create(
            TimedStatus(sheet=sheet, kind=status, turns=turns, injury=injury, cause=cause, amount=amount)
        )
    length = {0: "", 1: " through their next turn"}.get(held.turns, f" for {held.turns} turns")
    if status is Status.BURNING:
        length = f" for {counted(held.turns, 'round')}"
    sheet.tell(
        change,
        f"{sheet.subject.does('is')} {status}{length}",
        tone="bad" if status not in (Status.COVER, Status.GUARDED) else "",
        rule=status.value,
    )


def count_down(change: Change, sheet: Sheet, status: TimedStatus) -> None:
    if status.turns > 1:
        change.update(status, turns=status.turns - 1, counting=False)
    else:
        end_status(change, sheet, status)


def end_status(change: Change, sheet: Sheet, status: TimedStatus) -> None:
    """Another cause, or a lasting injury, may keep them in the same state."""
    held_otherwise = sheet.statuses.filter(kind=status.kind).exclude(id=status.id).exists() or any(
        each.suffered.active and each.rule.lasting_status == status.kind
        for each in CriticalInjury.objects.filter(sheet=sheet)
    )
    state = f"still {status.kind}, for another reason" if held_otherwise else f"no longer {status.kind}"
    sheet.tell(change, f"{sheet.subject.does('is')} {state}", rule=status.kind)
    _remove(change, status)


def aim(change: Change, sheet: Sheet) -> None:
    if sheet.pending.filter(maneuver=True, does=Does.BOOST).count() >= MOST_AIMS:
        raise Refused(f"{sheet.subject.does('has')} aimed twice, which is the most that helps.")
    add_pending(change, sheet, "Aim", Effect(does=Does.BOOST), maneuver=True)


def _audience(pending: Pending) -> str:
    return pending.sheet.character.audience if pending.sheet else access.EVERYONE


def add_pending(change: Change, sheet: Sheet | None, source: str, effect: Effect, **more: object) -> None:
    pending = Pending(
        campaign=change.campaign, sheet=sheet, source=source, does=effect.does, amount=effect.amount, **more
    )
    limits.check_list(Pending.objects.filter(campaign=change.campaign, sheet=sheet).count())
    change.create(pending)
    whose = sheet.name if sheet else "the GM's side" if pending.for_gm else "the next ally to roll"
    change.say(f"Pending for {whose}: {pending.label}", audience=_audience(pending))


def use_pending(change: Change, pending: Pending) -> None:
    _remove(change, pending)


def clear_pending(change: Change, pending: Pending) -> None:
    change.say(f"No longer pending: {pending.label}", audience=_audience(pending))
    _remove(change, pending)


def _remove(change: Change, row: Pending | TimedStatus) -> None:
    """An injury whose whole effect this was is now over, though not healed."""
    injury = row.injury
    change.delete(row)
    if injury and injury.state == CriticalInjury.State.ACTIVE:
        change.update(injury, state=CriticalInjury.State.OVER)
