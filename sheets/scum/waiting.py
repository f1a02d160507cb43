"""What the table waits for one seat to do."""

from collections.abc import Iterator

from campaign.people.models import Seat
from campaign.scum.crew import crew_of
from sheets.characters import calls, rolls
from sheets.scum.consequences.actions import unanswered_consequences
from sheets.scum.downtime.ledger import Ledger
from sheets.scum.growth.session import questions_out
from sheets.scum.job.cycle import LOADING
from sheets.scum.models import Draft, Sheet
from sheets.scum.sheet.lookup import crew_sheets
from sheets.scum.teamwork.actions import open_group, rolls_of


def waiting_for(seat: Seat) -> Iterator[str]:
    yield from calls.waiting_for(seat)
    for sheet in crew_sheets(seat.campaign):
        if sheet.character.owner_id == seat.id:
            yield from (f"{sheet.name} {what}" for what, is_due in _due(sheet).items() if is_due)
    yield from rolls.waiting_for(Draft, seat)


def _due(sheet: Sheet) -> dict[str, object]:
    campaign = sheet.character.campaign
    job, group, questions = crew_of(campaign).job, open_group(campaign), questions_out(campaign)
    faced = (each for each in unanswered_consequences(campaign.id) if not each.automatic)
    unrolled = group and group.running and all(each.sheet_id != sheet.pk for each in rolls_of(group.id))
    return {
        "faces a consequence": any(each.sheet_id == sheet.pk for each in faced),
        "has a trauma to pick": sheet.trauma_due,
        "can join a group action": unrolled and not sheet.away,
        "has a load to pick": job and job.step in LOADING and Ledger(job).owes_load(sheet),
        "has a payoff to share": job and job.unshared and not sheet.away,
        "has downtime to take": job and Ledger(job).is_busy(sheet),
        "has xp to claim": sheet.unplaced_xp or (questions and sheet.pk in questions.due),
    }
