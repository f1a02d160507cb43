"""What play guarantees of a table. Undo, Redo and Amend are refused where they would break it."""

from collections.abc import Collection, Iterator

from campaign.journal.guarantees import Breach
from campaign.people.models import Campaign, Journalled
from campaign.scum.crew import crew_of
from campaign.scum.models import Crew
from campaign.scum.models.job import END
from campaign.state.reading import list_of
from rules.scum.job import Step
from rules.scum.tracks import Armor
from sheets.scum.models import Consequence, Sheet
from sheets.scum.sheet.lookup import crew_sheets

Grounds = list[tuple[Journalled, Collection[str]]]


def breaches(campaign: Campaign) -> Iterator[Breach]:
    crew, sheets = crew_of(campaign), crew_sheets(campaign)
    for sheet in sheets:
        yield from _load(crew, sheet)
        yield from _boxes(crew, sheet)
    yield from _consequences(campaign)
    yield from _past_jobs(crew)


def _abilities(crew: Crew, sheet: Sheet) -> Grounds:
    """What can change the length of a sheet's tracks."""
    return [(each, ()) for each in (*crew.fittings, *list_of(sheet, "abilities"))]


def _load(crew: Crew, sheet: Sheet) -> Iterator[Breach]:
    carried, limit = sheet.carried, sheet.load_limit(crew.heavy_load).value
    if carried > limit:
        grounds: Grounds = [(sheet, ("load", "load_adjustment")), (crew, ("heavy_load",))]
        grounds += [(item, ("ticked", "load")) for item in list_of(sheet, "items") if item.ticked]
        reason = f"{sheet.name} would carry {carried} load, with a limit of {limit}."
        yield Breach(("load", sheet.pk), reason, grounds + _abilities(crew, sheet), carried - limit)


def _boxes(crew: Crew, sheet: Sheet) -> Iterator[Breach]:
    """No more boxes are marked than the sheet has, and the last trauma box retires the character."""
    name, abilities = sheet.name, _abilities(crew, sheet)
    if (over := sheet.stress - sheet.stress_boxes.value) > 0:
        grounds: Grounds = [(sheet, ("stress", "stress_adjustment")), *abilities]
        yield Breach(("stress", sheet.pk), f"{name} would have more stress than boxes.", grounds, over)
    traumas = list_of(sheet, "traumas")
    if (over := len(traumas) + 1 - sheet.trauma_boxes.value) > 0:
        grounds = [(sheet, ("trauma_adjustment",)), *((each, ()) for each in traumas), *abilities]
        reason = f"{name} would be in play with every trauma box marked."
        yield Breach(("trauma", sheet.pk), reason, grounds, over)
    for kind in Armor:
        if (over := sheet.armor_marked(kind) - sheet.armor_boxes(kind).value) > 0:
            grounds = [(sheet, (f"{kind}_used", f"{kind}_adjustment")), *abilities]
            reason = f"{name} would have used {kind.label} that they do not have."
            yield Breach((kind, sheet.pk), reason, grounds, over)


def _consequences(campaign: Campaign) -> Iterator[Breach]:
    """No prompt is about something that is gone."""
    waiting = Consequence.objects.filter(campaign=campaign, state=Consequence.State.WAITING)
    for each in waiting.select_related("roll", "sheet__character"):
        faces = f"{each.sheet.name} would face {each.phrase}"
        if each.roll and each.roll.given_up:
            reason = f"{faces}, for an attempt that was given up."
            yield Breach(("withdrawn", each.id), reason, [(each.roll, ("withdrawn",))], 1, each.audience)


def _past_jobs(crew: Crew) -> Iterator[Breach]:
    """A new job leaves nothing open in those before it."""
    if crew.job is None:
        return
    past = crew.jobs.exclude(id=crew.job.id)
    for what, jobs in {
        "an entanglement to settle": past.exclude(entanglement_id=""),
        "an overindulgence to answer": past.filter(activities__overdone=True),
        "its downtime under way": past.filter(steps__step=Step.DOWNTIME).exclude(steps__step=END),
    }.items():
        for job in jobs:
            reason = f"{job.title} is over, and would still have {what}."
            yield Breach((what, job.id), reason, [(crew.job, ("number",))])
