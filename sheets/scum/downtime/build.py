"""The six activities that are rolled."""

from copy import copy
from fractions import Fraction
from functools import cached_property
from typing import Any

from django.db.models import QuerySet

from campaign.clocks.actions import add_clock
from campaign.clocks.models import Clock
from campaign.inputs import limits
from campaign.journal.change import Change
from campaign.scum.galaxy.heat import add_heat
from campaign.scum.models import Asset, Crew
from campaign.state.reading import kept_rows
from rules.dice import MAX_POOL
from rules.reasons import Total, counted
from rules.refusal import Refused
from rules.scum import downtime
from rules.scum.content import CONTENT
from rules.scum.downtime import DowntimeChoices
from rules.scum.job import CYCLE
from rules.scum.perks import Does, HeldPerk, Perks
from rules.scum.pool import Outcome, Throw
from rules.scum.pool import throw as throw_pool
from rules.values import Frozen
from sheets.scum import money
from sheets.scum.downtime import results
from sheets.scum.downtime.ledger import Ledger, take_up
from sheets.scum.models import Activity, Draft, Roll
from sheets.scum.rolls.base import Build
from sheets.scum.sheet.harm import clear_harm
from sheets.scum.sheet.stress import mark_stress

_MAKING = ("acquire", "craft")
_SLOTS = (Does.ACTIVITY, Does.CREW_ACTIVITY)


class StateAtRoll(Frozen):
    """How things stood when the dice fell, which is what an amendment goes by."""

    ratings: dict[str, int]
    quality: int
    stress: int
    slot: tuple[str, str]


@kept_rows
def _activity_of(roll: Roll) -> QuerySet[Activity]:
    return Activity.objects.filter(roll=roll)


class DowntimeBuild(Build[DowntimeChoices]):
    """The draft's assistant is the crewmate who treats a patient."""

    choices_type = DowntimeChoices
    links = ("assistant", "clock", "star")

    def __init__(self, draft: Draft, crew: Crew) -> None:
        super().__init__(draft, crew)
        self._earlier = copy(draft.amends)  # the roll, before an amendment rewrites it

    @cached_property
    def _then(self) -> StateAtRoll:
        if self._earlier:
            return StateAtRoll.model_validate(self._earlier.facts["standing"])
        sheet = self.draft.roller
        slots = self._ledger.slots(sheet) if self._ledger else downtime.Slots(self.held())
        slot = slots.next(self.choices.activity, self.choices.perks)
        return StateAtRoll(ratings=sheet.ratings, quality=self.crew.quality, stress=sheet.stress, slot=slot)

    @property
    def facts(self) -> dict[str, Any]:
        return super().facts | {"standing": self._then.model_dump(mode="json")}

    @property
    def title(self) -> str:
        return CYCLE.activity(self.choices.activity).name

    @property
    def perks(self) -> Perks:
        return self.choices.reading(self.held())

    @property
    def toggles(self) -> list[HeldPerk]:
        reads = (each for each in self.choices.reads if not (self._earlier and each in _SLOTS))
        return [each for each in self.perks.offered(*reads) if not each.perk.price]

    @property
    def pool(self) -> Total:
        doctor = self.draft.assistant
        treated = (doctor.name, doctor.doctor) if doctor else None
        return self.choices.pool(self._then.ratings, self._then.quality, self.held(), treated)

    @cached_property
    def _ledger(self) -> Ledger | None:
        job = self.crew.job
        return Ledger(job) if job and job.in_downtime else None

    @property
    def slot(self) -> tuple[str, str]:
        """What pays for it, and the same in words."""
        return self._then.slot

    @property
    def gains(self) -> dict[str, str]:
        """What each result would bring, to label its odds."""
        no_clock = self.choices.activity == "lay-low" and not (self.draft.star and self.draft.star.wanted)
        if self.choices.activity == "vice" or no_clock:
            return dict(zip(Outcome, ("1–3:", "4–5:", "6:", "Two 6s:"), strict=True))
        if self.choices.activity in _MAKING:
            qualities = {
                each: downtime.quality(self.crew.quality, each, self.perks).value for each in Outcome
            }
            return {each: f"Quality {quality}:".replace("-", "−") for each, quality in qualities.items()}
        return {each: f"{counted(downtime.progress(each.step, self.perks), 'tick')}:" for each in Outcome}

    @property
    def chance_of_excess(self) -> Fraction:
        return downtime.chance_of_excess(min(self.pool.value, MAX_POOL), self.draft.roller.stress, self.perks)

    @property
    def objections(self) -> dict[str, str]:
        draft, goal, kind = self.draft, self.choices.goal, self.choices.activity
        if self._earlier:
            moved = draft.clock_id or draft.star_id
            found = {"target": "To work on something else, undo the roll instead."} if moved else {}
        elif self._ledger is None:
            return {"activity": "Downtime is over."}
        else:
            found = self._against_taking_it_up(self._ledger)
        if not goal and (kind in _MAKING or (kind == "project" and not (draft.clock or self._earlier))):
            found["name"] = "Name the project, or pick its clock." if kind == "project" else "Say what it is."
        if len(goal) > limits.NAME:
            found["name"] = f"Keep its name to {limits.NAME} characters."
        return found

    def _against_taking_it_up(self, ledger: Ledger) -> dict[str, str]:
        draft, choices, sheet = self.draft, self.choices, self.draft.roller
        kind, found = choices.activity, {}
        if objection := ledger.lateness(sheet, choices.turn, kind) or ledger.objection(sheet, kind):
            found["activity"] = objection
        if self.slot[0] == downtime.BOUGHT:
            owner, cred = (
                (sheet.name, sheet.cred) if choices.purse == "pocket" else ("the ship", self.crew.cred)
            )
            if lack := money.lack(owner, cred, 1, "an extra activity"):
                found["cred"] = lack
        if kind == "project" and draft.clock and draft.clock.filled >= draft.clock.segments:
            found["full"] = "That clock is already full."
        if kind == "project" and draft.clock and (draft.clock.archived or draft.clock.deleted):
            found["gone"] = "That clock is no longer in play."
        if kind == "recover" and draft.assistant and draft.assistant.away:
            found["doctor"] = f"{draft.assistant.name} is away. Choose another doctor."
        if kind == "lay-low" and (draft.star is None or draft.star.deleted or draft.star.secret):
            found["star"] = f"Pick a known system other than {self.crew.location.name}, where the crew is."
        elif kind == "lay-low" and draft.star_id == self.crew.location_id:
            found["star"] = f"The crew cannot lay low from {self.crew.location.name} while it is there."
        return found

    def choose(self, field: str, value: str) -> DowntimeChoices:
        if field in ("activity", "turn") or (field == "action" and not self.choices.action):
            raise Refused("This activity decides what is rolled.")
        if self._earlier and field in ("segments", "purse"):
            raise Refused("That was settled when the dice fell. Undo the roll to change it.")
        if field == "action":
            CONTENT.action(value)
            if self.choices.activity == "craft" and value not in downtime.CRAFTS:
                raise Refused("Crafting takes Rig or Hack.")
        return super().choose(field, value)

    def settle(self, change: Change, roll: Roll, throw: Throw) -> dict[str, Any]:
        _, paid_with = self.slot
        change.update(roll, assistant=self.draft.assistant)
        if self._earlier:
            activity = _activity_of(roll)[0]
            self._amend(change, activity, self._earlier, roll.outcome, throw)
        else:
            activity = self._take_up(change, roll, throw)
        card = self._card(activity, roll.outcome, throw)
        return {"tag": "Downtime", **card, "notes": [*card["notes"], f"Took {paid_with}."]}

    def _take_up(self, change: Change, roll: Roll, throw: Throw) -> Activity:
        sheet, choices, outcome = roll.roller, self.choices, roll.outcome
        purse: money.Purse = sheet if choices.purse == "pocket" else "ship"
        asset = self._new_asset(change, outcome) if choices.activity in _MAKING else None
        activity = take_up(
            change, sheet, choices.activity, purse, choices.perks, step=outcome.step, asset=asset, roll=roll
        )
        if choices.activity == "vice":
            self._indulge(change, activity, throw, was_overdone=False)
        elif asset:
            several = f" ×{asset.count}" if asset.count > 1 else ""
            change.say(f"The crew gains {asset.name}{several}, of quality {asset.quality}", tone="good")
        else:
            self._work(change, activity, outcome)
        return activity

    def _indulge(self, change: Change, activity: Activity, throw: Throw, *, was_overdone: bool) -> None:
        sheet, vice = activity.sheet, downtime.indulge(throw.kept, self._then.stress, self.perks)
        if vice.overdone != was_overdone:
            results.set_overdone(change, activity, overdone=vice.overdone)
        mark_stress(change, sheet, activity.marked - vice.cleared, "amended" if self._earlier else "vice")
        change.update(activity, marked=vice.cleared, detail=f"cleared {vice.cleared}")

    def _new_asset(self, change: Change, outcome: Outcome) -> Asset:
        quality, name = downtime.quality(self._then.quality, outcome, self.perks), self.draft.roller.name
        limits.check_list(self.crew.assets.filter(gone=False).count())
        origin = f"{'Crafted' if self.choices.activity == 'craft' else 'Acquired'} by {name}"
        asset = Asset(crew=self.crew, name=self.choices.goal, quality=quality.value, origin=origin)
        asset.count = downtime.assets(self.perks)
        return change.create(asset)

    def _work(self, change: Change, activity: Activity, outcome: Outcome) -> None:
        draft, choices = self.draft, self.choices
        if activity.kind == "project":
            new = (choices.goal, choices.segments, Clock.Kind.PROJECT)
            change.update(activity, clock=draft.clock or add_clock(change, *new, secret=False))
        elif activity.kind == "lay-low" and draft.star:
            change.rely_on(draft.star, "deleted", "audience")
            change.update(activity, star=draft.star, detail=draft.star.name)
            add_heat(change, draft.star, -downtime.LAY_LOW_HEAT, "lying low")
        else:
            clear_harm(change, activity.sheet, up_to=1)
        results.make_progress(change, activity, downtime.progress(outcome.step, self.perks))

    def _amend(self, change: Change, activity: Activity, was: Roll, outcome: Outcome, throw: Throw) -> None:
        """Move what the activity did by the difference between the two results."""
        choices = DowntimeChoices.model_validate(was.choices)
        perks, raised = choices.reading(self.held()), (activity.step or 0) - was.outcome.step
        change.update(activity, step=outcome.step + raised)
        if raised and outcome != was.outcome:
            return  # the raise relied on the result, so the amendment is about to be refused
        if activity.kind == "vice":
            kept = throw_pool(was.size, change.dice, tuple(was.faces)).kept
            vice = downtime.indulge(kept, self._then.stress, perks)
            self._indulge(change, activity, throw, was_overdone=vice.overdone)
        elif asset := activity.asset:
            before = downtime.quality(self._then.quality, was.outcome, perks).value
            after = downtime.quality(self._then.quality, outcome, self.perks).value
            count = max(asset.count + downtime.assets(self.perks) - downtime.assets(perks), 1)
            name = asset.name if self.choices.goal == choices.goal else self.choices.goal
            if change.update(asset, name=name, quality=asset.quality + after - before, count=count):
                change.say(
                    f"The crew has {name}{f' ×{count}' if count > 1 else ''}, of quality {asset.quality}"
                )
        else:
            before = downtime.progress(was.outcome.step + raised, perks)
            results.amend_progress(
                change, activity, before, downtime.progress(outcome.step + raised, self.perks)
            )

    def _card(self, activity: Activity, outcome: Outcome, throw: Throw) -> dict[str, Any]:
        if activity.kind == "vice":
            return self._vice_card(throw)
        if activity.asset:
            quality = downtime.quality(self._then.quality, outcome, self.perks)
            return {"verdict": f"Quality {quality.value}".replace("-", "−"), "notes": [f"{quality}."]}
        if activity.star and results.had_no_clock(activity):
            note = f"{activity.star.name} has no wanted level, so there is no clock to tick."
            return {"verdict": "Lies low", "outcome": Outcome.FULL, "notes": [note]}
        ticks = downtime.progress(outcome.step, self.perks)
        notes = [f"{each.label}." for each in self.perks.active(Does.TICKS)]
        if activity.marked < ticks:
            notes.append(f"The clock had room for {activity.marked}.")
        return {"verdict": counted(ticks, "tick"), "notes": notes}

    def _vice_card(self, throw: Throw) -> dict[str, Any]:
        perks, stress = self.perks, self._then.stress
        vice = downtime.indulge(throw.kept, stress, perks)
        notes = [f"{each.label}." for each in perks.active(Does.RELIEF, Does.TEMPERANCE)]
        if vice.die != throw.kept:
            notes.append(f"{perks.source(Does.STEER)} moves the {throw.kept} to a {vice.die}.")
        if vice.overdone:
            notes.append(f"A {vice.die} is more than the {stress} stress that there was.")
        verdict = "Overindulges" if vice.overdone else f"Clear {vice.cleared} stress"
        return {"verdict": verdict, "outcome": Outcome.BAD if vice.overdone else Outcome.FULL, "notes": notes}
