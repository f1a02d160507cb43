"""What abilities and upgrades do, as data. Shipped and custom ones speak the same vocabulary."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Annotated, Any, Literal

from pydantic import Field, model_validator

from rules.reasons import Reason, signed
from rules.values import Frozen

MOST_PERKS = 4  # of one ability or upgrade


class Does(StrEnum):
    # To a roll
    DICE = "dice"
    EFFECT = "effect"
    POTENCY = "potency"
    TICKS = "ticks"
    POSITION = "position"
    FLOOR = "floor"
    FEAT = "feat"
    SUBSTITUTE = "substitute"
    IGNORE_TIER = "ignore-tier"
    BOOST = "boost"
    LUCK = "luck"
    SHARED_SIXES = "shared-sixes"
    FREE_FLASHBACK = "free-flashback"
    # To what things cost
    PUSH_COST = "push-cost"
    HARM_PUSH_COST = "harm-push-cost"
    BOTH_PUSHES_COST = "both-pushes-cost"
    # To a sheet, or the ship
    STRESS_BOXES = "stress-boxes"
    TRAUMA_BOXES = "trauma-boxes"
    LOAD = "load"
    FREE_ITEM = "free-item"
    HEAVY_ARMOR = "heavy-armor"
    SPECIAL_ARMOR = "special-armor"
    SHIP_ARMOR = "ship-armor"
    LIGHTER_HARM = "lighter-harm"
    DOT = "dot"
    GAMBITS = "gambits"
    HOLD = "hold"
    # When harm lands
    HARM_CLEARS_STRESS = "harm-clears-stress"
    HARM_EARNS_GAMBIT = "harm-earns-gambit"
    # Between jobs
    PAYOFF = "payoff"
    HEAT = "heat"
    HEALING = "healing"
    ACTIVITY = "activity"
    CREW_ACTIVITY = "crew-activity"
    UNLOCK = "unlock"
    PEACE = "peace"
    FREE_REPAIR = "free-repair"
    QUALITY = "quality"
    ASSETS = "assets"
    RELIEF = "relief"
    STEER = "steer"
    TEMPERANCE = "temperance"
    TRAINING = "training"
    # Buttons
    SPEND_STRESS = "spend-stress"
    SPEND_CRED = "spend-cred"
    CLEAR_STRESS = "clear-stress"
    SHARE_RELIEF = "share-relief"
    GAMBIT_FOR_STRESS = "gambit-for-stress"
    PATCH = "patch"
    XP = "xp"
    CREW_XP = "crew-xp"


# `{n}` is the amount, and `{s}` the amount with its sign.
WORDS = {
    Does.DICE: "{s}d",
    Does.EFFECT: "{s} effect",
    Does.POTENCY: "potency",
    Does.TICKS: "{s} tick",
    Does.POSITION: "position {n} better",
    Does.FLOOR: "at least a 4–5",
    Does.FEAT: "a push",
    Does.SUBSTITUTE: "push to roll another action",
    Does.IGNORE_TIER: "no penalty for quality",
    Does.BOOST: "a system {s} for the job",
    Does.LUCK: "earns gambits at desperate, and after spending one",
    Does.SHARED_SIXES: "the group's sixes make a critical",
    Does.FREE_FLASHBACK: "free, and potent",
    Does.PUSH_COST: "a push costs {n}",
    Does.HARM_PUSH_COST: "pushing past harm costs {n}",
    Does.BOTH_PUSHES_COST: "+1d and +1 effect cost {n} together",
    Does.STRESS_BOXES: "{s} stress box",
    Does.TRAUMA_BOXES: "{s} trauma box",
    Does.LOAD: "{s} load",
    Does.FREE_ITEM: "{n} item of 1 load is free",
    Does.HEAVY_ARMOR: "{s} heavy armor",
    Does.SPECIAL_ARMOR: "{s} special armor",
    Does.SHIP_ARMOR: "{s} ship armor",
    Does.LIGHTER_HARM: "harm counts {n} level lighter",
    Does.DOT: "everyone takes a dot",
    Does.GAMBITS: "{s} gambit each job",
    Does.HOLD: "the ship holds {s} cred",
    Does.HARM_CLEARS_STRESS: "taking harm clears {n} stress",
    Does.HARM_EARNS_GAMBIT: "level 2+ harm earns {n} gambit",
    Does.PAYOFF: "{s} cred at the payoff",
    Does.HEAT: "{s} heat",
    Does.HEALING: "{s} healing ticks as downtime starts",
    Does.ACTIVITY: "{s} downtime activity",
    Does.CREW_ACTIVITY: "{s} downtime activity, shared by the crew",
    Does.UNLOCK: "allows a special activity",
    Does.PEACE: "two activities at war",
    Does.FREE_REPAIR: "repairs are free",
    Does.QUALITY: "{s} quality",
    Does.ASSETS: "{s} asset",
    Does.RELIEF: "vice clears {n} more",
    Does.STEER: "move the vice roll by up to {n}",
    Does.TEMPERANCE: "no overindulging",
    Does.TRAINING: "{s} xp from training",
    Does.SPEND_STRESS: "spend {n} stress",
    Does.SPEND_CRED: "spend {n} cred",
    Does.CLEAR_STRESS: "clear {n} stress",
    Does.SHARE_RELIEF: "you and an ally clear {n} stress",
    Does.GAMBIT_FOR_STRESS: "a gambit pays a stress cost",
    Does.PATCH: "suspend a harm's penalty",
    Does.XP: "mark {n} xp",
    Does.CREW_XP: "mark {n} crew xp",
}
BUTTONS = frozenset(
    {
        Does.SPEND_STRESS,
        Does.SPEND_CRED,
        Does.CLEAR_STRESS,
        Does.SHARE_RELIEF,
        Does.GAMBIT_FOR_STRESS,
        Does.PATCH,
        Does.XP,
        Does.CREW_XP,
    }
)
PRICES = {"damage": "damages a system", "xp": "instead of the xp"}
REACHES = {
    "self": "Whoever has it",
    "all": "The whole crew",
    "others": "Their crewmates",
    "helped": "Whoever they assist or set up",
    "led": "A group that they lead",
}
CONDITIONS = {
    "gambit": "a gambit is spent",
    "desperate": "the roll is desperate",
    "gather": "gathering information",
    "protecting": "protecting an ally",
    "downtime": "in downtime",
    "calm": "heat is 4 or less",
    "war": "at war",
    "hegemony-war": "at war with the Hegemony",
    "covert": "the plan is deception, infiltration or social",
    "bought": "its heat was taken after this job",
}


class Perk(Frozen):
    """One thing that an ability does.

    It holds on any occasion in `on` (all, if empty), given every one of the conditions in `only`. A perk
    with a `when` is the story's to decide: a toggle or, for `BUTTONS`, the button's label.
    """

    does: Does
    amount: Annotated[int, Field(ge=-9, le=9)] = 1
    on: tuple[str, ...] = ()
    only: tuple[str, ...] = ()
    when: str = ""
    reach: Literal["self", "all", "others", "helped", "led"] = "self"
    price: Literal["", "damage", "xp"] = ""
    extras: Annotated[int, Field(ge=0, le=9)] = 0  # how many more can be bought, for 1 stress or cred each
    using: str = ""  # the action that a substitute rolls
    either: bool = False  # of an ability's perks marked so, only one can be on

    @property
    def words(self) -> str:
        words = WORDS[self.does].format(n=self.amount, s=signed(self.amount))
        return f"push to roll {self.using.capitalize()}" if self.using else words


class HeldPerk(Frozen):
    """A perk, and the ability or upgrade that gives it."""

    source: str
    origin: str  # the same, by a key that a new name does not change
    place: int
    perk: Perk

    @model_validator(mode="before")
    @classmethod
    def _with_an_origin(cls, stored: Any) -> Any:
        """Release 0.1's rolls hold none."""
        return {"origin": stored.get("source")} | stored if isinstance(stored, dict) else stored

    @property
    def key(self) -> str:
        """Names it among a roll's choices."""
        return f"{self.place}:{self.origin}"

    @property
    def label(self) -> str:
        price = f", {PRICES[self.perk.price]}" if self.perk.price else ""
        return f"{self.source}: {self.perk.words}{price}"


def held_from(source: str, perks: Iterable[Perk], origin: str = "") -> tuple[HeldPerk, ...]:
    return tuple(
        HeldPerk(source=source, origin=origin or source, place=place, perk=perk)
        for place, perk in enumerate(perks)
    )


@dataclass(frozen=True)
class Perks:
    """What is held, read for one occasion.

    `tags` name the occasion and the conditions that hold. `chosen` has the keys of the toggles that are on.
    `shortlist` gives a part of `held` that has every perk of some kinds, for a crew that shares a great many.
    """

    held: Iterable[HeldPerk] = ()  # it is read many times
    tags: frozenset[str] = frozenset()
    chosen: Collection[str] = ()
    shortlist: Callable[[tuple[Does, ...]], Iterable[HeldPerk]] | None = field(default=None, compare=False)

    def at(self, *tags: str, chosen: Collection[str] | None = None) -> "Perks":
        return replace(self, tags=self.tags | set(tags), chosen=self.chosen if chosen is None else chosen)

    def _fits(self, each: HeldPerk) -> bool:
        tags, perk = self.tags, each.perk
        if f"bought:{each.origin}" in tags:
            tags |= {"bought"}
        return (not perk.on or not tags.isdisjoint(perk.on)) and tags.issuperset(perk.only)

    def fitting(self, *does: Does) -> list[HeldPerk]:
        held = self.shortlist(does) if self.shortlist else self.held
        return [each for each in held if each.perk.does in does and self._fits(each)]

    @property
    def buttons(self) -> list[HeldPerk]:
        return [each for each in self.held if each.perk.does in BUTTONS]

    def offered(self, *does: Does) -> list[HeldPerk]:
        """The toggles among them."""
        return [each for each in self.fitting(*does) if each.perk.when]

    def active(self, *does: Does) -> list[HeldPerk]:
        return [each for each in self.fitting(*does) if not each.perk.when or each.key in self.chosen]

    def reasons(self, does: Does) -> list[Reason]:
        return [Reason(each.source, each.perk.amount) for each in self.active(does)]

    def total(self, does: Does) -> int:
        return sum(each.perk.amount for each in self.active(does))

    def source(self, does: Does) -> str:
        """What gives this, or nothing."""
        return next((each.source for each in self.active(does)), "")

    def least(self, does: Does, usual: int) -> int:
        return min([usual, *(each.perk.amount for each in self.active(does))])

    def switched(self, key: str, on: bool | None = None) -> tuple[str, ...]:
        """The chosen keys, with one switched on or off. None means the other way from now."""
        on = key not in self.chosen if on is None else on
        tapped = next((each for each in self.held if each.key == key), None)
        if tapped is None or not on:
            return tuple(each for each in self.chosen if each != key)
        rivals = {
            each.key
            for each in self.held
            if tapped.perk.either and each.perk.either and each.origin == tapped.origin
        }
        return (*(each for each in self.chosen if each not in {*rivals, key}), key)


NO_PERKS = Perks()
