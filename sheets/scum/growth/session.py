"""The xp questions, and placing the xp."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet

from campaign.journal.change import Change
from campaign.journal.kinds import Kind
from campaign.people.models import Campaign
from campaign.scum import crew as crews
from campaign.sessions import actions as sessions
from campaign.state.reading import kept, kept_row, list_of
from rules.refusal import Refused
from sheets.scum.models import Answer, Question, Session, Sheet
from sheets.scum.sheet import numbers
from sheets.scum.sheet.lookup import sheets_in_play


@kept_row
def _open(campaign_id: int) -> QuerySet[Session]:
    return Session.objects.filter(campaign=campaign_id, open=True).order_by("id")


@dataclass(frozen=True)
class Questions:
    """Whom a session's end asks, and what they have said: by character, and under None for the crew."""

    session: Session
    asked: set[int | None]
    answers: dict[int | None, Answer]

    @property
    def due(self) -> set[int | None]:
        return self.asked - self.answers.keys()


@kept
def _last_questions(campaign: Campaign) -> Questions | None:
    """They stay open after the last answer, so that an answer which is undone can be given again."""
    session = _open(campaign.id)
    if session is None:
        return None
    away = dict(sheets_in_play(campaign).values_list("pk", "away"))
    listed = set(session.questions.values_list("sheet", flat=True))
    # Release 0.1 kept no list, and asked whoever was there.
    asked = listed & away.keys() if listed else {pk for pk in away if not away[pk]}
    return Questions(session, {None, *asked}, {each.sheet_id: each for each in list_of(session, "answers")})


def questions_out(campaign: Campaign) -> Questions | None:
    questions = _last_questions(campaign)
    return questions if questions and questions.due else None


def end_session(change: Change) -> None:
    crews.crew_of(change.campaign)
    if last := _last_questions(change.campaign):
        if last.due:
            raise Refused("The xp questions are already out. Close them before ending another session.")
        _close(change, last)
    session = change.create(Session(campaign=change.campaign))
    began = sessions.end(change).began
    took_part = sheets_in_play(change.campaign).filter(Q(away=False) | Q(away_since__gte=began))
    for sheet in (None, *took_part):
        change.create(Question(session=session, sheet=sheet))
    change.say(
        "The session ends. Everyone answers their xp questions, and one of you the crew's",
        tone="good",
        kind=Kind.TURN,
    )


def _asking(campaign: Campaign) -> Questions:
    questions = questions_out(campaign)
    if questions is None:
        raise Refused("The xp questions are closed. A GM opens them with End session.")
    return questions


def _close(change: Change, questions: Questions) -> None:
    for given in questions.answers.values():
        change.rely_on(given)
    change.update(questions.session, open=False)


def close(change: Change) -> None:
    _close(change, _asking(change.campaign))
    change.say("The xp questions are closed")


def answer(change: Change, sheet: Sheet | None, xp: int) -> None:
    """For a character or, with none, for the crew."""
    session, name = _asking(change.campaign).session, sheet.name if sheet else "The crew"
    if session.answers.filter(sheet=sheet).exists():
        raise Refused(f"{name} has already answered. Undo that to answer again.")
    change.rely_on(session, "open")
    change.create(Answer(session=session, sheet=sheet, xp=xp))
    change.say(f"{name} earns {xp} xp this session", tone="good")
    change.highlight(Kind.XP, name, xp)
    if sheet:
        change.paid_by(sheet.character.owner_id)
        change.update(sheet, unplaced_xp=sheet.unplaced_xp + xp)
    else:
        crews.move(change, "xp", xp, "")


def place_xp(change: Change, sheet: Sheet, track: str) -> None:
    if not sheet.unplaced_xp:
        raise Refused(f"{sheet.name} has no xp left to place.")
    change.update(sheet, unplaced_xp=sheet.unplaced_xp - 1)
    numbers.mark_xp(change, sheet, track, 1, "", placing=True)
