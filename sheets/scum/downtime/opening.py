"""Opening the roll builder for an activity."""

from campaign.journal.change import Change
from campaign.people import access
from campaign.scum.crew import crew_of
from campaign.scum.galaxy.actions import known
from campaign.scum.models import StarSystem
from rules.refusal import Refused
from rules.scum.downtime import CRAFTS, DowntimeChoices
from sheets.characters.actions import require_in_play
from sheets.characters.rolls import open_draft
from sheets.scum.downtime.ledger import running_downtime
from sheets.scum.models import Draft, Sheet
from sheets.scum.sheet.lookup import aboard


def open_builder(change: Change, sheet: Sheet, kind: str) -> None:
    """It opens on the likeliest choices: their best action, the best doctor, the hottest system."""
    crew, ratings = crew_of(change.campaign), sheet.ratings
    require_in_play(sheet.character)
    ledger = running_downtime(crew)
    if objection := ledger.objection(sheet, kind):
        raise Refused(objection)
    actions = {"craft": CRAFTS, "project": ratings, "lay-low": ratings}.get(kind, ())
    choices = DowntimeChoices(
        activity=kind,
        turn=ledger.turn(sheet, kind),
        action=max(actions, key=lambda action: ratings[action], default=""),
        purse="pocket" if sheet.cred or not crew.cred else "ship",
    )
    links: dict[str, object] = {}
    if kind == "recover":
        doctors = (
            each for each in aboard(change.campaign) if each != sheet and each.doctor >= max(crew.quality, 1)
        )
        links["assistant"] = max(doctors, key=lambda each: each.doctor, default=None)
    elif kind == "lay-low":
        stars = known(StarSystem, change.seat).filter(audience=access.EVERYONE).exclude(id=crew.location_id)
        links["star"] = stars.order_by("-wanted", "-heat", "id").first()
    open_draft(change, Draft, choices, type=Draft.Type.DOWNTIME, sheet=sheet, **links)
