"""How long what a roll offers stays on offer."""

from campaign.people.models import Campaign
from campaign.scum.crew import crew_of
from sheets.scum.models import Roll


def job_number(campaign: Campaign) -> int:
    job = crew_of(campaign).job
    return job.number if job else 0


def is_of_this_job(campaign: Campaign, roll: Roll) -> bool:
    return roll.job_number in (None, job_number(campaign))


def is_overtaken(campaign: Campaign, roll: Roll, sheet_id: int) -> bool:
    """Whether a character has moved on from an action roll: to another, or to a new job."""
    later = Roll.objects.filter(sheet=sheet_id, type=Roll.Type.ACTION, id__gt=roll.id)
    return not is_of_this_job(campaign, roll) or later.exists()
