"""The crew's own numbers."""

from django.db.models import QuerySet

from campaign.inputs.fields import Range
from campaign.journal.change import Change
from campaign.people import access
from campaign.people.models import Campaign
from campaign.scum.models import Crew, StarSystem, System
from campaign.state.reading import kept_row
from rules.refusal import Refused
from rules.scum import ship, tracks

HOME = "Home system"
NUMBERS = {
    "gambits": Range("Gambits", 0, 20),
    "cred": Range("The ship's cred", 0, 999),
    "debt": Range("Debt", 0, 99),
    "xp": Range("Crew xp", 0, 99),
    "gambits_per_job": Range("Gambits per job", 0, 20),
    "quality": Range("Crew quality", 0, tracks.MAX_CREW_QUALITY),
    "boxes": Range("Upgrade boxes to spend", 0, 20),
    "skipped": Range("Upkeeps skipped in a row", 0, 20),
    "heavy_load": Range("Heavy load", 5, 12),
}
SHARED = ("gambits", "cred", "debt", "xp")
"""Those that any player may mark."""


def set_up(campaign: Campaign) -> None:
    home = StarSystem.objects.create(campaign=campaign, name=HOME)
    crew = Crew.objects.create(campaign_id=campaign.id, location=home)
    System.objects.bulk_create(System(crew=crew, kind=kind) for kind in ship.SYSTEMS)


@kept_row
def _crew(campaign_id: int) -> QuerySet[Crew]:
    return Crew.objects.filter(pk=campaign_id)


def crew_of(campaign: Campaign) -> Crew:
    crew = _crew(campaign.id)
    if crew is None:
        raise access.Missing("This table has no crew: it plays another game.")
    return crew


def set_number(change: Change, field: str, value: int, why: str = "") -> None:
    crew = crew_of(change.campaign)
    was = getattr(crew, field)
    if change.update(crew, **{field: value}):
        change.say(f"{NUMBERS[field].label} {was} → {value}" + (f" ({why})" if why else ""))
        if field == "xp" and was < ship.CREW_XP <= value:
            change.say("The crew's xp track is full, and the ship's sheet offers an advance", tone="good")


def move(change: Change, field: str, step: int, why: str) -> None:
    set_number(change, field, max(getattr(crew_of(change.campaign), field) + step, 0), why)


def mark_track(change: Change, field: str, value: int, *, by_hand: bool) -> None:
    """Only edit mode goes past the end of a track."""
    crew = crew_of(change.campaign)
    ceiling = crew.ceiling(field)
    if ceiling is not None and value > max(ceiling, getattr(crew, field)) and not by_hand:
        raise Refused(f"{NUMBERS[field].label} goes no higher than {ceiling}.")
    set_number(change, field, value, "by hand" if by_hand else "")


def spend_gambit(change: Change, why: str) -> None:
    if not crew_of(change.campaign).gambits:
        raise Refused("The crew has no gambits left.")
    move(change, "gambits", -1, why)


def set_heat_carries(change: Change, *, carries: bool) -> None:
    if change.update(crew_of(change.campaign), heat_carries=carries):
        change.say(f"Spare heat {'now carries' if carries else 'no longer carries'} over")
