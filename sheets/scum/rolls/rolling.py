"""Rolling what has been built."""

from contextlib import nullcontext

from campaign.journal.amending import amending
from campaign.journal.change import Change
from rules.dice import ScriptedDice
from rules.reasons import counted
from rules.refusal import Refused, refuse_with_first
from rules.scum import pool
from rules.scum.fortune import FortuneChoices, floored
from rules.scum.perks import Does
from rules.scum.pool import Outcome
from sheets.characters import calls
from sheets.characters.actions import require_in_play
from sheets.characters.rolls import close_draft, make_public
from sheets.scum.models import Draft, Roll
from sheets.scum.rolls.drafts import build_of
from sheets.scum.rolls.lifetime import job_number


def roll_draft(change: Change, draft: Draft, typed: str = "", retyped: str = "") -> Roll:
    """Roll on the server, or take the faces `typed` from real dice, and do the bookkeeping.

    An amendment keeps the roll's faces, unless they were real dice and are `retyped`.
    """
    make_public(draft)
    with amending(change, draft.amends.entry) if draft.amends else nullcontext():
        return _roll(change, draft, typed, retyped)


def _kept_faces(change: Change, roll: Roll, retyped: str) -> tuple[int, ...]:
    was = tuple(roll.faces)
    faces = pool.read_faces(retyped, len(was)) if retyped else was
    if faces != was:
        if not roll.typed:
            raise Refused("The server rolled these dice, so they stand. Only real dice can be retyped.")
        change.say(f"Real dice retyped: {', '.join(map(str, was))} → {', '.join(map(str, faces))}")
    return faces


def _roll(change: Change, draft: Draft, typed: str, retyped: str) -> Roll:
    build = build_of(draft)
    for sheet in () if draft.amends else filter(None, (draft.sheet, draft.assistant)):
        require_in_play(sheet.character)
    if draft.called and (fault := calls.lapsed(draft.called)):
        raise Refused(fault)
    refuse_with_first(build.objections.values())
    pool_text, size = str(build.pool), build.pool.value  # read now, since the result may change the sheet
    already = _kept_faces(change, draft.amends, retyped) if draft.amends else ()
    needed = max(pool.dice_to_roll(size) - len(already), 0)
    dice = ScriptedDice(pool.read_faces(typed, needed)) if typed else change.dice
    throw = pool.throw(size, dice, already)

    faces = [*throw.faces, *already[len(throw.faces) :]]
    result = floored(throw.outcome, build.perks)
    values = {"entry": change.entry, "choices": draft.choices, "size": size, "faces": faces}
    values |= {"result": result, "facts": build.facts}
    if roll := draft.amends:
        change.update(roll, typed=roll.typed or bool(typed), **values)
    else:
        roll = _new_roll(change, draft, typed=bool(typed), **values)
    if draft.sheet:
        change.paid_by(draft.sheet.character.owner_id)
    card = build.settle(change, roll, throw)
    if aside := faces[len(throw.faces) :]:
        card["notes"].append(f"{counted(len(aside), 'die', 'dice')} set aside: {', '.join(map(str, aside))}.")
    if result is not throw.outcome:
        card["notes"].append(f"{build.perks.source(Does.FLOOR)} makes it count as a 4–5.")
    name = draft.sheet.name if draft.sheet else draft.seat.name
    usual = {
        "title": f"{name}'s {'amended ' if draft.amends else ''}{build.title} roll",
        "name": name,
        "what": build.title,
        "goal": build.choices.goal,
        "faces": throw.faces,
        "counting": throw.counting,
        "outcome": result,
        "pool": f"{pool_text}{'; no dice, so the lower of two' if size <= 0 else ''}",
        "typed": roll.typed,
        "amended": draft.amends is not None,
    }
    change.show(build.card, usual | card)
    change.keep_to(draft.audience)
    good = result.clean or (None if result is not Outcome.BAD else False)
    calls.note_result(change, roll, f"{build.title}: {card['verdict'].lower()}", good=good)
    close_draft(change, draft)
    calls.close_drafts(change, Draft, draft.called)
    return roll


def _new_roll(change: Change, draft: Draft, **values: object) -> Roll:
    roll = Roll(campaign=change.campaign, seat=draft.seat, **values)
    roll.type, roll.sheet, roll.audience, roll.group = draft.type, draft.sheet, draft.audience, draft.group
    roll.job_number, roll.called = job_number(change.campaign), draft.called
    return change.create(roll)


def roll_typed_pool(change: Change, text: str, audience: str) -> None:
    """A fortune roll from the chat: "3d", or "3d how bad is the storm?"."""
    dice, _, goal = text.partition(" ")
    size = pool.read_pool(dice)
    draft = Draft(campaign=change.campaign, seat=change.seat, type=Draft.Type.FORTUNE, audience=audience)
    draft.keep(FortuneChoices(trait="Dice", rating=max(size, 0), goal=goal))
    roll_draft(change, draft)
