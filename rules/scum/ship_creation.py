"""Making the ship: its steps, their limits, and a legal ship at random."""

from collections import Counter
from dataclasses import dataclass

from rules.dice import Dice, pick
from rules.refusal import Refused, first_problems
from rules.scum import ship as rules
from rules.scum.catalogue import SHIPPED, Catalogue
from rules.scum.content import find
from rules.scum.creation import CUSTOM
from rules.scum.ship import SHIPYARD, SYSTEMS, Feature, Kind, Rating, Ship
from rules.values import Frozen

QUALITY = "quality"
IMPROVEMENTS = 2
UPGRADES = 2


class ShipChoices(Frozen):
    """The choices made so far. A choice that a later one outdates is kept, and named as a problem."""

    ship: str = ""
    custom_ship: str = ""
    custom_trigger: str = ""
    custom_hull: Rating = 1
    custom_engines: Rating = 1
    custom_comms: Rating = 1
    custom_weapons: Rating = 0
    custom_gambits: Rating = 2
    name: str = ""
    reputation: str = ""
    improvements: tuple[str, ...] = ()
    ability: str = ""
    custom_ability: str = ""
    custom_ability_summary: str = ""
    upgrades: tuple[str, ...] = ()  # one for each box
    custom_upgrade: str = ""
    contact: str = ""


@dataclass(frozen=True)
class ShipPlan:
    """A new ship's choices, read against a campaign's catalogue."""

    choices: ShipChoices
    catalogue: Catalogue

    def choose(self, field: str, value: object) -> "ShipPlan":
        return ShipPlan(self.choices.choose(field, value), self.catalogue)

    @property
    def model(self) -> Ship:
        """The chosen ship, or one made from the custom fields."""
        return self.catalogue.written("ship", self.choices.ship) or Ship(
            id=CUSTOM,
            name=self.choices.custom_ship if self.choices.ship else "",
            xp_trigger=self.choices.custom_trigger,
            ratings={each: getattr(self.choices, f"custom_{each}") for each in SYSTEMS},
            gambits=self.choices.custom_gambits,
        )

    @property
    def ratings(self) -> dict[Kind, int]:
        return {
            each: rating + self.choices.improvements.count(each)
            for each, rating in self.model.ratings.items()
        }

    @property
    def improvable(self) -> list[Kind]:
        return [each for each in SYSTEMS if self.ratings[each] < self.model.caps[each]]

    @property
    def quality(self) -> int:
        return self.choices.improvements.count(QUALITY)

    @property
    def cred(self) -> int:
        return rules.STARTING_CRED - self.quality * rules.QUALITY_AT_CREATION

    @property
    def ability_options(self) -> list[Feature]:
        offered, given = self.catalogue.open_to(self.choices.ship), self.model.starts_with
        return [each for each in offered if each.kind is Kind.ABILITY and each.id not in given]

    @property
    def upgrade_options(self) -> list[Feature]:
        given = self.model.starts_with
        return [
            each
            for each in self.catalogue.open_to(self.choices.ship)
            if each.kind != Kind.ABILITY and each.id not in given
        ]

    @property
    def upgrade_groups(self) -> list[tuple[str, list[Feature]]]:
        """Under headings that say how much room each system has."""
        options, rooms = (
            self.upgrade_options,
            {each: self.ratings[each] - self.fitted(each) for each in SYSTEMS},
        )
        notes = {kind: f" · room for {room}" if room > 0 else " · no room" for kind, room in rooms.items()}
        return [
            (kind.label + notes.get(kind, ""), [each for each in options if each.kind is kind])
            for kind in dict.fromkeys((Kind.UPGRADE, *Kind))
        ]

    @property
    def special_ability(self) -> Feature | None:
        if self.choices.ability == CUSTOM and self.choices.custom_ability:
            summary = self.choices.custom_ability_summary
            return Feature(id=CUSTOM, name=self.choices.custom_ability, summary=summary, kind=Kind.ABILITY)
        return next((each for each in self.ability_options if each.id == self.choices.ability), None)

    @property
    def bought(self) -> list[tuple[Feature, int]]:
        """Each upgrade that this ship can take, with the boxes put into it."""
        options = {each.id: each for each in self.upgrade_options}
        options[CUSTOM] = Feature(id=CUSTOM, name=self.choices.custom_upgrade, kind=Kind.UPGRADE)
        return [
            (options[key], boxes) for key, boxes in Counter(self.choices.upgrades).items() if key in options
        ]

    @property
    def boxes_filled(self) -> list[tuple[str, str]]:
        """The id and name of the upgrade in each box."""
        return [(each.id, each.name or "Custom") for each, boxes in self.bought for _ in range(boxes)]

    @property
    def features(self) -> list[tuple[Feature, int]]:
        given = [*self.catalogue.starts_with(self.model), *filter(None, [self.special_ability])]
        return [*((each, each.boxes) for each in given), *self.bought]

    def fitted(self, kind: Kind) -> int:
        return sum(each.kind is kind for each, _ in self.features)

    @property
    def crowded(self) -> list[Kind]:
        added = {each.kind for each, _ in self.bought}
        return [each for each in SYSTEMS if each in added and self.fitted(each) > self.ratings[each]]

    def decide(self, field: str, value: str) -> "ShipPlan":
        if field in ("improvements", "upgrades"):
            raise Refused(f"There is no choice called “{field}” here.")
        if field == "improve":
            return self._improve(value)
        if field == "unimprove":
            return self.choose("improvements", _without(self.choices.improvements, value))
        if field == "upgrade":
            return self._upgrade(value)
        if field == "unupgrade":
            return self.choose("upgrades", _without(self.choices.upgrades, value))
        if field == "ship" and value != CUSTOM:
            self.catalogue.take("ship", value)
        if field == "ability" and value != CUSTOM:
            find(self.ability_options, value, "ability")
        return self.choose(field, value)

    def _improve(self, what: str) -> "ShipPlan":
        if len(self.choices.improvements) >= IMPROVEMENTS:
            raise Refused("Both improvements are placed. Take one back to move it.")
        if what == QUALITY and self.cred < rules.QUALITY_AT_CREATION:
            raise Refused(f"Crew quality costs {rules.QUALITY_AT_CREATION} cred, and the ship has none left.")
        if what != QUALITY:
            system = Kind(find(SHIPYARD.systems, what, "system").id)
            if self.ratings[system] >= self.model.caps[system]:
                raise Refused(f"This ship's {system} cannot go above {self.model.caps[system]}.")
        return self.choose("improvements", (*self.choices.improvements, what))

    def _upgrade(self, wanted: str) -> "ShipPlan":
        kept = tuple(each.id for each, boxes in self.bought for _ in range(boxes))
        if len(kept) >= UPGRADES:
            raise Refused("Both upgrades are chosen. Take one back to change it.")
        feature = None if wanted == CUSTOM else find(self.upgrade_options, wanted, "upgrade")
        if kept.count(wanted) >= (feature.boxes if feature else 1):
            raise Refused("The ship already has that.")
        if feature and feature.kind in SYSTEMS:
            rules.require_room(
                feature.name, feature.kind, self.ratings[feature.kind], self.fitted(feature.kind)
            )
        return self.choose("upgrades", (*kept, wanted))

    @property
    def problems(self) -> dict[str, str]:
        """What each unfinished step still needs, in the order of the steps."""
        ratings, caps = self.ratings, self.model.caps
        too_high = " and ".join(each for each in SYSTEMS if ratings[each] > caps[each])
        crowded = " and ".join(self.crowded)
        unplaced = len(self.choices.improvements) < IMPROVEMENTS
        checks = (
            ("ship", not self.choices.ship, "Choose a ship."),
            ("ship", not self.model.name, "Say what kind of ship it is."),
            ("name", not self.choices.name, "Give the ship a name."),
            ("name", not self.choices.reputation, "Choose a reputation."),
            (
                "systems",
                bool(too_high),
                f"Take back an improvement: this ship's {too_high} cannot go so high.",
            ),
            ("systems", unplaced and bool(self.improvable), "Place both improvements."),
            ("ability", not self.special_ability, "Choose an ability."),
            ("upgrades", bool(crowded), f"Take back a module: the {crowded} system has no room for it."),
            ("upgrades", sum(boxes for _, boxes in self.bought) < UPGRADES, "Choose two upgrades."),
            ("upgrades", not all(each.name for each, _ in self.bought), "Name your own upgrade."),
            ("contact", not self.choices.contact, "Name a favourite contact."),
        )
        return first_problems(checks)


def _without(chosen: tuple[str, ...], value: str) -> list[str]:
    left = list(chosen)
    if value in left:
        left.remove(value)
    return left


def surprise(plan: ShipPlan, dice: Dice) -> ShipPlan:
    """Finish every unfinished step at random, keeping what was chosen."""
    if "ship" in plan.problems:
        plan = plan.decide("ship", pick(dice, plan.catalogue.ships).id)
    plan = plan.choose("name", plan.choices.name or pick(dice, SHIPYARD.names))
    plan = plan.choose("reputation", plan.choices.reputation or pick(dice, SHIPYARD.reputations))
    for system in SYSTEMS:
        while system in plan.choices.improvements and plan.ratings[system] > plan.model.caps[system]:
            plan = plan.decide("unimprove", system)
    while len(plan.choices.improvements) < IMPROVEMENTS and plan.improvable:
        plan = plan.decide("improve", pick(dice, plan.improvable))
    if "ability" in plan.problems and plan.ability_options:
        plan = plan.decide("ability", pick(dice, plan.ability_options).id)
    kept = {each.id for each, _ in plan.bought if each.kind not in plan.crowded and each.name}
    plan = plan.choose("upgrades", tuple(each for each in plan.choices.upgrades if each in kept))
    while len(plan.choices.upgrades) < UPGRADES:
        free = [
            each for each in plan.upgrade_options if each.boxes == 1 and each.id not in plan.choices.upgrades
        ]
        fitting = [e for e in free if e.kind not in SYSTEMS or plan.fitted(e.kind) < plan.ratings[e.kind]]
        plan = plan.decide("upgrade", pick(dice, fitting).id)
    contacts = plan.model.contacts or pick(dice, SHIPPED.ships).contacts
    return plan.choose("contact", plan.choices.contact or pick(dice, contacts))
