"""A stat block, as a catalogue holds it."""

from typing import Annotated, Literal, Self

from pydantic import Field

from rules.genesys.entries import (
    MOST_LISTED,
    Ability,
    Attachment,
    Band,
    Entry,
    Gear,
    Qualities,
    Rating,
    Score,
    SkillForms,
    Small,
)
from rules.genesys.qualities import read_qualities, write_qualities
from rules.values import Frozen


class Kit(Frozen):
    """An attack or a piece of gear, in a stat block."""

    gear: Gear
    quantity: Annotated[int, Field(ge=1, le=999)] = 1
    attachments: tuple[Attachment, ...] = ()
    choices: tuple[str, ...] = ()


class KnownTalent(Frozen):
    """One rank."""

    key: str
    choice: str = ""


class KnownSpell(Frozen):
    """With no `action`, it is a plain check."""

    name: str
    skill: str
    difficulty: Annotated[int, Field(ge=0, le=10)] = 1
    summary: str = ""
    action: str = ""
    effects: tuple[str, ...] = ()
    wanted: str = ""


class Adversary(Entry):
    """A stat block: of an adversary, a companion or a vehicle.

    Soak, defense and thresholds are totals, with armor and talents counted. A group's wounds are each
    member's. A vehicle's characteristics and ranks are those of the crew that the GM gives no sheet.
    """

    kind: Literal["minion", "rival", "nemesis", "vehicle"] = "rival"
    size: Annotated[int, Field(ge=1, le=20)] = 1
    brawn: Score = 2
    agility: Score = 2
    intellect: Score = 2
    cunning: Score = 2
    willpower: Score = 2
    presence: Score = 2
    soak: Small = 2
    wounds: Annotated[int, Field(ge=1, le=99)] = 10
    strain: Annotated[int, Field(ge=1, le=99)] = 10
    melee_defense: Annotated[int, Field(ge=0, le=4)] = 0
    ranged_defense: Annotated[int, Field(ge=0, le=4)] = 0
    silhouette: Annotated[int, Field(ge=0, le=10)] = 1
    adversary: Annotated[int, Field(ge=0, le=5)] = 0
    ranks: dict[str, Rating] = {}  # for minions, any rank marks a group skill
    conjurable: bool = False  # casters see its name, and can conjure it
    ownable: bool = False  # players see it, and can take one as a companion or a vehicle
    two_turns: bool = False  # a nemesis with two initiative slots
    directed: bool = False  # a companion that acts only for its keeper's maneuver
    kit: Annotated[tuple[Kit, ...], Field(max_length=MOST_LISTED)] = ()
    talents: Annotated[tuple[KnownTalent, ...], Field(max_length=MOST_LISTED)] = ()
    abilities: Annotated[tuple[Ability, ...], Field(max_length=MOST_LISTED)] = ()
    spells: Annotated[tuple[KnownSpell, ...], Field(max_length=MOST_LISTED)] = ()
    money: Annotated[int, Field(ge=0, le=10**12)] = 0
    desire: str = ""
    fear: str = ""
    strength: str = ""
    flaw: str = ""
    goal: str = ""
    # Vehicles
    top_speed: Annotated[int, Field(ge=0, le=5)] = 3
    handling: Annotated[int, Field(ge=-5, le=5)] = 0
    control_skill: str = "operating"
    crew: Annotated[int, Field(ge=1, le=9_999)] = 2
    passengers: Annotated[int, Field(ge=0, le=9_999)] = 2
    cargo: Annotated[int, Field(ge=0, le=9_999)] = 10
    minions: bool = False  # crew it, or a group of `size` like it
    # Release 0.1's forms and entries hold one catalogue weapon and one attack, which come before the `kit`:
    weapon: str = ""
    attack: str = ""
    skill: str = "brawl"
    damage: Small = 0
    crit: Annotated[int, Field(ge=0, le=9)] = 4
    range: Band = "engaged"
    qualities: Qualities = ""

    @property
    def grouped(self) -> bool:
        return self.kind == "minion" or (self.kind == "vehicle" and self.minions)

    @property
    def own_weapon(self) -> Gear | None:
        stats = self.model_dump(include={"skill", "damage", "crit", "range", "qualities"})
        melee = self.range == "engaged"
        return (
            Gear(id="custom", name=self.attack, kind="weapon", melee=melee, **stats) if self.attack else None
        )

    def armed_with(self, weapon: Gear) -> Gear:
        """Its catalogue weapon, with the entry's qualities if it has no attack of its own for them."""
        if self.attack:
            return weapon
        both = {each.quality.name: each for each in read_qualities(f"{weapon.qualities},{self.qualities}")}
        return weapon.model_copy(update={"qualities": write_qualities(tuple(both.values()))})

    def for_skills(self, offered: SkillForms) -> Self:
        ranks = {offered.of(skill): ranks for skill, ranks in self.ranks.items()}
        kit = tuple(each.model_copy(update={"gear": each.gear.for_skills(offered)}) for each in self.kit)
        abilities = tuple(each.for_skills(offered) for each in self.abilities)
        return self.model_copy(
            update={"ranks": ranks, "skill": offered.of(self.skill), "kit": kit, "abilities": abilities}
        )

    @property
    def skills_named(self) -> set[str]:
        listed = (*(each.gear for each in self.kit), *self.abilities)
        named = {self.skill, self.control_skill, *self.ranks, *(each.skill for each in self.spells)}
        return named.union(*(each.skills_named for each in listed))
