"""The checks that an encounter's end and a week's rest offer. They stand until the next encounter or rest."""

from campaign.genesys.models import Party
from campaign.journal.change import Change
from campaign.state.reading import list_of
from rules.refusal import Refused
from sheets.genesys.models import Check, CriticalInjury, Sheet

RECOVERY, REST = "may_recover", "may_rest"
FOR_PURPOSE = {Check.Purpose.RECOVERY.value: RECOVERY, Check.Purpose.REST.value: REST}
GONE = "That check has already been made or passed up, or has lapsed."
_NAMES = {RECOVERY: "recovery", REST: "rest"}


def stands(sheet: Sheet, party: Party, offer: str, made_at: int | None) -> bool:
    """`made_at` is the party's encounter when the offer was drawn, which tells it from a later one."""
    return getattr(sheet, offer) and made_at in (None, party.encounter)


def rested_injuries(sheet: Sheet) -> list[CriticalInjury]:
    return [each for each in list_of(sheet, "injuries") if not (each.healed or each.since_rest)]


def _set(change: Change, sheet: Sheet, *, recovery: bool = False, rest: bool = False) -> None:
    """Time has moved on, so no undo may bring an earlier offer back."""
    change.rely_on(sheet, RECOVERY, REST)
    change.update(sheet, may_recover=recovery, may_rest=rest)


def _tell_of_lapse(change: Change, sheet: Sheet, offer: str) -> None:
    if getattr(sheet, offer):
        change.say(f"{sheet.name}'s unused {_NAMES[offer]} check lapses")


def after_an_encounter(change: Change, sheet: Sheet) -> None:
    _tell_of_lapse(change, sheet, REST)
    _set(change, sheet, recovery=sheet.strain > 0)
    if sheet.strain:
        change.update(sheet, recoverable=sheet.strain)


def after_rest(change: Change, sheet: Sheet, *, for_a_week: bool) -> None:
    unhealed = list(sheet.injuries.exclude(state=CriticalInjury.State.HEALED)) if for_a_week else []
    if not for_a_week:
        _tell_of_lapse(change, sheet, REST)
    for injury in unhealed:
        change.update(injury, since_rest=False)
    _set(change, sheet, rest=bool(unhealed))


def lapse(change: Change, sheet: Sheet) -> None:
    """An encounter begins."""
    for offer in _NAMES:
        _tell_of_lapse(change, sheet, offer)
    _set(change, sheet)


def pass_up(change: Change, sheet: Sheet, party: Party, offer: str, made_at: int | None) -> None:
    if made_at and not stands(sheet, party, offer, made_at):
        raise Refused(GONE)
    if change.update(sheet, **{offer: False}):
        change.say(f"{sheet.name} passes up the {_NAMES[offer]} check")
