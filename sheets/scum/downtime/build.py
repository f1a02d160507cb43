"""The six activities that are rolled."""

from fractions import Fraction
from functools import cached_property
from typing import Any

from campaign import limits
from campaign.clocks.actions import add_clock
from campaign.clocks.models import Clock
from campaign.journal.change import Change
from campaign.scum.galaxy.heat import add_heat
from campaign.scum.models import Asset
from rules.dice import MAX_POOL
from rules.reasons import Total, counted
from rules.refusal import Refused
from rules.scum import downtime
from rules.scum.content import CONTENT
from rules.scum.downtime import DowntimeChoices
from rules.scum.job import CYCLE
from rules.scum.perks import Does, Held, Perks
from rules.scum.pool import Outcome, Throw
from sheets.scum import money
from sheets.scum.downtime.ledger import Ledger, take_up
from sheets.scum.downtime.results import make_progress
from sheets.scum.models import Activity, Roll
from sheets.scum.rolls.base import Build
from sheets.scum.sheet.harm import clear_harm
from sheets.scum.sheet.stress import mark_stress


class DowntimeBuild(Build[DowntimeChoices]):
    """The draft's assistant is the crewmate who treats a patient."""

    choices_type = DowntimeChoices
    links = ("assistant", "clock", "star")
    card = "scum-dice"

    @property
    def title(self) -> str:
        return CYCLE.activity(self.choices.activity).name

    @property
    def perks(self) -> Perks:
        return self.choices.reading(self.held())

    @property
    def toggles(self) -> list[Held]:
        return [each for each in self.perks.offered(*self.choices.reads) if not each.perk.price]

    @property
    def pool(self) -> Total:
        doctor = self.draft.assistant
        treated = (doctor.name, doctor.doctor) if doctor else None
        return self.choices.pool(self.draft.roller.ratings, self.crew.quality, self.held(), treated)

    @cached_property
    def _ledger(self) -> Ledger | None:
        job = self.crew.job
        return Ledger(job) if job and job.in_downtime else None

    @property
    def slot(self) -> tuple[str, str]:
        """What pays for it, and the same in words."""
        slots = self._ledger.slots(self.draft.roller) if self._ledger else downtime.Slots(self.held())
        return slots.next(self.choices.activity, self.choices.perks)

    @property
    def gains(self) -> dict[str, str]:
        """What each result would bring, to label its odds."""
        if self.choices.activity == "vice":
            return dict(zip(Outcome, ("1–3:", "4–5:", "6:", "Two 6s:"), strict=True))
        if self.choices.activity in ("acquire", "craft"):
            qualities = {
                each: downtime.quality(self.crew.quality, each, self.perks).value for each in Outcome
            }
            return {each: f"Quality {quality}:".replace("-", "−") for each, quality in qualities.items()}
        return {each: f"{counted(self._ticks(each), 'tick')}:" for each in Outcome}

    def _ticks(self, outcome: Outcome) -> int:
        return max(downtime.ticks(outcome.step) + self.perks.total(Does.TICKS), 0)

    @property
    def chance_of_excess(self) -> Fraction:
        return downtime.chance_of_excess(min(self.pool.value, MAX_POOL), self.draft.roller.stress, self.perks)

    @property
    def objections(self) -> dict[str, str]:
        draft, choices, sheet = self.draft, self.choices, self.draft.roller
        kind, found = choices.activity, {}
        if self._ledger is None:
            return {"activity": "Downtime is over."}
        if objection := self._ledger.objection(sheet, kind):
            found["activity"] = objection
        if self.slot[0] == downtime.BOUGHT:
            owner, cred = (
                (sheet.name, sheet.cred) if choices.purse == "pocket" else ("the ship", self.crew.cred)
            )
            if lack := money.lack(owner, cred, 1, "an extra activity"):
                found["cred"] = lack
        if not choices.goal and (kind in ("acquire", "craft") or (kind == "project" and not draft.clock)):
            found["name"] = "Name the project, or pick its clock." if kind == "project" else "Say what it is."
        if len(choices.goal) > limits.NAME:
            found["name"] = f"Keep its name to {limits.NAME} characters."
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
        if field == "activity" or (field == "action" and not self.choices.action):
            raise Refused("This activity decides what is rolled.")
        if field == "action":
            CONTENT.action(value)
            if self.choices.activity == "craft" and value not in downtime.CRAFTS:
                raise Refused("Crafting takes Rig or Hack.")
        return super().choose(field, value)

    def settle(self, change: Change, roll: Roll, throw: Throw) -> dict[str, Any]:
        sheet, choices, (_, paid_with) = roll.roller, self.choices, self.slot
        purse: money.Purse = sheet if choices.purse == "pocket" else "ship"
        asset = self._new_asset(change, roll.outcome) if choices.activity in ("acquire", "craft") else None
        activity = take_up(
            change, sheet, choices.activity, purse, choices.perks, step=roll.outcome.step, asset=asset
        )
        if choices.activity == "vice":
            card = self._indulge(change, activity, throw)
        elif asset:
            card = self._gain(change, asset, roll.outcome)
        else:
            card = self._work(change, activity, roll.outcome)
        return {"tag": "Downtime", **card, "notes": [*card["notes"], f"Took {paid_with}."]}

    def _indulge(self, change: Change, activity: Activity, throw: Throw) -> dict[str, Any]:
        sheet, perks = activity.sheet, self.perks
        vice = downtime.indulge(throw.kept, sheet.stress, perks)
        notes = [f"{each.label}." for each in perks.active(Does.RELIEF, Does.TEMPERANCE)]
        if vice.die != throw.kept:
            notes.append(f"{perks.source(Does.STEER)} moves the {throw.kept} to a {vice.die}.")
        if vice.overdone:
            notes.append(f"A {vice.die} is more than the {sheet.stress} stress that there was.")
            change.say(f"{sheet.name} overindulges, and must choose what it costs", tone="bad")
        mark_stress(change, sheet, -vice.cleared, "vice")
        change.update(activity, overdone=vice.overdone, detail=f"cleared {vice.cleared}")
        verdict = "Overindulges" if vice.overdone else f"Clear {vice.cleared} stress"
        return {"verdict": verdict, "outcome": Outcome.BAD if vice.overdone else Outcome.FULL, "notes": notes}

    def _new_asset(self, change: Change, outcome: Outcome) -> Asset:
        quality, name = downtime.quality(self.crew.quality, outcome, self.perks), self.draft.roller.name
        limits.check_list(self.crew.assets.filter(gone=False).count())
        origin = f"{'Crafted' if self.choices.activity == 'craft' else 'Acquired'} by {name}"
        count = max(1 + self.perks.total(Does.ASSETS), 1)
        return change.create(
            Asset(crew=self.crew, name=self.choices.goal, quality=quality.value, count=count, origin=origin)
        )

    def _gain(self, change: Change, asset: Asset, outcome: Outcome) -> dict[str, Any]:
        quality = downtime.quality(self.crew.quality, outcome, self.perks)
        several = f" ×{asset.count}" if asset.count > 1 else ""
        change.say(f"The crew gains {asset.name}{several}, of quality {asset.quality}", tone="good")
        return {"verdict": f"Quality {quality.value}".replace("-", "−"), "notes": [f"{quality}."]}

    def _work(self, change: Change, activity: Activity, outcome: Outcome) -> dict[str, Any]:
        draft, choices = self.draft, self.choices
        bonus, ticks = self.perks.active(Does.TICKS), self._ticks(outcome)
        if activity.kind == "project":
            new = (choices.goal, choices.segments, Clock.Kind.PROJECT)
            change.update(activity, clock=draft.clock or add_clock(change, *new, secret=False))
        elif activity.kind == "lay-low" and draft.star:
            change.update(activity, star=draft.star, detail=draft.star.name)
            add_heat(change, draft.star, -downtime.LAY_LOW_HEAT, "lying low")
        else:
            clear_harm(change, activity.sheet, up_to=1)
        make_progress(change, activity, ticks)
        return {"verdict": counted(ticks, "tick"), "notes": [f"{each.label}." for each in bonus]}
