"""The trouble that follows a job."""

from dataclasses import dataclass

from campaign.journal.change import Change
from campaign.scum.crew import crew_of
from campaign.scum.galaxy import factions, heat
from campaign.scum.models import Faction, Feature, Job
from campaign.scum.ship import features, systems
from rules.dice import ScriptedDice
from rules.refusal import Refused
from rules.scum import pool
from rules.scum.consequences import Kind, Severity
from rules.scum.factions import STANDINGS
from rules.scum.job import CYCLE, Entanglement, Settlement, Step, roll_entanglement
from sheets.scum import money
from sheets.scum.consequences.actions import give
from sheets.scum.job import cycle
from sheets.scum.job.aftermath import show_dice
from sheets.scum.models import Sheet
from sheets.scum.sheet.lookup import aboard
from sheets.scum.sheet.numbers import set_away

WITHOUT_RULES = {"play": "Played out", "dismiss": "Dismissed"}


@dataclass(frozen=True)
class Picks:
    """What the GM chose beside a way of settling it. Each way reads only what it needs."""

    purse: money.Purse = "ship"
    system: str = ""
    faction: Faction | None = None
    sheet: Sheet | None = None
    module: Feature | None = None


def _set_entanglement(change: Change, job: Job, trouble: Entanglement) -> None:
    cycle.require_undone(job, Step.ENTANGLEMENT)
    if job.entanglement_id:
        name = CYCLE.entanglement(job.entanglement_id).name
        raise Refused(f"This job already has its entanglement, {name}. Undo that to have another.")
    change.rely_on(job.system, "wanted")
    change.update(job, entanglement_id=trouble.id)


def roll(change: Change, job: Job, typed: str = "") -> None:
    given, wanted = pool.read_faces(typed), job.system.wanted
    try:
        trouble, faces = roll_entanglement(wanted, ScriptedDice(given) if typed else change.dice)
    except StopIteration:
        raise Refused("A 6 rolls again. Type that die too, as in 6 3.") from None
    if typed and len(faces) != len(given):
        raise Refused(f"This roll needs only {len(faces)} of the {len(given)} dice that you typed.")
    _set_entanglement(change, job, trouble)
    show_dice(
        change,
        "entanglement",
        faces,
        [len(faces) - 1] if faces else [],
        verdict=trouble.name,
        outcome=pool.Outcome.BAD,
        pool=f"Wanted level {wanted} in {job.system.name}"
        + ("; each 6 rolls again, one level up" if 6 in faces else ""),
        notes=[trouble.summary.format(wanted=wanted)],
        typed=bool(typed),
    )


def choose(change: Change, job: Job, trouble: Entanglement) -> None:
    _set_entanglement(change, job, trouble)
    change.say(
        f"Entanglement: {trouble.name}. {trouble.summary.format(wanted=job.system.wanted)}", tone="bad"
    )


def settle(change: Change, job: Job, how: str, picks: Picks, shown: str = "") -> None:
    """`how` is what one of its ways does, or one of `WITHOUT_RULES`. `shown` is the one that was meant."""
    cycle.require_undone(job, Step.ENTANGLEMENT)
    if not job.entanglement_id:
        raise Refused("Roll the entanglement first.")
    trouble = CYCLE.entanglement(job.entanglement_id)
    if shown not in ("", trouble.id):
        raise Refused(f"That entanglement was taken back. This job's is now {trouble.name}.")
    way = next((each for each in trouble.ways if each.does == how), None)
    if way is None and how not in WITHOUT_RULES:
        raise Refused(f"{trouble.name} cannot be settled that way.")
    summary = _summary(trouble, way.label if way else WITHOUT_RULES[how])
    change.say(summary)
    if way:
        _apply(change, job, trouble, way, picks)
    _close(change, job, summary)


def drop(change: Change, job: Job) -> None:
    trouble = CYCLE.entanglement(job.entanglement_id)
    change.say(f"Dropped unanswered: the entanglement, {trouble.name}")
    _close(change, job, _summary(trouble, "Dropped unanswered"))


def _summary(trouble: Entanglement, outcome: str) -> str:
    return f"{trouble.name.rstrip('!')}. {outcome}"


def _close(change: Change, job: Job, summary: str) -> None:
    change.update(job, entanglement_id="")  # which also keeps its roll from being undone before this is
    cycle.record(change, job, Step.ENTANGLEMENT, summary)


def _apply(change: Change, job: Job, trouble: Entanglement, way: Settlement, picks: Picks) -> None:
    here = job.system
    match way.does:
        case "pay":
            tier = _faction(picks, way).tier if way.per_tier else 0
            money.pay(change, picks.purse, way.price(here.wanted, tier), trouble.name)
        case "status":
            faction = _faction(picks, way)
            factions.set_status(change, faction, faction.status - 1)
        case "damage":
            systems.move(change, picks.system, "damage", 1, trouble.name)
        case "stall":
            systems.set_dead(change, systems.system_of(crew_of(change.campaign), picks.system), dead=True)
        case "module":
            if picks.module is None or not picks.module.is_module:
                raise Refused("Choose the module that they take.")
            features.remove(change, picks.module)
        case "beating":
            if picks.sheet is None:
                raise Refused("Choose who is taken in.")
            give(change, picks.sheet, Severity(Kind.HARM, 2), text="Beaten")
            talk = Severity(Kind.COMPLICATION, 2)
            give(change, picks.sheet, talk, text="Made to talk", heat_in=here, attribute="resolve")
        case "field":
            for sheet in aboard(change.campaign):
                give(change, sheet, Severity(Kind.HARM, 1), text="Shaken", attribute="resolve")
        case "surrender":
            if picks.sheet:
                set_away(change, picks.sheet, away=True, why="under arrest")
            heat.add_heat(change, here, -here.heat)
            heat.set_wanted(change, here, 0)
        case "survive":
            heat.set_wanted(change, here, here.wanted - 1)


def _faction(picks: Picks, way: Settlement) -> Faction:
    if picks.faction is None:
        raise Refused("Choose the faction. If it is not listed, add it under Factions first.")
    if picks.faction.status < way.least_status:
        raise Refused(f"That takes a faction at {STANDINGS[way.least_status]} or better.")
    return picks.faction
