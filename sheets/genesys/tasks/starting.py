"""Opening the builder for a task, and changing what it is aimed at."""

from campaign.journal.change import Change
from campaign.people import access
from rules.genesys.check import CheckChoices
from rules.genesys.entries import Skill
from rules.genesys.social import TALK
from rules.refusal import Refused, refuse_with_first
from sheets.characters.models import Called
from sheets.genesys.checks import drafts, rolling
from sheets.genesys.checks.build import Build, Purpose
from sheets.genesys.models import Check, Draft, Sheet
from sheets.genesys.scene import scene_of
from sheets.genesys.sheet.lookup import hero_of, played_by, require_on_stage, sheet_of
from sheets.genesys.tasks.crewing import CrewAction
from sheets.genesys.tasks.kinds import task_of
from sheets.genesys.tasks.talk import Talk
from sheets.genesys.tasks.task import Task
from sheets.genesys.vehicles import crew


def _trial(change: Change, sheet: Sheet, choices: CheckChoices, **values: object) -> Task:
    draft = Draft(campaign=change.campaign, seat=change.seat, sheet=sheet, purpose=Purpose.TASK, **values)
    draft.keep(choices)
    task = task_of(draft, scene_of(change.campaign))
    assert task
    return task


def answer_call(change: Change, called: Called, skill: str, *, at_once: bool) -> None:
    sheet, call = sheet_of(change.campaign, called.character_id), called.call
    require_on_stage(sheet)
    choices = CheckChoices.model_validate(call.choices | {"skill": skill, "goal": ""})
    values = {"called": called, "clock": call.clock}
    if not at_once:
        drafts.start_check(change, sheet, choices, purpose=Purpose.TASK, **values)
        return
    draft = _trial(change, sheet, choices, for_gm=sheet.character.npc, **values).setup
    assert isinstance(draft, Draft)
    rolling.roll_draft(change, draft)


def is_talk(change: Change, sheet: Sheet, skill: str) -> bool:
    scene = scene_of(change.campaign)
    rolled = scene.catalogue.find(Skill, skill)
    return bool(scene.talking and scene.talking.fighter(sheet.pk) and rolled and rolled.group == "social")


def start_talk(change: Change, sheet: Sheet, choices: CheckChoices) -> None:
    """At whoever they last talked to."""
    choices = choices.choose("task", TALK)
    candidates = _trial(change, sheet, choices).candidates
    last = Check.objects.filter(sheet=sheet, purpose=Purpose.TASK).values_list("opponent", flat=True).last()
    target = next(iter(sorted(candidates, key=lambda each: each.pk != last)), None)
    choices = choices if target else choices.choose("crowd", 2)
    drafts.start_check(change, sheet, choices, purpose=Purpose.TASK, opponent=target)


def hands_for(change: Change, vehicle: Sheet, action: type[CrewAction]) -> list[Sheet]:
    """Those whom this seat could have do it, the likeliest first."""
    if action.by_the_pilot:
        return [crew.pilot_for(change.seat, vehicle)]
    hands = crew.hands_of(change.seat, vehicle)
    if action.is_a_repair and not vehicle.character.npc:
        ashore = crew.could_board(vehicle) if change.seat.is_gm else played_by(change.seat)
        hands += [each for each in ashore if each not in hands]
    return hands or [crew.hand_for(change.seat, vehicle)]


def start_action(change: Change, vehicle: Sheet, action: type[CrewAction], subject: int = 0) -> None:
    """With the best of its skills, and at the likeliest other vehicle."""
    sheet, choices = hands_for(change, vehicle, action)[0], CheckChoices(task=action.id, subject=subject)
    trial = _trial(change, sheet, choices, vehicle=vehicle)
    target = next(iter(trial.candidates), None)
    if target:
        require_on_stage(vehicle)
    choices = choices.choose("skill", max(trial.skills, key=hero_of(sheet).ranks_in))
    refuse_with_first(_trial(change, sheet, choices, vehicle=vehicle, opponent=target).faults)
    drafts.start_check(change, sheet, choices, purpose=Purpose.TASK, vehicle=vehicle, opponent=target)


def _task(draft: Draft) -> Task:
    task = Build.now(draft).task
    if task is None:
        raise Refused("That check has nobody to aim at.")
    return task


def aim(change: Change, draft: Draft, who: int | None) -> None:
    task = _task(draft)
    target = next((each for each in task.candidates if each.pk == who), None)
    if target is None and (who or not isinstance(task, Talk)):
        raise Refused("It cannot be made against them.")
    choices = drafts.at_another_target(task.choices).choose("motives", {})
    if target and not hero_of(target).grouped:
        choices = choices.choose("crowd", 0)
    drafts.alter(change, draft, choices, strict=False, opponent=target)


def _talk(draft: Draft) -> Talk:
    task = _task(draft)
    if not isinstance(task, Talk):
        raise Refused("That check is not part of a social encounter.")
    return task


def set_crowd(change: Change, draft: Draft, difficulty: int) -> None:
    """A group of minions can be the crowd. Anyone else has to be won over against their own skill."""
    talk = _talk(draft)
    choices, target = talk.choices.choose("crowd", difficulty), talk.target
    if difficulty and target and not hero_of(target).grouped:
        choices, target = drafts.at_another_target(choices).choose("motives", {}), None
    drafts.alter(change, draft, choices, strict=False, opponent=target)


def make_plain(change: Change, draft: Draft) -> None:
    """A social check that deals no strain."""
    plain = _talk(draft).choices.model_copy(update={"task": "", "crowd": 0, "motives": {}})
    drafts.alter(change, draft, plain, strict=False, purpose=Purpose.PLAIN, opponent=None)


def play_on(change: Change, draft: Draft, which: str, way: int) -> None:
    """Only a GM can say that someone has stumbled on a motivation that is not known."""
    talk = _talk(draft)
    if which not in talk.motives(for_gm=change.seat.is_gm):
        raise access.Missing("That motivation of theirs has not been learned.")
    motives = {key: each for key, each in (talk.choices.motives | {which: way}).items() if each}
    drafts.alter(change, draft, talk.choices.choose("motives", motives), strict=False)


def set_hand(change: Change, draft: Draft, who: int) -> None:
    """Another of a vehicle's crew makes the check."""
    if draft.vehicle is None or draft.follows_id:
        raise Refused("That check is not one that a vehicle's crew could share.")
    sheet = next((each for each in crew.hands_of(change.seat, draft.vehicle) if each.pk == who), None)
    if sheet is None:
        raise Refused(f"They are not at one of {draft.vehicle.subject.whose} stations, or are not yours.")
    choices = CheckChoices.model_validate(draft.choices | {"switches": {}, "points": {}})
    drafts.alter(change, draft, choices, strict=False, sheet=sheet, helper=None)
