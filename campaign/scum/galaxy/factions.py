"""A faction's status and its goal."""

from collections.abc import Mapping

from campaign.journal.change import Change
from campaign.journal.kinds import Kind
from campaign.scum.models import Faction
from rules.refusal import Refused
from rules.scum import downtime, factions, pool


def set_status(change: Change, faction: Faction, status: int, why: str = "") -> None:
    was = faction.standing
    if change.update(faction, status=min(max(status, factions.WAR), factions.ALLIES)):
        line = f"{faction.name}: {was} → {faction.standing}" + (f" ({why})" if why else "")
        change.say(line, audience=faction.audience, tone="bad" if faction.at_war else "")


def set_filled(change: Change, faction: Faction, filled: int, how: str = "") -> None:
    was, filled = faction.filled, min(filled, faction.segments)
    if change.update(faction, filled=filled):
        full = filled == faction.segments
        change.say(
            f"{faction.name}{how}: {faction.goal or 'its goal'} {was} → {filled} of {faction.segments}"
            + (", achieved" if full else ""),
            audience=faction.goal_audience,
            tone="bad" if full else "",
        )


def roll_goals(change: Change, chosen: Mapping[Faction, int | None]) -> None:
    """Each rolls its tier, and ticks as a long-term project would. With each is its clock as it was shown."""
    if not chosen:
        raise Refused("Tick at least one faction to roll for.")
    for faction, shown in chosen.items():
        if shown not in (None, faction.filled):
            raise Refused(f"{faction.name}'s clock has already moved, to {faction.filled}. Open this afresh.")
        change.file_under(Kind.ROLL, faction.goal_audience)
        if faction.filled >= faction.segments:
            raise Refused(f"{faction.name}'s clock is already full. Give it a new goal first.")
        throw = pool.throw(faction.tier, change.dice)
        how = f" rolls {', '.join(map(str, throw.faces))}"
        set_filled(change, faction, faction.filled + downtime.ticks(throw.outcome.step), how)
