from collections.abc import Iterator

from campaign.journal.topics import NOTE_LINKS, RECAPS
from campaign.live.screens import Panel, Screen, on_page
from campaign.sessions.lookup import numbered, sessions_of
from campaign.sessions.models import SESSIONS
from campaign.sessions.recaps import Highlights


@on_page("sessions", slow=True)
def _sessions(screen: Screen, number: int) -> Iterator[Panel]:
    """One session, or with no number the newest, and a list of them all."""
    sessions = sessions_of(screen)
    session = numbered(sessions, number) if number else next(reversed(sessions), None)

    def context() -> dict[str, object]:
        drawn, withdrawn = "", []
        if session:
            highlights = Highlights(screen.campaign, session)
            drawn = highlights.draw(session, after=session.recapped)
            withdrawn = highlights.withdrawn_from(session) if screen.seat.is_gm else []
        return {"sessions": sessions, "session": session, "drawn": drawn, "withdrawn": withdrawn}

    topics = {SESSIONS, RECAPS, NOTE_LINKS, "clocks"}
    yield Panel("sessions", "sessions/panels.html:sessions", topics, context, by_role=True)
