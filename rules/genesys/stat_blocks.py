"""A stat block as the rules read it, and the bases that a sheet needs in order to show its totals."""

from collections.abc import Iterable
from dataclasses import replace

from rules.genesys.abilities import HeroTalent
from rules.genesys.adversary import Adversary, Kit, KnownTalent
from rules.genesys.catalogue import Catalogue
from rules.genesys.effects import Characteristic, Effect
from rules.genesys.entries import Gear
from rules.genesys.hero import HANDS, Hero
from rules.genesys.items import Belonging, Carry
from rules.genesys.vehicles import Craft
from rules.genesys.words import Does, If, When

FIRST_ATTACK = ("weapon", "attack", "skill", "damage", "crit", "range", "qualities")
CRAFT_FIELDS = ("top_speed", "handling", "control_skill", "cargo", "minions")
# A block's total, the sheet's column for its base, and how far each goes.
_TOTALS = {
    "wounds": ("wound_base", 1, 99),
    "strain": ("strain_base", 1, 99),
    "soak": ("soak_adjustment", 0, 99),
    "melee_defense": ("melee_defense_adjustment", 0, 4),
    "ranged_defense": ("ranged_defense_adjustment", 0, 4),
}
BASES = tuple(column for column, _, _ in _TOTALS.values())
USUAL_EFFECTS = {
    "regenerates": ("Heals N wounds as its turn starts", Effect(does=Does.HEAL_WOUNDS, when=When.TURN)),
    "regenerates-unburnt": (
        "Heals N wounds as its turn starts, unless burning",
        Effect(does=Does.HEAL_WOUNDS, when=When.TURN, condition=If.UNBURNT),
    ),
    "fearsome": ("Calls for a fear check at difficulty N", Effect(does=Does.FEARSOME)),
    "elusive": ("Adds N Setback to checks against it", Effect(does=Does.SETBACK, against=True)),
    "skilled": ("Adds N Boost to its own checks", Effect(does=Does.BOOST)),
}
"""What a stat block's form offers for an ability, short of the whole editor."""


def with_one_list(entry: Adversary, catalogue: Catalogue) -> Adversary:
    """With the weapons of release 0.1's fields moved into its kit."""
    listed = catalogue.find(Gear, entry.weapon)
    first = filter(None, (entry.own_weapon, listed and entry.armed_with(listed)))
    blank = {name: Adversary.model_fields[name].default for name in FIRST_ATTACK}
    return entry.model_copy(update={"kit": (*(Kit(gear=each) for each in first), *entry.kit), **blank})


def places(kit: Iterable[Kit], *, vehicle: bool) -> list[Carry]:
    """Where each thing starts: the first weapons in hand, and the first armor worn."""
    found, hands, armored = [], 0, False
    for gear in (each.gear for each in kit):
        hands += gear.hands_needed
        if vehicle:
            found.append(Carry.WORN if gear.kind == "weapon" else Carry.STOWED)
        elif gear.kind == "gear":
            found.append(Carry.WORN if gear.implant or gear.implement or gear.effects else Carry.CARRIED)
        else:
            free = hands <= HANDS or gear.natural if gear.kind == "weapon" else not armored
            found.append(Carry.WORN if free else Carry.CARRIED)
        armored |= gear.kind == "armor"
    return found


def talents_of(known: Iterable[KnownTalent], catalogue: Catalogue) -> tuple[HeroTalent, ...]:
    choices: dict[str, list[str]] = {}
    for each in known:
        choices.setdefault(each.key, []).append(each.choice)
    found = ((catalogue.talent(key), ranks) for key, ranks in choices.items())
    return tuple(HeroTalent(talent, tuple(ranks)) for talent, ranks in found if talent)


def _without_bases(entry: Adversary, catalogue: Catalogue) -> Hero:
    kit, vehicle = with_one_list(entry, catalogue).kit, entry.kind == "vehicle"
    placed = enumerate(zip(kit, places(kit, vehicle=vehicle), strict=True), 1)
    return Hero(
        name=entry.name,
        bases={each: getattr(entry, each) for each in Characteristic},
        ranks=entry.ranks,
        wound_base=0,
        strain_base=0,
        abilities=entry.abilities,
        talents=talents_of(entry.talents, catalogue),
        find_talent=catalogue.talent,
        belongings=tuple(
            Belonging(
                place, each.gear, carry, each.quantity, attachments=each.attachments, choices=each.choices
            )
            for place, (each, carry) in placed
        ),
        kind=entry.kind,
        size=entry.size if entry.grouped else 1,
        silhouette=entry.silhouette,
        adversary=entry.adversary,
        craft=Craft(**entry.model_dump(include=set(CRAFT_FIELDS))) if vehicle else None,
    )


def _counted_in(entry: Adversary, catalogue: Catalogue) -> dict[str, int]:
    """What armor, talents and the like give. A weapon's part comes on top, while it is in hand."""
    hero = _without_bases(entry, catalogue)
    hero = replace(hero, belongings=tuple(each for each in hero.belongings if each.plain.kind != "weapon"))
    return {
        "wounds": 0 if entry.grouped else hero.wound_threshold.value,
        "strain": hero.strain_threshold.value,
        "soak": hero.soak.value,
        "melee_defense": hero.defense(melee=True).value,
        "ranged_defense": hero.defense(melee=False).value,
    }


def bases_of(entry: Adversary, catalogue: Catalogue) -> dict[str, int]:
    counted = _counted_in(entry, catalogue)
    bases = {column: getattr(entry, total) - counted[total] for total, (column, _, _) in _TOTALS.items()}
    return bases | {column: max(bases[column], 1) for column in ("wound_base", "strain_base")}


def with_totals(entry: Adversary, bases: dict[str, int], catalogue: Catalogue) -> Adversary:
    """The other way round."""
    counted = _counted_in(entry, catalogue)
    totals = {
        total: min(max(bases[column] + counted[total], low), high)
        for total, (column, low, high) in _TOTALS.items()
    }
    return entry.model_copy(update=totals)


def hero_from(entry: Adversary, catalogue: Catalogue) -> Hero:
    bases = bases_of(entry, catalogue)
    adjusted = (Does.SOAK, Does.MELEE_DEFENSE, Does.RANGED_DEFENSE)
    return replace(
        _without_bases(entry, catalogue),
        wound_base=bases["wound_base"],
        strain_base=bases["strain_base"],
        adjustments={does: bases[f"{does}_adjustment"] for does in adjusted},
    )
