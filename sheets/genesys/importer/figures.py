"""A `PortableSheet` as the rules see it, before it has any rows."""

from collections.abc import Mapping

from rules.genesys.abilities import HeroTalent
from rules.genesys.catalogue import Catalogue, E
from rules.genesys.effects import Characteristic
from rules.genesys.entries import Ability, Talent
from rules.genesys.hero import Hero
from rules.genesys.items import Belonging, Condition
from sheets.genesys.importer.portable import PortableSheet
from sheets.genesys.models import CriticalInjury
from sheets.genesys.models.sheet import ADJUSTABLE


def entry_of(model: type[E], key: str, sheet: PortableSheet, catalogue: Catalogue) -> E:
    brought = (each for each in sheet.custom.entries if type(each) is model and each.id == key)
    return catalogue.find(model, key) or next(brought)


def hero_of(name: str, sheet: PortableSheet, catalogue: Catalogue) -> Hero:
    choices: dict[str, list[str]] = {}
    for rank in sheet.talents:
        choices.setdefault(rank.key, []).append(rank.choice)
    injuries = (CriticalInjury(**each.model_dump()) for each in sheet.injuries if each.state != "healed")
    return Hero(
        name=name,
        bases={each: getattr(sheet, each) for each in Characteristic},
        ranks={each.key: each.ranks for each in sheet.skills if each.ranks},
        talents=tuple(
            HeroTalent(entry_of(Talent, key, sheet, catalogue), tuple(each)) for key, each in choices.items()
        ),
        abilities=tuple(entry_of(Ability, key, sheet, catalogue) for key in sheet.power.split()),
        find_talent=catalogue.talent,
        injuries=tuple(each.suffered for each in injuries),
        belongings=tuple(
            Belonging(
                place,
                each.gear,
                each.carry,
                each.quantity,
                Condition(each.condition),
                attachments=each.attachments,
                choices=each.choices,
            )
            for place, each in enumerate(sheet.items)
        ),
        adjustments={does: getattr(sheet, f"{does}_adjustment") for does in ADJUSTABLE},
        **sheet.model_dump(
            include={
                "wound_base",
                "strain_base",
                "wounds",
                "strain",
                "kind",
                "size",
                "silhouette",
                "adversary",
            }
        ),
    )


def report_of(hero: Hero, skills: Mapping[str, int]) -> dict[str, object]:
    """For `tableside inspect`. `skills` has its ranks, by name."""
    characteristics = {each.value: hero.rating(each) for each in Characteristic}
    weapons = (each.gear for each in hero.belongings if each.plain.kind == "weapon")
    brawn = hero.rating(Characteristic.BRAWN)
    group = {
        "group_size": hero.size,
        "wounds_each": hero.wound_base,
        "group_skills": list(map(str.lower, skills)),
    }
    return {
        "kind": hero.kind or "character",
        "ratings": {name.lower(): ranks for name, ranks in skills.items()} | characteristics,
        "wound_threshold": hero.wound_threshold.value,
        "strain_threshold": hero.strain_threshold.value if hero.has_strain else None,
        "soak": hero.soak.value,
        "melee_defense": hero.defense(melee=True).value,
        "ranged_defense": hero.defense(melee=False).value,
        "encumbrance": hero.encumbrance.value,
        "encumbrance_threshold": hero.encumbrance_threshold.value,
        "attacks": {each.name: each.damage + (brawn if each.adds_brawn else 0) for each in weapons},
        "wounds": hero.wounds,
        "strain": hero.strain,
        **(group if hero.kind == "minion" else {}),
    }
