"""Heat and wanted levels, and where the crew is."""

from campaign.journal.change import Change
from campaign.scum.crew import crew_of
from campaign.scum.models import StarSystem
from rules.refusal import Refused
from rules.scum import job


def add_heat(change: Change, system: StarSystem, amount: int, why: str = "") -> None:
    was = system.heat
    heat, wanted = job.heated(was, system.wanted, amount, carry=crew_of(change.campaign).heat_carries)
    if change.update(system, heat=heat) or was + amount >= job.HEAT:
        line = f"{system.name}: {job.heat_in_words(was, amount, heat)}" + (f" ({why})" if why else "")
        change.say(line, audience=system.audience)
    set_wanted(change, system, wanted)


def set_wanted(change: Change, system: StarSystem, wanted: int, why: str = "") -> None:
    was, wanted = system.wanted, max(wanted, 0)
    if change.update(system, wanted=wanted):
        line = f"{system.name}: wanted level {was} → {wanted}" + (f" ({why})" if why else "")
        change.say(line, audience=system.audience, tone="bad" if wanted > was else "good")
    if not wanted and system.lying_low:
        _set_ticks(change, system, 0)


def lie_low(change: Change, system: StarSystem, ticks: int) -> int:
    """Each full clock drops the wanted level, until there is none. Returns the ticks that counted."""
    if not system.wanted:
        return 0
    was = system.lying_low
    counted = min(ticks, system.wanted * system.segments - was)
    levels, spare = divmod(max(was + ticks, 0), system.segments)
    if not levels:
        _set_ticks(change, system, spare)
        return counted
    change.update(system, lying_low=spare if system.wanted > levels else 0)
    left = f"starts again at {system.lying_low}" if system.lying_low else "clears"
    line = f"{system.name}: lying low {was} → {was + ticks} of {system.segments}, and {left}"
    change.say(line, audience=system.audience)
    set_wanted(change, system, system.wanted - levels, "the clock for lying low filled")
    return counted


def _set_ticks(change: Change, system: StarSystem, ticks: int) -> None:
    was = system.lying_low
    if change.update(system, lying_low=ticks):
        change.say(f"{system.name}: lying low {was} → {ticks} of {system.segments}", audience=system.audience)


def travel(change: Change, system: StarSystem) -> None:
    if system.secret:
        raise Refused(f"{system.name} is GM only. Reveal it under Factions before the crew goes there.")
    if change.update(crew_of(change.campaign), location=system):
        change.say(f"The crew is now in {system.name}")
