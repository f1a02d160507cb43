"""What each word of the vocabulary does when it happens to a sheet at once."""

from collections.abc import Iterable
from typing import NamedTuple

from campaign.genesys.party import party_of, spend_points
from campaign.journal.change import Change
from campaign.state.reading import list_of
from rules.genesys.effects import Effect, Status, any_that
from rules.genesys.words import Does
from sheets.characters.actions import set_status
from sheets.characters.models import Character
from sheets.genesys.encounters import roster
from sheets.genesys.encounters.fight import fight_of
from sheets.genesys.health import injuries, queue, vitals
from sheets.genesys.models import CriticalInjury, Sheet, TimedStatus
from sheets.genesys.sheet.lookup import audience_for, hero_of
from sheets.genesys.sheet.numbers import set_number

_ADDED_UP = (Does.HEAL_STRAIN, Does.HEAL_WOUNDS, Does.STRAIN, Does.WOUNDS)


class Deed(NamedTuple):
    change: Change
    sheet: Sheet
    source: str
    doubled: str = ""  # why strain is, if it is
    picked: frozenset[str] = frozenset()  # "status-7", "injury-3": which to end, where there are several


def ailments(sheet: Sheet) -> list[TimedStatus]:
    return [each for each in list_of(sheet, "statuses") if each.kind not in (Status.COVER, Status.GUARDED)]


def unhealed(sheet: Sheet) -> list[CriticalInjury]:
    return [each for each in list_of(sheet, "injuries") if not each.healed]


def _strain(deed: Deed, effect: Effect) -> None:
    amount = effect.amount * (2 if deed.doubled else 1) * (-1 if effect.does is Does.HEAL_STRAIN else 1)
    vitals.take_strain(deed.change, deed.sheet, amount, ", ".join(filter(None, (deed.source, deed.doubled))))


def _wounds(deed: Deed, effect: Effect) -> None:
    amount = -effect.amount if effect.does is Does.HEAL_WOUNDS else effect.amount
    vitals.take_wounds(deed.change, deed.sheet, amount, deed.source)


def _status(deed: Deed, effect: Effect) -> None:
    if effect.what in tuple(Status) and effect.amount > 0:
        if deed.sheet.hidden:  # anyone can see a status, though not how long it lasts
            deed.change.say(
                f"{deed.source} leaves {deed.sheet.name} {effect.what}", audience=audience_for(deed.sheet)
            )
        queue.add_status(
            deed.change, deed.sheet, Status(effect.what), min(effect.amount, queue.LONGEST_STATUS)
        )


def _note(deed: Deed, effect: Effect) -> None:
    deed.change.say(f"{deed.sheet.name}, {deed.source}: {effect.story}", audience=audience_for(deed.sheet))


def _end_status(deed: Deed, effect: Effect) -> None:
    for status in sorted(ailments(deed.sheet), key=lambda each: f"status-{each.id}" not in deed.picked)[:1]:
        queue.end_status(deed.change, deed.sheet, status)


def _injury(deed: Deed, effect: Effect) -> None:
    change, sheet = deed.change, deed.sheet
    change.update(sheet, injuries_due=sheet.injuries_due + 1)
    sheet.tell(change, f"{sheet.name} must roll 1 critical injury", tone="bad")


def _heal_injury(deed: Deed, effect: Effect) -> None:
    worst_first = sorted(
        unhealed(deed.sheet), key=lambda each: (f"injury-{each.id}" not in deed.picked, -each.severity)
    )
    for injury in worst_first[:1]:
        injuries.set_state(deed.change, deed.sheet, injury, CriticalInjury.State.HEALED)


def _take_point(deed: Deed, effect: Effect) -> None:
    side = "players" if deed.sheet.character.npc else "gm"
    why = f"{deed.sheet.name}, {deed.source}"
    spend_points(deed.change, party_of(deed.change.campaign), why, **{side: max(effect.amount, 0)})


def _queue(deed: Deed, effect: Effect) -> None:
    queue.add_pending(deed.change, deed.sheet, deed.source, effect)


def _push(deed: Deed, effect: Effect) -> None:
    deed.change.say(f"{deed.sheet.subject.does('is')} moved one range band ({deed.source})")
    fight = fight_of(deed.change.campaign)
    if fight and (fighter := fight.fighter(deed.sheet.pk)):
        roster.engage(deed.change, fight, fighter, None)


def _resurrect(deed: Deed, effect: Effect) -> None:
    change, sheet = deed.change, deed.sheet
    if sheet.character.status != Character.Status.DEAD:
        return
    set_status(change, sheet.character, Character.Status.ACTIVE, deed.source)
    set_number(change, sheet, "wounds", max(hero_of(sheet).wound_threshold.value, 0), deed.source)
    for injury in (each for each in list_of(sheet, "injuries") if each.dooms):
        injuries.set_state(change, sheet, injury, CriticalInjury.State.OVER)


_DEEDS = {
    Does.RESURRECT: _resurrect,
    Does.HEAL_WOUNDS: _wounds,
    Does.HEAL_STRAIN: _strain,
    Does.WOUNDS: _wounds,
    Does.STRAIN: _strain,
    Does.STATUS: _status,
    Does.NOTE: _note,
    Does.END_STATUS: _end_status,
    Does.INJURY: _injury,
    Does.HEAL_INJURY: _heal_injury,
    Does.TAKE_POINT: _take_point,
    Does.FREE_MANEUVER: _queue,
    Does.ORDERED_MANEUVER: _queue,
    Does.EXTRA_ACTION: _queue,
    Does.PUSH: _push,
}


def do(deed: Deed, effects: Iterable[Effect]) -> None:
    """Those that are no deeds are passed over. Wounds and strain of one kind come as one amount."""
    effects = list(effects)
    if any_that(Does.RESURRECT, effects) and not deed.sheet.character.in_play:  # they return at the threshold
        effects = [each for each in effects if each.does is not Does.HEAL_WOUNDS]
    for does, happen in _DEEDS.items():
        alike = [each for each in effects if each.does is does]
        if alike and does in _ADDED_UP:
            alike = [Effect(does=does).times(max(sum(each.amount for each in alike), 0))]
        for effect in alike:
            if effect.amount:
                happen(deed, effect)
