"""The xp questions, and placing the xp."""

from campaign.journal.change import Change
from campaign.journal.kinds import Kind
from campaign.people.models import Campaign
from campaign.queries import Prepared
from campaign.scum import crew as crews
from campaign.sessions import actions as sessions
from rules.refusal import Refused
from sheets.scum.models import Answer, Session, Sheet
from sheets.scum.sheet import numbers
from sheets.scum.sheet.lookup import sheets_in_play

_open = Prepared(lambda table: Session.objects.filter(campaign=table, open=True).order_by("id"))


def open_session(campaign: Campaign) -> Session | None:
    return _open.first(campaign.id)


def end_session(change: Change) -> None:
    crews.crew_of(change.campaign)
    if open_session(change.campaign):
        raise Refused("The xp questions are already out. Close them before ending another session.")
    change.create(Session(campaign=change.campaign))
    sessions.end(change)
    change.say(
        "The session ends. Everyone answers their xp questions, and one of you the crew's", tone="good"
    )


def _asking(campaign: Campaign) -> Session:
    session = open_session(campaign)
    if session is None:
        raise Refused("The xp questions are closed. A GM opens them with End session.")
    return session


def close(change: Change) -> None:
    change.update(_asking(change.campaign), open=False)
    change.say("The xp questions are closed")


def answer(change: Change, sheet: Sheet | None, xp: int) -> None:
    """For a character or, with none, for the crew. The last answer closes the questions."""
    session, name = _asking(change.campaign), sheet.name if sheet else "The crew"
    if session.answers.filter(sheet=sheet).exists():
        raise Refused(f"{name} has already answered. Undo that to answer again.")
    change.rely_on(session)
    change.create(Answer(session=session, sheet=sheet, xp=xp))
    change.say(f"{name} earns {xp} xp this session", tone="good")
    change.highlight(Kind.XP, name, xp)
    if sheet:
        change.paid_by(sheet.character.owner_id)
        change.update(sheet, unplaced_xp=sheet.unplaced_xp + xp)
    else:
        crews.move(change, "xp", xp, "")
    asked = {None, *sheets_in_play(change.campaign).filter(away=False).values_list("pk", flat=True)}
    if asked <= set(session.answers.values_list("sheet", flat=True)):
        change.update(session, open=False)


def place_xp(change: Change, sheet: Sheet, track: str) -> None:
    if not sheet.unplaced_xp:
        raise Refused(f"{sheet.name} has no xp left to place.")
    change.update(sheet, unplaced_xp=sheet.unplaced_xp - 1)
    numbers.mark_xp(change, sheet, track, 1, "", placing=True)
