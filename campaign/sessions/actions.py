from itertools import pairwise

from campaign.inputs import limits
from campaign.journal.actions import save_text
from campaign.journal.change import Change
from campaign.journal.kinds import Kind
from campaign.sessions.models import GameSession, all_sessions
from campaign.sessions.recaps import draw_recap, merged
from rules.refusal import Refused


def _last(change: Change) -> GameSession | None:
    return next(reversed(all_sessions(change.campaign.id)), None)


def _add(change: Change, number: int, **values: object) -> GameSession:
    """Born deleted, so that undoing this leaves its name and recap in the database."""
    last = _last(change)
    if last:
        change.rely_on(last, "deleted")
    number = max(number, last.number + 1 if last else 1)
    session = change.campaign.game_sessions.create(number=number, deleted=True, **values)
    change.update(session, deleted=False)
    return session


def start(change: Change, after: int | None, number: int = 0) -> None:
    """`after` is the number of the session that the button said this one follows, or 0 for none.

    A `number` counts in the sessions that were played elsewhere.
    """
    last = _last(change)
    newest = last.number if last else 0
    if after is not None and after < newest:
        raise Refused(f"Session {newest} has already begun.")
    if after is not None and after > newest:
        raise Refused(f"Session {after} was undone, so nothing was started. Try again.")
    if 0 < number <= newest:
        raise Refused(f"Session {newest} has already begun, so the next needs a higher number.")
    change.campaign.game.start_session(change, number)


def begin(change: Change, number: int = 0) -> None:
    """`number` is for a game that counts its sessions itself."""
    session = _add(change, number, began=change.campaign.version)
    change.say(f"{session.title} begins", kind=Kind.STORY)


def end(change: Change) -> GameSession:
    """If nobody started this session, it is taken to have begun after the longest lull since the last."""
    session = _last(change)
    if session is None or session.ended:
        entries = change.campaign.entries.filter(version__gte=session.ended if session else 0)
        moments = list(entries.order_by("version").values_list("created", "version"))
        lulls = [(later[0] - earlier[0], later) for earlier, later in pairwise(moments)]
        first = max(lulls)[1] if session and lulls else None
        if first:
            session = _add(change, 0, started=first[0], began=first[1])
        else:
            session = _add(change, 0, began=change.campaign.version if session else 0)
    change.rely_on(session, "deleted")
    change.update(session, ended=change.campaign.version)
    return session


def rename(change: Change, session: GameSession, name: str) -> None:
    change.rely_on(session, "deleted")
    line = f"Session {session.number} is now called {name or 'nothing'}"
    save_text(change, session, "name", name, line=line)


def set_recap(change: Change, session: GameSession, text: str, base: str) -> None:
    change.rely_on(session, "deleted")
    line = f"The recap of session {session.number} is edited"
    save_text(change, session, "recap", text, base=base, line=line)


def take_over_recap(change: Change, session: GameSession) -> None:
    """Put what the journal has gained into the text that a GM edits."""
    more = draw_recap(change.campaign, session, after=session.recapped)
    if session.recapped and not more:
        return
    text = merged(session.recap, more)
    if len(text) > limits.NOTE:
        raise Refused(f"That would take the recap past its limit of {limits.NOTE:,} characters.")
    for bound in all_sessions(change.campaign.id):
        if bound.began in (session.began, session.until):  # the text covers the play between these two starts
            change.rely_on(bound, "deleted")
    change.update(session, recap=text, recapped=change.campaign.version)
    change.say(f"The recap of session {session.number} is brought up to date", kind=Kind.EDIT)
    change.keep_out_of_feed()


def redraw_recap(change: Change, session: GameSession, recapped: int | None) -> None:
    """`recapped` names the text that the button stood under."""
    if recapped and session.recapped not in (recapped, 0):
        raise Refused("This recap has been edited since, so its text stays. Read it, and try again.")
    if change.update(session, recap="", recapped=0):
        change.say(f"The recap of session {session.number} is drawn from the journal again", kind=Kind.EDIT)
