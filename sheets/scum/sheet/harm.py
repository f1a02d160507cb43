"""Harm and healing."""

from campaign.journal.change import Change
from campaign.journal.kinds import Kind
from campaign.scum import crew as crews
from rules.reasons import counted
from rules.refusal import Refused
from rules.scum import harm as rules
from rules.scum.perks import Does
from sheets.scum.models import Catastrophe, Harm, Sheet
from sheets.scum.sheet.stress import relieve_stress


def take_harm(change: Change, sheet: Sheet, level: int, name: str) -> bool:
    """Write harm of level 1 to 3 on the sheet. Says whether any row had room for it."""
    place = sheet.place_for_harm(level)
    for in_the_way in sheet.harms.filter(level__gte=level, level__lt=place[0] if place else rules.FATAL):
        change.rely_on(in_the_way, "level")
    if place is None:
        return False
    harm = change.create(Harm(sheet=sheet, name=name or "Hurt", level=place[0], slot=place[1]))
    moved = f" (moved up from level {level}, which was full)" if harm.level != level else ""
    change.say(f"{sheet.name} takes level {harm.level} harm: {harm.name}{moved}", tone="bad")
    change.highlight(Kind.HARM, f"{sheet.name} takes level {harm.level} harm: {harm.name}")
    _set_ticks(change, sheet, 0, " (new harm)")
    for source, amount in sheet.perks.reasons(Does.HARM_CLEARS_STRESS):
        relieve_stress(change, sheet, abs(amount), source)
    for source, amount in sheet.perks.reasons(Does.HARM_EARNS_GAMBIT) if harm.level >= 2 else ():
        crews.move(change, "gambits", amount, source)
    return True


def clear_harm(change: Change, sheet: Sheet, up_to: int) -> None:
    for harm in sheet.harms.filter(level__lte=up_to):
        change.say(f"{sheet.name}: {harm.name} is healed", tone="good", kind=Kind.HARM)
        change.delete(harm)


def suffer_catastrophe(change: Change, sheet: Sheet, name: str) -> None:
    change.create(Catastrophe(sheet=sheet, name=name))
    change.announce(Kind.HARM, f"{sheet.name} suffers a permanent catastrophe: {name}", tone="bad")
    _set_ticks(change, sheet, 0, " (new harm)")


def edit_harm(change: Change, sheet: Sheet, harm: Harm, name: str = "", level: int = 0) -> None:
    """What is not given stays as it is."""
    name, level = name or harm.name, level or harm.level
    place = (harm.level, harm.slot) if level == harm.level else sheet.place_for_harm(level)
    if place is None or place[0] != level:
        raise Refused(f"The row for level {level} harm is full.")
    was = harm.name
    if change.update(harm, name=name, level=level, slot=place[1]):
        change.say(f"{sheet.name}: {was} is now level {level} harm, {name} (by hand)", kind=Kind.HARM)


def tap_healing(change: Change, sheet: Sheet, ticks: int, seen: str | None) -> None:
    """Filling the clock empties it, so a second tap on its last segment would heal again."""
    if ticks >= rules.HEALING_SEGMENTS and seen not in (None, sheet.healing_state):
        raise Refused(f"{sheet.name}'s healing has just changed. Look again before filling the clock.")
    set_healing(change, sheet, ticks)


def set_healing(change: Change, sheet: Sheet, ticks: int, why: str = "") -> None:
    """Each time the clock fills, every harm drops a level."""
    levels, spare = rules.heal(ticks)
    if not levels:
        _set_ticks(change, sheet, spare, f" ({why})" if why else "")
        return
    change.update(sheet, healing=spare)
    change.say(f"{sheet.name}'s healing clock fills", tone="good", kind=Kind.HARM)
    for harm in sheet.harms.all():  # lowest first, so each finds the row below it empty
        if harm.level <= levels:
            change.say(f"{harm.name} is healed")
            change.delete(harm)
        else:
            change.update(harm, level=harm.level - levels)
            change.say(f"{harm.name} drops to level {harm.level}")
    if spare:
        change.say(f"The new clock starts with {counted(spare, 'spare tick')}")


def _set_ticks(change: Change, sheet: Sheet, ticks: int, why: str = "") -> None:
    was = sheet.healing
    if change.update(sheet, healing=ticks):
        change.say(f"{sheet.name}: healing {was} → {ticks}{why}", kind=Kind.HARM)
