"""Upkeep and heat."""

from collections.abc import Sequence

from campaign.journal.change import Change
from campaign.scum import crew as crews
from campaign.scum.galaxy.heat import add_heat
from campaign.scum.models import Job
from campaign.scum.ship import systems
from rules.dice import ScriptedDice, pick
from rules.reasons import counted
from rules.scum import pool
from rules.scum.job import Step
from rules.scum.perks import Does
from rules.scum.pool import Outcome
from sheets.scum import money
from sheets.scum.job import cycle


def show_dice(
    change: Change, what: str, faces: Sequence[int], counting: Sequence[int], **card: object
) -> None:
    """A card for dice that the crew rolls as a whole."""
    usual = {
        "title": f"The {what} roll",
        "name": "The crew",
        "what": what,
        "goal": "",
        "tag": "",
        "notes": [],
    }
    change.show("scum-dice", usual | {"faces": faces, "counting": counting, "amended": False} | card)


def pay_upkeep(change: Change, job: Job, purse: money.Purse) -> None:
    price = crews.crew_of(change.campaign).upkeep
    cycle.record(change, job, Step.UPKEEP, f"Paid {price} cred")
    change.say(f"The crew pays {price} cred of upkeep")
    money.pay(change, purse, price, "upkeep")
    crews.set_number(change, "skipped", 0)


def skip_upkeep(change: Change, job: Job, system: str, typed: str = "") -> None:
    """`system` is the one that a 6 damages. Left blank, it is any that can still take damage."""
    cycle.require_undone(job, Step.UPKEEP)
    crew = crews.crew_of(change.campaign)
    crews.move(change, "skipped", 1, "")
    dice = ScriptedDice(pool.read_faces(typed, crew.skipped)) if typed else change.dice
    throw = pool.throw(crew.skipped, dice)
    verdict, tone = "No harm done", Outcome.FULL
    if throw.outcome is Outcome.PARTIAL:
        verdict, tone = "A minor fault", Outcome.PARTIAL
    elif throw.outcome.clean:
        verdict, tone = _break_down(change, system), Outcome.BAD
    cycle.record(change, job, Step.UPKEEP, f"Skipped. {verdict}")
    why = f"{counted(crew.skipped, 'skip')} in a row"
    show_dice(
        change,
        "upkeep",
        throw.faces,
        throw.counting,
        verdict=verdict,
        outcome=tone,
        pool=why,
        typed=bool(typed),
    )


def _break_down(change: Change, kind: str) -> str:
    sound = [
        each for each in crews.crew_of(change.campaign).systems.values() if each.damage < each.damage_boxes
    ]
    if not sound:
        return "Nothing left to break"
    rated = [each for each in sound if each.rating] or sound
    system = next((each for each in sound if each.kind == kind), None) or pick(change.dice, rated)
    systems.move(change, system.kind, "damage", 1, "skipped upkeep")
    return f"{system.name} damaged"


def take_heat(change: Change, job: Job) -> None:
    cycle.require_undone(job, Step.HEAT)
    perks, system = cycle.crew_perks(change), job.system
    total, wanted = job.chosen.heat(perks), system.wanted
    heat = max(total.value, 0)
    change.say(f"{job.title} draws {heat} heat: {total}")
    change.update(job, bought=[each.origin for each in perks.at(chosen=job.chosen.perks).active(Does.HEAT)])
    add_heat(change, system, heat)
    risen = f". Wanted level rose to {system.wanted}" if system.wanted > wanted else ""
    cycle.record(change, job, Step.HEAT, f"+{heat} in {system.name}{risen}")
