"""Calling for a roll, in any game: who is asked, their prompts, and the card that gathers the results."""

from collections.abc import Iterator, Mapping, Sequence

from django.db.models import QuerySet

from campaign.clocks.models import Clock
from campaign.journal.change import Change
from campaign.journal.kinds import Kind
from campaign.live.screens import Panel, Screen
from campaign.people import access
from campaign.people.models import Seat
from campaign.state.reading import kept_rows, list_of
from rules.refusal import Refused
from rules.values import Frozen
from sheets.characters.models import CALLS, ROSTER, Call, Called, Character
from sheets.characters.rolls import BaseRoll, close_draft

MOST_OPEN = 10
MOST_CALLED = 60


@kept_rows
def open_calls(campaign_id: int) -> QuerySet[Call]:
    return Call.objects.filter(campaign=campaign_id, open=True)


def waiting_in(call: Call) -> list[Called]:
    return [each for each in list_of(call, "called") if each.waiting]


def waiting_for(seat: Seat) -> Iterator[str]:
    for call in open_calls(seat.campaign_id):
        for each in waiting_in(call):
            if each.character.owner_id == seat.id:
                yield f"A roll is asked of {each.character.name}"


def _answered(campaign_id: int) -> list[Call]:
    return [each for each in open_calls(campaign_id) if not waiting_in(each)]


def make_call(
    change: Change,
    title: str,
    characters: Sequence[Character],
    ways: Mapping[str, str],
    choices: Frozen,
    clock: Clock | None = None,
) -> None:
    """It takes the place of any that has been answered. The last few stay open, in case a roll is undone."""
    if not 0 < len(characters) <= MOST_CALLED:
        raise Refused(f"Tick from 1 to {MOST_CALLED} characters to call on.")
    for earlier in _answered(change.campaign.id)[:-MOST_OPEN]:
        change.update(earlier, open=False)
    if (
        change.seat.is_gm
        and sum(bool(waiting_in(each)) for each in open_calls(change.campaign.id)) >= MOST_OPEN
    ):
        raise Refused(f"{MOST_OPEN} calls are still waiting for rolls. Close one first.")
    call = Call(
        campaign=change.campaign, title=title, ways=[list(each) for each in ways.items()], clock=clock
    )
    call.choices = choices.stored()
    change.create(call)
    for character in characters:
        change.create(Called(call=call, character=character))
    names = ", ".join(each.name for each in characters)
    change.say(f"A roll is called for. {title}, from {names}", kind=Kind.TURN)


def close(change: Change, call: Call) -> None:
    unanswered = ", ".join(each.character.name for each in waiting_in(call))
    for each in (call, *_answered(change.campaign.id)):
        change.update(each, open=False)
    change.say(
        f"The call is closed: {call.title}" + (f", with no roll from {unanswered}" if unanswered else "")
    )


def close_all(change: Change) -> None:
    for call in open_calls(change.campaign.id):
        if waiting_in(call):
            close(change, call)
        else:
            change.update(call, open=False)


def lapsed(called: Called) -> str:
    """Why it can no longer be answered, or blank."""
    if called.result:
        return f"{called.character.name} has already rolled for that call."
    return "" if called.call.open else "That call for a roll has been closed."


def note_result(change: Change, roll: BaseRoll, result: str, *, good: bool | None) -> None:
    """The card is everyone's, so it does not say how a secret roll went."""
    if called := roll.called:
        change.rely_on(called.call, "open")
        tone = "" if good is None or roll.secret else "good" if good else "bad"
        change.update(called, result="rolled in secret" if roll.secret else result, tone=tone)


def close_drafts(change: Change, model: type[BaseRoll], called: Called | None) -> None:
    """A player and the GM may each have had the builder open."""
    for draft in model._default_manager.filter(called=called) if called else ():
        close_draft(change, draft)


def calls_panel(screen: Screen) -> Panel:
    opened = open_calls(screen.campaign.id)
    calls = [each for each in opened if each == opened[-1] or waiting_in(each)]

    def context() -> dict[str, object]:
        def own(call: Call) -> list[Called]:
            return [
                each for each in waiting_in(call) if access.may_act_for(screen.seat, each.character.owner_id)
            ]

        return {"calls": [(call, own(call)) for call in calls]}

    return Panel("calls", "characters/calls.html:calls", {CALLS, ROSTER}, context, by_role=not calls)
