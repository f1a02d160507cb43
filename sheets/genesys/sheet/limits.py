"""Things that can be done only so often, which keep their own count and say when they lift."""

from typing import NamedTuple

from campaign.genesys.models import Party
from campaign.journal.change import Change
from campaign.state.reading import list_of
from rules.genesys.entries import Power, Talent
from rules.genesys.health import WEEK
from rules.reasons import counted
from rules.refusal import Refused
from sheets.genesys.models import CriticalInjury, Sheet, Use

Period = Use.Period


class Limit(NamedTuple):
    what: str
    label: str
    period: str


MEDICINE = Limit("medicine", "Medicine for wounds", Period.ENCOUNTER)
AUTOHEALER = Limit("autohealer", "Autohealers", Period.DAY)


def of_power(power: Power) -> Limit:
    return Limit("power", power.label, Period.SESSION)


def of_talent(talent: Talent) -> Limit:
    return Limit(f"talent:{talent.id}", talent.name, talent.limit)


def of_treating(injury: CriticalInjury) -> Limit:
    return Limit(f"injury:{injury.id}", f"Medicine for {injury.name}", Period.WEEK)


def _now(party: Party, period: str) -> int:
    return {Period.ENCOUNTER.value: party.encounter, Period.SESSION.value: party.session}.get(
        period, party.day
    )


def _remaining(party: Party, use: Use) -> int:
    return use.moment + (WEEK if use.period == Period.WEEK else 1) - _now(party, use.period)


def in_force(sheet: Sheet, party: Party) -> list[Use]:
    return [use for use in list_of(sheet, "uses") if use.count and _remaining(party, use) > 0]


def lifts(party: Party, use: Use) -> str:
    if use.period == Period.WEEK:
        return f"in {counted(_remaining(party, use), 'day')}"
    when = {Period.ENCOUNTER.value: "when the encounter ends", Period.DAY.value: "after a night's rest"}
    return when.get(use.period, "next session")


def times_used(sheet: Sheet, party: Party, limit: Limit) -> int:
    return next((use.count for use in in_force(sheet, party) if use.what == limit.what), 0)


def power_spent(sheet: Sheet, party: Party) -> bool:
    """The archetype's ability has been used this session."""
    return bool(times_used(sheet, party, of_power(Power(sheet.power))))


def objection(sheet: Sheet, party: Party, limit: Limit) -> str:
    for use in in_force(sheet, party):
        if use.what == limit.what and limit.period:
            return (
                f"{sheet.name} has already had {limit.label} this {use.period}. The limit lifts "
                f"{lifts(party, use)}, or a GM can lift it on their sheet."
            )
    return ""


def count_use(change: Change, sheet: Sheet, party: Party, limit: Limit) -> None:
    if not limit.period:
        return
    values = {"label": limit.label, "period": limit.period, "moment": _now(party, limit.period)}
    values["count"] = times_used(sheet, party, limit) + 1
    if use := sheet.uses.filter(what=limit.what).first():
        change.update(use, **values)
    else:
        change.create(Use(sheet=sheet, what=limit.what, **values))


def use_once(change: Change, sheet: Sheet, party: Party, limit: Limit) -> None:
    if fault := objection(sheet, party, limit):
        raise Refused(fault)
    count_use(change, sheet, party, limit)


def lift(change: Change, sheet: Sheet, use: Use) -> None:
    if not change.update(use, count=0):
        raise Refused(f"The limit on {use.label} has already been lifted.")
    sheet.tell(change, f"{sheet.name}: the GM lifts the limit on {use.label}")
