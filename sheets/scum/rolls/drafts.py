"""Rolls being built. Nothing is paid until one is rolled."""

from typing import Any

from campaign.clocks.models import Clock
from campaign.journal.change import Change
from campaign.people import access
from campaign.scum.crew import crew_of
from campaign.scum.models import StarSystem
from rules.dice import check_pool_size
from rules.refusal import Refused
from rules.scum.action import ActionChoices
from rules.scum.content import CONTENT
from rules.scum.fortune import EngagementChoices, FortuneChoices
from rules.scum.job import Step
from rules.scum.position import Position
from rules.scum.resistance import ResistanceChoices
from sheets.characters.actions import require_in_play
from sheets.characters.rolls import open_draft, save_draft
from sheets.scum.consequences.actions import faced_by, require_waiting
from sheets.scum.downtime.build import DowntimeBuild
from sheets.scum.job.cycle import require_undone
from sheets.scum.models import Activity, Consequence, Draft, Roll, Sheet
from sheets.scum.rolls.action import ActionBuild
from sheets.scum.rolls.base import Build
from sheets.scum.rolls.fortune import EngagementBuild, FortuneBuild
from sheets.scum.rolls.resistance import ResistanceBuild
from sheets.scum.sheet.stress import require_room_for_stress

Type = Draft.Type

_BUILDS: dict[str, type[Build[Any]]] = {
    Type.ACTION: ActionBuild,
    Type.FORTUNE: FortuneBuild,
    Type.ENGAGEMENT: EngagementBuild,
    Type.RESISTANCE: ResistanceBuild,
    Type.DOWNTIME: DowntimeBuild,
}


def build_of(draft: Draft) -> Build[Any]:
    return _BUILDS[draft.type](draft, crew_of(draft.campaign))


def start_roll(
    change: Change,
    sheet: Sheet | None,
    what: str,
    *,
    goal: str = "",
    gather: bool = False,
    potency: bool = False,
) -> Draft:
    """`what` is an action, an attribute to resist with, a system, "quality", "fortune" or "engagement"."""
    crew = crew_of(change.campaign)
    if what in (*crew.systems, "quality"):
        system = crew.systems.get(what)
        trait, rating = (system.name, max(system.dice.value, 0)) if system else ("Crew quality", crew.quality)
        return open_draft(
            change, Draft, FortuneChoices(goal=goal, trait=trait, rating=rating), type=Type.FORTUNE
        )
    if what == Type.ENGAGEMENT:
        access.require_gm(change.seat, "make the engagement roll")
        if crew.job:
            require_undone(crew.job, Step.ENGAGEMENT)
            goal = goal or crew.job.detail
        return open_draft(change, Draft, type=what, choices=EngagementChoices(goal=goal))
    if sheet:
        require_in_play(sheet.character)
    if what == Type.FORTUNE:
        return open_draft(
            change, Draft, type=what, sheet=sheet, choices=FortuneChoices(goal=goal, gather=gather)
        )
    if sheet is None:
        raise Refused("That roll needs a character. Start it from their sheet.")
    if any(attribute.id == what for attribute in CONTENT.attributes):
        return _start_resisting_with(change, sheet, what)
    position = Position(sheet.next_position or Position.RISKY)
    choices = ActionChoices(
        action=CONTENT.action(what).id, goal=goal, gather=gather, position=position, potency=potency
    )
    return open_draft(change, Draft, type=Type.ACTION, sheet=sheet, choices=choices)


def _start_resisting_with(change: Change, sheet: Sheet, attribute: str) -> Draft:
    """It answers the consequence that waits. Among several, the builder asks which."""
    draft = _open_resistance(change, sheet, attribute)
    waiting = faced_by(sheet)
    likely = [each for each in waiting if not each.automatic] or waiting
    if len(likely) == 1:
        set_consequence(change, draft, likely[0])
        choose(change, draft, "attribute", attribute)
    return draft


def start_resisting(change: Change, consequence: Consequence) -> Draft:
    require_waiting(consequence)
    draft = _open_resistance(change, consequence.sheet, consequence.attribute)
    set_consequence(change, draft, consequence)
    return draft


def _open_resistance(change: Change, sheet: Sheet, attribute: str) -> Draft:
    require_room_for_stress(sheet)
    choices = ResistanceChoices(attribute=attribute)
    return open_draft(change, Draft, choices, type=Type.RESISTANCE, sheet=sheet)


def set_consequence(change: Change, draft: Draft, consequence: Consequence | None) -> None:
    """What a resistance roll answers. None is something that nobody has written down."""
    _require_link(draft, "consequence")
    if draft.amends:
        raise Refused("An amendment keeps what was resisted. Undo the roll to resist something else.")
    was = ResistanceChoices.model_validate(draft.choices)
    if consequence:
        require_waiting(consequence)
        choices = consequence.resistance
        if consequence.audience != access.EVERYONE:
            draft.audience = consequence.audience
    else:
        goal = "" if draft.consequence else was.goal
        choices = ResistanceChoices(attribute=was.attribute, goal=goal, unlisted=True)
    draft.consequence = consequence
    draft.keep(choices.model_copy(update={"extra": was.extra, "perks": was.perks}))
    save_draft(change, draft)


def start_amending(change: Change, roll: Roll) -> Draft:
    if roll.group and not roll.group.open:
        raise Refused("A finished group action cannot be amended. Undo it instead.")
    if roll.type == Type.DOWNTIME and not Activity.objects.filter(roll=roll).exists():
        raise Refused("This roll was made before downtime rolls could be amended. Undo it instead.")
    copied = ("type", "sheet", "audience", "assistant", "clock", "price_clock", "group")
    Draft.objects.filter(amends=roll).delete()
    choices = _BUILDS[roll.type].choices_type.model_validate(roll.choices)
    return open_draft(change, Draft, choices, amends=roll, **{name: getattr(roll, name) for name in copied})


def choose(change: Change, draft: Draft, field: str, value: str, *, on: bool | None = None) -> None:
    """Change one choice. Switching on something that cannot be had is refused at once.

    `on` is the state wanted for the ability that `value` names.
    """
    build = build_of(draft)
    choices = build.switch(value, on) if field == "perks" else build.choose(field, value)
    if isinstance(choices, ResistanceChoices) and field in choices.ruling and change.seat.is_gm:
        choices = choices.as_ruled(field)
    draft.keep(choices)
    after = build_of(draft)
    if getattr(choices, field) and field in after.objections:
        raise Refused(after.objections[field])
    if after.pool.value > build.pool.value:
        check_pool_size(after.pool.value)
    save_draft(change, draft)


def require_set_up(draft: Draft, roll_id: int) -> None:
    """The builder showed this set-up, and the roller is counting on it."""
    build = build_of(draft)
    if not (isinstance(build, ActionBuild) and build.opening and build.opening.id == roll_id):
        raise Refused("That set-up has just been used, or is over. Look at the roll again, then roll.")


def _require_link(draft: Draft, name: str) -> None:
    if name not in _BUILDS[draft.type].links:
        raise Refused(f"This type of roll takes no {name.replace('_', ' ')}.")


def set_link(change: Change, draft: Draft, field: str, row: Clock | StarSystem | None) -> None:
    _require_link(draft, field)
    setattr(draft, field, row)
    save_draft(change, draft)


def set_assistant(change: Change, draft: Draft, assistant: Sheet | None) -> None:
    _require_link(draft, "assistant")
    if assistant:
        require_in_play(assistant.character)
        if assistant.pk == draft.sheet_id:
            acting = draft.type == Type.ACTION
            raise Refused(
                "Nobody can assist their own roll. Push instead." if acting else "Choose a crewmate."
            )
        if draft.type == Type.ACTION:
            require_room_for_stress(assistant)
    draft.assistant = assistant
    save_draft(change, draft)


def volunteer(change: Change, draft: Draft, ally: Sheet, *, assisting: bool) -> None:
    """An ally's own tap, which never displaces another ally."""
    if draft.assistant and draft.assistant != ally:
        raise Refused(f"{draft.assistant.name} is already assisting, and only one ally can.")
    set_assistant(change, draft, ally if assisting else None)
