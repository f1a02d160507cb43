"""Landing an ability that has been paid for and, if it has a check, passed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from campaign.genesys.catalogue import catalogue_of
from campaign.journal.change import Change
from campaign.state.reading import list_of
from rules.genesys import using
from rules.genesys.abilities import Held, held_in
from rules.genesys.adversary import Adversary
from rules.genesys.effects import Effect, any_that
from rules.genesys.entries import Ability, Entry, Gear
from rules.genesys.words import Does, If, Lasts, Per, When, Who
from sheets.genesys.abilities import deeds, ongoing
from sheets.genesys.encounters import roster
from sheets.genesys.models import Item, Sheet
from sheets.genesys.sheet import loadout
from sheets.genesys.sheet.lookup import audience_for, hero_of

BESIDES_THE_ROLL = (When.USED, When.TURN, When.ENDS)
HIGHEST_OVERCHARGED = {Does.CHARACTERISTIC: 7, Does.RANKS: 5}


@dataclass(frozen=True)
class Landing:
    change: Change
    user: Sheet
    item: Item | None = None  # that the ability belongs to, or is used on
    measures: Mapping[str, int] = field(default_factory=dict)  # of its roll
    spell: bool = False
    exclusive: bool = False
    doubled: str = ""
    picked: frozenset[str] = frozenset()
    wanted: Entry | None = None

    def land(self, ability: Ability, targets: Sequence[Sheet], moments: Sequence[When] = tuple(When)) -> None:
        """`moments` are those whose effects are this landing's to place."""
        effects = self._effects(ability, moments)
        for target in targets:
            self._on(target, ability, [each for each in effects if each.who is Who.TARGET])
        own = [each for each in effects if each.who is not Who.TARGET]
        self._on(self.user, ability, [*own, *self._overcharge(own)])
        if any_that(Does.IMPROVISE, own) and isinstance(self.wanted, Gear):
            loadout.add_item(self.change, self.user, self.wanted, 1, pay=False)
        for start in (each for each in own if each.does is Does.START):
            self._start(start.what)

    def reach(self, ability: Ability, target: Sheet, moments: Sequence[When]) -> None:
        """One more target, after the rest."""
        self._on(
            target, ability, [each for each in self._effects(ability, moments) if each.who is Who.TARGET]
        )

    def deed(self, sheet: Sheet, source: str) -> deeds.Deed:
        return deeds.Deed(self.change, sheet, source, self.doubled, self.picked)

    def _effects(self, ability: Ability, moments: Sequence[When]) -> list[Effect]:
        effects = [each.measured(self.measures) for each in ability.at(*moments) if not each.price]
        return using.that_hold(hero_of(self.user), [each for each in effects if each.amount])

    def _on(self, sheet: Sheet, ability: Ability, effects: list[Effect]) -> None:
        if any_that(Does.DISPEL, effects):
            ongoing.end_all(self.change, (each for each in list_of(sheet, "ongoing") if each.spell))
        deeds.do(self.deed(sheet, ability.name), (each for each in effects if not using.lasts(each, ability)))
        switched = any(each.when is When.ROLL for each in effects)
        waiting = [each for each in effects if switched and each.when in (When.ROLL, When.HIT)]
        lasting = [each for each in effects if using.lasts(each, ability) and each not in waiting]
        if ability.turns_per != Per.ONCE:
            turns = min(ability.turns * self.measures.get(ability.turns_per, 1), using.MOST_TURNS)
            ability = ability.model_copy(
                update={"turns": turns, "lasts": ability.lasts if turns else Lasts.INSTANT}
            )
        if lasting and ability.lasts:
            self._give(sheet, ability, lasting)
        if waiting:
            until_rolled = {"id": f"{ability.id}-next", "lasts": Lasts.CHECK}
            self._give(sheet, ability.model_copy(update=until_rolled), waiting)

    def _give(self, sheet: Sheet, ability: Ability, effects: list[Effect]) -> None:
        """It takes the place of the same thing from the same hand."""
        item = self.item if sheet == self.user and not self.spell else None
        alike = (each for each in list_of(sheet, "ongoing") if (each.key, each.item) == (ability.id, item))
        ongoing.end_all(self.change, (each for each in alike if self.exclusive or each.by == self.user))
        ongoing.give(self.change, sheet, self.user, ability, effects, item=item, spell=self.spell)

    def _overcharge(self, effects: list[Effect]) -> list[Effect]:
        hero = hero_of(self.user)
        implant = hero.belonging(self.item.id) if self.item and any_that(Does.OVERCHARGE, effects) else None
        gives = (
            effect
            for held in (held_in(implant) if implant else ())
            for effect in hero.resolved(held, held.ability.at(When.ALWAYS))
        )
        return [
            each.model_copy(
                update={"amount": 1, "when": When.USED, "bound": HIGHEST_OVERCHARGED.get(each.does)}
            )
            for each in gives
            if each.amount > 0
        ]

    def _start(self, key: str) -> None:
        """Another ability, free and whatever its conditions. It cannot start a third."""
        if started := catalogue_of(self.change.campaign).find(Ability, key):
            used = using.as_used(hero_of(self.user), Held(key, started, started.name))
            effects = tuple(
                each.model_copy(update={"condition": If.ANYWAY}) if each.when is When.USED else each
                for each in used.effects
                if each.does is not Does.START
            )
            replace(self, item=None).land(used.model_copy(update={"effects": effects}), ())

    def conjure(self, ability: Ability) -> None:
        """One creature or thing, which goes when the spell ends."""
        change, user, entry = self.change, self.user, self.wanted
        effects = [Effect(does=Does.SUMMON), *(each for each in ability.effects if each.does is Does.OBEYS)]
        if isinstance(entry, Adversary):
            creature = roster.summon(change, entry, user)
            if audience_for(creature) != audience_for(user):  # there is no fight for it to join
                change.say(f"{user.subject.does('conjures')} {creature.name}", audience=audience_for(user))
            ongoing.give(change, creature, user, ability, effects, spell=True)
        elif isinstance(entry, Gear):
            item = loadout.add_item(change, user, entry, 1, pay=False, apart=True)
            ongoing.give(change, user, user, ability, effects[:1], item=item, spell=True)
