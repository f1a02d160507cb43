from typing import Any

from django.db.models import QuerySet

from campaign.clocks.actions import add_clock
from campaign.improvising.actions import Results, name_for
from campaign.journal.change import Change
from campaign.journal.kinds import Kind
from campaign.people import access
from campaign.people.models import Seat
from campaign.scum.crew import crew_of
from campaign.scum.models import Job, PreparedJob
from campaign.scum.models.prepared import BRIEF
from campaign.state.reading import kept_rows, row_in
from rules.packs import id_for
from rules.refusal import Refused


@kept_rows
def unstarted(campaign_id: int) -> QuerySet[PreparedJob]:
    started = Job.objects.filter(crew=campaign_id, prepared__isnull=False).values("prepared")
    return PreparedJob.objects.filter(campaign=campaign_id, deleted=False).exclude(id__in=started)


def require_gm(seat: Seat) -> None:
    crew_of(seat.campaign)
    access.require_gm(seat, "prepare jobs")


def prepared_job(seat: Seat, job_id: int) -> PreparedJob:
    require_gm(seat)
    return row_in(PreparedJob.objects.filter(campaign=seat.campaign, deleted=False), job_id, "prepared job")


def require_unstarted(prepared: PreparedJob) -> None:
    if job := Job.objects.filter(prepared=prepared).first():
        raise Refused(f"{prepared.name} has already been started, as job {job.number}.")


def add(change: Change, **values: Any) -> None:
    """Born deleted, so that undoing this leaves whatever has been written in it."""
    prepared = PreparedJob.objects.create(campaign=change.campaign, deleted=True, **values)
    change.update(prepared, deleted=False)
    change.say(f"Prepared: {prepared.name}", audience=access.GMS)


def keep_improvised(change: Change, results: Results) -> None:
    """Parts fill the fields that their labels name, and the rest become its notes."""
    name, notes = name_for(results), []
    values: dict[str, str] = {}
    for label, result in results:
        if (field := id_for(label)) in {"client", "target", "pay", "twist"} - values.keys():
            values[field] = result
        elif result != name:
            notes.append(f"{label}: {result}" if label else result)
    add(change, name=name, notes="\n".join(notes), **values)


def _brief(prepared: PreparedJob) -> list[str]:
    return [f"{name.capitalize()}: {text}" for name in BRIEF[1:] if (text := getattr(prepared, name))]


def edit(change: Change, prepared: PreparedJob, **values: Any) -> None:
    reworded = any(values.get(name, getattr(prepared, name)) != getattr(prepared, name) for name in BRIEF)
    if reworded and not prepared.offered:
        change.rely_on(prepared, "audience")  # or undoing its withdrawal would show the new words
    if not change.update(prepared, **values):
        return
    if reworded and prepared.offered:
        for line in (f"The offer has changed: {prepared.name}", *_brief(prepared)):
            change.say(line, kind=Kind.NOTE)
    else:
        change.say(f"The prepared job {prepared.name} is edited", audience=access.GMS)


def set_offered(change: Change, prepared: PreparedJob, *, offered: bool) -> None:
    if not change.update(prepared, audience=access.EVERYONE if offered else access.GMS):
        return
    if not offered:
        change.say(f"The offer is withdrawn: {prepared.name}", kind=Kind.NOTE)
        return
    change.rely_on(prepared, "deleted", *BRIEF)  # or an undo would show the crew an earlier draft
    change.say(f"A job is on offer: {prepared.name}", tone="good", kind=Kind.NOTE)
    for line in _brief(prepared):
        change.say(line)


def discard(change: Change, prepared: PreparedJob) -> None:
    require_unstarted(prepared)
    set_offered(change, prepared, offered=False)
    change.update(prepared, deleted=True)
    change.say(f"Discarded: {prepared.name}", audience=access.GMS)


def start_clocks(change: Change, prepared: PreparedJob) -> None:
    change.rely_on(prepared, "deleted")
    for clock in prepared.clocks:
        add_clock(change, **clock)
