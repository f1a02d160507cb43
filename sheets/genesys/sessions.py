"""Ending a session, and the dashboard's buttons that start and end one."""

from campaign.genesys.models import TIME
from campaign.genesys.party import party_of
from campaign.journal.change import Change
from campaign.journal.kinds import Kind
from campaign.live.screens import Panel, Screen
from campaign.sessions import actions as sessions
from campaign.sessions.lookup import sessions_of
from campaign.sessions.models import SESSION_BOUNDS, GameSession, all_sessions
from rules.refusal import Refused


def under_way(campaign_id: int) -> GameSession:
    last = next(reversed(all_sessions(campaign_id)), None)
    if last is None or last.ended:
        raise Refused("No session is under way.")
    return last


def end_session(change: Change) -> None:
    """Story points and limits stay as they are until the next starts, and so does any encounter."""
    session = under_way(change.campaign.id)
    change.rely_on(session, "deleted")  # so that its start cannot be undone from under its end
    sessions.end(change)
    change.say(f"{session.title} ends", kind=Kind.STORY)


def session_panel(screen: Screen) -> Panel:
    def context() -> dict[str, object]:
        return {"party": party_of(screen.campaign), "last": next(reversed(sessions_of(screen)), None)}

    return Panel("session", "genesys/party.html:session", {SESSION_BOUNDS, TIME}, context, by_role=True)
