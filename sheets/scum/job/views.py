from collections import Counter
from typing import Any

from django.http import HttpRequest, HttpResponse

from campaign.inputs import fields, limits
from campaign.journal.actions import save_text
from campaign.journal.change import Change
from campaign.live.http import Reply, dialog, page, read_version, reads, writes
from campaign.live.screens import Screen
from campaign.people import access
from campaign.scum.crew import crew_of
from campaign.scum.galaxy.actions import find_known
from campaign.scum.models import Faction, Job, StarSystem
from campaign.scum.prep import actions as prep
from campaign.state.reading import row_in
from rules.scum.content import find
from rules.scum.job import CYCLE, MAX_PAYOFF, Step
from sheets.scum import money
from sheets.scum.job import aftermath, cycle, entanglement, payoff, planning
from sheets.scum.job.outstanding import before_a_new_job
from sheets.scum.job.panels import log_page
from sheets.scum.job.start import require_next, start_job
from sheets.scum.sheet.lookup import crewmate, own_sheet

_TEXTS = {
    "name": fields.Name(label="Name", required=False),
    "detail": fields.Line(label="Detail", required=False),
}


def _job_for_gm(change: Change, job_id: int) -> Job:
    access.require_gm(change.seat, "run the job's steps")
    return cycle.current_job(change, job_id)


def _typed(request: HttpRequest) -> str:
    return str(fields.read_one(fields.Line(label="Real dice", required=False), request, "faces"))


def _id(request: HttpRequest, name: str) -> int | None:
    wanted: int | None = fields.read_one(fields.RowId(label=name.capitalize()), request, name)
    return wanted


@reads
def jobs(request: HttpRequest, screen: Screen) -> HttpResponse:
    return page(request, screen.showing("jobs"), "scum/jobs.html")


@reads
def older_jobs(request: HttpRequest, screen: Screen) -> HttpResponse:
    return dialog(
        screen, "scum/job/frame.html:older", **log_page(screen, read_version(request.GET.get("before")))
    )


@writes
def new_job(request: HttpRequest, change: Change) -> Reply | None:
    """With `ask`, anything outstanding is listed instead, with a button that starts the job anyway."""
    access.require_gm(change.seat, "start a job")
    number = fields.read_one(fields.RowId(label="Job"), request, "number")
    field = fields.Number(1, limits.NUMBERED, label="Job", required=False)
    counted_as = fields.read_one(field, request, "counted_as") or 0
    prepared = prep.prepared_job(change.seat, wanted) if (wanted := _id(request, "prepared")) else None
    if prepared:
        prep.require_unstarted(prepared)
    require_next(change, counted_as or number)
    ask = fields.read_one(fields.Flag(), request, "ask")
    if ask and (left := list(before_a_new_job(change.campaign))):
        context = {
            "left": left,
            "job": crew_of(change.campaign).job,
            "counted_as": counted_as,
            "prepared": prepared,
        }
        return Reply(dialog="scum/job/frame.html:before_new", context=context)
    start_job(change, number=counted_as, prepared=prepared)
    return None


@writes
def go_to(request: HttpRequest, change: Change, job_id: int) -> None:
    cycle.set_unjournalled(
        change, _job_for_gm(change, job_id), step=fields.read_one(fields.Choice(Step, label="Step"), request)
    )


@writes
def plan(request: HttpRequest, change: Change, job_id: int, field: str) -> None:
    """The plan is the crew's to make."""
    job = cycle.current_job(change, job_id)
    if field in _TEXTS:
        text = fields.read_one(_TEXTS[field], request)
        save_text(change, job, field, text, line=f"Job {job.number}: its {field} is now “{text}”")
    elif field == "plan":
        chosen = find(CYCLE.plans, fields.read_one(fields.Name(label="Plan"), request), "plan")
        planning.set_plan(change, job, chosen)
    elif field == "system":
        access.require_gm(change.seat, "move the job")
        planning.set_system(change, job, find_known(StarSystem, change.seat, _id(request, "value")))
    else:
        raise access.Missing("A plan has no such part.")


@writes
def choose(request: HttpRequest, change: Change, job_id: int, field: str) -> None:
    job = _job_for_gm(change, job_id)
    if field == "payoff" and "by" in request.POST:
        value: Any = fields.stepped(request, job.chosen.payoff, 0, MAX_PAYOFF)
    else:
        value = fields.read_one(fields.Line(label=field.capitalize()), request)
    on = fields.read_one(fields.Flag(), request, "on") if "on" in request.POST else None
    planning.choose(change, job, field, value, on=on)


@writes
def pay_off(request: HttpRequest, change: Change, job_id: int) -> None:
    job, statuses = _job_for_gm(change, job_id), Counter[Faction]()
    for name, sign in (("pleased", 1), ("angered", -1)):
        if wanted := _id(request, name):
            step = fields.read_one(fields.Number(1, 3, label="Status", required=False), request, f"{name}_by")
            statuses[find_known(Faction, change.seat, wanted)] += sign * (step or 1)
    payoff.pay_off(change, job, statuses)


@writes
def share(request: HttpRequest, change: Change, job_id: int) -> None:
    job, wanted = cycle.current_job(change, job_id), _id(request, "character")
    field = fields.read_one(fields.Choice(("cred", "stash"), label="Into"), request, "into")
    payoff.share(change, job, own_sheet(change.seat, wanted) if wanted else None, field)


@writes
def share_evenly(request: HttpRequest, change: Change, job_id: int) -> None:
    payoff.share_evenly(change, cycle.current_job(change, job_id))


@writes
def pay_upkeep(request: HttpRequest, change: Change, job_id: int) -> None:
    aftermath.pay_upkeep(change, _job_for_gm(change, job_id), money.read_purse(request, change))


@writes
def skip_upkeep(request: HttpRequest, change: Change, job_id: int) -> None:
    aftermath.skip_upkeep(
        change, _job_for_gm(change, job_id), request.POST.get("system", ""), _typed(request)
    )


@writes
def take_heat(request: HttpRequest, change: Change, job_id: int) -> None:
    aftermath.take_heat(change, _job_for_gm(change, job_id))


@writes
def entangle(request: HttpRequest, change: Change, job_id: int) -> None:
    job = _job_for_gm(change, job_id)
    if chosen := fields.read_one(fields.Name(label="Entanglement", required=False), request):
        entanglement.choose(change, job, CYCLE.entanglement(chosen))
    else:
        entanglement.roll(change, job, _typed(request))


@writes
def settle(request: HttpRequest, change: Change, job_id: int) -> None:
    job = _job_for_gm(change, job_id)
    faction, sheet, module = (_id(request, name) for name in ("faction", "character", "module"))
    picks = entanglement.Picks(
        purse=money.read_purse(request, change),
        system=request.POST.get("system", ""),
        faction=find_known(Faction, change.seat, faction) if faction else None,
        sheet=crewmate(change.campaign, sheet) if sheet else None,
        module=row_in(job.crew.features.all(), module, "module") if module else None,
    )
    entanglement.settle(change, job, request.POST.get("how", ""), picks, request.POST.get("entanglement", ""))
