"""Starting a job."""

from django.http import HttpRequest

from campaign.journal.change import Change
from campaign.live.http import writes
from campaign.people import access
from campaign.scum import actions as crew_actions
from rules.scum.tracks import Armor
from sheets.scum.consequences.actions import State, dismiss
from sheets.scum.models import Consequence
from sheets.scum.sheet.lookup import sheets_in_play
from sheets.scum.sheet.numbers import set_next_position


def drop_leftovers(change: Change) -> None:
    """Consequences that nobody answered do not follow the crew into the next job."""
    for consequence in Consequence.objects.filter(campaign=change.campaign, state=State.WAITING):
        dismiss(change, consequence, "Dropped unanswered")


def start_job(change: Change) -> None:
    change.say(
        "A new job: items are unticked, armor is back, and everyone may pick a new load on their sheet"
    )
    drop_leftovers(change)
    crew = crew_actions.crew_of(change.campaign)
    crew_actions.set_number(change, crew, "gambits", crew.gambits_per_job, "reset")
    for sheet in sheets_in_play(change.campaign):
        change.update(sheet, **{f"{kind}_used": 0 for kind in Armor})
        set_next_position(change, sheet, None)
        for item in sheet.items.filter(ticked=True):
            change.update(item, ticked=False)


@writes
def new_job(request: HttpRequest, change: Change) -> None:
    access.require_gm(change.seat, "start a job")
    start_job(change)
