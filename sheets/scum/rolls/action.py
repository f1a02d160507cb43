"""The action roll's bookkeeping."""

from functools import cached_property
from typing import Any

from campaign.journal.change import Change
from campaign.scum.actions import move_gambits
from rules.reasons import Total
from rules.refusal import Refused
from rules.scum.action import ASSIST_STRESS, ActionChoices, ActionRoll, Result, Roller
from rules.scum.consequences import meaning
from rules.scum.content import CONTENT
from rules.scum.harm import SLOTS
from rules.scum.pool import Outcome, Throw
from rules.scum.readings import Readings
from sheets.scum.consequences import actions as consequences
from sheets.scum.consequences.actions import State
from sheets.scum.models import Roll
from sheets.scum.rolls.base import Build, charge_stress
from sheets.scum.rolls.progress import move_ticks, work_on
from sheets.scum.sheet.numbers import mark_xp, set_next_position
from sheets.scum.sheet.stress import mark_stress

_VERDICTS = {
    Outcome.BAD: "Bad outcome",
    Outcome.PARTIAL: "Partial success",
    Outcome.FULL: "Full success",
    Outcome.CRITICAL: "Critical success",
}


class ActionBuild(Build[ActionChoices]):
    choices_type = ActionChoices
    links = ("assistant", "clock", "price_clock")

    @cached_property
    def plan(self) -> ActionRoll:
        draft = self.draft
        gambits = self.crew.gambits + bool(draft.amends and draft.amends.gambit_spent)
        return ActionRoll(
            self.choices, self._roller(), gambits, draft.assistant.name if draft.assistant else ""
        )

    def _roller(self) -> Roller:
        sheet = self.draft.roller
        fine_item = next((item.name for item in sheet.items.all() if item.fine and item.ticked), "")
        if self.draft.amends:  # harm taken since must not count, but a forgotten item may
            then = Roller.model_validate(self.draft.amends.facts)
            return then.choose("fine_item", then.fine_item or fine_item)
        rows = {level: [harm.name for harm in sheet.harms.all() if harm.level == level] for level in SLOTS}
        return Roller(
            rating=sheet.ratings[CONTENT.action(self.choices.action).id],
            harm={level: " and ".join(names) for level, names in rows.items() if names},
            fine_item=fine_item,
            crew_quality=self.crew.quality,
            readings=Readings.following(self.draft.campaign.rulebook),
        )

    @property
    def title(self) -> str:
        return CONTENT.action(self.choices.action).name

    @property
    def pool(self) -> Total:
        return self.plan.pool

    @property
    def objections(self) -> dict[str, str]:
        draft, found = self.draft, self.plan.objections
        if self.choices.bargain and not (self.choices.price or draft.price_clock_id):
            found["price"] = "Write down the bargain's price, or pick a clock for it to tick."
        if draft.roller.trauma_due and self.plan.stress > (draft.amends.stress_due if draft.amends else 0):
            full = f"{draft.roller.name}'s stress is full. Pick a trauma before pushing."
            found |= dict.fromkeys(("push_die", "push_effect", "push_harm"), full)
        return found

    def choose(self, field: str, value: str) -> ActionChoices:
        if field == "action" and self.draft.amends:
            raise Refused("An amendment keeps the action. Undo the roll to use another.")
        if field == "action":
            CONTENT.action(value)
        return super().choose(field, value)

    def settle(self, change: Change, roll: Roll, throw: Throw) -> dict[str, Any]:
        plan, result = self.plan, self.plan.result(throw.outcome)
        self._pay(change, roll)
        self._earn(change, roll, result)
        was = roll.final_effect
        if plan.position != roll.position or throw.outcome in (Outcome.FULL, Outcome.CRITICAL):
            change.update(roll, withdrawn=False)  # it answered a result that no longer stands
        if throw.outcome in (Outcome.FULL, Outcome.CRITICAL):
            for waiting in roll.consequences.filter(state=State.WAITING, automatic=False):
                consequences.dismiss(change, waiting, "No longer faced")
        self._move_position(change, roll, result)
        change.update(
            roll, facts=plan.roller.model_dump(mode="json"), position=plan.position, effect=result.effect
        )
        if roll.final_effect != was or self.draft.clock != roll.clock:
            work_on(change, roll, self.draft.clock, roll.final_effect.ticks)
        effect = plan.effect if throw.outcome is Outcome.BAD else result.effect
        return {
            "verdict": _VERDICTS[throw.outcome],
            "tag": f"{plan.position.capitalize()} · {effect.label.capitalize()}",
            "notes": self._notes(throw.outcome, result),
        }

    def _pay(self, change: Change, roll: Roll) -> None:
        draft, choices = self.draft, self.choices
        charge_stress(change, roll, self.plan.stress, "push")
        if roll.assistant != draft.assistant:
            if roll.assistant:
                mark_stress(change, roll.assistant, -ASSIST_STRESS, "did not assist")
            if draft.assistant:
                mark_stress(change, draft.assistant, ASSIST_STRESS, "assist")
        move_gambits(
            change, self.crew, roll.gambit_spent - choices.gambit, "spent" if choices.gambit else "returned"
        )
        clock = draft.price_clock if choices.bargain else None
        ticks = move_ticks(change, roll.price_clock, roll.price_ticks, clock, choices.price_ticks)
        change.update(
            roll, assistant=draft.assistant, gambit_spent=choices.gambit, price_clock=clock, price_ticks=ticks
        )

    def _earn(self, change: Change, roll: Roll, result: Result) -> None:
        earns, attribute = result.earns_gambit, self.plan.xp_attribute
        move_gambits(
            change, self.crew, earns - roll.gambit_earned, "a risky six" if earns else "not earned after all"
        )
        if attribute != roll.xp_attribute:
            step, why = (1, "desperate roll") if attribute else (-1, "not desperate after all")
            mark_xp(change, roll.roller, attribute or roll.xp_attribute, step, why)
        change.update(roll, gambit_earned=earns, xp_attribute=attribute)

    def _move_position(self, change: Change, roll: Roll, result: Result) -> None:
        sheet = roll.roller
        if not self.draft.amends:  # this roll uses up the position that earlier ones left
            for earlier in sheet.consequences.filter(automatic=True, state=State.WAITING):
                change.update(earlier, state=State.TAKEN)
            set_next_position(change, sheet, None)
        elif not self._reopen_slide(change, roll, result):
            return
        if result.next_position:
            consequences.slide(change, roll, result.next_position)

    def _reopen_slide(self, change: Change, roll: Roll, result: Result) -> bool:
        """Clear an amended roll's slide for a new one, unless it is the same, answered or overtaken."""
        if roll.withdrawn or Roll.objects.filter(sheet=roll.sheet, type=roll.type, id__gt=roll.id).exists():
            return False
        slid = roll.consequences.filter(automatic=True).last()
        if slid is None:
            return True
        if slid.state != State.WAITING or slid.setback.position == result.next_position:
            return False
        change.delete(slid)
        set_next_position(change, roll.roller, None)
        return True

    def _notes(self, outcome: Outcome, result: Result) -> list[str]:
        choices, reasons = self.choices, self.plan.effect_reasons
        notes = [] if outcome is Outcome.FULL else [meaning(self.plan.position, outcome)]
        if moves := reasons.moves + ["critical +1"] * (outcome is Outcome.CRITICAL):
            notes.append(f"Effect moved from {reasons.base.source}: {', '.join(moves)}.")
        if choices.gather:
            notes.append(f"The GM's answer gives {result.effect.answer}. Follow-up questions are allowed.")
        if choices.bargain:
            notes.append(f"Devil's bargain: {choices.price.rstrip('.') or 'a clock ticks'}.")
        return notes


def may_withdraw(roll: Roll, *, sliding: bool) -> bool:
    went_wrong = roll.type == Roll.Type.ACTION and roll.outcome in (Outcome.BAD, Outcome.PARTIAL)
    return went_wrong and not roll.withdrawn and (roll.gave_up or sliding)


def withdraw(change: Change, roll: Roll) -> None:
    """At controlled, give up the attempt and its consequences. At risky, only stop the slide."""
    waiting = list(roll.consequences.filter(state=State.WAITING))
    if not may_withdraw(roll, sliding=any(each.automatic for each in waiting)):
        raise Refused(
            "There is nothing to withdraw from: that takes a 1–5 at controlled, or a sliding position."
        )
    change.keep_to(roll.audience)
    change.say(f"{roll.roller.name} withdraws, to try another way")
    change.update(roll, withdrawn=True)
    for consequence in waiting:
        if roll.gave_up or consequence.automatic:
            consequences.dismiss(change, consequence, "Avoided")
    if roll.gave_up:
        work_on(change, roll, roll.clock, 0)
