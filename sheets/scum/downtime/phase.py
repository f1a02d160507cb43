"""The start and the end of downtime."""

from collections import Counter

from campaign.journal.change import Change
from campaign.journal.kinds import Kind
from campaign.scum.crew import crew_of
from campaign.scum.models import Job
from campaign.scum.models.job import END
from campaign.scum.ship import systems
from rules.refusal import Refused
from rules.scum.job import Step
from rules.scum.perks import Does
from rules.scum.tracks import Armor
from sheets.scum.downtime.ledger import Ledger
from sheets.scum.job import cycle
from sheets.scum.models import Consequence, Harm, Mark, Sheet
from sheets.scum.sheet.harm import set_healing
from sheets.scum.sheet.lookup import crew_sheets, sheets_in_play
from sheets.scum.sheet.numbers import set_next_position
from sheets.scum.sheet.stress import suffer_stress


def end_job_effects(change: Change) -> None:
    """What abilities gave for one job only."""
    for system in crew_of(change.campaign).systems.values():
        systems.set_number(change, system, "boost", 0)
    for harm in Harm.objects.filter(sheet__in=sheets_in_play(change.campaign), patched=True):
        change.update(harm, patched=False)
        change.say(f"The patch on {harm.sheet.name}'s {harm.name} wears off")


def start(change: Change, job: Job) -> None:
    cycle.record(change, job, Step.DOWNTIME, "Armor is back")
    cycle.set_unjournalled(change, job, step=Step.DOWNTIME)
    change.say("Downtime begins, and all armor is back", tone="good", kind=Kind.TURN)
    end_job_effects(change)
    for feature in job.crew.fittings:
        change.update(feature, armor_used=0)
    for sheet in crew_sheets(change.campaign):
        change.update(sheet, **{f"{kind}_used": 0 for kind in Armor})
        for slid in sheet.consequences.filter(automatic=True, state=Consequence.State.WAITING):
            change.update(slid, state=Consequence.State.DISMISSED)
        set_next_position(change, sheet, None)
        for source, ticks in sheet.perks.reasons(Does.HEALING) if sheet.harms.exists() else ():
            set_healing(change, sheet, max(sheet.healing + ticks, 0), source)


def set_done(change: Change, ledger: Ledger, sheet: Sheet, *, done: bool) -> None:
    if cycle.set_mark(change, ledger.job, sheet, Mark.Kind.DONE, on=done):
        change.say(f"{sheet.name} is {'done' if done else 'not yet done'} with downtime")


def end(change: Change, job: Job) -> None:
    if Step.DOWNTIME not in job.done:
        raise Refused("Downtime has not started.")
    ledger, sheets = Ledger(job), crew_sheets(change.campaign)
    doings = ((sheet, Counter(each.name for each in ledger.activities(sheet))) for sheet in sheets)
    told = [f"{sheet.name}: {_tally(did)}" for sheet, did in doings if did]
    change.rely_on(job.done[Step.DOWNTIME])
    cycle.record(change, job, END, ". ".join(told) or "Nobody did anything")
    change.say("Downtime ends")
    for sheet in sheets:
        for grounds in ledger.indulgences(sheet) if sheet.traumas.exists() else ():
            change.rely_on(grounds)  # or undoing it would leave them spared for nothing
        suffer_stress(change, sheet, ledger.withdrawal(sheet), "went without their vice")


def _tally(activities: Counter[str]) -> str:
    return ", ".join(f"{name} ×{times}" if times > 1 else name for name, times in activities.items())
