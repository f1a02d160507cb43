"""Things that can be done only so often, which keep their own count and say when they lift."""

from typing import NamedTuple

from campaign.genesys.models import Party
from campaign.journal.change import Change
from campaign.state.reading import list_of
from rules.genesys.abilities import Held
from rules.genesys.health import WEEK
from rules.reasons import counted
from rules.refusal import Refused
from sheets.genesys.encounters.fight import fight_of
from sheets.genesys.models import CriticalInjury, Item, Sheet, Use

Period = Use.Period


class Limit(NamedTuple):
    what: str
    label: str
    period: str


MEDICINE = Limit("medicine", "Medicine for wounds", Period.ENCOUNTER)
AUTOHEALER = Limit("autohealer", "Autohealers", Period.DAY)
RESURRECTION = Limit("resurrection", "Resurrection", Period.EVER)
DIRECTION = Limit("direction", "Its keeper's direction", Period.ROUND)
_ROUNDS = 1_000


def of_ability(held: Held) -> Limit:
    return Limit(held.id.replace("-", ":", 1), held.ability.name, held.ability.limit)


def of_treating(injury: CriticalInjury) -> Limit:
    return Limit(f"injury:{injury.id}", f"Medicine for {injury.name}", Period.WEEK)


def of_firing(weapon: Item) -> Limit:
    """For a vehicle's."""
    return Limit(f"item:{weapon.id}-fired", weapon.name, Period.ROUND)


def _now(party: Party, period: str) -> int:
    """A round's moment is 0 while no rounds are being counted."""
    if period == Period.ROUND:
        fight = fight_of(party.campaign)
        return (
            party.encounter * _ROUNDS + fight.encounter.round % _ROUNDS
            if fight and fight.encounter.round
            else 0
        )
    moments = {Period.ENCOUNTER.value: party.encounter, Period.SESSION.value: party.session}
    return moments.get(period, party.day)


def _remaining(party: Party, use: Use) -> int:
    if use.period in (Period.ROUND, Period.EVER):
        return int(use.period == Period.EVER or use.moment == _now(party, use.period))
    return use.moment + (WEEK if use.period == Period.WEEK else 1) - _now(party, use.period)


def in_force(sheet: Sheet, party: Party) -> list[Use]:
    return [use for use in list_of(sheet, "uses") if use.count and _remaining(party, use) > 0]


def lifts(party: Party, use: Use) -> str:
    if use.period == Period.WEEK:
        return f"in {counted(_remaining(party, use), 'day')}"
    when = {
        Period.ROUND.value: "next round",
        Period.ENCOUNTER.value: "when the encounter ends",
        Period.DAY.value: "after a night's rest",
        Period.EVER.value: "never",
    }
    return when.get(use.period, "next session")


def times_used(sheet: Sheet, party: Party, limit: Limit) -> int:
    return next((use.count for use in in_force(sheet, party) if use.what == limit.what), 0)


def objection(sheet: Sheet, party: Party, limit: Limit) -> str:
    for use in in_force(sheet, party) if limit.period else ():
        if use.what == limit.what and use.period == Period.EVER:
            return f"{limit.label} has failed on {sheet.name}, and nobody can try again."
        if use.what == limit.what:
            return (
                f"{sheet.name} has already had {limit.label} this {use.period}. The limit lifts "
                f"{lifts(party, use)}, or a GM can lift it on their sheet."
            )
    return ""


def count_use(change: Change, sheet: Sheet, party: Party, limit: Limit) -> None:
    if not limit.period or (limit.period == Period.ROUND and not _now(party, limit.period)):
        return
    values = {"label": limit.label, "period": limit.period, "moment": _now(party, limit.period)}
    values["count"] = times_used(sheet, party, limit) + 1
    if use := sheet.uses.filter(what=limit.what).first():
        change.update(use, **values)
    else:
        change.create(Use(sheet=sheet, what=limit.what, **values))


def lift(change: Change, sheet: Sheet, use: Use) -> None:
    if not change.update(use, count=0):
        raise Refused(f"The limit on {use.label} has already been lifted.")
    sheet.tell(change, f"{sheet.name}: the GM lifts the limit on {use.label}")
