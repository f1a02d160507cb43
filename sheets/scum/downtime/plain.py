"""The activities that need no roll of the character's own."""

from campaign.journal.change import Change
from campaign.journal.kinds import Kind
from campaign.scum.crew import crew_of
from campaign.scum.galaxy import factions, heat
from campaign.scum.models import Faction, StarSystem, System
from campaign.scum.ship import systems
from rules.reference import listed
from rules.refusal import Refused
from rules.scum import downtime, pool
from rules.scum.downtime import DowntimeChoices
from rules.scum.perks import Does
from sheets.scum import money
from sheets.scum.downtime.ledger import running_downtime, take_up
from sheets.scum.job.cycle import set_mark
from sheets.scum.models import Mark, Sheet
from sheets.scum.sheet.lookup import aboard
from sheets.scum.sheet.numbers import mark_xp
from sheets.scum.sheet.stress import mark_stress, suffer_stress


def train(change: Change, sheet: Sheet, purse: money.Purse, track: str) -> None:
    if track in running_downtime(crew_of(change.campaign)).trained(sheet):
        raise Refused(f"{sheet.name} has already trained {track.capitalize()} this downtime.")
    xp = downtime.training_xp(track, sheet.perks)
    change.say(f"{sheet.name} trains {track.capitalize()}", tone="good")
    take_up(change, sheet, "train", purse, detail=track)
    mark_xp(change, sheet, track, xp.value, str(xp) if xp.changes else "")


def repair(change: Change, sheet: Sheet, purse: money.Purse, system: System) -> None:
    free = sheet.perks.source(Does.FREE_REPAIR)
    change.say(f"{sheet.name} repairs the ship" + (f", for nothing ({free})" if free else ""), tone="good")
    take_up(change, sheet, "repair", purse, detail=system.kind)
    if not free:
        money.pay(change, purse, 1, "a repair")
    systems.mend(change, system)


def side_job(change: Change, sheet: Sheet, purse: money.Purse) -> None:
    change.say(f"{sheet.name} takes a side job", tone="good")
    take_up(change, sheet, "side-job", purse)
    money.earn(change, sheet, 1, "side job")


def use_leverage(
    change: Change, sheet: Sheet, purse: money.Purse, faction: Faction, star: StarSystem
) -> None:
    if faction.secret or star.secret:
        raise Refused("The crew knows nothing of that yet. Reveal it first.")
    if faction.status < 1:
        raise Refused(
            f"Leverage takes a faction at +1 or better, and {faction.name} is at {faction.standing}."
        )
    if not (star.heat or star.wanted):
        raise Refused(f"{star.name} has no heat or wanted level to clear.")
    change.say(f"{sheet.name} leans on {faction.name}")
    take_up(change, sheet, "leverage", purse, detail=star.name)
    factions.set_status(change, faction, faction.status - 1)
    heat.add_heat(change, star, -star.heat)
    heat.set_wanted(change, star, star.wanted - 1)


def cook(change: Change, sheet: Sheet, purse: money.Purse) -> None:
    crew = crew_of(change.campaign)
    change.say(f"{sheet.name} cooks for everyone", tone="good", kind=Kind.ROLL)
    activity = take_up(change, sheet, "home-cooking", purse)
    money.pay(change, purse, 1, "the meal")
    diners = [each for each in aboard(change.campaign) if not each.trauma_due]
    choices, overdone = DowntimeChoices(activity="vice"), []
    for diner in diners:
        perks = diner.perks.at(*crew.conditions)
        throw = pool.throw(choices.pool(diner.ratings, crew.quality, perks).value, change.dice)
        vice = downtime.indulge(throw.kept, diner.stress, choices.reading(perks))
        change.say(f"{diner.name} rolls {', '.join(map(str, throw.faces))}, for a {vice.die}")
        mark_stress(change, diner, -vice.cleared, "the meal")
        set_mark(change, activity.job, diner, Mark.Kind.FED)
        if vice.overdone:
            overdone.append(diner.name)
    if overdone:
        change.say(f"{listed(overdone)} overindulged, and the meal ends in a quarrel", tone="bad")
        for diner in diners:
            suffer_stress(change, diner, 1, "the quarrel")
