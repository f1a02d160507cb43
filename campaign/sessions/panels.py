from collections.abc import Iterator

from campaign.journal.kinds import RECAPS
from campaign.live.screens import Panel, Screen, on_page
from campaign.sessions.lookup import numbered, sessions_of
from campaign.sessions.models import SESSIONS
from campaign.sessions.recaps import draw_recap


@on_page("sessions")
def _sessions(screen: Screen, number: int) -> Iterator[Panel]:
    """One session, or with no number the newest, and a list of them all."""
    sessions = sessions_of(screen)
    session = numbered(sessions, number) if number else next(reversed(sessions), None)

    def context() -> dict[str, object]:
        drawn = draw_recap(screen.campaign, session, after=session.recapped) if session else ""
        return {"sessions": sessions, "session": session, "drawn": drawn}

    yield Panel("sessions", "sessions/panels.html:sessions", {SESSIONS, RECAPS}, context, by_role=True)
