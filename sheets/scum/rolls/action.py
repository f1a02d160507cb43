"""The action roll's bookkeeping."""

from functools import cached_property
from typing import Any

from django.db.models import Q, QuerySet

from campaign.journal.change import Change
from campaign.people import access
from campaign.people.models import Campaign
from campaign.scum import crew as crews
from campaign.scum.ship import systems
from campaign.state.reading import kept_row, list_of
from rules.reasons import Total
from rules.refusal import Refused
from rules.scum.action import ASSIST_STRESS, VERDICTS, ActionChoices, ActionRoll, Result, Roller
from rules.scum.consequences import meaning
from rules.scum.content import CONTENT
from rules.scum.harm import penalties
from rules.scum.perks import Does, HeldPerk, Perks
from rules.scum.pool import Outcome, Throw
from rules.scum.position import Position
from rules.scum.readings import Readings
from rules.scum.tracks import Armor
from sheets.characters import calls
from sheets.scum.consequences import actions as consequences
from sheets.scum.consequences.actions import State
from sheets.scum.models import Roll
from sheets.scum.models.crew_abilities import crew_abilities_of
from sheets.scum.rolls.base import Build, charge_stress, move_stress
from sheets.scum.rolls.cards import tag
from sheets.scum.rolls.lifetime import is_overtaken, job_number
from sheets.scum.rolls.progress import move_ticks, work_on
from sheets.scum.sheet.load import mark_armor
from sheets.scum.sheet.lookup import crew_sheets
from sheets.scum.sheet.numbers import mark_xp, set_next_position
from sheets.scum.sheet.stress import mark_stress

OPEN, USED = "open", "used"


@kept_row
def _set_up_for(campaign_id: int, sheet_id: int, job: int) -> QuerySet[Roll]:
    waiting = Roll.objects.filter(campaign=campaign_id, opening=OPEN, audience=access.EVERYONE)
    waiting = waiting.filter(Q(job_number=job) | Q(job_number=None), sheet__character__deleted=False)
    return waiting.exclude(sheet=sheet_id).order_by("id")[:1]


class ActionBuild(Build[ActionChoices]):
    choices_type = ActionChoices
    links = ("assistant", "clock", "price_clock")

    @cached_property
    def plan(self) -> ActionRoll:
        draft, ally = self.draft, self.draft.assistant
        gambits = self.crew.gambits
        if draft.amends and draft.amends.gambit_spent:
            gambits += 1
        lent = crew_abilities_of(draft.campaign).lent_by(ally.pk, "helped") if ally else ()
        return ActionRoll(self.choices, self._roller(), gambits, ally.name if ally else "", lent)

    @cached_property
    def opening(self) -> Roll | None:
        """An ally's set-up that this roll can use."""
        draft = self.draft
        return _set_up_for(draft.campaign_id, draft.sheet_id or 0, job_number(draft.campaign))

    def _roller(self) -> Roller:
        draft, sheet = self.draft, self.draft.roller
        fine_item = next((item.name for item in list_of(sheet, "items") if item.fine and item.ticked), "")
        armor = sheet.armor_boxes(Armor.SPECIAL).value - sheet.special_used
        if draft.amends:  # harm taken since must not count, but a forgotten item may
            then = Roller.model_validate(draft.amends.facts)
            now = {
                "fine_item": then.fine_item or fine_item,
                "special_armor": armor + draft.amends.armor_spent,
            }
            return then.model_copy(update=now)
        crew_abilities, held = crew_abilities_of(draft.campaign), self.held()
        opening = self.opening if self.choices.opening else None
        helped = crew_abilities.lent_by(opening.roller.pk, "helped") if opening else ()
        led = crew_abilities.lent_by(draft.group.leader_id, "led") if draft.group else ()
        return Roller(
            rating=sheet.ratings[CONTENT.action(self.choices.action).id],
            ratings=sheet.ratings,
            harm=penalties(
                ((each.level, each.name) for each in list_of(sheet, "harms") if not each.patched), held
            ),
            fine_item=fine_item,
            crew_quality=self.crew.quality,
            readings=Readings.following(draft.campaign.rulebook),
            held=(*held.held, *helped, *led),
            conditions=tuple(sorted(held.tags)),
            special_armor=armor,
            set_up_by=self.opening.roller.name if self.opening else "",
        )

    @property
    def facts(self) -> dict[str, Any]:
        """A set-up that this roll passed over is the next ally's, and no amendment can claim it."""
        passed_over = not (self.choices.opening or self.draft.amends)
        return self.plan.roller.model_dump(mode="json") | ({"set_up_by": ""} if passed_over else {})

    @property
    def perks(self) -> Perks:
        return self.plan.perks

    @property
    def toggles(self) -> list[HeldPerk]:
        return self.plan.toggles

    @property
    def title(self) -> str:
        return CONTENT.action(self.choices.action).name

    @property
    def pool(self) -> Total:
        return self.plan.pool

    @property
    def objections(self) -> dict[str, str]:
        draft, found = self.draft, self.plan.objections
        if self.choices.bargain and not (self.choices.price or self._price_has_a_clock):
            found["price"] = "Write down the bargain's price, or pick a clock for it to tick."
        if self.choices.sets_up and draft.secret:
            found["sets_up"] = "An ally cannot build on a secret roll. Make it in the open to set them up."
        if draft.group and not draft.group.running:
            found["group"] = "That group action is over. Cancel this roll."
        elif draft.group and not draft.amends and draft.group.rolls.filter(sheet=draft.sheet).exists():
            found["group"] = f"{draft.roller.name} has already rolled with this group."
        if draft.roller.trauma_due and self.plan.stress > (draft.amends.stress_due if draft.amends else 0):
            full = f"{draft.roller.name}'s stress is full. Pick a trauma before pushing."
            found |= dict.fromkeys(("push_die", "push_effect", "push_harm"), full)
        return found

    @property
    def _price_has_a_clock(self) -> bool:
        clock, amended = self.draft.price_clock, self.draft.amends
        return bool(clock and (clock.running or (amended and amended.price_clock_id == clock.id)))

    @property
    def brings_trauma(self) -> bool:
        """Whether its cost marks the last stress box."""
        sheet = self.draft.sheet
        if sheet is None or sheet.trauma_due or self.draft.amends:
            return False
        return sheet.stress + self.plan.stress >= sheet.stress_boxes.value

    def choose(self, field: str, value: str) -> ActionChoices:
        if field == "action" and self.draft.amends:
            raise Refused("An amendment keeps the action. Undo the roll to use another.")
        if field in ("action", "sets_up") and self.draft.group:
            raise Refused("In a group action, everyone rolls the same action towards the same end.")
        if field == "action":
            CONTENT.action(value)
        if field == "system" and value:
            systems.system_of(self.crew, value)
        return super().choose(field, value)

    def settle(self, change: Change, roll: Roll, throw: Throw) -> dict[str, Any]:
        plan, outcome = self.plan, roll.outcome
        result = plan.result(outcome)
        self._pay(change, roll)
        self._use_the_ship(change, roll)
        self._earn(change, roll, result)
        was = roll.ticks_due
        if roll.withdrawn and (plan.position != roll.position or outcome.clean):
            self._cancel_withdrawal(change, roll)
        self._set_up(change, roll)
        if outcome.clean:
            for waiting in roll.consequences.filter(state=State.WAITING, automatic=False):
                consequences.drop(change, waiting, "No longer faced")
        self._move_position(change, roll, result)
        bonus = plan.perks.total(Does.TICKS)
        change.update(roll, position=plan.position, effect=result.effect, bonus_ticks=bonus)
        if roll.in_group:
            change.update(roll, clock=self.draft.clock)
        elif roll.ticks_due != was or self.draft.clock != roll.clock:
            work_on(change, roll, self.draft.clock, roll.ticks_due)
        effect = plan.effect if outcome is Outcome.BAD else roll.effect_left
        return {
            "what": f"{self.title} with the group" if roll.in_group else self.title,
            "verdict": VERDICTS[outcome],
            "tag": tag(plan.position, effect),
            "notes": self._notes(roll, result),
        }

    def _cancel_withdrawal(self, change: Change, roll: Roll) -> None:
        """It answered a result that no longer stands."""
        change.update(roll, withdrawn=False)
        if is_overtaken(change.campaign, roll, roll.roller.pk):
            return
        for slid in roll.consequences.filter(automatic=True, state=State.DISMISSED):
            change.delete(slid)
        if roll.roller.next_position_why == consequences.HELD:
            set_next_position(change, roll.roller, None)

    def _use_the_ship(self, change: Change, roll: Roll) -> None:
        plan, system = self.plan, self.choices.system
        for field, due in (("damage", plan.damage), ("boost", plan.boost)):
            paid = getattr(roll, field)
            if system != roll.system:
                systems.move(change, roll.system, field, -paid, "amended")
                paid = 0
            systems.move(change, system, field, due - paid, f"{roll.roller.name}'s roll")
        change.update(roll, system=system, damage=plan.damage, boost=plan.boost)

    def _set_up(self, change: Change, roll: Roll) -> None:
        if not self.draft.amends and self.opening and self.choices.opening:
            change.update(self.opening, opening=USED)
        if roll.opening != USED:
            opens = self.choices.sets_up and roll.outcome is not Outcome.BAD and not roll.given_up
            change.update(roll, opening=OPEN if opens else "")

    def _pay(self, change: Change, roll: Roll) -> None:
        draft, choices = self.draft, self.choices
        charge_stress(change, roll, self.plan.stress, "push")
        if roll.assistant != draft.assistant:
            if roll.assistant:
                move_stress(change, roll, roll.assistant, -ASSIST_STRESS, "did not assist")
            if draft.assistant:
                mark_stress(change, draft.assistant, ASSIST_STRESS, "assist")
        why = "spent" if choices.gambit else "returned"
        crews.move(change, "gambits", roll.gambit_spent - choices.gambit, why)
        if step := self.plan.spends_armor - roll.armor_spent:
            mark_armor(change, roll.roller, Armor.SPECIAL, max(roll.roller.special_used + step, 0))
            change.update(roll, armor_spent=self.plan.spends_armor)
        clock = draft.price_clock if choices.bargain else None
        ticks = move_ticks(change, roll.price_clock, roll.price_ticks, clock, choices.price_ticks)
        change.update(
            roll, assistant=draft.assistant, gambit_spent=choices.gambit, price_clock=clock, price_ticks=ticks
        )

    def _earn(self, change: Change, roll: Roll, result: Result) -> None:
        earns, attribute = result.earns_gambit and not roll.in_group, self.plan.xp_attribute
        why = f"a {self.plan.position} six" if earns else "not earned after all"
        crews.move(change, "gambits", earns - roll.gambit_earned, why)
        if attribute != roll.xp_attribute:
            step, why = (1, "desperate roll") if attribute else (-1, "not desperate after all")
            mark_xp(change, roll.roller, attribute or roll.xp_attribute, step, why)
        change.update(roll, gambit_earned=earns, xp_attribute=attribute)

    def _move_position(self, change: Change, roll: Roll, result: Result) -> None:
        sheet = roll.roller
        if not self.draft.amends:  # this roll uses up the position that earlier ones left
            if roll.in_group and sheet.next_position not in ("", roll.position):
                change.say(f"{sheet.name} was to start {sheet.next_position}, and takes the group's position")
            consequences.move_on(change, sheet, None)
        elif not self._reopen_slide(change, roll, result):
            return
        if result.next_position and not roll.in_group:
            consequences.slide(change, roll, sheet, result.next_position)

    def _reopen_slide(self, change: Change, roll: Roll, result: Result) -> bool:
        """Clear an amended roll's slide for a new one, unless it is the same, answered or overtaken."""
        if roll.withdrawn or is_overtaken(change.campaign, roll, roll.roller.pk):
            return False
        slid = roll.consequences.filter(automatic=True).last()
        if slid is None:
            return True
        if slid.state != State.WAITING or slid.severity.position == result.next_position:
            return False
        change.delete(slid)
        set_next_position(change, roll.roller, None)
        return True

    def _notes(self, roll: Roll, result: Result) -> list[str]:
        plan, choices, outcome = self.plan, self.choices, roll.outcome
        reasons = plan.effect_reasons
        notes = [] if outcome is Outcome.FULL or roll.in_group else [meaning(plan.position, outcome)]
        if plan.position_reasons:
            notes.append(f"Position bettered by {' and '.join(plan.position_reasons)}.".replace("!.", "!"))
        notes += [f"{each.source}: {each.perk.when}." for each in plan.perks.active(Does.FEAT)]
        if result.effect:
            notes += [f"{each.label} on a clock." for each in plan.perks.active(Does.TICKS)]
        if roll.opening == OPEN:
            notes.append("The next ally to roll this job has +1 effect, or a better position.")
        if moves := reasons.moves + (["critical +1"] if outcome is Outcome.CRITICAL else []):
            notes.append(f"Effect moved from {reasons.base.source}: {', '.join(moves)}.")
        if choices.gather and not roll.in_group:
            notes.append(roll.final_effect.promise)
        if choices.bargain:
            notes.append(f"Devil's bargain: {choices.price.rstrip('.') or 'a clock ticks'}.")
        return notes


def why_not_withdraw(campaign: Campaign, roll: Roll) -> str:
    """Blank while it is on offer: after a 1–5 at controlled, until its price is paid or play moves on."""
    if roll.position != Position.CONTROLLED or roll.outcome.clean or roll.in_group:
        return "There is nothing to withdraw from: that takes a 1–5 at controlled."
    name = roll.roller.name
    if roll.withdrawn:
        return f"{name} has already withdrawn."
    if not roll.roller.character.in_play or is_overtaken(campaign, roll, roll.roller.pk):
        return f"It is too late to withdraw: play has moved on since {name}'s roll."
    if roll.opening == USED:
        return "It is too late to withdraw: an ally has used this set-up."
    if roll.consequences.filter(automatic=False).exclude(state__in=(State.WAITING, State.DISMISSED)).exists():
        return "This roll's consequence has already been answered. Undo that to withdraw."
    return ""


def withdraw(change: Change, roll: Roll) -> None:
    """Give up the attempt and its consequences, and stay controlled."""
    if refusal := why_not_withdraw(change.campaign, roll):
        raise Refused(refusal)
    change.keep_to(roll.audience)
    change.say(f"{roll.roller.name} withdraws, to try another way")
    change.update(roll, withdrawn=True, opening="")
    calls.note_result(change, roll, "withdraws", good=None)
    for consequence in roll.consequences.filter(state=State.WAITING):
        consequences.drop(change, consequence, "Avoided")
    work_on(change, roll, roll.clock, 0)
    rollers = [each.sheet_id for each in (roll.group.rolls.all() if roll.group else [roll])]
    for sheet in crew_sheets(change.campaign):
        if sheet.pk in rollers and not is_overtaken(change.campaign, roll, sheet.pk):
            consequences.hold_controlled(change, sheet)
