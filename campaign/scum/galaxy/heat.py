"""Heat and wanted levels, and where the crew is."""

from campaign.journal.change import Change
from campaign.scum.crew import crew_of
from campaign.scum.galaxy.charts import set_secret
from campaign.scum.models import StarSystem
from rules.scum import job


def add_heat(change: Change, system: StarSystem, amount: int, why: str = "") -> None:
    was = system.heat
    heat, wanted = job.heated(was, system.wanted, amount, carry=crew_of(change.campaign).heat_carries)
    full = was + amount >= job.HEAT
    if change.update(system, heat=heat) or full:
        to = f"{was + amount}, and clears to {heat}" if full else heat
        change.say(
            f"{system.name}: heat {was} → {to}" + (f" ({why})" if why else ""), audience=system.audience
        )
    set_wanted(change, system, wanted)


def set_wanted(change: Change, system: StarSystem, wanted: int, why: str = "") -> None:
    was, wanted = system.wanted, max(wanted, 0)
    if change.update(system, wanted=wanted):
        line = f"{system.name}: wanted level {was} → {wanted}" + (f" ({why})" if why else "")
        change.say(line, audience=system.audience, tone="bad" if wanted > was else "good")
    if not wanted and system.lying_low:
        _set_ticks(change, system, 0)


def lie_low(change: Change, system: StarSystem, ticks: int) -> None:
    """Each time the clock fills, the wanted level drops. With none to lose there is nothing to tick."""
    if system.wanted:
        was = system.lying_low
        levels, spare = divmod(max(was + ticks, 0), system.segments)
        if not levels:
            _set_ticks(change, system, spare)
            return
        change.update(system, lying_low=spare if system.wanted > levels else 0)
        left = f"starts again at {system.lying_low}" if system.lying_low else "clears"
        line = f"{system.name}: lying low {was} → {was + ticks} of {system.segments}, and {left}"
        change.say(line, audience=system.audience)
        set_wanted(change, system, system.wanted - levels, "the clock for lying low filled")


def _set_ticks(change: Change, system: StarSystem, ticks: int) -> None:
    was = system.lying_low
    if change.update(system, lying_low=ticks):
        change.say(f"{system.name}: lying low {was} → {ticks} of {system.segments}", audience=system.audience)


def travel(change: Change, system: StarSystem) -> None:
    """Going somewhere reveals it."""
    set_secret(change, system, secret=False)
    if change.update(crew_of(change.campaign), location=system):
        change.say(f"The crew is now in {system.name}")
