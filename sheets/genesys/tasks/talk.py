"""A social check in a social encounter."""

from collections.abc import Iterator

from campaign.journal.change import Change
from campaign.people import access
from campaign.state.reading import list_of
from rules.genesys import social as rules
from rules.genesys.modifiers import Modifier
from rules.genesys.spending import Option
from rules.refusal import Refused
from sheets.genesys.abilities import ongoing
from sheets.genesys.encounters import social
from sheets.genesys.models import Check, Fighter, Sheet
from sheets.genesys.tasks.task import Details, Task

_HIDING_THE_GOAL = "hide-goal"


class Talk(Task):
    id = rules.TALK

    def _fighter(self, sheet: Sheet | None) -> Fighter | None:
        """A check from an earlier encounter has no hold on anyone in this one."""
        current = getattr(self.setup, "encounter", self.scene.party.encounter) == self.scene.party.encounter
        return self.scene.talking.fighter(sheet.pk) if sheet and current and self.scene.talking else None

    @property
    def candidates(self) -> list[Sheet]:
        """The other side first, and those who have had enough last."""
        present = self.scene.talking.standing if self.scene.talking else ()
        others = (each for each in present if each.sheet != self.sheet and not each.sheet.is_vehicle)
        ordered = sorted(
            others,
            key=lambda each: (each.sheet.hostile == self.sheet.hostile, social.stance_of(each).finished),
        )
        return [each.sheet for each in ordered]

    @property
    def is_opposed(self) -> bool:
        return not self.choices.crowd

    @property
    def difficulty(self) -> tuple[int, str]:
        return (
            self.choices.crowd,
            f"a crowd of {rules.CROWDS[self.choices.crowd]}" if self.choices.crowd else "",
        )

    def motives(self, *, for_gm: bool) -> dict[str, str]:
        """The target's that a seat can play on, as it knows them."""
        target = self.target
        if target is None:
            return {}
        known = {which: each.text for which, each in social.learned_of(target).items()}
        true = {which: getattr(target, which) or "not written" for which in rules.MOTIVE_DICE}
        if not for_gm:
            return {which: known[which] for which in true if which in known}
        return {
            which: text + ("" if known.get(which) == text else " (not learned)")
            for which, text in true.items()
        }

    @property
    def modifiers(self) -> Iterator[Modifier]:
        known = self.motives(for_gm=False)
        for which, way in self.choices.motives.items() if self.target else ():
            effects = (rules.motive_effect(which, way),)
            if which in known or not (self.target and self.target.character.npc):
                how = "Playing on" if way > 0 else "Going against"
                yield Modifier("", f"{how} their {which.capitalize()}", effects)
            else:
                yield Modifier(
                    "", "It strikes a chord" if way > 0 else "It goes down badly", effects, veiled=True
                )

    @property
    def faults(self) -> Iterator[str]:
        if self._fighter(self.sheet) is None:
            yield f"{self.sheet.subject.does('is')} no longer in a social encounter. Cancel this check."
        elif self.target is None and not self.choices.crowd:
            yield "Pick whom they are talking to, or the size of the crowd."

    @property
    def objections(self) -> Iterator[str]:
        fighter = self._fighter(self.sheet)
        if fighter and social.stance_of(fighter).finished:
            yield f"{self.sheet.subject.does('is')} past their threshold, and out of this argument."
        if fighter and not fighter.turns_left:
            yield f"{self.sheet.subject.does('has')} had their say this round. The GM starts the next."

    def pay(self, change: Change) -> None:
        fighter, fight = self._fighter(self.sheet), self.scene.talking
        assert fighter
        assert fight
        fight.build_on(change, self.sheet.pk, self.setup.opponent_id)
        change.rely_on(fight.encounter, "round", "social")
        change.update(fighter, acted_round=max(fighter.acted_round, fight.encounter.round))

    def land(self, change: Change, check: Check) -> str:
        if check.net.passed:
            self._deal(change, rules.strain_dealt(check.net) * check.strain_factor, check.doubled)
        elif fighter := self._fighter(self.sheet):
            social.press(change, fighter, rules.FAILURE_STRAIN, "the words fall flat")
        return ""

    def _deal(self, change: Change, strain: int, why: str = "") -> None:
        target = self._fighter(self.target)
        who = target.sheet.subject.does("takes") if target else "The crowd takes"
        change.say(f"{who} {strain} strain" + (f", {why}" if why else ""))
        if target:
            social.press(change, target, strain)

    def _named_by(self, option: Option) -> list[Sheet]:
        """Whom an option could be about."""
        if option.on in ("roller", "opponent"):
            return list(filter(None, [self.sheet if option.on == "roller" else self.target]))
        return [
            each for each in self.candidates if option.on == "target" or each.hostile == self.sheet.hostile
        ]

    def _secrets(self, option: Option) -> list[tuple[Sheet, str]]:
        def is_hidden(sheet: Sheet, which: str) -> bool:
            return which == rules.GOAL and any(
                each.key == _HIDING_THE_GOAL for each in list_of(sheet, "ongoing")
            )

        pairs = ((sheet, which) for sheet in self._named_by(option) for which in option.reveals)
        return [each for each in pairs if social.could_be_learned(*each) and not is_hidden(*each)]

    def offers(self, option: Option) -> bool:
        check = self.setup
        if option.task != self.id or not isinstance(check, Check):
            return option.social
        if self._fighter(self.sheet) is None:
            return False
        if option.reveals:
            return bool(self._secrets(option))
        if option.on == "opponent":
            return check.net.passed and check.landing == Check.Landing.LANDED
        return option.id not in check.answered

    def sells(self, option: Option) -> bool:
        return bool(option.task or (option.strain and self._fighter(self.sheet)))

    def buy(self, change: Change, option: Option, details: Details) -> None:
        fighter, check = self._fighter(self.sheet), self.setup
        assert fighter
        assert isinstance(check, Check)
        if option.reveals:
            self._reveal(change, option, details)
        elif option.on == "opponent":
            self._deal(change, option.strain)
        elif option.strain < 0 and not (self.sheet.strain or fighter.pressure):
            raise Refused(f"{self.sheet.subject.does('has')} no strain to heal.")
        elif option.strain:
            social.press(change, fighter, option.strain * (check.strain_factor if option.strain < 0 else 1))
        elif option.loses_round:
            change.update(fighter, acted_round=fighter.acted_round + 1)
        else:
            ongoing.renew(change, self.sheet, self.sheet, option.ability)

    def _reveal(self, change: Change, option: Option, details: Details) -> None:
        secrets = self._secrets(option)
        named = [
            each for each in secrets if details.who in (None, each[0]) and details.which in ("", each[1])
        ]
        if len(named) != 1:
            raise Refused("Pick someone who is here, and a motivation of theirs that is not known yet.")
        if option.falsely and not details.story:
            raise Refused("Write the false motivation that they come to believe.")
        social.learn(change, *named[0], details.story if option.falsely else "")
        if option.falsely:
            change.say("That is false", audience=access.GMS)
