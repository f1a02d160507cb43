"""Spending advantage, Triumph, threat and Despair."""

from collections.abc import Mapping
from typing import Literal

from rules.genesys.effects import Effect, Status
from rules.genesys.entries import Skill
from rules.genesys.symbols import in_words
from rules.refusal import Refused
from rules.values import Frozen, read_data

SPENDABLE = "aThD"
_WILD = {"a": "T", "h": "D"}


class Option(Frozen):
    id: str
    name: str
    cost: str  # symbol letters
    # "ally" may be the roller; "next_ally" is whoever else rolls next; "foes" is the other side as a whole.
    on: Literal["story", "roller", "ally", "next_ally", "target", "foes"]
    # A check that could deal damage, or either that or an encounter. Without it, the option is not offered.
    needs: Literal["", "damage", "fight"] = ""
    pending: Effect | None = None
    strain: int = 0
    status: Status | None = None
    item: Literal["", "empty", "damage", "destroy", "drop"] = ""
    loses_maneuver: bool = False
    heals_injury: bool = False  # only after a week's rest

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
        return self.on in ("story", "ally", "target", "foes") or bool(self.item) or self.heals_injury

    def at_own_price(self, balance: Mapping[str, int]) -> bool:
        """Whether it can be had without a Triumph or a Despair standing in."""
        return self.cost in self.payments(balance)

    def suits(self, skill: Skill | None, *, fighting: bool) -> bool:
        """A check whose skill is not known, such as a typed pool, might be anything."""
        harmful = skill is None or skill.group in ("combat", "magic")
        return {"": True, "damage": harmful, "fight": harmful or fighting}[self.needs]

    def payments(self, balance: Mapping[str, int]) -> list[str]:
        """The ways to pay: its own cost, or one Triumph or Despair in place of advantage or threat."""
        prices = (self.cost, _WILD.get(self.cost[0], ""))
        return [price for price in prices if price and balance[price[0]] >= len(price)]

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


def option_named(key: str) -> Option:
    if key not in OPTIONS:
        raise Refused(f"There is no way to spend symbols called “{key[:40]}”.")
    return OPTIONS[key]


def by_payment(options: list[Option], balance: Mapping[str, int]) -> tuple[list[Option], list[Option]]:
    """Those to be had at their own price, and the rest."""
    direct = [each for each in options if each.at_own_price(balance)]
    return direct, [each for each in options if each not in direct]
