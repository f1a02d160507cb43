from django.http import HttpRequest

from campaign.journal.change import Change
from campaign.live.http import writes
from campaign.people import access
from campaign.scum import actions


@writes
def set_number(request: HttpRequest, change: Change, field: str) -> None:
    if field not in actions.SETTINGS:
        raise access.Missing("The crew has no such number.")
    number = actions.SETTINGS[field]
    # Gambits are the players' to spend, on abilities as well as on rolls.
    if field != "gambits":
        access.require_gm(change.seat, f"set {number.label.lower()}")
    value = number.read(request)
    actions.set_number(change, actions.crew_of(change.campaign), field, value)
