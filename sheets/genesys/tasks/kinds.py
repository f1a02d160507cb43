"""Finding a check's task, and landing it."""

from campaign.journal.change import Change
from campaign.journal.kinds import Kind
from rules.genesys.check import CheckChoices
from rules.refusal import Refused
from sheets.characters import calls
from sheets.genesys.models import Check, Draft
from sheets.genesys.scene import Scene, scene_of
from sheets.genesys.tasks import called, crewing, talk
from sheets.genesys.tasks.task import Task

_KINDS: list[type[Task]] = [*called.TASKS, *crewing.TASKS, talk.Talk]
TASKS = {each.id: each for each in _KINDS}


def task_of(setup: Draft | Check, scene: Scene) -> Task | None:
    kind = TASKS.get(setup.choices.get("task", ""))
    return kind(setup, CheckChoices.model_validate(setup.choices), scene) if kind else None


def note_result(change: Change, check: Check, outcome: str = "") -> None:
    net = check.net
    others = ", ".join(
        part for part in str(net).split(", ") if not part.endswith(("left", "failure", "failures"))
    )
    verdict = "passes" if net.passed else "fails"
    result = f"{verdict}: {outcome or others}" if outcome or others else verdict
    calls.note_result(change, check, result, good=net.passed)


def land(change: Change, check: Check) -> None:
    task = task_of(check, scene_of(change.campaign))
    if task is None or check.landing != Check.Landing.OPEN:
        raise Refused("That roll is not waiting to land.")
    change.update(check, landing=Check.Landing.LANDED)
    note_result(change, check, task.land(change, check))


def apply(change: Change, check: Check) -> None:
    """From its card, once nobody wants to change the roll."""
    change.keep_to(check.audience)
    change.paid_by(check.owner_id)
    change.say(f"{check.entry.payload['card']['title']} stands", kind=Kind.OUTCOME)
    land(change, check)
