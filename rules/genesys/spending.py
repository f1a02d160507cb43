"""Spending advantage, Triumph, threat and Despair."""

from collections.abc import Mapping, Sequence
from typing import Literal

from rules.genesys.effects import Effect, Status, any_that
from rules.genesys.entries import Ability, Skill
from rules.genesys.sentences import phrase
from rules.genesys.symbols import in_words
from rules.genesys.words import Does, Lasts, Who
from rules.refusal import Refused
from rules.values import Frozen, read_data

_WILD = {"a": "T", "h": "D"}


def ways_to_pay(cost: str, balance: Mapping[str, int]) -> list[str]:
    prices = (cost, _WILD.get(cost[0], ""))
    return [price for price in prices if price and balance[price[0]] >= len(price)]


class Option(Frozen):
    id: str
    name: str
    cost: str  # symbol letters
    # "ally" may be the roller; "next_ally" is whoever else rolls next; "foes" is the other side as a whole.
    # "reached" is one of those whom the check's ability has landed on, and "another" anyone else.
    # "opponent" is whom the check was made against, and "bystander" someone who is engaged with its target.
    on: Literal[
        "story",
        "roller",
        "ally",
        "next_ally",
        "target",
        "foes",
        "reached",
        "another",
        "opponent",
        "bystander",
    ]
    task: str = ""  # the only one whose checks can buy it
    social: bool = False  # it stays on offer in a social encounter, whose table replaces the usual one
    scene: Literal["", "magic"] = ""  # the table that it is in, besides the usual one
    # A check that could deal damage, or either that or an encounter. Without it, the option is not offered.
    needs: Literal["", "damage", "fight"] = ""
    pending: Effect | None = None
    strain: int = 0
    status: Status | None = None
    item: Literal["", "empty", "damage", "destroy", "drop"] = ""
    loses_maneuver: bool = False
    heals_injury: bool = False  # only after a week's rest
    effects: tuple[Effect, ...] = ()
    lasts: Lasts = Lasts.INSTANT
    implement: bool = False  # its item is the one that the spell was cast with
    steers: Literal["", "delay", "catch", "move"] = ""  # what it does to the spell itself
    reveals: tuple[str, ...] = ()  # one of these motivations, or the true goal
    falsely: bool = False
    loses_round: bool = False
    part: int = 0  # of the check's abilities, if it is bought for one

    @property
    def ability(self) -> Ability:
        name = self.name.partition(":")[0]
        return Ability(id=self.id, name=name, effects=self.effects, lasts=self.lasts)

    @property
    def bad(self) -> bool:
        """The GM spends the bad, and the roller the good."""
        return self.cost[0] in "hD"

    @property
    def side(self) -> str:
        """The symbols that can pay for it."""
        return "hD" if self.bad else "aT"

    @property
    def asks(self) -> bool:
        """Whether it needs someone or something named."""
        named = self.on in ("story", "ally", "target", "foes", "reached", "another", "bystander")
        named |= len(self.reveals) > 1
        return named or bool(self.item and not self.implement) or self.heals_injury

    def at_own_price(self, balance: Mapping[str, int]) -> bool:
        """Whether it can be had without a Triumph or a Despair standing in."""
        return self.cost in self.payments(balance)

    def suits(self, skill: Skill | None, *, fighting: bool) -> bool:
        """A check whose skill is not known, such as a typed pool, might be anything."""
        if self.scene:
            return skill is not None and skill.group == self.scene
        harmful = skill is None or skill.group in ("combat", "magic")
        return {"": True, "damage": harmful, "fight": harmful or fighting}[self.needs]

    def payments(self, balance: Mapping[str, int]) -> list[str]:
        """The ways to pay: its own cost, or one Triumph or Despair in place of advantage or threat."""
        return ways_to_pay(self.cost, balance)

    def payment(self, balance: Mapping[str, int], preferred: str = "") -> str:
        ways = [price for price in self.payments(balance) if preferred in ("", price)]
        if not ways:
            letter = self.cost[0]
            cost, left = in_words(letter, len(self.cost)), in_words(letter, balance[letter])
            raise Refused(f"That costs {cost}, and this roll has {left} left.")
        return ways[0]


OPTIONS = {
    each["id"]: Option.model_validate(each) for each in read_data("rules.genesys", "spending")["option"]
}


def extras(abilities: Sequence[Ability], targets: int) -> dict[str, Option]:
    """What the symbols of a check can buy for the abilities that it was made for."""
    found = {}
    for part, ability in enumerate(abilities):
        for place, effect in enumerate(ability.effects):
            if not effect.price:
                continue
            on = "reached" if effect.who is Who.TARGET and targets > 1 else "roller"
            if effect.does is Does.MORE_TARGETS:
                on = "roller" if any_that(Does.SUMMON, abilities[0].effects) else "another"
            one_more = effect.does is Does.MORE_TARGETS and on == "roller"
            words, key = "one more" if one_more else phrase(effect), f"extra-{part}-{place}"
            values = {"id": key, "cost": effect.price, "on": on, "effects": (effect,), "part": part}
            found[key] = Option.model_validate(values | {"name": f"{ability.name}: {words}"})
    return found


def option_named(key: str) -> Option:
    if key not in OPTIONS:
        raise Refused(f"There is no way to spend symbols called “{key[:40]}”.")
    return OPTIONS[key]


def by_payment(options: list[Option], balance: Mapping[str, int]) -> tuple[list[Option], list[Option]]:
    """Those to be had at their own price, and the rest."""
    direct = [each for each in options if each.at_own_price(balance)]
    return direct, [each for each in options if each not in direct]
