"""The checks that answer a call: a plain one, fear, a fall and shrapnel."""

from collections.abc import Iterator

from campaign.journal.change import Change
from rules.genesys import hazards
from rules.genesys.check import CheckChoices
from rules.genesys.effects import Effect, Status
from rules.genesys.hazards import FearResult
from rules.genesys.words import Does
from rules.reasons import counted
from sheets.characters import calls
from sheets.genesys.abilities import deeds, ongoing
from sheets.genesys.health import queue, vitals
from sheets.genesys.models import Check, Sheet, Use
from sheets.genesys.models.checks import SPENT
from sheets.genesys.sheet import limits
from sheets.genesys.tasks import calling
from sheets.genesys.tasks.task import Task

_BOOST = Effect(does=Does.BOOST)


class Asked(Task):
    """Its skill and difficulty are the call's."""

    id = calling.ASKED
    lands = False
    steers = True

    @property
    def asked(self) -> CheckChoices:
        called = self.setup.called
        return CheckChoices.model_validate(called.call.choices) if called else self.choices

    @property
    def goal(self) -> str:
        return self.asked.goal

    @property
    def skills(self) -> tuple[str, ...]:
        return tuple(dict(self.setup.called.call.ways)) if self.setup.called else ()

    @property
    def difficulty(self) -> tuple[int, str]:
        return self.asked.difficulty, ""

    @property
    def faults(self) -> Iterator[str]:
        if self.setup.called and (fault := calls.lapsed(self.setup.called)):
            yield fault


class Fear(Asked):
    id = calling.FEAR
    lands = True

    @property
    def goal(self) -> str:
        return f"Fear of {self.asked.goal}"

    @property
    def difficulty(self) -> tuple[int, str]:
        return self.asked.difficulty, hazards.FEAR_LEVELS.get(self.asked.difficulty, "").lower()

    def pay(self, change: Change) -> None:
        limits.count_use(change, self.sheet, self.scene.party, calling.fear_limit(self.asked.goal))

    def land(self, change: Change, check: Check) -> str:
        results = [each for each in hazards.fear_results(check.net) if self._has_work(each, check)]
        for result in results:
            words = "never fears that again" if result.id == "fearless" else result.words
            change.say(f"{self.sheet.name}: {words}", tone="good" if result.uses in ("a", "T") else "bad")
            self._suffer(change, result)
            for letter in result.uses:
                used = 1 if letter in "aT" else check.balance[letter]
                change.update(check, **{SPENT[letter]: check.spent(letter) + used})
        return ", ".join("steadies the others" if each.id == "steadies" else each.id for each in results)

    @property
    def _allies(self) -> list[Sheet]:
        """Those who have still to face it."""
        waiting = calls.waiting_in(self.setup.called.call) if self.setup.called else ()
        sheets = filter(None, (self.scene.sheets.get(each.character_id) for each in waiting))
        return [each for each in sheets if each != self.sheet and each.hostile == self.sheet.hostile]

    def _has_work(self, result: FearResult, check: Check) -> bool:
        if result.id == "steadies":
            return check.balance["a"] > 0 and bool(self._allies)
        if result.id == "fearless":
            source, theirs = self.asked.goal.casefold(), self.sheet.fear.casefold()
            return check.balance["T"] > 0 and not (theirs and (source in theirs or theirs in source))
        return True

    def _suffer(self, change: Change, result: FearResult) -> None:
        sheet = self.sheet
        match result.id:
            case "disoriented" | "flees":
                ongoing.renew(
                    change, sheet, sheet, hazards.FLEEING if result.id == "flees" else hazards.SHAKEN
                )
            case "frozen":
                queue.add_status(change, sheet, Status.STAGGERED)
                queue.add_status(change, sheet, Status.IMMOBILIZED)
            case "adrenaline":
                vitals.take_strain(change, sheet, hazards.ADRENALINE_STRAIN, "fear")
                queue.add_pending(change, sheet, "Adrenaline", _BOOST)
            case "steadies":
                for ally in self._allies:
                    queue.add_pending(change, ally, f"{sheet.subject.whose} nerve", _BOOST)
            case "fearless":
                for_good = calling.fear_limit(self.asked.goal, Use.Period.EVER)
                limits.count_use(change, sheet, self.scene.party, for_good)


class Falling(Asked):
    id = calling.FALL
    lands = True

    def land(self, change: Change, check: Check) -> str:
        rule, spare = hazards.FALLS[self.asked.wanted], check.balance["a"]
        damage, strain = rule.broken(check.net._replace(advantage=spare))
        change.update(check, advantage_spent=check.advantage_spent + rule.strain - strain)
        vitals.take_damage(change, self.sheet, damage, to_strain=False, soaked=True)
        vitals.take_strain(change, self.sheet, strain, rule.name.lower())
        return f"{damage} damage, {strain} strain"


class Shrapnel(Asked):
    id = calling.SHRAPNEL
    lands = True

    def land(self, change: Change, check: Check) -> str:
        wounds, injured = hazards.shrapnel(check.net)
        if not wounds:
            return "unhurt"
        vitals.take_wounds(change, self.sheet, wounds, self.asked.goal)
        if injured:
            deeds.do(deeds.Deed(change, self.sheet, self.asked.goal), [Effect(does=Does.INJURY)])
            letter, count = ("D", 1) if check.net.despairs else ("h", hazards.MUCH_THREAT)
            change.update(check, **{SPENT[letter]: check.spent(letter) + min(count, check.balance[letter])})
        return counted(wounds, "wound") + (", and an injury" if injured else "")


TASKS: tuple[type[Task], ...] = (Asked, Fear, Falling, Shrapnel)
