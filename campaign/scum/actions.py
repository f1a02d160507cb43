from campaign.fields import Range
from campaign.journal.change import Change
from campaign.people import access
from campaign.people.models import Campaign
from campaign.scum.models import Crew
from rules.scum import tracks

SETTINGS = {
    "gambits": Range("Gambits", 0, 20),
    "gambits_per_job": Range("Gambits per job", 0, 20),
    "quality": Range("Crew quality", 0, tracks.MAX_CREW_QUALITY),
    "heavy_load": Range("Heavy load", 5, 12),
}


def crew_of(campaign: Campaign) -> Crew:
    return access.found(Crew.objects.all(), campaign.id, "crew")


def set_number(change: Change, crew: Crew, field: str, value: int, why: str = "") -> None:
    was = getattr(crew, field)
    if change.update(crew, **{field: value}):
        change.say(f"{SETTINGS[field].label} {was} → {value}" + (f" ({why})" if why else ""))


def move_gambits(change: Change, crew: Crew, step: int, why: str) -> None:
    set_number(change, crew, "gambits", max(crew.gambits + step, 0), why)
